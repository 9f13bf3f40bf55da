import type { ReactElement } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { HistoryRow, RecordDetail } from '../../core/verifier/records/views.js';
import { useNavigation } from '../app/navigation.js';
import { Badge, CopyButton, Text, shortHash } from '../ui/index.js';
import { Chain, ChainLink, ColumnsRead, MappingVersion, RecomputedBadge, SourceLink, TransformLink } from './chain.js';

const blankOr = (text: string): ReactElement => (text === '' ? <em>blank</em> : <Text>{text}</Text>);

/** Keeps what the verifier read apart from what the analyst only claimed. */
function Reading({ step }: { step: HistoryRow }): ReactElement | null {
  const { source_says: read, raw_value: claimed, place, columns, status } = step;
  if (read === null && claimed === null && !columns) return null;
  const where = place && `${place.unit} ${formatCount(place.number)}${place.confirmed ? '' : ' (unconfirmed)'}`;
  return (
    <ChainLink icon="search" title={read === null ? 'The analyst says it reads' : 'It reads'}>
      <div>
        <strong>{read === null && claimed === null ? 'Not stated' : blankOr(read ?? claimed!)}</strong>
        {where && <span className="muted"> at {where}</span>}
      </div>
      {read !== null && claimed !== null && read !== claimed && (
        <div>
          The analyst claimed <strong>{blankOr(claimed)}</strong>
        </div>
      )}
      {columns && (
        <div className="muted small">
          {status === 'verified' ? 'Verified against' : 'Sealed as'} <ColumnsRead columns={columns} />
        </div>
      )}
    </ChainLink>
  );
}

function LiveValue({
  live,
  step,
}: {
  live: NonNullable<RecordDetail['live']>;
  step: HistoryRow | undefined;
}): ReactElement {
  const token =
    live.token === null
      ? 'no token'
      : live.token === step?.lineage_id
        ? 'the same token'
        : `token ${shortHash(live.token)}`;
  return (
    <ChainLink icon="table" title="In the live table">
      <div>
        <strong>{blankOr(live.value)}</strong> <span className="muted">with {token}</span>
      </div>
      {live.updated && <div className="muted small">Updated {formatInstant(live.updated)}</div>}
    </ChainLink>
  );
}

interface LineageProps {
  readonly record: RecordDetail;
  readonly step: HistoryRow | undefined;
  readonly recomputed: boolean | undefined;
}

export function RecordLineage({ record, step, recomputed }: LineageProps): ReactElement {
  const { showToken } = useNavigation();
  const { mapping_row: row, lineage_id: token } = step ?? {};
  return (
    <Chain>
      <SourceLink source={step?.source ?? null} address={step?.source_address ?? null} />
      {step && <Reading step={step} />}
      {step?.transform_id && <TransformLink transformId={step.transform_id} />}
      {step?.mapping_version && (
        <ChainLink icon="table" title="Mapping">
          {row && (
            <div>
              <Text>{row.raw}</Text> →{' '}
              <strong>
                <Text>{row.target}</Text>
              </strong>{' '}
              <span className="muted">{row.line === null ? 'as it stands' : `line ${formatCount(row.line)}`}</span>
            </div>
          )}
          <MappingVersion version={step.mapping_version} />
        </ChainLink>
      )}
      {step && step.target_value !== null && (
        <ChainLink icon="box" title="Stored value">
          <div className="row wrap">
            <strong>{blankOr(step.target_value)}</strong>
            <span className="muted small">{formatInstant(step.recorded_at)}</span>
            {(step.via === 'reconcile' || step.via === 'backfill') && (
              <Badge tone="info" icon="info">
                {step.via === 'backfill' ? 'Backfilled' : 'Reconciled'}
              </Badge>
            )}
          </div>
        </ChainLink>
      )}
      {token && (
        <ChainLink icon="hash" title="Token">
          <div className="row wrap">
            <span className="hash">
              <button type="button" className="link mono" title="Show this token" onClick={() => showToken(token)}>
                {shortHash(token)}
              </button>
              <CopyButton text={token} label="Copy the token" />
            </span>
            <RecomputedBadge matches={recomputed} />
          </div>
        </ChainLink>
      )}
      {record.live && <LiveValue live={record.live} step={step} />}
    </Chain>
  );
}
