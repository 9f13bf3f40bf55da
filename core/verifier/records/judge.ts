// Rung 4 for one row: does what the source says, taken through the recipe's steps and mappings, give the stored value?
import { BLANK_VALUE, VALUE_SEPARATOR } from '../../format/records/recipe.js';
import { joinValues, type RowRecipe, type SourceCell } from '../../sources/recipe/row-recipe.js';
import { isBlank } from '../../sources/table/cells.js';
import type { CheckedMapping } from './mappings.js';
import { OUTCOME, isFailure } from './outcomes.js';
import type { Row, RowStore } from './row-store.js';

const DERIVATIONS_KEPT = 1 << 16;

/** In text numbers. */
interface Derived {
  readonly said: number;
  readonly cell: number;
  /** 0 if a step cannot take the cell. */
  readonly code: number;
  readonly targets: readonly number[];
  readonly isAmbiguous: boolean;
}

/**
 * Judges the rows that went through one recipe and mapping. What a source says in one row is a `said`: the text number
 * of its cell, or, where the mapping has key columns, of a SourceCell in JSON.
 */
export class Judge {
  readonly blank: number;
  /** No step, key or kept blank: a cell is its own code, and every way of writing a blank is one `said`. */
  readonly isVerbatim: boolean;
  private readonly derived: (Derived | undefined)[] = [];
  private readonly isIdentity: boolean;
  /** The best that a row can get under this mapping. */
  private readonly best: number;

  constructor(
    private readonly store: RowStore,
    readonly mapping: CheckedMapping,
    readonly recipe: RowRecipe,
    readonly hasKeys: boolean,
    /** Why this release cannot follow the recipe, if it cannot. */
    readonly unknown?: string,
  ) {
    this.blank = store.intern('');
    this.best = OUTCOME[mapping.problem ?? 'verified'];
    this.isVerbatim = !hasKeys && recipe.rules.raw_steps.length === 0 && !recipe.rules.keep_blank;
    this.isIdentity = this.isVerbatim && mapping.tables?.length === 0;
  }

  said(cell: string, keys: readonly string[] = []): number {
    if (this.hasKeys) return this.store.intern(JSON.stringify({ cell, keys }));
    return this.isVerbatim && isBlank(cell, this.recipe.rules.nulls) ? this.blank : this.store.intern(cell);
  }

  cellOf(said: number): SourceCell {
    const text = this.store.text(said)!;
    return this.hasKeys ? (JSON.parse(text) as SourceCell) : { cell: text };
  }

  derive(said: number): Derived {
    const known = this.derived[said % DERIVATIONS_KEPT];
    return known?.said === said ? known : (this.derived[said % DERIVATIONS_KEPT] = this.deriveAfresh(said));
  }

  private deriveAfresh(said: number): Derived {
    const { store, recipe } = this;
    const { cell, keys } = this.cellOf(said);
    const code = recipe.code(cell);
    const isTaken = typeof code === 'string';
    return {
      said,
      cell: this.hasKeys ? store.intern(cell) : said,
      code: isTaken ? store.intern(code) : 0,
      targets: isTaken ? recipe.targets(code, keys).map((target) => store.intern(target)) : [],
      isAmbiguous: isTaken && recipe.isAmbiguous(code, keys),
    };
  }

  /** Whether two cells of one id come to the same once the steps are done. */
  areAlike(one: number, other: number): boolean {
    if (this.isVerbatim) return one === other;
    const { code } = this.derive(one);
    return (
      code !== 0 &&
      code === this.derive(other).code &&
      JSON.stringify(this.cellOf(one).keys) === JSON.stringify(this.cellOf(other).keys)
    );
  }

  /** The outcome of a row if its source says this. */
  given(row: Row, said: number): number {
    const claimed = this.store.detail.get(row);
    const value = this.store.value.get(row);
    if (this.isIdentity) {
      if (said === this.blank || (claimed !== 0 && claimed !== said)) return OUTCOME['source-mismatch'];
      return value === said ? this.best : OUTCOME['mapping-mismatch'];
    }
    const { cell, code, targets, isAmbiguous } = this.derive(said);
    if (code === 0) return OUTCOME['step-refused'];
    if (claimed !== 0 && claimed !== cell && claimed !== code) return OUTCOME['source-mismatch'];
    if (code === this.blank) return targets[0] === value ? this.best : OUTCOME['source-mismatch'];
    if (!this.mapping.tables) return this.best;
    if (!targets.includes(value)) return OUTCOME['mapping-mismatch'];
    return isAmbiguous ? OUTCOME['mapping-ambiguous'] : this.best;
  }

  /** Under `several_values`: gives the outcome of any row whose source says all of these. */
  givenAll(saids: readonly number[]): (row: Row) => number {
    const { store } = this;
    const filled = saids.filter((said) => this.derive(said).code !== this.blank);
    if (filled.length <= 1) return (row) => this.given(row, filled[0] ?? saids[0]);
    const all = filled.map((said) => this.derive(said));
    if (all.some(({ code }) => code === 0)) return () => OUTCOME['step-refused'];
    const joined = (numbers: number[]): string => joinValues(numbers.map((number) => store.text(number)!));
    const raws = [joined(all.map(({ cell }) => cell)), joined(all.map(({ code }) => code))];
    const value =
      all.every(({ targets }) => targets.length > 0) && store.intern(joined(all.flatMap(({ targets }) => targets)));
    if (all.every(({ code }) => code === all[0].code)) raws.push(...all.map(({ cell }) => store.text(cell)!));
    const isAmbiguous = all.some((each) => each.isAmbiguous);
    return (row) => {
      const claimed = store.text(store.detail.get(row));
      const isRight =
        claimed === null || raws.includes(claimed) || raws.includes(joinValues(claimed.split(VALUE_SEPARATOR)));
      if (!isRight) return OUTCOME['source-mismatch'];
      if (!this.mapping.tables) return this.best;
      if (isAmbiguous) return OUTCOME['mapping-ambiguous'];
      return value === store.value.get(row) ? this.best : OUTCOME['mapping-mismatch'];
    };
  }

  /** Whether these cells, from a later source, tell against a row that another source gave. */
  tellsAgainst(row: Row, saids: readonly number[]): boolean {
    const { store } = this;
    const [value, own] = [store.value.get(row), store.codeOf(row)];
    const all = saids.map((said) => this.derive(said));
    const isSame = ({ cell, code, targets }: Derived): boolean =>
      (own !== 0 && (own === cell || own === code)) || (targets.length === 1 && targets[0] === value);
    if (all.every(isSame) || (own === 0 && !this.mapping.tables)) return false;
    if (!this.recipe.rules.several_values) return true;
    const filled = all.filter(({ code }) => code !== this.blank);
    const values = filled.flatMap(({ targets }) => (targets.length === 1 ? store.text(targets[0])! : ''));
    return filled.length === 0 || (!filled.every(isSame) && joinValues(values) !== store.text(value));
  }

  /** The codes that would give a row its value. */
  codesFor(row: Row): string[] {
    const { store, recipe } = this;
    const claimed = store.text(store.detail.get(row));
    const value = store.text(store.value.get(row))!;
    if (claimed !== null) return [claimed];
    const [first] = this.mapping.tables ?? [];
    if (!first) return value === BLANK_VALUE && recipe.rules.keep_blank ? [] : [value];
    const lines = first.lines.filter(({ raw, keys }) => recipe.targets(raw, keys).includes(value));
    return [...new Set(lines.map(({ raw }) => raw))];
  }

  /** The source cannot be read by machine, but the mapping can still contradict the claim. */
  undecided(row: Row, outcome: number, reason: string | null, place = 0): void {
    if (this.deniesClaim(row)) this.conclude(row, OUTCOME['mapping-mismatch'], 0, place);
    else this.conclude(row, outcome, this.store.intern(reason), place);
  }

  /** Concludes on a row from all that its source says of it. */
  settle(row: Row, outcome: number, saids: readonly number[], place: number): void {
    const { store } = this;
    const shown = saids.map((said) => this.derive(said));
    const filled = shown.filter(({ code }) => code !== this.blank);
    const texts = (filled.length > 0 ? filled : shown.slice(0, 1)).map(({ cell }) => store.text(cell)!);
    this.conclude(row, outcome, store.intern(joinValues(texts)), place);
    store.cells.set(row, store.intern(JSON.stringify(saids.map((said) => this.cellOf(said)))));
  }

  settleOne(row: Row, outcome: number, said: number, place: number): void {
    if (this.isVerbatim) return this.conclude(row, outcome, said, place);
    if (this.hasKeys) return this.settle(row, outcome, [said], place);
    const { code } = this.derive(said);
    this.conclude(row, outcome, said, place);
    if (code !== said) this.store.code.set(row, code);
  }

  conclude(row: Row, outcome: number, found: number, place: number): void {
    this.store.outcome.set(row, outcome);
    this.store.found.set(row, found);
    this.store.place.set(row, place);
  }

  private deniesClaim(row: Row): boolean {
    const { store, recipe } = this;
    const claimed = store.detail.get(row);
    if (claimed === 0 || this.unknown || this.hasKeys || recipe.rules.several_values) return false;
    if (!isFailure(this.given(row, claimed))) return false;
    // The claim may be the steps' result, which need not come through them unchanged.
    return this.isVerbatim || !recipe.targets(store.text(claimed)!).includes(store.text(store.value.get(row))!);
  }
}
