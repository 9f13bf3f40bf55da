// Rung 4 for one row: does the source say this raw value for this record, and does the mapping turn it into the value?
import { quoted } from '../../platform/portable/text.js';
import { targetsOf } from '../../sources/mapping/mapping-table.js';
import type { PdfReading } from '../../sources/pdf/reading.js';
import { isBlank } from '../../sources/table/cells.js';
import type { CheckedMapping } from './mappings.js';
import { OUTCOME, isFailure } from './outcomes.js';
import type { RowStore } from './row-store.js';
import type { SourceRows } from './source-rows.js';

const VALUES_LISTED = 10;
const VALUES_TRIED = 1000;

/** Judges the rows that went through one mapping version. */
export class Judge {
  private readonly targets = new Map<number, readonly number[]>();
  private readonly blank: number;
  /** The best that a row can get under this mapping. */
  private readonly best: number;

  constructor(
    private readonly store: RowStore,
    readonly mapping: CheckedMapping,
  ) {
    this.blank = store.intern('');
    this.best = OUTCOME[mapping.problem ?? 'verified'];
  }

  /** The outcome of a row if its source says `raw`. */
  given(row: number, raw: number): number {
    const claimed = this.store.detail.get(row);
    if (raw === this.blank || (claimed !== 0 && claimed !== raw)) return OUTCOME['source-mismatch'];
    const { mapper } = this.mapping;
    if (!mapper) return this.best;
    const value = this.store.value.get(row);
    if (mapper === 'identity') return value === raw ? this.best : OUTCOME['mapping-mismatch'];
    let targets = this.targets.get(raw);
    if (!targets) {
      targets = targetsOf(mapper, this.store.text(raw)!).map((target) => this.store.intern(target));
      this.targets.set(raw, targets);
    }
    if (targets.length === 1 && targets[0] === value) return this.best;
    return targets.includes(value) ? OUTCOME['mapping-ambiguous'] : OUTCOME['mapping-mismatch'];
  }

  againstTable(row: number, source: SourceRows): void {
    const record = this.store.record.get(row);
    if (!source.has(record)) return this.conclude(row, OUTCOME['id-not-in-source'], 0, 0);
    const several = source.severalOf(record);
    const place = several && this.placeAmong(row, several);
    if (several && place) return this.conclude(row, OUTCOME['several-values'], this.listValues(several), place);
    const raw = source.rawOf(record);
    this.conclude(row, this.given(row, raw), raw, source.placeOf(record));
  }

  againstPdf(row: number, reading: PdfReading, nulls: readonly string[]): void {
    const { store } = this;
    const numberOf = (raw: string): number => (isBlank(raw, nulls) ? this.blank : store.intern(raw));
    const id = store.ids.text(store.record.get(row));
    const judgement = reading.judge(id, (raw) => !isFailure(this.given(row, numberOf(raw))));
    if (judgement.status === 'needs-review') {
      this.undecided(row, OUTCOME['pdf-undecided'], judgement.reason, judgement.page ?? 0);
    } else {
      const raw = numberOf(judgement.raw);
      this.conclude(row, this.given(row, raw), raw, judgement.page);
    }
  }

  /** The source cannot be read by machine, but the mapping can still contradict the claim. */
  undecided(row: number, outcome: number, reason: string | null, place = 0): void {
    const { store } = this;
    const claimed = store.detail.get(row);
    if (claimed !== 0 && isFailure(this.given(row, claimed))) this.conclude(row, OUTCOME['mapping-mismatch'], 0, place);
    else this.conclude(row, outcome, store.intern(reason), place);
  }

  /** Where, among an id's several values, one stands that this row could follow from; 0 if none does. */
  private placeAmong(row: number, several: ReadonlyMap<number, number>): number {
    const fits = (raw: number): boolean => several.has(raw) && !isFailure(this.given(row, raw));
    const only = this.store.detail.get(row) || (this.mapping.mapper === 'identity' ? this.store.value.get(row) : 0);
    if (only !== 0) return fits(only) ? several.get(only)! : 0;
    let tried = 0;
    // Past a thousand values the id is in doubt whatever the rest are, and trying them all for each row is quadratic.
    for (const [raw, place] of several) if (fits(raw) || ++tried === VALUES_TRIED) return place;
    return 0;
  }

  private conclude(row: number, outcome: number, found: number, place: number): void {
    this.store.outcome.set(row, outcome);
    this.store.found.set(row, found);
    this.store.place.set(row, place);
  }

  private listValues(several: ReadonlyMap<number, number>): number {
    const shown: string[] = [];
    for (const raw of several.keys()) {
      if (shown.push(raw === this.blank ? 'a blank' : quoted(this.store.text(raw)!)) === VALUES_LISTED) break;
    }
    return this.store.intern(shown.join(', ') + (several.size > shown.length ? ' and more' : ''));
  }
}
