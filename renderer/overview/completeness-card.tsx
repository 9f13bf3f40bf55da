import type { ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { omittedSubject } from '../../core/verifier/portable/conclusions.js';
import { readingsOmitting } from '../../core/verifier/portable/omissions.js';
import type { Completeness, OmittedId } from '../../core/verifier/records/views.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { call, type Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { ConcludeButton, MatterBadge } from '../conclusions/conclude-button.js';
import { Badge, Card, DataTable, Text, VirtualList } from '../ui/index.js';

const ROW_HEIGHT = 32;
const ROWS_IN_VIEW = 7;

function OmittedRow({ omitted, readings }: { omitted: OmittedId; readings: readonly Completeness[] }): ReactElement {
  const { id, sourceName, place, declared } = omitted;
  const { go } = useNavigation();
  const subject = omittedSubject(omitted);
  const state = useRequest('conclusions.states', { subjects: [subject] }).data?.[0];
  const from = readingsOmitting(omitted, readings);
  const where = (
    <Text>{place.confirmed ? `${sourceName}, ${place.unit} ${formatCount(place.number)}` : sourceName}</Text>
  );
  const show = (): void =>
    go({ list: 'sources', address: from[0].source.address, at: { id, place, columns: from[0].columns } });
  return (
    <div className="omitted-row row">
      <code className="ellipsis">{id === '' ? '(blank id)' : <Text>{id}</Text>}</code>
      <span className="grow ellipsis muted">
        {from.length === 1 && place.confirmed ? (
          <button type="button" className="link" onClick={show}>
            {where}
          </button>
        ) : (
          where
        )}
      </span>
      <MatterBadge state={state} />
      {declared ? (
        <Badge icon="info">Declared partial</Badge>
      ) : (
        <Badge tone="warn" icon="warning">
          Omitted
        </Badge>
      )}
      <ConcludeButton subject={subject} noun="omitted id">
        <p>
          <code>
            <Text>{id}</Text>
          </code>{' '}
          is in {where}, and the ledger lacks it.
        </p>
      </ConcludeButton>
    </div>
  );
}

function NotTested(): ReactElement {
  return (
    <Card
      title="Completeness"
      actions={
        <Badge tone="warn" icon="warning">
          Not tested
        </Badge>
      }
    >
      <p className="muted">No source was read as a table, so Tieout cannot tell whether a record was left out.</p>
    </Card>
  );
}

export function CompletenessCard({
  coverage: { completeness, sourcesRead },
}: {
  coverage: Output<'bundle.coverage'>;
}): ReactElement | null {
  const { id, summary } = useEngagement();
  const { go } = useNavigation();
  if (completeness.length === 0) return summary.type !== 'proof' && summary.records.total > 0 ? <NotTested /> : null;
  const count = summary.omitted + summary.omitted_declared;
  const badge =
    count === 0 ? (
      <Badge tone="good" icon="check">
        None omitted from these sources
      </Badge>
    ) : (
      <Badge tone={summary.omitted > 0 ? 'warn' : 'neutral'} icon="warning">
        {plural(count, 'id')} omitted
      </Badge>
    );
  return (
    <Card title="Completeness" actions={badge}>
      <p className="muted">
        The check in the other direction: every row of a source's table must be accounted for in the ledger. A source
        that cannot be read as a table is not covered.
      </p>
      <div className="completeness-table" tabIndex={0}>
        <DataTable
          label="Completeness of each source"
          rows={completeness}
          columns={[
            {
              header: 'Source',
              cell: ({ source, field, partial }) => (
                <>
                  <button
                    type="button"
                    className="link"
                    onClick={() => go({ list: 'sources', address: source.address })}
                  >
                    <Text>{source.name}</Text>
                  </button>{' '}
                  <span className="muted small">
                    <Text>{field}</Text>
                  </span>
                  {partial !== null && (
                    <div className="muted small">
                      Declared partial: <Text>{partial}</Text>
                    </div>
                  )}
                </>
              ),
            },
            { header: 'Rows', numeric: true, cell: (row) => row.sourceRows },
            { header: '= Ids stamped', numeric: true, cell: (row) => row.stamped },
            { header: '+ Repeated ids', numeric: true, cell: (row) => row.repeats },
            { header: '+ Quarantined', numeric: true, cell: (row) => row.quarantined },
            { header: '+ From other sources', numeric: true, cell: (row) => row.elsewhere },
            {
              header: '+ Omitted',
              numeric: true,
              cell: (row) => (row.omitted > 0 ? <strong>{formatCount(row.omitted)}</strong> : 0),
            },
          ]}
        />
      </div>
      {sourcesRead > completeness.length && (
        <p className="muted small">
          These are the {formatCount(completeness.length)} of {plural(sourcesRead, 'source')} with most omitted.
        </p>
      )}
      {count > 0 && (
        <>
          <h3>Ids that a source has and the ledger lacks</h3>
          <div className="omitted-list" style={{ height: Math.min(count, ROWS_IN_VIEW) * ROW_HEIGHT }}>
            <VirtualList
              label="Omitted ids"
              count={count}
              rowHeight={ROW_HEIGHT}
              sourceKey={id}
              load={(offset, limit) => call('bundle.omitted', { offset, limit })}
              renderRow={(omitted) => <OmittedRow omitted={omitted} readings={completeness} />}
            />
          </div>
        </>
      )}
    </Card>
  );
}
