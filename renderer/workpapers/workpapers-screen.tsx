import './workpapers.css';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { WorkpaperFormat, WorkpaperList } from '../../core/audit/workpaper/write-workpaper.js';
import { plural } from '../../core/platform/portable/text.js';
import { registerText } from '../../core/verifier/portable/conclusions.js';
import type { VerifySummary } from '../../core/verifier/report-types.js';
import { useEngagement } from '../app/engagement.js';
import { verdictLook } from '../app/verdict-badge.js';
import { call, type Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, Card, EmptyState, Facts, Loaded, Page, SelectField } from '../ui/index.js';
import { pageExcerpts } from './excerpts.js';
import { FirstPageCard, unsignedIn, type Typed } from './first-page-card.js';
import { HeadingFields, SavingStatus, stemOf, useSaving } from './saving.js';

type Contents = Output<'workpapers.contents'>;

function reviewLine({ reviewer, isTrusted, isCompleted, isCountersigned }: Contents['reviews'][number]): string {
  const states = [isCompleted ? 'completed' : 'not completed', isCountersigned ? 'countersigned' : 'not countersigned'];
  return `${reviewer}${isTrusted ? '' : ' (key not trusted)'}: ${states.join(', ')}`;
}

function WorkpaperPreview({ contents }: { contents: Contents }): ReactElement {
  const engagement = useEngagement();
  const { todo, basis } = engagement.summary;
  return (
    <Card title="What a workpaper would say now" className="workpaper-standing">
      <Facts
        items={[
          ['Verdict', `${verdictLook(engagement).word}. ${basis.text}`],
          ['Concluded by', contents.reviews.map(reviewLine).join('\n') || 'Nobody yet'],
          [
            'Samples',
            contents.samples.map(({ statement }, at) => `${at + 1}. ${statement}`).join('\n') || 'None drawn',
          ],
          ['Exceptions', registerText(contents.register)],
          todo.length > 0 && ['Left to do', todo.join('\n')],
        ]}
      />
    </Card>
  );
}

interface FormatCardProps {
  readonly title: string;
  readonly button: string;
  /** A zip is the archive. */
  readonly format: WorkpaperFormat | 'zip';
  readonly isHeld: boolean;
  readonly list?: WorkpaperList;
  readonly children: ReactNode;
}

function FormatCard({ title, button, format, list, isHeld, children }: FormatCardProps): ReactElement {
  const { name } = useEngagement();
  const saving = useSaving();
  const save = (): Promise<void> =>
    saving.save(
      `${stemOf(name)}-${list ?? (format === 'zip' ? 'archive' : 'workpaper')}`,
      format,
      async (input, options) => {
        const excerpts = format === 'pdf' || format === 'zip' ? await pageExcerpts(options) : undefined;
        return format === 'zip'
          ? call('workpapers.saveArchive', { ...input, excerpts }, options)
          : call('workpapers.save', { ...input, format, list, excerpts }, options);
      },
    );
  return (
    <Card title={title}>
      <div className="grow stack">{children}</div>
      <SavingStatus saving={saving} />
      <div>
        <Button
          variant={format === 'pdf' ? 'primary' : undefined}
          icon="save"
          disabled={saving.action.busy || isHeld}
          onClick={save}
        >
          {button}
        </Button>
      </div>
    </Card>
  );
}

function listChoices(summary: VerifySummary, contents: Contents): { value: WorkpaperList; label: string }[] {
  const sampled = contents.samples.reduce((sum, { size }) => sum + size, 0);
  return [
    { value: 'records', label: plural(summary.records.total, 'record') },
    { value: 'findings', label: plural(summary.errors + summary.warnings, 'finding') },
    { value: 'conclusions', label: plural(contents.conclusions, 'conclusion') },
    { value: 'samples', label: plural(sampled, 'sampled record') },
    { value: 'exceptions', label: plural(contents.register.length, 'exception') },
    { value: 'omitted', label: plural(summary.omitted + summary.omitted_declared, 'omitted id') },
  ];
}

export function WorkpapersScreen(): ReactElement {
  const { summary } = useEngagement();
  const request = useRequest('workpapers.contents', {});
  const [list, setList] = useState<WorkpaperList>('records');
  const [typed, setTyped] = useState<Typed>({});
  const isHeld = !!request.data && Object.keys(unsignedIn(typed, request.data.described)).length > 0;
  if (summary.type === 'ledger') {
    return <EmptyState title="A ledger has no workpaper">Export a sealed bundle, and open that.</EmptyState>;
  }
  return (
    <Page
      title="Workpapers"
      lead="For your audit file. The sheet of one record, with its evidence, is saved from that record."
    >
      <Loaded request={request}>
        {(contents) => (
          <>
            {summary.type === 'bundle' && (
              <FirstPageCard described={contents.described} typed={typed} onType={setTyped} />
            )}
            <HeadingFields />
            <div className="workpaper-formats">
              <FormatCard title="Report" button="Save as PDF…" format="pdf" isHeld={isHeld}>
                <p className="muted">
                  The first page, the work behind it, and a picture of the evidence for each exception and each tested
                  record.
                </p>
              </FormatCard>
              <FormatCard title="Workbook" button="Save as Excel…" format="xlsx" isHeld={isHeld}>
                <p className="muted">
                  Every record, finding, conclusion, sampled record and omitted id. Ids keep their leading zeros.
                </p>
              </FormatCard>
              {summary.type === 'bundle' && (
                <FormatCard title="Archive" button="Save the archive…" format="zip" isHeld={isHeld}>
                  <p className="muted">
                    The whole file: the bundle, the reviews, the keys that you trust, the workpapers, and how to check
                    them.
                  </p>
                </FormatCard>
              )}
              <FormatCard title="One list" button="Save as CSV…" format="csv" list={list} isHeld={false}>
                <SelectField
                  label="List"
                  hint="For other programs. Excel drops an id's leading zeros when it opens a CSV file."
                  value={list}
                  options={listChoices(summary, contents)}
                  onChange={setList}
                />
              </FormatCard>
            </div>
            <WorkpaperPreview contents={contents} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
