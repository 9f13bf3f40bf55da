// A sealed mapping table, compared code by code with the table that was approved.
import type { Source } from '../../format/log/shared-entries.js';
import { TieoutError } from '../../platform/errors.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { quoted } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { guessTable } from '../../sources/registry.js';
import { findColumn, listNames, requireColumn } from '../../sources/table/columns.js';
import type { Table, TableChoices } from '../../sources/table/table.js';
import type { Examination } from '../../verifier/examination.js';
import type { MappingSummary, StoredRow } from '../../verifier/records/views.js';
import type { OpenCopy } from './copy-parts.js';
import { Tally, tidied, type Compared } from './tally.js';

export interface MappingOptions extends TableChoices {
  /** By default the sealed table's names, or else the two columns of a table that has no others. */
  readonly rawColumn?: string;
  readonly targetColumn?: string;
}

interface Code {
  readonly raw: string;
  /** Further columns that key the table, such as the jurisdiction. */
  readonly keys?: readonly string[];
}

interface Line extends Code {
  readonly target: string;
}

/** One place where the table stands: in a version's chain of tables, at an index. */
interface Use {
  readonly version: string;
  readonly chain: MappingSummary['further'];
  readonly at: number;
}

const RECORDS_PER_CHECKPOINT = 4096;

const keyOf = ({ raw, keys = [] }: Code): string => JSON.stringify([...keys, raw]);

function usesOf({ records }: Examination, { address }: Source): Use[] {
  return records.mappings().flatMap((first) => {
    const chain = [first, ...first.further];
    return chain.flatMap(({ source }, at) =>
      source?.address === address ? { version: first.version, chain, at } : [],
    );
  });
}

function keyColumnsOf({ records }: Examination, { version, at }: Use): readonly string[] {
  const recipes = records.tokens().flatMap((token) => (token.mappingVersion === version ? token.recipes : []));
  return recipes.flatMap(({ recipe }) => recipe?.mappings.at(at) ?? [])[0]?.key_columns ?? [];
}

async function readOwnTable(
  { bytes, siblings }: OpenCopy,
  sealed: Use['chain'][number],
  keyColumns: readonly string[],
  options: MappingOptions,
): Promise<{ lines: Line[]; method: string }> {
  const names = [options.rawColumn ?? sealed.rawColumn, options.targetColumn ?? sealed.targetColumn, ...keyColumns];
  const expectColumns = names.filter((name) => name !== null);
  const table = await guessTable(bytes, { ...options, expectColumns, isLookup: true }, siblings);
  const indexes = [...columnsOf(table, sealed, options), ...keyColumns.map((name) => requireColumn(table, name))];
  const known = new Set(sealed.lines.flatMap(({ raw, target, keys = [] }) => [raw, target, ...keys]));
  const lines: Line[] = [];
  for (const { count, cells } of table.rows(indexes)) {
    for (let row = 0; row < count; row++) {
      const [raw, target, ...keys] = cells.map((column) => tidied(column[row], (cell) => known.has(cell)));
      if (raw !== '') lines.push({ raw, target, keys });
    }
  }
  const [raw, target] = indexes.map((index) => quoted(table.columns[index]));
  const method = `Codes from the column ${raw} and targets from ${target} were compared line by line.`;
  return { lines, method: [method, ...table.warnings].join(' ') };
}

function columnsOf(table: Table, sealed: Use['chain'][number], { rawColumn, targetColumn }: MappingOptions): number[] {
  const find = (named: string | undefined, usual: string | null, flag: string): number | undefined =>
    named === undefined ? findColumn(table, usual ?? '') : requireColumn(table, named, flag);
  const raw = find(rawColumn, sealed.rawColumn, '--raw-column');
  const target = find(targetColumn, sealed.targetColumn, '--target-column');
  if (raw !== undefined && target !== undefined) return [raw, target];
  if (table.columns.length === 2) return raw === 1 || target === 0 ? [1, 0] : [0, 1];
  const problem = `It is not clear which columns hold the codes and their targets: ${listNames(table.columns)}.`;
  throw new TieoutError('which-column', problem, { file: table.name, remedy: 'Name the two columns.' });
}

/** By code. Neither the order of lines nor a repeated line makes a difference. */
function targetsByCode(lines: readonly Line[]): Map<string, string[]> {
  const grouped = [...groupBy(lines, keyOf)];
  return new Map(grouped.map(([key, each]) => [key, [...new Set(each.map(({ target }) => target))].sort()]));
}

/** What a row asks its first table for. Where its source was not read, that is only what it claims. */
function firstCodes({ trail, raw_value: claimed }: StoredRow): Code[] {
  if (!trail) return claimed === null ? [] : [{ raw: claimed }];
  return trail.cells.map(({ lines, cell, keys }) => lines[0] ?? { raw: cell, keys });
}

/** The current entries of the records that went through each code, or were quarantined for want of it. */
async function entriesByCode(
  { records }: Examination,
  uses: readonly Use[],
  work: Work,
): Promise<Map<string, number[]>> {
  const ways = uses.map(({ version, chain, at }) => ({
    version,
    before: chain.slice(0, at).map(({ lines }) => targetsByCode(lines)),
  }));
  const entries = new Map<string, number[]>();
  const handles = records.select();
  for (const [at, handle] of handles.entries()) {
    if (at % RECORDS_PER_CHECKPOINT === 0) await checkpoint(work, 'Comparing with your table', at, handles.length);
    const row = records.current(records.row(handle));
    if (!row) continue;
    const asked = ways
      .filter(({ version }) => version === row.mapping_version)
      .flatMap(({ before }) =>
        before.reduce(
          (keys, table) => keys.flatMap((key) => table.get(key) ?? []).map((raw) => keyOf({ raw })),
          firstCodes(row).map(keyOf),
        ),
      );
    for (const key of new Set(asked)) if (!entries.get(key)?.push(row.seq)) entries.set(key, [row.seq]);
  }
  return entries;
}

export async function compareMapping(
  examination: Examination,
  source: Source,
  { isSameFile, ...copy }: OpenCopy & { readonly isSameFile: boolean },
  options: MappingOptions,
  work: Work,
): Promise<Compared> {
  const uses = usesOf(examination, source);
  const sealedLines = uses.flatMap(({ chain, at }) => chain[at].lines);
  const first = uses[0].chain[uses[0].at];
  const columns = `${quoted(first.rawColumn ?? '')} to ${quoted(first.targetColumn ?? '')}`;
  const { lines, method } =
    isSameFile && (options.rawColumn ?? options.targetColumn ?? options.sheet) === undefined
      ? { lines: sealedLines, method: `The SHA-256 of the two files. The bundle maps by the columns ${columns}.` }
      : await readOwnTable(copy, first, keyColumnsOf(examination, uses[0]), options);
  const [sealed, own] = [targetsByCode(sealedLines), targetsByCode(lines)];
  const entries = await entriesByCode(examination, uses, work);

  const tally = new Tally();
  for (const key of new Set([...sealed.keys(), ...own.keys()])) {
    const [theirs, ours, seqs] = [sealed.get(key), own.get(key), entries.get(key) ?? []];
    const type = !ours ? 'not-in-copy' : !theirs ? 'only-in-copy' : 'value';
    const code = (JSON.parse(key) as string[]).join(' | ');
    if (JSON.stringify(theirs) === JSON.stringify(ours)) tally.agree(seqs);
    else tally.differ(type, code, theirs?.join(' or ') ?? null, ours?.join(' or ') ?? null, seqs);
  }
  return tally.finish({ of: 'mapping', subject: source.address, field: null, label: source.name, method }, isSameFile);
}
