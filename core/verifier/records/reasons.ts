// An outcome in words.
import { lineageToken } from '../../format/hashing/token.js';
import { parseBody } from '../../format/log/body.js';
import { voidOf } from '../../format/records/corrections.js';
import { irrecoverableBody, quarantineBody, retirementBody } from '../../format/records/entries.js';
import { quoted } from '../../platform/portable/text.js';
import { describeRefusal } from '../../sources/portable/step-words.js';
import { joinValues } from '../../sources/recipe/row-recipe.js';
import { OUTCOME, OUTCOME_CODES, isFailure } from './outcomes.js';
import { sourceCells } from './recipe-views.js';
import { changedUnderToken, joinedCells, namesakeOf, rivalOf } from './resolve.js';
import { ROW, type Batch, type Row } from './row-store.js';
import type { RecordsState } from './state.js';

/** Why a row is quarantined, irrecoverable or retired, as the analyst's side recorded it. */
function declaredReason(state: RecordsState, row: Row): string {
  const body = state.bodyOf(row);
  const type = state.store.type.get(row);
  if (type === ROW.irrecoverable) return `Declared irrecoverable: ${parseBody(body, irrecoverableBody).reason}`;
  if (type === ROW.retired) return `Retired: ${parseBody(body, retirementBody).reason}`;
  const { file, place, reason } = parseBody(body, quarantineBody);
  return `Quarantined from ${file}, ${place}: ${reason}`;
}

function liveReason({ store }: RecordsState, row: Row, code: string): string {
  const lives = store.liveRowsOf(store.record.get(row));
  const differs = (live: Row): boolean =>
    store.value.get(live) !== store.value.get(row) || store.tokenOf(live) !== store.tokenOf(row);
  const live = lives.find(differs) ?? lives[0];
  const value = quoted(store.text(store.value.get(live))!);
  const token = store.text(store.tokenOf(live));
  switch (code) {
    case 'live-value-differs':
      return `The live table has ${value}, which is not the value in its current audit row: it was changed with no new audit row.`;
    case 'live-token-differs':
      return `The live table has the token ${token}, which is not that of its current audit row.`;
    case 'live-token-unknown':
      return `The live table has the token ${token}, and no audit row of this record has it.`;
    case 'live-but-retired':
      return `It was retired, yet the live table still has ${value}.`;
    default:
      return `The live table has ${value} with no token.`;
  }
}

/** What a row's source says, and what the steps make of that. */
function saysClause({ store, reperformance }: RecordsState, row: Row, batch: Batch): string {
  const { recipe } = reperformance.judges.of(batch)!;
  const found = store.text(store.found.get(row))!;
  const codes = sourceCells(store, row).map(({ cell }) => recipe.code(cell));
  const code = joinValues(codes.filter((each) => typeof each === 'string' && each !== '') as string[]);
  const verb = batch.recipe?.body?.overlay ? 'lies under the district' : 'says';
  const says = found.trim() ? `${verb} ${quoted(found)}` : 'is blank';
  if (code === found || (code === '' && !found.trim())) return says;
  return `${says} (${code === '' ? 'taken as blank' : `${quoted(code)} after the steps`})`;
}

function mappingMismatch(state: RecordsState, row: Row, batch: Batch, where: string): string {
  const { store, reperformance } = state;
  const { recipe, mapping } = reperformance.judges.of(batch)!;
  const read = sourceCells(store, row);
  const cells = read.length > 0 ? read : [{ cell: store.text(store.detail.get(row))! }];
  const start =
    read.length > 0
      ? `${where} ${saysClause(state, row, batch)}`
      : `The raw value is said to be ${quoted(cells[0].cell)}`;
  const stored = `the stored value is ${quoted(store.text(store.value.get(row))!)}`;
  if (mapping.tables?.length === 0) return `${start}, but ${stored}.`;
  const derived = mapping.tables && recipe.derive(cells);
  const targets =
    derived?.problem === 'ambiguous' ? derived.targets : derived && !derived.problem ? [derived.value] : [];
  const keys = cells[0].keys?.length ? ` for ${cells[0].keys.map(quoted).join(', ')}` : '';
  const gives = targets.length ? `turns into ${targets.map(quoted).join(' or ')}` : 'does not have';
  return `${start}, which mapping ${batch.mapping_version} ${gives}${keys}, but ${stored}.`;
}

function valueReason(state: RecordsState, row: Row, code: string, batch: Batch): string {
  const { store, reperformance, context } = state;
  const name = context.sources.get(batch.source_address)?.name ?? batch.source_address;
  const place = store.place.get(row);
  const where = place ? `${name}, ${reperformance.effects.get(batch)?.unit} ${place},` : name;
  const found = store.text(store.found.get(row));
  const version = batch.mapping_version;
  const { recipe, mapping } = reperformance.judges.of(batch)!;
  const columns = batch.columns;
  const valueOf = (of: number): string => quoted(store.text(store.value.get(of))!);
  switch (code) {
    case 'token-mismatch':
      return `Its token is ${batch.token}, but its source, transform and mapping version give ${lineageToken(batch.source_address, batch.transform_id, version)}.`;
    case 'source-not-enclosed':
      return `Its source, ${name}, is not enclosed. Import it, or declare the record irrecoverable.`;
    case 'source-missing':
      return `Its source, ${name}, is missing.`;
    case 'source-altered':
      return `Its source, ${name}, was altered: the bytes no longer hash to ${batch.source_address}.`;
    case 'mapping-conflict':
      return `Mapping version ${version} names more than one table.`;
    case 'mapping-damaged':
      return `The table of mapping ${version} is missing or was altered.`;
    case 'columns-not-in-source':
      return `${name} lacks a column that it is said to be read from (${[...columns!.id_columns, columns!.raw_column, ...(batch.recipe?.body?.key_columns ?? [])].join(', ')}).`;
    case 'id-not-in-source':
      return columns
        ? `${name} has no row with this id in ${columns.id_columns.join(' + ')}.`
        : `${name} does not have this id.`;
    case 'source-mismatch': {
      const claimed = store.text(store.detail.get(row));
      return `${where} ${saysClause(state, row, batch)}, not ${claimed === null ? valueOf(row) : quoted(claimed)}.`;
    }
    case 'mapping-mismatch':
      return mappingMismatch(state, row, batch, where);
    case 'value-changed-same-token': {
      const other = changedUnderToken(store, row);
      return `It is ${valueOf(row)} here and ${valueOf(other)} in entry ${store.seq.get(other)}, under one token. The same source, transform and mapping cannot give both.`;
    }
    case 'source-not-a-table':
      return `${name} is not a table or a PDF, so a person must read it.`;
    case 'source-unreadable':
      return `${name} could not be read as a table (${found}), so a person must read it.`;
    case 'no-columns':
      return `No columns of ${name} were named, so a person must find the value in it.`;
    case 'part-damaged':
      return `${found}, which its recipe reads with ${name}, is missing or was altered.`;
    case 'source-withheld':
      return `${reperformance.effects.has(batch) ? mapping.detail : found} was withheld, so this value cannot be re-performed.`;
    case 'recipe-unknown':
      return `Its recipe is from a later release of Tieout. ${found}`;
    case 'step-refused': {
      const refusal = sourceCells(store, row)
        .map(({ cell }) => recipe.code(cell))
        .find((code) => typeof code !== 'string')!;
      return `${where.replace(/,$/, '')}: ${describeRefusal(refusal)}`;
    }
    case 'sources-disagree': {
      const other = rivalOf(store, row);
      const otherName = context.sources.get(store.batchOf(other)!.source_address)?.name;
      if (isFailure(store.outcome.get(other)))
        return `It is ${valueOf(row)} by ${name}, but ${otherName}, of the same run and date, gives ${quoted(store.text(store.found.get(other))!)}.`;
      return `One run gave it ${valueOf(row)} from ${name} and ${valueOf(other)} from ${otherName}, for the same date.`;
    }
    case 'later-source-differs': {
      const later = reperformance.completeness.contradictions.byRow.get(row)!;
      const at = later.place ? `, ${later.unit} ${later.place},` : '';
      return `It is ${valueOf(row)} by ${name}, but ${later.source.name}${at} is no older and gives ${later.says}.`;
    }
    case 'ids-merged': {
      if (store.outcome.get(row) === OUTCOME['ids-merged']) return `${name}: ${found}`;
      const other = namesakeOf(store, row);
      const otherName = context.sources.get(store.batchOf(other)!.source_address)?.name;
      return `Two different ids, ${joinedCells(store, row)} in ${name} and ${joinedCells(store, other)} in ${otherName}, both become this one.`;
    }
    case 'source-contradicts':
    case 'passage-undecided':
    case 'overlay-undecided':
    case 'id-step-refused':
    case 'pdf-undecided':
      return `${name}: ${found}`;
    case 'several-values':
      return `${name} gives this id several values: ${found}.`;
    case 'no-mapping-table':
      return `${where} says ${quoted(found!)}, but no table of mapping ${version} is enclosed to turn that into ${valueOf(row)}.`;
    case 'mapping-unreadable':
      return `The table of mapping ${version} could not be read: ${mapping.detail}`;
    case 'mapping-version-doubtful':
      return `Mapping version ${version} ends in a hash that is not that of the enclosed table.`;
    default:
      return `${where} says ${quoted(found!)}, which mapping ${version} maps in more than one way.`;
  }
}

/** Null for a row that is verified or not yet checked. */
export function reasonFor(state: RecordsState, row: Row, outcome: number): string | null {
  const code = OUTCOME_CODES[outcome];
  if (code === 'pending' || code === 'verified') return null;
  if (code === 'batch-unknown')
    return 'A later release of Tieout wrote a value for this id, which this one cannot read.';
  if (code === 'voided') {
    const { run, reason } = voidOf(state.loader.voids, state.store.seq.get(row))!;
    return `Voided with run ${run}: ${reason}`;
  }
  if (code === 'quarantined' || code === 'irrecoverable' || code === 'retired') return declaredReason(state, row);
  if (code === 'unstamped' || code.startsWith('live-')) return liveReason(state, row, code);
  return valueReason(state, row, code, state.store.batchOf(row)!);
}
