import type { ReactElement } from 'react';
import { STATUSES, STATUS_LABELS } from '../../core/format/portable/status.js';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { columnsRead } from '../../core/verifier/portable/recipe-words.js';
import type { Completeness } from '../../core/verifier/records/views.js';
import { Button, Card, DataTable, EmptyState, Text } from '../ui/index.js';
import { isEmpty, type Ledger, type LedgerStatus, type Step } from './ledger.js';
import { OmittedIds } from './omitted-ids.js';
import { CountsByStatus } from './status-counts.js';

interface Props {
  readonly ledger: Ledger;
  readonly status: LedgerStatus;
  readonly onGo: (step: Step) => void;
}

export function CoverageTab({ ledger, status, onGo }: Props): ReactElement {
  const { records, omitted, retired, tokens, kinds, notes, failures, completeness } = status;
  if (isEmpty(status)) {
    const start = (
      <div className="row">
        <Button variant="primary" icon="plus" onClick={() => onGo('stamp')}>
          Add records
        </Button>
        <Button onClick={() => onGo('extract')}>Take them from a document</Button>
        <Button onClick={() => onGo('import')}>Import from a pipeline</Button>
      </div>
    );
    return (
      <Card>
        <EmptyState icon="table" title="This ledger is empty" action={start}>
          Start with a table of records, such as parcels and their zoning codes, or with an ordinance.
        </EmptyState>
      </Card>
    );
  }

  const next = (
    <>
      {records.quarantined > 0 && <Button onClick={() => onGo('gaps')}>See the quarantine</Button>}
      <Button variant="primary" icon="arrow" onClick={() => onGo('export')}>
        Go on to export
      </Button>
    </>
  );
  return (
    <>
      <Card
        title={`${plural(records.total, 'record')}${retired > 0 ? `, and ${plural(retired, 'retired one')}` : ''}`}
        actions={next}
      >
        {records.total > 0 && <CountsByStatus counts={records} />}
        {omitted > 0 && <OmittedIds ledger={ledger} count={omitted} />}
        {notes.length > 0 && (
          <ul className="muted small">
            {notes.map((note) => (
              <li key={note}>
                <Text>{note}</Text>
              </li>
            ))}
          </ul>
        )}
      </Card>
      {failures.length > 0 && (
        <Card
          title={failures.length < records.failed ? `The first ${plural(failures.length, 'failure')}` : 'Failures'}
          actions={<Button onClick={() => onGo('correct')}>Correct records</Button>}
        >
          <DataTable
            label="Failed records"
            rows={failures}
            columns={[
              { header: 'Id', cell: ({ id }) => id, mono: true },
              { header: 'Value', cell: ({ value }) => value },
              { header: 'Reason', cell: ({ reason }) => reason },
            ]}
          />
        </Card>
      )}
      {tokens.length > 0 && (
        <Card title="Where the records came from">
          <DataTable
            label="Lineage tokens"
            rows={tokens}
            columns={[
              { header: 'Source', cell: ({ source }) => source?.name ?? 'Not enclosed' },
              { header: 'Column read', cell: ({ recipes }) => columnsRead(recipes) },
              { header: 'Transform', cell: ({ transformId }) => transformId, mono: true },
              { header: 'Mapping version', cell: ({ mappingVersion }) => mappingVersion, mono: true },
              { header: 'Recorded', cell: ({ recordedAt }) => formatInstant(recordedAt) },
              { header: 'Current records', cell: ({ counts }) => counts.total, numeric: true },
              { header: 'Verified', cell: ({ counts }) => counts.verified, numeric: true },
            ]}
          />
        </Card>
      )}
      {completeness.length > 0 && (
        <Card title="How each source’s rows are accounted for">
          <DataTable
            label="Completeness"
            rows={completeness}
            columns={[
              { header: 'Source', cell: ({ source }) => source.name },
              { header: 'Rows', cell: (row) => row.sourceRows, numeric: true },
              { header: 'Ids stamped', cell: (row) => row.stamped, numeric: true },
              { header: 'Rows repeating an id', cell: (row) => row.repeats, numeric: true },
              { header: 'Quarantined', cell: (row) => row.quarantined, numeric: true },
              { header: 'From other sources', cell: (row) => row.elsewhere, numeric: true },
              { header: 'Omitted', cell: (row) => row.omitted, numeric: true },
              ...(completeness.some(({ partial }) => partial)
                ? [{ header: 'Declared partial', cell: ({ partial }: Completeness) => partial }]
                : []),
            ]}
          />
        </Card>
      )}
      {kinds.length > 0 && (
        <Card title="Other evidence">
          <DataTable
            label="Other evidence"
            rows={kinds}
            columns={[
              { header: 'Kind', cell: ({ title }) => title },
              { header: 'Items', cell: ({ counts }) => counts.total, numeric: true },
              ...STATUSES.filter((name) => kinds.some(({ counts }) => counts[name] > 0)).map((name) => ({
                header: STATUS_LABELS[name],
                cell: ({ counts }: (typeof kinds)[number]) => counts[name],
                numeric: true,
              })),
            ]}
          />
        </Card>
      )}
    </>
  );
}
