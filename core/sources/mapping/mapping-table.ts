import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { openTable } from '../open-table.js';
import { isBlank } from '../table/cells.js';
import { requireColumn } from '../table/columns.js';

export interface MappingLine {
  readonly line: number;
  readonly raw: string;
  readonly target: string;
}

export interface MappingColumns {
  readonly rawColumn?: string;
  readonly targetColumn?: string;
  readonly sheet?: string;
}

/** A table from raw codes to target values. Codes match as exact text. */
export class MappingTable {
  readonly rawColumn: string;
  readonly targetColumn: string;
  readonly sheet: string | null;
  readonly warnings: readonly string[];
  readonly lines: MappingLine[] = [];
  private readonly byRaw = new Map<string, MappingLine[]>();
  private byLook?: Map<string, string>;
  private targets?: Set<string>;

  /** Unless they are named, the first column is raw and the next is target. */
  constructor(bytes: ByteSource, { rawColumn, targetColumn, sheet }: MappingColumns = {}) {
    const expectColumns = [rawColumn, targetColumn].filter((name) => name !== undefined);
    const table = openTable(bytes, { sheet, expectColumns, isLookup: true });
    const namedTarget = targetColumn === undefined ? -1 : requireColumn(table, targetColumn, '--mapping-target-column');
    const raw =
      rawColumn === undefined ? Number(namedTarget === 0) : requireColumn(table, rawColumn, '--mapping-raw-column');
    const target = namedTarget >= 0 ? namedTarget : Number(raw === 0);
    if (Math.max(raw, target) >= table.columns.length) {
      throw new TieoutError('bad-mapping', 'A mapping table needs two columns, and this has one.', {
        file: bytes.name,
        remedy: 'Put the raw codes in the first column and their target values in the second.',
      });
    }
    for (const { count, cells, lines } of table.rows([raw, target])) {
      for (let row = 0; row < count; row++) this.add({ line: lines[row], raw: cells[0][row], target: cells[1][row] });
    }
    this.rawColumn = table.columns[raw];
    this.targetColumn = table.columns[target];
    this.sheet = table.sheet;
    this.warnings = table.warnings;
  }

  /** One line for each different target of this code: none if the table lacks it, two or more if it is ambiguous. */
  lookUp(raw: string): readonly MappingLine[] {
    const lines = this.byRaw.get(raw) ?? [];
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

  private add({ line, raw, target }: MappingLine): void {
    if (isBlank(raw, [])) return;
    const entry = { line, raw, target: isBlank(target, []) ? '' : target };
    this.lines.push(entry);
    const earlier = this.byRaw.get(raw);
    if (!earlier) this.byRaw.set(raw, [entry]);
    else if (earlier.length < 100 && !earlier.some((other) => other.target === entry.target)) earlier.push(entry);
  }
}

/** What turns raw codes into values: a table, or nothing at all. */
export type Mapper = MappingTable | 'identity';

export function targetsOf(mapper: Mapper, raw: string): readonly string[] {
  return mapper === 'identity' ? [raw] : mapper.lookUp(raw).map(({ target }) => target);
}
