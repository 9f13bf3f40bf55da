import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import type { Finding } from '../../core/format/portable/status.js';
import { plural } from '../../core/platform/portable/text.js';
import type { FindingRow } from '../../main/engine/handlers/bundle.js';
import { ON_LIST, useCommands, useCommandsWait } from '../app/commands.js';
import { useEngagement } from '../app/engagement.js';
import { useArrival } from '../app/navigation.js';
import { call } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { capitalised } from '../ui/capitalised.js';
import {
  Badge,
  EmptyState,
  ErrorNotice,
  SearchBox,
  SelectField,
  Text,
  VirtualList,
  withShortHashes,
} from '../ui/index.js';
import { useSettled } from '../ui/use-settled.js';

const NEARBY = 100;

function SeverityBadge({ severity }: Pick<Finding, 'severity'>): ReactElement {
  return severity === 'error' ? (
    <Badge tone="bad" icon="error">
      Error
    </Badge>
  ) : (
    <Badge tone="warn" icon="warning">
      Warning
    </Badge>
  );
}

/** A finding about a record is headed by its id, and leaves out the file's name, so that the reason fits. */
function Row({ finding }: { finding: Finding }): ReactElement {
  const { id, code, message } = finding;
  const reason =
    id && message.startsWith(`${id}: `) ? message.slice(id.length + 2).replace(/^\S+\.pdf: /i, '') : message;
  return (
    <div className="list-row">
      <div className="spread">
        <strong className={id ? 'mono ellipsis' : 'ellipsis'}>
          <Text>{id || capitalised(code.replaceAll('-', ' '))}</Text>
        </strong>
        <SeverityBadge severity={finding.severity} />
      </div>
      <div className="small two-lines">
        <Text>{withShortHashes(reason)}</Text>
      </div>
    </div>
  );
}

export function FindingList({ onChoose }: { onChoose: (finding: FindingRow | undefined) => void }): ReactElement {
  const { finished, revision, summary } = useEngagement();
  const [typed, setTyped] = useState('');
  const [severity, setSeverity] = useState<Finding['severity']>();
  const [cursor, setCursor] = useState<{ position: number; finding: FindingRow }>();
  const moving = useAction();
  const query = { search: useSettled(typed), severity };
  const queryKey = JSON.stringify(query);
  const counted = useRequest('bundle.countFindings', finished ? query : null);
  const count = counted.data ?? 0;

  function choose(position: number, finding: FindingRow | undefined): void {
    setCursor(finding && { position, finding });
    onChoose(finding);
  }
  async function moveTo(offset: number): Promise<void> {
    const findings = await moving.run('bundle.findings', { ...query, offset, limit: 1 });
    if (findings) choose(offset, findings.at(0));
  }
  const step = async (by: number): Promise<void> => {
    const to = (cursor?.position ?? -1) + by;
    if (to >= 0 && to < count) await moveTo(to);
  };
  useCommands({ next: () => step(1), previous: () => step(-1) });
  useCommandsWait(counted.loading || moving.busy, ON_LIST);
  const startAtTop = useEffectEvent(() => void moveTo(0));
  useEffect(() => void (finished && startAtTop()), [queryKey, finished]);
  // An exception is itself a finding, so a conclusion can move the chosen one up or down the list.
  const followChosen = useEffectEvent(async () => {
    if (!cursor) return;
    const offset = Math.max(0, cursor.position - NEARBY);
    const near = await moving.run('bundle.findings', { ...query, offset, limit: 2 * NEARBY });
    const at =
      near?.findIndex(({ message, seq }) => message === cursor.finding.message && seq === cursor.finding.seq) ?? -1;
    setCursor((now) => (now !== cursor ? now : at < 0 ? undefined : { ...cursor, position: offset + at }));
  });
  useEffect(() => void followChosen(), [revision]);
  useArrival((destination) => {
    if (destination.list !== 'findings') return;
    setTyped('');
    setSeverity(destination.severity);
  });

  if (!finished)
    return (
      <EmptyState icon="clock" title="Not checked yet">
        Findings are listed when verification has finished.
      </EmptyState>
    );
  return (
    <>
      <div className="list-controls stack tight">
        <SearchBox label="Search the findings" value={typed} onChange={setTyped} />
        <SelectField<Finding['severity'] | ''>
          label="Severity"
          hideLabel
          value={severity ?? ''}
          onChange={(value) => setSeverity(value || undefined)}
          options={[
            { value: '', label: 'Errors and warnings' },
            { value: 'error', label: 'Errors' },
            { value: 'warning', label: 'Warnings' },
          ]}
        />
        <ErrorNotice error={counted.error ?? moving.error} />
      </div>
      {counted.data !== undefined && (
        <VirtualList
          label="Findings"
          count={count}
          rowHeight={72}
          sourceKey={queryKey}
          revision={revision}
          load={(offset, limit) => call('bundle.findings', { ...query, offset, limit })}
          renderRow={(finding) => <Row finding={finding} />}
          selected={cursor?.position}
          onSelect={choose}
          empty={
            summary.errors + summary.warnings > 0 ? (
              <EmptyState icon="search" title="No finding matches">
                Change the search or the filter.
              </EmptyState>
            ) : (
              <EmptyState icon="check" title="No findings">
                The checks raised no error and no warning. The overview says what is left to do.
              </EmptyState>
            )
          }
        />
      )}
      <div className="list-footer row muted small" role="status">
        {plural(count, 'finding')}
      </div>
    </>
  );
}
