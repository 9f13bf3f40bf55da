import type { ReactElement } from 'react';
import { formatCount, quoted } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { describeShares, overlayFactsOf } from '../../core/sources/portable/overlay-words.js';
import { describeTrail } from '../../core/verifier/portable/recipe-words.js';
import type { HistoryRow, RecordDetail, RecordTrail, SourcePlace } from '../../core/verifier/records/views.js';
import { useNavigation } from '../app/navigation.js';
import { Term } from '../help/term.js';
import { Badge, CopyButton, Text, shortHash } from '../ui/index.js';
import { Chain, ChainLink, ColumnsRead, MappingVersion, RecomputedBadge, SourceLink, TransformLink } from './chain.js';
import { RecipeLines } from './recipe.js';

const blankOr = (text: string): ReactElement => (text === '' ? <em>blank</em> : <Text>{text}</Text>);

/** A place that is not confirmed came with the record, from the analyst or from a guess made in stamping. */
function describePlace({ unit, number, confirmed, sheet }: SourcePlace): string {
  const where = `${unit} ${formatCount(number)}${sheet === undefined ? '' : ` of sheet ${quoted(sheet)}`}`;
  return confirmed ? `Tieout found the id at ${where}` : `Recorded with ${where}, which is not confirmed`;
}

/** Keeps what the verifier read, and where, apart from what the analyst only claimed. */
function Reading({ step }: { step: HistoryRow }): ReactElement | null {
  const { source_says: read, raw_value: claimed, place, columns, status, trail, recipe } = step;
  if (recipe?.recipe?.overlay) return <Covering step={step} column={recipe.recipe.overlay.column} />;
  if (read === null && claimed === null && !columns && !place) return null;
  const results = trail?.cells.flatMap(({ steps }) => steps.at(-1)?.result ?? []) ?? [];
  const cells = trail?.cells.map(({ cell }) => cell) ?? [read];
  return (
    <ChainLink icon="search" title={read === null ? 'The analyst says it reads' : 'It reads'}>
      <div>
        <strong>
          {read === null && claimed === null ? 'Not stated' : blankOr(read === null ? claimed! : cells.join('; '))}
        </strong>
      </div>
      {read !== null && claimed !== null && status !== 'verified' && ![read, ...results].includes(claimed) && (
        <div>
          The analyst claimed <strong>{blankOr(claimed)}</strong>
        </div>
      )}
      {place && (
        <div className="muted small">
          <Text>{describePlace(place)}</Text>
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

function Covering({ step: { citation, recipe }, column }: { step: HistoryRow; column: string }): ReactElement {
  const shares = overlayFactsOf(citation?.facts)?.shares ?? [];
  return (
    <ChainLink icon="search" title={<Term of="overlay">Under the districts</Term>}>
      <strong>
        <Text>{shares.length > 0 ? describeShares(shares) : 'Not measured'}</Text>
      </strong>
      <div className="muted small">
        By column “<Text>{column}</Text>” of <Text>{recipe?.districtsName}</Text>
      </div>
    </ChainLink>
  );
}

/** One cell through at most one table is told in full by the links round it. */
const isPlain = ({ id, cells }: RecordTrail): boolean =>
  id.every(({ steps }) => steps.length === 0) &&
  cells.length === 1 &&
  cells.every(({ steps, lines, keys, isNull }) => steps.length + keys.length === 0 && lines.length < 2 && !isNull);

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
  /** The addresses of the files that the analyst kept back. */
  readonly withheld: readonly string[];
  readonly recomputed: boolean | undefined;
}

export function RecordLineage({ record, step, withheld, recomputed }: LineageProps): ReactElement {
  const { showToken } = useNavigation();
  const { mapping_row: row, lineage_id: token, source_address: address = null, trail, recipe } = step ?? {};
  const workings = trail && recipe && !isPlain(trail) && describeTrail(trail, recipe);
  return (
    <Chain>
      <SourceLink source={step?.source ?? null} address={address} isWithheld={withheld.includes(address ?? '')} />
      {step && <Reading step={step} />}
      {workings && (
        <ChainLink icon="refresh" title="Worked out here">
          <RecipeLines label="Workings" lines={workings} />
        </ChainLink>
      )}
      {step?.transform_id && <TransformLink transformId={step.transform_id} />}
      {step?.mapping_version && (
        <ChainLink icon="table" title={<Term>Mapping</Term>}>
          {row && !workings && (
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
        <ChainLink icon="hash" title={<Term>Token</Term>}>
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
