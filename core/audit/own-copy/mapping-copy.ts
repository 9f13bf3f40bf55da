// A sealed mapping table, compared code by code with the table that was approved.
import type { Source } from '../../format/log/shared-entries.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { quoted } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { guessTable } from '../../sources/registry.js';
import { isBlank } from '../../sources/table/cells.js';
import { findColumn, listNames, requireColumn } from '../../sources/table/columns.js';
import type { Table, TableChoices } from '../../sources/table/table.js';
import type { Examination } from '../../verifier/examination.js';
import type { MappingSummary } from '../../verifier/records/views.js';
import { Tally, type Compared } from './tally.js';

export interface MappingOptions extends TableChoices {
  /** By default the sealed table's names, or else the two columns of a table that has no others. */
  readonly rawColumn?: string;
  readonly targetColumn?: string;
}

interface Line {
  readonly raw: string;
  readonly target: string;
}

function columnsOf(table: Table, sealed: MappingSummary, { rawColumn, targetColumn }: MappingOptions): number[] {
  const find = (named: string | undefined, usual: string | null, flag: string): number | undefined =>
    named === undefined ? findColumn(table, usual ?? '') : requireColumn(table, named, flag);
  const raw = find(rawColumn, sealed.rawColumn, '--raw-column');
  const target = find(targetColumn, sealed.targetColumn, '--target-column');
  if (raw !== undefined && target !== undefined) return [raw, target];
  if (table.columns.length === 2) return raw === 1 || target === 0 ? [1, 0] : [0, 1];
  const problem = `It is not clear which columns hold the codes and their targets: ${listNames(table.columns)}.`;
  throw new TieoutError('which-column', problem, { file: table.name, remedy: 'Name the two columns.' });
}

function linesOf(table: Table, indexes: readonly number[]): Line[] {
  const lines: Line[] = [];
  for (const {
    count,
    cells: [raws, targets],
  } of table.rows(indexes)) {
    for (let row = 0; row < count; row++) {
      if (!isBlank(raws[row], []))
        lines.push({ raw: raws[row], target: isBlank(targets[row], []) ? '' : targets[row] });
    }
  }
  return lines;
}

/** By code. Neither the order of lines nor a repeated line makes a difference. */
function targetsByCode(lines: readonly Line[]): Map<string, string[]> {
  const grouped = [...groupBy(lines, ({ raw }) => raw)];
  return new Map(grouped.map(([raw, each]) => [raw, [...new Set(each.map(({ target }) => target))].sort()]));
}

/** The current entries of the records that went through each code, or were quarantined for want of it. */
async function entriesByCode(
  { records }: Examination,
  uses: readonly MappingSummary[],
  work: Work,
): Promise<Map<string, number[]>> {
  const entries = new Map<string, number[]>();
  const handles = records.select();
  for (const [at, handle] of handles.entries()) {
    if (at % 4096 === 0) await checkpoint(work, 'Comparing with your table', at, handles.length);
    const row = records.current(records.row(handle));
    if (!row || !uses.some(({ version }) => version === row.mapping_version)) continue;
    const code = row.source_says ?? row.raw_value;
    if (code !== null && !entries.get(code)?.push(row.seq)) entries.set(code, [row.seq]);
  }
  return entries;
}

export async function compareMapping(
  examination: Examination,
  source: Source,
  copy: { readonly bytes: ByteSource; readonly address: string },
  options: MappingOptions,
  work: Work,
): Promise<Compared> {
  const uses = examination.records.mappings().filter((each) => each.source?.address === source.address);
  const isSameFile = copy.address === source.address;
  const [first] = uses;
  const expectColumns = [options.rawColumn ?? first.rawColumn, options.targetColumn ?? first.targetColumn].filter(
    (name) => name !== null,
  );
  const sheet = options.sheet ?? (isSameFile ? (first.sheet ?? undefined) : undefined);
  const table = await guessTable(copy.bytes, { ...options, sheet, expectColumns, isLookup: true });
  const indexes = columnsOf(table, first, options);
  const own = targetsByCode(linesOf(table, indexes));
  const sealed = targetsByCode(uses.flatMap(({ lines }) => lines));
  const entries = await entriesByCode(examination, uses, work);

  const tally = new Tally();
  for (const code of new Set([...sealed.keys(), ...own.keys()])) {
    const [theirs, ours, seqs] = [sealed.get(code), own.get(code), entries.get(code) ?? []];
    const type = !ours ? 'not-in-copy' : !theirs ? 'only-in-copy' : 'value';
    if (JSON.stringify(theirs) === JSON.stringify(ours)) tally.agree(seqs);
    else tally.differ(type, code, theirs?.join(' or ') ?? null, ours?.join(' or ') ?? null, seqs);
  }
  const [raw, target] = indexes.map((index) => quoted(table.columns[index]));
  const method = [
    `Codes from the column ${raw} and targets from ${target} were compared as exact text.`,
    ...table.warnings,
  ].join(' ');
  return tally.finish({ of: 'mapping', subject: source.address, field: null, label: source.name, method }, isSameFile);
}
