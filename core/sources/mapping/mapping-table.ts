import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { openTable } from '../open-table.js';
import { isBlank } from '../table/cells.js';
import { requireColumn } from '../table/columns.js';
import type { Table, Unread } from '../table/table.js';

export interface MappingLine {
  readonly line: number;
  readonly raw: string;
  readonly target: string;
  /** Its cells in the table's key columns, if it has any. */
  readonly keys?: readonly string[];
}

export interface MappingColumns {
  readonly rawColumn?: string;
  readonly targetColumn?: string;
  readonly sheet?: string;
  /** Further columns that must match as the code does, such as the jurisdiction. */
  readonly keyColumns?: readonly string[];
}

const keyOf = (raw: string, keys?: readonly string[]): string => (keys?.length ? JSON.stringify([raw, ...keys]) : raw);

/** A table from raw codes to target values. Codes match as exact text. */
export class MappingTable {
  readonly rawColumn: string;
  readonly targetColumn: string;
  readonly keyColumns: readonly string[];
  readonly sheet: string | null;
  readonly warnings: readonly string[];
  readonly unread: readonly Unread[];
  readonly lineUnit: Table['lineUnit'];
  readonly lines: MappingLine[] = [];
  private readonly byRaw = new Map<string, MappingLine[]>();
  private byLook?: Map<string, string>;
  private targets?: Set<string>;

  /**
   * Bytes are opened as release 1 opened them. Unless they are named, the first free column is raw and the next is
   * target; a first column with no name, before two others, is a data frame's index.
   */
  constructor(from: ByteSource | Table, { rawColumn, targetColumn, sheet, keyColumns = [] }: MappingColumns = {}) {
    const expectColumns = [rawColumn, targetColumn, ...keyColumns].filter((name) => name !== undefined);
    const table = 'columns' in from ? from : openTable(from, { sheet, expectColumns, isLookup: true });
    const keys = keyColumns.map((name) => requireColumn(table, name, '--mapping-key-column'));
    const named = (name: string | undefined, flag: string): number | undefined =>
      name === undefined ? undefined : requireColumn(table, name, flag);
    const namedTarget = named(targetColumn, '--mapping-target-column');
    const namedRaw = named(rawColumn, '--mapping-raw-column');
    const hasIndex = /^(|Column [1A]|Unnamed: 0)$/.test(table.columns[0]) && table.columns.length - keys.length > 2;
    const taken = [...keys, namedRaw, namedTarget, hasIndex ? 0 : undefined];
    const free = [...table.columns.keys()].filter((index) => !taken.includes(index));
    const raw = namedRaw ?? free.shift();
    const target = namedTarget ?? free.shift();
    if (raw === undefined || target === undefined) {
      throw new TieoutError('bad-mapping', 'A mapping table needs two columns, and this has one.', {
        file: table.name,
        remedy: 'Put the raw codes in the first column and their target values in the second.',
      });
    }
    for (const { count, cells, lines } of table.rows([raw, target, ...keys])) {
      for (let row = 0; row < count; row++) {
        const line = { line: lines[row], raw: cells[0][row], target: cells[1][row] };
        this.add(keys.length === 0 ? line : { ...line, keys: keys.map((_, at) => cells[2 + at][row]) });
      }
    }
    this.keyColumns = keys.map((index) => table.columns[index]);
    this.rawColumn = table.columns[raw];
    this.targetColumn = table.columns[target];
    this.sheet = table.sheet;
    this.warnings = table.warnings;
    this.unread = table.unread;
    this.lineUnit = table.lineUnit;
  }

  /** One line for each different target of this code: none if the table lacks it, two or more if it is ambiguous. */
  lookUp(raw: string, keys?: readonly string[]): readonly MappingLine[] {
    const lines = this.byRaw.get(keyOf(raw, keys)) ?? [];
    return lines.length === 1 && lines[0].target === '' ? [] : lines;
  }

  /** A code that differs from this one only in case, padding or how its accents are composed. */
  lookAlike(raw: string): string | undefined {
    const fold = (code: string): string => code.trim().normalize().toLowerCase();
    this.byLook ??= new Map(this.lines.map((line) => [fold(line.raw), line.raw]));
    const alike = this.byLook.get(fold(raw));
    return alike === raw ? undefined : alike;
  }

  isTarget(value: string): boolean {
    return (this.targets ??= new Set(this.lines.map(({ target }) => target))).has(value);
  }

  private add(line: MappingLine): void {
    if (isBlank(line.raw, [])) return;
    const entry = isBlank(line.target, []) ? { ...line, target: '' } : line;
    const key = keyOf(line.raw, line.keys);
    this.lines.push(entry);
    const earlier = this.byRaw.get(key);
    if (!earlier) this.byRaw.set(key, [entry]);
    else if (earlier.length < 100 && !earlier.some((other) => other.target === entry.target)) earlier.push(entry);
  }
}
