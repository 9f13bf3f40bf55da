// The records of one dataset and field, reconciled both ways with an independent list of ids.
import { TieoutError } from '../../platform/errors.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { compileSteps } from '../../sources/recipe/steps.js';
import { guessTable } from '../../sources/registry.js';
import { isBlank } from '../../sources/table/cells.js';
import { findColumn, listNames, requireColumn } from '../../sources/table/columns.js';
import type { Table, TableChoices } from '../../sources/table/table.js';
import type { Examination } from '../../verifier/examination.js';
import { populations, type Population } from '../../verifier/outside/subjects.js';
import { looseId } from '../../verifier/records/search.js';
import type { OpenCopy } from './copy-parts.js';
import { Tally, tidied, type Compared } from './tally.js';

export interface PopulationOptions extends TableChoices, Partial<Population> {
  /** Several are joined by "-". By default the only column, or those that the sealed sources had. */
  readonly idColumns?: readonly string[];
  /** What makes the list's ids into the ledger's, as in a recipe: `remove:-`, `pad:9`. */
  readonly idSteps?: readonly string[];
  /** Ids agree that differ only in case, punctuation and leading zeros. Each still pairs with one other at most. */
  readonly loose?: boolean;
}

const RECORDS_PER_CHECKPOINT = 1 << 14;

/** Spreadsheets drop leading zeros, and offices differ in their punctuation. */
const likeness = (id: string): string => looseId(id).replace(/^0+/, '');

function onePopulation(examination: Examination, wanted: Partial<Population>): Population {
  const { type, path: file } = examination.evidence;
  if (type === 'proof') {
    throw new TieoutError('not-a-bundle', 'A proof does not hold the population.', { file, remedy: 'Use the bundle.' });
  }
  const all = populations(examination);
  const found = all.filter(
    ({ dataset, field }) => (wanted.dataset ?? dataset) === dataset && (wanted.field ?? field) === field,
  );
  if (found.length === 1) return found[0];
  const names = listNames(all.map(({ dataset, field }) => `${dataset}.${field}`));
  const problem = found.length === 0 ? 'The bundle has no such records.' : 'The bundle has several populations.';
  throw new TieoutError('which-population', problem, {
    remedy: all.length > 0 ? `Name the dataset and the field of one: ${names}.` : undefined,
  });
}

function idColumnsOf(table: Table, { records }: Examination, named: readonly string[]): number[] {
  if (named.length > 0) return named.map((name) => requireColumn(table, name, '--id-column'));
  if (table.columns.length === 1) return [0];
  for (const { columns } of records.tokens()) {
    const found = columns?.id_columns.map((name) => findColumn(table, name)) ?? [];
    if (found.length > 0 && found.every((index) => index !== undefined)) return found;
  }
  throw new TieoutError('which-column', `It is not clear which column holds the ids: ${listNames(table.columns)}.`, {
    file: table.name,
    remedy: 'Name the id column.',
  });
}

export async function comparePopulation(
  examination: Examination,
  { bytes, siblings }: OpenCopy,
  options: PopulationOptions,
  work: Work,
): Promise<Compared> {
  const { records } = examination;
  const { dataset, field } = onePopulation(examination, options);
  const { idColumns = [], idSteps = [] } = options;
  const steps = compileSteps(idSteps);
  const table = await guessTable(bytes, { ...options, expectColumns: idColumns }, siblings);
  const indexes = idColumnsOf(table, examination, idColumns);
  const names = indexes.map((index) => table.columns[index]);
  // A cell that a step cannot take is listed as it stands, so that it shows as a difference.
  const stepped = (cell: string, result = steps.apply(cell)): string => (typeof result === 'string' ? result : cell);
  const idOf = (cells: readonly string[]): string => {
    const id = cells.map((cell) => stepped(cell)).join('-');
    return tidied(id, () => records.find(id, { dataset, field }).length > 0);
  };

  const listed = new Set<string>();
  let [blanks, repeats] = [0, 0];
  // A bare list has no header, so what was taken for one may be its first id.
  const isBare =
    records.find(idOf(names), { dataset, field }).length > 0 ||
    (idColumns.length === 0 && table.columns.length === 1 && /^[^\p{L}]*\d[^\p{L}]*$/u.test(names[0]));
  if (isBare) listed.add(idOf(names));
  for (const { count, cells, progress } of table.rows(indexes)) {
    for (let row = 0; row < count; row++) {
      const parts = cells.map((column) => column[row]);
      if (parts.some((part) => isBlank(part, []))) blanks++;
      else if (listed.size === listed.add(idOf(parts)).size) repeats++;
    }
    await checkpoint(work, 'Reading your list', progress, 1);
  }

  const tally = new Tally();
  const unlisted: { id: string; seq: number }[] = [];
  const handles = records.select();
  for (const [at, handle] of handles.entries()) {
    if (at % RECORDS_PER_CHECKPOINT === 0) await checkpoint(work, 'Reconciling with your list', at, handles.length);
    const record = records.row(handle);
    if (record.dataset !== dataset || record.field !== field || record.id === '') continue;
    if (listed.delete(record.id)) tally.agree([record.seq]);
    else unlisted.push({ id: record.id, seq: record.seq });
  }
  const byLikeness = new Map(Array.from(listed, (id) => [likeness(id), id]));
  for (const { id, seq } of unlisted) {
    const alike = byLikeness.get(likeness(id));
    if (alike === undefined || !listed.delete(alike)) tally.differ('not-in-copy', id, null, null, [seq]);
    else if (options.loose) tally.agree([seq]);
    else tally.differ('spelling', id, id, alike, [seq]);
  }
  for (const id of listed) tally.differ('only-in-copy', id, null, null);

  const method = [
    isBare ? 'Ids from a list with no header' : `Ids from the column ${names.map(quoted).join(' + ')}`,
    table.sheet !== null && `of the sheet ${quoted(table.sheet)}`,
    idSteps.length > 0 && `after the steps ${listNames(idSteps)}`,
    blanks + repeats > 0 && `(passing over ${plural(blanks, 'blank')} and ${plural(repeats, 'repeat')})`,
    `were matched both ways, ${options.loose ? 'whatever their case, punctuation and leading zeros' : 'exactly'}.`,
    ...table.warnings,
  ];
  const subject = { of: 'population', subject: dataset, field, label: `${dataset}.${field}` } as const;
  return tally.finish({ ...subject, method: method.filter(Boolean).join(' ') }, false);
}
