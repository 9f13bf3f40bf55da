// A source's records, re-performed on the auditor's copy by their sealed recipes.
import type { Source } from '../../format/log/shared-entries.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Examination } from '../../verifier/examination.js';
import { furtherSources } from '../../verifier/outside/subjects.js';
import type { OmittedId, RecordRow, StoredRow } from '../../verifier/records/views.js';
import type { StandIns } from './copy-parts.js';
import { examineWithCopy, refitRecipes, type Refitted } from './examine-with-copy.js';
import { Tally, type Compared } from './tally.js';

const RECORDS_PER_CHECKPOINT = 4096;
/** The recipe does not fit the copy at all, which says nothing of any one record. */
const UNREAD = new Set(['columns-not-in-source', 'source-unreadable', 'source-not-a-table']);
/** Findings on a record that does not rest on the source: it was quarantined, or another source gives its value. */
const ELSEWHERE = new Set(['quarantine-unfounded', 'sources-disagree', 'later-source-differs']);

interface Reading {
  readonly record: RecordRow;
  readonly row: StoredRow;
}

/** Every cell that the source gives the id, with its keys; null unless the verifier read them beyond doubt. */
function cellsOf({ row }: Reading): string | null {
  const cells = row.trail?.cells.map(({ keys, cell }) => [...keys, cell].join(' | '));
  return cells?.sort().join('; ') ?? null;
}

function judge(tally: Tally, sealed: Reading, own: Reading): void {
  const [before, { id, seq, value, status, code, reason, match, quote }] = [sealed.record, own.record];
  const [said, says] = [cellsOf(sealed), cellsOf(own)];
  const claimed = said ?? sealed.row.raw_value ?? value;
  const hasSameValues = code === 'several-values' && reason === before.reason;
  const isNow = (found: RecordRow['match']): boolean => match === found && before.match !== found;
  if (status === 'verified' || hasSameValues || (says !== null && says === claimed)) tally.agree([seq]);
  else if (code === 'id-not-in-source' || isNow('not-found')) tally.differ('not-in-copy', id, claimed, null, [seq]);
  else if (says !== null || isNow('differs')) tally.differ('value', id, claimed, says ?? quote ?? null, [seq]);
  else if (status === 'failed' && before.status !== 'failed' && !UNREAD.has(code!)) {
    tally.differ('value', id, claimed, quote ?? null, [seq]);
  } else tally.differ('undecided', id, claimed, quote ?? reason, [seq]);
}

/** What the verifier finds with the copy, and did not with the source, besides the values of its records. */
function tallyOthers(tally: Tally, sealed: Examination, own: Examination): void {
  const { records } = sealed;
  const contradicted = new Set<number>();
  const keyOf = ({ dataset, field, id, sourceName }: OmittedId): string =>
    JSON.stringify([dataset, field, id, sourceName]);
  const known = new Set(Array.from(records.omitted(), keyOf));
  for (const omitted of own.records.omitted()) {
    if (omitted.id === '' || known.has(keyOf(omitted))) continue;
    const [held] = records.find(omitted.id, omitted);
    if (held !== undefined) contradicted.add(held);
    else tally.differ('only-in-copy', omitted.id, null, `${omitted.place.unit} ${omitted.place.number}`);
  }
  const doubtsIn = (examination: Examination): Set<number | undefined> => {
    const seqs = new Set<number | undefined>();
    for (const { code, seq } of examination.findings()) if (ELSEWHERE.has(code)) seqs.add(seq);
    return seqs;
  };
  const before = doubtsIn(sealed);
  for (const seq of doubtsIn(own)) {
    const held = seq === undefined || before.has(seq) ? undefined : records.recordAt(seq);
    if (held !== undefined) contradicted.add(held);
  }
  for (const record of Array.from(contradicted, (handle) => records.row(handle))) {
    if (!tally.hasDifference(record.seq))
      tally.differ('value', record.id, record.value ?? `(${record.status})`, null, [record.seq]);
  }
}

async function eachRecordOf(
  { records }: Examination,
  { address }: Source,
  work: Work,
  visit: (reading: Reading) => void,
): Promise<void> {
  const handles = records.select();
  for (const [at, handle] of handles.entries()) {
    if (at % RECORDS_PER_CHECKPOINT === 0) await checkpoint(work, 'Comparing with your copy', at, handles.length);
    const record = records.row(handle);
    const row = records.current(record);
    if (row?.type !== 'value') continue;
    if (row.source_address === address || furtherSources(row.recipe).includes(address)) visit({ record, row });
  }
}

const about = ({ address, name }: Source) => ({ of: 'source', subject: address, field: null, label: name }) as const;

function methodOf(recipes: Refitted): string {
  const method = 'Each current record was re-performed on the copy, by its sealed recipe';
  const [recipe] = recipes.values();
  if (!recipe) return `${method}.`;
  const { format, encoding, header_row: row } = recipe.reader;
  const how = [format, encoding, row && `header in row ${row}`].filter(Boolean).join(', ');
  return `${method}, but opened as the copy is saved (${how}): the sealed file is saved otherwise.`;
}

/** Compares nothing if the copy cannot be read so. */
async function reperform(
  sealed: Examination,
  source: Source,
  standIns: StandIns,
  recipes: Refitted,
  work: Work,
): Promise<Compared> {
  const own = await examineWithCopy(sealed, standIns, recipes, work);
  const tally = new Tally();
  let [wasRead, whyUnread]: [boolean, string | null] = [false, null];
  await eachRecordOf(sealed, source, work, (before) => {
    const record = own.records.row(own.records.recordAt(before.record.seq)!);
    if (UNREAD.has(record.code!) && record.code !== before.record.code) whyUnread ??= record.reason;
    else wasRead = true;
    judge(tally, before, { record, row: own.records.current(record)! });
  });
  if (whyUnread !== null && !wasRead) {
    const method = `Nothing was re-performed: the sealed recipe does not fit this file, read in place of ${source.name}. ${whyUnread}`;
    return new Tally().finish({ ...about(source), method }, false);
  }
  tallyOthers(tally, sealed, own);
  return tally.finish({ ...about(source), method: methodOf(recipes) }, false);
}

export async function compareSource(
  examination: Examination,
  source: Source,
  { path, standIns }: { readonly path: string; readonly standIns: StandIns },
  work: Work,
): Promise<Compared> {
  if (standIns.size === 0) {
    const tally = new Tally();
    await eachRecordOf(examination, source, work, ({ record }) => tally.agree([record.seq]));
    return tally.finish({ ...about(source), method: 'The SHA-256 of the two files.' }, true);
  }
  const asSealed = await reperform(examination, source, standIns, new Map(), work);
  const recipes = asSealed.result === 'agrees' ? new Map() : await refitRecipes(examination, source, path);
  if (recipes.size === 0) return asSealed;
  const asSaved = await reperform(examination, source, standIns, recipes, work);
  const doubts = ({ compared, differing, undecided }: Compared): number =>
    compared > 0 ? differing + undecided : Infinity;
  return doubts(asSaved) < doubts(asSealed) ? asSaved : asSealed;
}
