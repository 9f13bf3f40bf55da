// From a source's cells to an id and a value, as a recipe says. Stamping and verifying both go through here.
import { BLANK_VALUE, VALUE_SEPARATOR, type Recipe } from '../../format/records/recipe.js';
import type { MappingLine, MappingTable } from '../mapping/mapping-table.js';
import { idAt, isBlank } from '../table/cells.js';
import type { RowChunk } from '../table/table.js';
import { compileSteps, type StepRefusal, type StepResult, type Steps } from './steps.js';

export type RowRules = Readonly<Pick<Recipe, 'several_values' | 'keep_blank'>> &
  Readonly<Record<'nulls' | 'id_steps' | 'raw_steps', readonly string[]>>;

/** One row's cell in the value column, as written, and its cells in the recipe's key columns. */
export interface SourceCell {
  readonly cell: string;
  readonly keys?: readonly string[];
}

export type Derivation =
  /** `code` is the steps' result: '' for a blank that is kept, and several joined as their values are. */
  | { readonly problem?: undefined; readonly value: string; readonly code: string }
  | { readonly problem: 'blank' }
  | { readonly problem: 'step'; readonly refusal: StepRefusal }
  /** `table` counts the mappings from 0, and `code` is what that table was asked for. */
  | { readonly problem: 'unmapped'; readonly table: number; readonly code: string }
  | { readonly problem: 'ambiguous'; readonly code: string; readonly targets: readonly string[] }
  | { readonly problem: 'several'; readonly codes: readonly string[] };

/** What became of one cell. */
export interface CellTrail {
  readonly cell: string;
  readonly keys: readonly string[];
  /** The cell is one of the recipe's words for a blank. */
  readonly isNull: boolean;
  readonly steps: readonly StepResult[];
  /** One line from each mapping table, up to one that lacks the code. */
  readonly lines: readonly MappingLine[];
  /** Null if a step or a table could not take it, or it is a blank that is not kept. */
  readonly value: string | null;
}

const byCodePoint = (one: string, other: string): number => Buffer.compare(Buffer.from(one), Buffer.from(other));

export function joinValues(values: Iterable<string>): string {
  return [...new Set(values)].sort(byCodePoint).join(VALUE_SEPARATOR);
}

/** A closure over a loop's row, written in place, would cost an allocation for every row, used or not. */
export const cellsAt = (columns: RowChunk['cells'], row: number): string[] => columns.map((column) => column[row]);

export class RowRecipe {
  private readonly idSteps: Steps;
  private readonly rawSteps: Steps;

  /** With no table, a code is its own value. Throws `unknown-step` or `bad-step`. */
  constructor(
    readonly rules: RowRules,
    readonly tables: readonly MappingTable[] = [],
  ) {
    this.idSteps = compileSteps(rules.id_steps);
    this.rawSteps = compileSteps(rules.raw_steps);
  }

  /** The id of these cells; '' if any part is blank. Adds one to `changed[n]` for each cell that step n changes. */
  id(cells: readonly string[], changed?: number[]): string | StepRefusal {
    const parts = cells.map((cell) => this.through(this.idSteps, cell, changed));
    return parts.find((part) => typeof part !== 'string') ?? (parts.includes('') ? '' : (parts as string[]).join('-'));
  }

  /** The same for a row whose id cells are a chunk's first `parts` columns. */
  idAt(chunk: RowChunk, row: number, parts: number, changed?: number[]): string | StepRefusal {
    if (this.rules.id_steps.length === 0) return idAt(chunk, row, parts, this.rules.nulls);
    if (parts === 1) return this.through(this.idSteps, chunk.cells[0][row], changed);
    return this.id(cellsAt(chunk.cells.slice(0, parts), row), changed);
  }

  /** A value cell after the steps; '' if it is blank. */
  code(cell: string, changed?: number[]): string | StepRefusal {
    return this.through(this.rawSteps, cell, changed);
  }

  /** Whether a value cell is blank at any point, even if a `default` then fills it. */
  takesForBlank(cell: string): boolean {
    const { nulls } = this.rules;
    if (isBlank(cell, nulls) || this.code(cell) === '') return true;
    return this.rawSteps.trail(cell).some(({ result }) => result?.trim() === '');
  }

  /** What the tables make of a code: nothing if one lacks it, several if one is ambiguous. */
  targets(code: string, keys?: readonly string[]): readonly string[] {
    if (code === '') return this.rules.keep_blank ? [BLANK_VALUE] : [];
    let codes = [code];
    for (const [at, table] of this.tables.entries()) {
      const lines = codes.flatMap((each) => table.lookUp(each, at === 0 ? keys : undefined));
      codes = [...new Set(lines.map(({ target }) => target))];
    }
    return codes;
  }

  /** The value of an id, from all of its rows in the source. */
  derive(rows: readonly SourceCell[]): Derivation {
    const codes = new Map<string, { code: string; keys?: readonly string[] }>();
    for (const { cell, keys } of rows) {
      const code = this.code(cell);
      if (typeof code !== 'string') return { problem: 'step', refusal: code };
      if (code !== '' || !this.rules.several_values) codes.set(JSON.stringify([code, keys ?? []]), { code, keys });
    }
    const found = Array.from(codes.values(), ({ code }) => code);
    if (found.length > 1 && !this.rules.several_values) return { problem: 'several', codes: found };
    if (!found[0]) return this.rules.keep_blank ? { value: BLANK_VALUE, code: '' } : { problem: 'blank' };
    const values: string[] = [];
    for (const { code, keys } of codes.values()) {
      const lines = this.linesFor(code, keys);
      if (lines.length < this.tables.length) {
        return { problem: 'unmapped', table: lines.length, code: lines.at(-1)?.target ?? code };
      }
      if (this.isAmbiguous(code, keys)) return { problem: 'ambiguous', code, targets: this.targets(code, keys) };
      values.push(lines.at(-1)?.target ?? code);
    }
    return found.length === 1
      ? { value: values[0], code: found[0] }
      : { value: joinValues(values), code: joinValues(found) };
  }

  /** Whether any table on its way has two lines for it, even if they lead to one value. */
  isAmbiguous(code: string, keys?: readonly string[]): boolean {
    return this.linesFor(code, keys).some((line, at) => this.tables[at].lookUp(line.raw, line.keys).length > 1);
  }

  trail({ cell, keys = [] }: SourceCell): CellTrail {
    const isNull = this.rules.nulls.includes(cell);
    const steps = this.rawSteps.trail(isNull ? '' : cell);
    const code = this.code(cell);
    if (typeof code !== 'string') return { cell, keys, isNull, steps, lines: [], value: null };
    return { cell, keys, isNull, steps, lines: this.linesFor(code, keys), value: this.targets(code, keys)[0] ?? null };
  }

  idTrail(cell: string, heedsNulls = true): StepResult[] {
    return this.idSteps.trail(heedsNulls && this.rules.nulls.includes(cell) ? '' : cell);
  }

  private linesFor(code: string, keys?: readonly string[]): MappingLine[] {
    const lines: MappingLine[] = [];
    for (const table of this.tables) {
      const [line] = lines.length === 0 ? table.lookUp(code, keys) : table.lookUp(lines.at(-1)!.target);
      if (!line) break;
      lines.push(line);
    }
    return lines;
  }

  /** A word for a blank is one both before the steps and after them. */
  private through(steps: Steps, cell: string, changed?: number[]): string | StepRefusal {
    const { nulls } = this.rules;
    const result = steps.apply(nulls.length > 0 && nulls.includes(cell) ? '' : cell, changed);
    return typeof result === 'string' && isBlank(result, nulls) ? '' : result;
  }
}
