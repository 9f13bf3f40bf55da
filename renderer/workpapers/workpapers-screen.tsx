import './workpapers.css';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { WorkpaperFormat, WorkpaperList } from '../../core/audit/workpaper/write-workpaper.js';
import { plural } from '../../core/platform/portable/text.js';
import type { VerifySummary } from '../../core/verifier/report-types.js';
import { useEngagement } from '../app/engagement.js';
import { VerdictBadge } from '../app/verdict-badge.js';
import { call, type Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, Card, EmptyState, Facts, Loaded, Page, SelectField } from '../ui/index.js';
import { HeadingFields, SavingStatus, useSaving } from './saving.js';

type Contents = Output<'workpapers.contents'>;

function reviewLine({ reviewer, isTrusted, isCompleted, isCountersigned }: Contents['reviews'][number]): string {
  const states = [isCompleted ? 'completed' : 'not completed', isCountersigned ? 'countersigned' : 'not countersigned'];
  return `${reviewer}${isTrusted ? '' : ' (key not trusted)'}: ${states.join(', ')}`;
}

function Standing({ contents }: { contents: Contents }): ReactElement {
  const engagement = useEngagement();
  const { todo } = engagement.summary;
  return (
    <Card title="What a workpaper would say now" className="workpaper-standing">
      <Facts
        items={[
          ['Verdict', <VerdictBadge engagement={engagement} />],
          ['Concluded by', contents.reviews.map(reviewLine).join('\n') || 'Nobody yet'],
          ['Sample', contents.samples.map(({ statement }) => statement).join('\n') || 'None drawn'],
          ['Exceptions', contents.exceptions > 0 ? plural(contents.exceptions, 'stands', 'stand') : 'None'],
          todo.length > 0 && ['Left to do', todo.join('\n')],
        ]}
      />
    </Card>
  );
}

interface FormatCardProps {
  readonly title: string;
  readonly button: string;
  readonly format: WorkpaperFormat;
  readonly list?: WorkpaperList;
  readonly children: ReactNode;
}

function FormatCard({ title, button, format, list, children }: FormatCardProps): ReactElement {
  const { name } = useEngagement();
  const saving = useSaving();
  const save = (): Promise<void> =>
    saving.save(`${name.replace(/\.(zip|tieout-proof)$/i, '')}-${list ?? 'workpaper'}`, format, (input, options) =>
      call('workpapers.save', { ...input, format, list }, options),
    );
  return (
    <Card title={title}>
      <div className="grow stack">{children}</div>
      <SavingStatus saving={saving} />
      <div>
        <Button
          variant={format === 'pdf' ? 'primary' : undefined}
          icon="save"
          disabled={saving.action.busy}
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
    { value: 'omitted', label: plural(summary.omitted + summary.omitted_declared, 'omitted id') },
  ];
}

export function WorkpapersScreen(): ReactElement {
  const { summary } = useEngagement();
  const request = useRequest('workpapers.contents', {});
  const [list, setList] = useState<WorkpaperList>('records');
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
            <HeadingFields />
            <div className="workpaper-formats">
              <FormatCard title="Report" button="Save as PDF…" format="pdf">
                <p className="muted">
                  Verdict, scope, seal, checks, coverage, completeness, sample, exceptions, who concluded and when, and
                  what was not proven.
                </p>
              </FormatCard>
              <FormatCard title="Workbook" button="Save as Excel…" format="xlsx">
                <p className="muted">
                  Every record, finding, conclusion, sampled record and omitted id. Ids keep their leading zeros.
                </p>
              </FormatCard>
              <FormatCard title="One list" button="Save as CSV…" format="csv" list={list}>
                <SelectField
                  label="List"
                  hint="For other programs. Excel drops an id's leading zeros when it opens a CSV file."
                  value={list}
                  options={listChoices(summary, contents)}
                  onChange={setList}
                />
              </FormatCard>
            </div>
            <Standing contents={contents} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
