// What one reading of a source says about the ledger's rows, whether the source is a table or not.
import { quoted } from '../../platform/portable/text.js';
import type { Unread } from '../../sources/table/table.js';
import type { Judge } from './judge.js';
import { OUTCOME, isFailure } from './outcomes.js';
import type { Claim, Judgement, SourceReading } from './readings/reading.js';
import type { RecordNumber, Row, RowStore } from './row-store.js';
import type { Place, Several, SourceRows } from './source-rows.js';

const VALUES_LISTED = 10;
const VALUES_TRIED = 1000;

export interface Testimony {
  /** Concludes on a row that cites this reading. */
  judge(row: Row, judge: Judge): void;
  /** For a row from elsewhere, whose id this source lists: whether it would stand here too. */
  supports(row: Row, judge: Judge): boolean;
  /** For the same: what this source says instead, in words, if it tells against the row. */
  against(row: Row, judge: Judge): string | undefined;
}

export function listSaid(judge: Judge, saids: Iterable<number>): string {
  const shown: string[] = [];
  for (const said of saids) {
    if (shown.length === VALUES_LISTED) return `${shown.join(', ')} and more`;
    const { cell, keys } = judge.cellOf(said);
    shown.push(
      (cell.trim() === '' ? 'a blank' : quoted(cell)) + (keys?.length ? ` in ${keys.map(quoted).join(', ')}` : ''),
    );
  }
  return shown.join(', ');
}

export class TableTestimony implements Testimony {
  private readonly sets = new WeakMap<Several, { judge: Judge; given: (row: Row) => number }>();

  /** From this line on, a 0 may be what release 1 read for a formula that was never calculated. */
  private readonly standInsFrom: number;

  constructor(
    private readonly store: RowStore,
    private readonly rows: SourceRows,
    unread: readonly Unread[],
  ) {
    this.standInsFrom = Math.min(...unread.map((part) => (part.code === 'uncalculated' ? part.line : Infinity)));
  }

  judge(row: Row, judge: Judge): void {
    const { store, rows } = this;
    const record = store.record.get(row);
    if (!rows.has(record)) return judge.conclude(row, OUTCOME['id-not-in-source'], 0, 0);
    const several = rows.severalOf(record);
    if (several) this.judgeAmong(row, judge, several);
    else {
      const said = rows.saidOf(record);
      judge.settleOne(row, judge.given(row, said), said, rows.placeOf(record));
      if (rows.sheetOf(record) !== 0) store.sheet.set(row, rows.sheetOf(record));
    }
    if (
      this.standInsFrom < Infinity &&
      store.place.get(row) >= this.standInsFrom &&
      /^0([.,]0+)?%?$/.test(store.text(store.found.get(row))!)
    ) {
      judge.undecided(row, OUTCOME['source-unreadable'], 'its formulas were never calculated', store.place.get(row));
    }
    const written = rows.writtenIdOf(record);
    if (written !== 0) store.writtenId.set(row, written);
    if (rows.merged.size + rows.refusedIds.size > 0) this.doubtId(row, record, judge);
  }

  supports(row: Row, judge: Judge): boolean {
    const { store, rows } = this;
    const record = store.record.get(row);
    if (!judge.mapping.tables && store.detail.get(row) === 0) return false;
    if (rows.merged.has(record) || rows.refusedIds.has(record)) return false;
    const several = rows.severalOf(record);
    const isSet = several && judge.recipe.rules.several_values;
    if (several?.differ && !isSet) return false;
    const outcome = isSet ? this.givenAll(several, judge)(row) : judge.given(row, rows.saidOf(record));
    return !isFailure(outcome) && outcome !== OUTCOME['step-refused'];
  }

  against(row: Row, judge: Judge): string | undefined {
    const saids = this.rows.allSaidOf(this.store.record.get(row));
    return judge.tellsAgainst(row, saids) ? listSaid(judge, saids) : undefined;
  }

  private givenAll(several: Several, judge: Judge): (row: Row) => number {
    if (this.sets.get(several)?.judge !== judge)
      this.sets.set(several, { judge, given: judge.givenAll([...several.places.keys()]) });
    return this.sets.get(several)!.given;
  }

  private judgeAmong(row: Row, judge: Judge, several: Several): void {
    const { store } = this;
    const { places, differ } = several;
    const isSet = judge.recipe.rules.several_values;
    const said = (!isSet && this.fitting(row, judge, places)) || 0;
    const [first] = places.keys();
    const { number, sheet } = places.get(said || first)!;
    if (isSet) judge.settle(row, this.givenAll(several, judge)(row), [...places.keys()], number);
    else if (differ && said)
      judge.conclude(row, OUTCOME['several-values'], store.intern(listSaid(judge, places.keys())), number);
    else judge.settleOne(row, judge.given(row, said || first), said || first, number);
    if (sheet !== 0) store.sheet.set(row, sheet);
  }

  /** One of an id's several cells that this row could follow from; 0 if there is none. */
  private fitting(row: Row, judge: Judge, places: ReadonlyMap<number, Place>): number {
    const fits = (said: number): boolean => places.has(said) && !isFailure(judge.given(row, said));
    const only = this.store.detail.get(row) || (judge.mapping.tables?.length === 0 ? this.store.value.get(row) : 0);
    if (only !== 0 && judge.isVerbatim) return fits(only) ? only : 0;
    let tried = 0;
    // Past a thousand values the id is in doubt whatever the rest are, and trying them all for each row is quadratic.
    for (const said of places.keys()) if (fits(said) || ++tried === VALUES_TRIED) return said;
    return 0;
  }

  /** A row that its cell would let stand does not, if the id cannot be trusted. */
  private doubtId(row: Row, record: RecordNumber, judge: Judge): void {
    const { store, rows } = this;
    const merged = rows.merged.get(record);
    if ((!merged && !rows.refusedIds.has(record)) || isFailure(store.outcome.get(row))) return;
    const reason = merged
      ? `Two different ids, ${merged.map((id) => (id.startsWith('["') ? id : quoted(id))).join(' and ')}, both become this one.`
      : 'The id steps cannot take this id.';
    judge.conclude(row, OUTCOME[merged ? 'ids-merged' : 'id-step-refused'], store.intern(reason), store.place.get(row));
  }
}

export class DocumentTestimony implements Testimony {
  constructor(
    private readonly store: RowStore,
    private readonly reading: SourceReading,
    private readonly rows: SourceRows,
  ) {}

  judge(row: Row, judge: Judge): void {
    const { store } = this;
    const found = this.ask(row, judge);
    const { match, quote, spans, facts } = found;
    const place = found.place ?? 0;
    if (match ?? quote ?? spans ?? facts) store.citations.set(row, { match, quote, spans, facts });
    if (found.status === 'undecided') judge.undecided(row, OUTCOME[found.code], found.reason, place);
    else if (found.status === 'absent') judge.conclude(row, OUTCOME['id-not-in-source'], 0, place);
    else if (found.status === 'contradicts')
      judge.conclude(row, OUTCOME['source-contradicts'], store.intern(found.reason), place);
    else {
      const saids = this.saidsOf(found.said, judge);
      const outcome = this.given(row, judge, saids);
      if (outcome === OUTCOME['several-values'])
        judge.conclude(row, outcome, store.intern(listSaid(judge, saids)), place);
      else if (saids.length === 1) judge.settleOne(row, outcome, saids[0], place);
      else judge.settle(row, outcome, saids, place);
    }
  }

  supports(row: Row, judge: Judge): boolean {
    if (!judge.mapping.tables && this.store.detail.get(row) === 0) return false;
    const record = this.store.record.get(row);
    const said = this.rows.severalOf(record) ? 0 : this.rows.saidOf(record);
    if (said !== 0) return this.accepts(row, judge, judge.cellOf(said).cell);
    const found = this.ask(row, judge);
    return found.status === 'says' && this.accepts(row, judge, found.said);
  }

  against(row: Row, judge: Judge): string | undefined {
    const found = this.ask(row, judge);
    if (found.status === 'contradicts') return 'another value';
    const listed = this.rows.allSaidOf(this.store.record.get(row)).filter((said) => said !== 0);
    const saids = found.status === 'says' ? this.saidsOf(found.said, judge) : listed;
    return judge.tellsAgainst(row, saids) ? listSaid(judge, saids) : undefined;
  }

  private saidsOf(said: string | readonly string[], judge: Judge): number[] {
    const cells = typeof said === 'string' ? [said] : said.length > 0 ? said : [''];
    return [...new Set(cells.map((cell) => judge.said(cell)))];
  }

  private given(row: Row, judge: Judge, saids: readonly number[]): number {
    if (saids.length > 1 && judge.recipe.rules.several_values) return judge.givenAll(saids)(row);
    const outcomes = saids.map((said) => judge.given(row, said));
    const fitting = outcomes.find((outcome) => !isFailure(outcome));
    if (fitting === undefined) return outcomes[0];
    return saids.every((said) => said === saids[0] || judge.areAlike(saids[0], said))
      ? fitting
      : OUTCOME['several-values'];
  }

  private accepts(row: Row, judge: Judge, said: string | readonly string[]): boolean {
    const outcome = this.given(row, judge, this.saidsOf(said, judge));
    return !isFailure(outcome) && outcome !== OUTCOME['step-refused'] && outcome !== OUTCOME['several-values'];
  }

  private ask(row: Row, judge: Judge): Judgement {
    const { store } = this;
    const claim: Claim = {
      id: store.ids.text(store.record.get(row)),
      value: store.text(store.value.get(row))!,
      raw: store.text(store.detail.get(row)),
      codes: () => judge.codesFor(row),
      accepts: (said) => this.accepts(row, judge, said),
    };
    return this.reading.judge(claim);
  }
}
