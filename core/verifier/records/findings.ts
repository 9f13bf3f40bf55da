// The findings about records. They are made as they are asked for, since there can be millions.
import { blobPath, isContentAddress } from '../../format/hashing/address.js';
import { lacksVersion } from '../../format/hashing/transform-id.js';
import type { Finding } from '../../format/portable/status.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import { describeHint } from '../portable/recipe-words.js';
import { futureBatches } from './future-rows.js';
import { endsInAnotherHash } from './mappings.js';
import { OUTCOME, OUTCOME_CODES, OUTCOME_MEANINGS, isFailure } from './outcomes.js';
import { reasonFor } from './reasons.js';
import { ROW, type Row } from './row-store.js';
import type { RecordsState } from './state.js';
import { cutoverSide } from './summaries.js';

function about({ store }: RecordsState, row: Row, code: string, isError: boolean, text: string): Finding {
  const record = store.record.get(row);
  const id = store.ids.text(record);
  const { dataset, field } = store.scopeOf(record);
  const name = (id || 'A row with a blank id') + (store.scopes.length > 1 ? ` (${dataset}, ${field})` : '');
  const address = /^source-(missing|altered)$/.test(code) ? store.batchOf(row)!.source_address : '';
  return {
    code,
    severity: isError ? 'error' : 'warning',
    message: `${name}: ${text}`,
    ...(id && { id }),
    seq: store.seq.get(row),
    ...(isContentAddress(address) && { path: `data/${blobPath(address)}` }),
  };
}

function* aboutRecords(state: RecordsState): Iterable<Finding> {
  const { store } = state;
  for (let record = 0; record < store.ids.size; record++) {
    const outcome = store.recordOutcome.get(record);
    if (outcome <= OUTCOME.verified) continue;
    const row = store.currentRow.get(record);
    yield about(state, row, OUTCOME_CODES[outcome], isFailure(outcome), reasonFor(state, row, outcome)!);
  }
}

function* aboutLiveTables(state: RecordsState): Iterable<Finding> {
  const { store } = state;
  if (!store.scopes.some(({ snapshot }) => snapshot)) return;
  for (let record = 0; record < store.ids.size; record++) {
    const { snapshot } = store.scopeOf(record);
    const row = store.currentRow.get(record);
    if (!snapshot || row === 0) continue;
    const lives = store.liveRowsOf(record);
    if (lives.length === 0 && store.type.get(row) === ROW.value) {
      yield about(state, row, 'live-missing', false, 'It has an audit row, and is not in the live table.');
    }
    // Whatever was declared since, a value written without a token after the cutover is a broken control.
    const tokenless = lives.some((live) => store.tokenOf(live) === 0 && store.text(store.value.get(live)) !== '');
    if (tokenless && cutoverSide(store, record) === 'after') {
      const text = `It was written without a token after the cutover of ${formatInstant(snapshot.cutover!)}.`;
      yield about(state, row, 'unstamped-after-cutover', true, text);
    }
  }
}

function* aboutOtherRows(state: RecordsState): Iterable<Finding> {
  const { store, reperformance } = state;
  for (let row = 1; row < store.rowEnd; row++) {
    const outcome = store.outcome.get(row);
    if (outcome <= OUTCOME.verified || OUTCOME_MEANINGS[outcome].status !== 'failed') continue;
    const record = store.record.get(row);
    const explained =
      outcome === OUTCOME['source-not-enclosed'] && store.recordOutcome.get(record) === OUTCOME.irrecoverable;
    if (store.currentRow.get(record) === row || explained) continue;
    yield about(state, row, 'superseded-row-failed', false, `An earlier row fails. ${reasonFor(state, row, outcome)}`);
  }
  for (const row of reperformance.unfoundedQuarantines) {
    if (store.currentRow.get(store.record.get(row)) !== row) continue;
    const text = `It was quarantined, yet its source says ${quoted(store.text(store.found.get(row))!)}, which could be stamped.`;
    yield about(state, row, 'quarantine-unfounded', false, text);
  }
}

function* aboutBatches(state: RecordsState): Iterable<Finding> {
  const { store, reperformance } = state;
  const standing = store.standingBatches();
  for (const [version, { sources, address }] of reperformance.judges.mappings) {
    const source = sources.at(-1);
    if (source && endsInAnotherHash(version, { address: address ?? source.address })) {
      const message = `Mapping version ${version} ends in what looks like a hash, and it is not that of ${source.name}.`;
      yield { code: 'mapping-version-doubtful', severity: 'warning', message, seq: source.seq };
    }
  }
  for (const [version, seq] of reperformance.judges.conflicts) {
    const message = `Mapping version ${version} names more than one table. One version names one table for ever.`;
    yield { code: 'mapping-conflict', severity: 'error', message, seq };
  }
  const withColumns = standing.filter(({ columns }) => columns !== null);
  for (const batches of groupBy(
    withColumns,
    ({ scope, tokenText }) => tokenText * store.scopes.length + scope,
  ).values()) {
    if (batches.length < 2) continue;
    const columns = new Set(batches.map((batch) => batch.columns!.raw_column));
    if (columns.size < 2) continue;
    const message = `Token ${batches[0].token} covers values read from different columns: ${[...columns].map(quoted).join(', ')}.`;
    yield { code: 'token-read-two-ways', severity: 'warning', message, seq: batches.at(-1)!.seq };
  }
  for (const [transform, [{ seq }]] of groupBy(standing, (batch) => batch.transform_id)) {
    if (!lacksVersion(transform)) continue;
    const message = `Transform ${transform} has no released version, so the code that ran cannot be identified.`;
    yield { code: 'transform-unversioned', severity: 'warning', message, seq };
  }
  const future = futureBatches(state);
  if (future.length > 0) {
    const message = `Rows dated later than the seal count as current, in ${plural(future.length, 'batch', 'batches')}.`;
    yield { code: 'dated-after-seal', severity: 'warning', message, seq: future[0].seq };
  }
}

function* aboutSources({ reperformance }: RecordsState): Iterable<Finding> {
  for (const hint of reperformance.hints) {
    yield { code: 'step-would-mend', severity: 'warning', message: describeHint(hint), seq: hint.source.seq };
  }
  for (const [message, seq] of reperformance.cautions)
    yield { code: 'source-read-with-care', severity: 'warning', message, seq };
  for (const { source, partial, omitted } of reperformance.completeness.summaries()) {
    if (partial === null) continue;
    const message = `${source.name} was stamped in part, leaving out ${plural(omitted, 'id')}: ${partial}`;
    yield { code: 'partial-stamp', severity: 'warning', message, seq: source.seq };
  }
}

function* aboutOmissions({ reperformance }: RecordsState): Iterable<Finding> {
  for (const { id, sourceName, place } of reperformance.completeness.omitted(false)) {
    const message = id
      ? `${id}: ${sourceName} lists it (${place.unit} ${place.number}), and it was not stamped from there.`
      : `${sourceName} has a row with a blank id that was not quarantined.`;
    yield { code: 'omitted', severity: 'warning', message, ...(id && { id }) };
  }
}

/** All but the one for each record that is not verified, and for each omitted id: those can be counted unseen. */
export function* rareFindings(state: RecordsState): Iterable<Finding> {
  for (const part of [aboutBatches, aboutSources, aboutLiveTables, aboutOtherRows]) yield* part(state);
}

export function* recordFindings(state: RecordsState): Iterable<Finding> {
  for (const part of [aboutRecords, aboutOmissions, rareFindings]) yield* part(state);
}
