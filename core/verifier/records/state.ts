import { entriesOf } from '../../format/log/log.js';
import type { CheckContext } from '../kinds/kind.js';
import { EntryLoader } from './entry-loader.js';
import { Reperformance } from './reperform.js';
import { RowStore, type Row } from './row-store.js';

const BODIES_FETCHED = 64;
const BODIES_KEPT = 2048;

/** All that is known about the records of one log. */
export class RecordsState {
  readonly store = new RowStore();
  readonly loader = new EntryLoader(this.store);
  readonly reperformance: Reperformance;
  /** Until this is set, no outcome is shown to anyone. */
  published = false;
  private readonly bodies = new Map<number, string>();

  constructor(readonly context: CheckContext) {
    const { sources, blobs } = context;
    this.reperformance = new Reperformance(this.store, context, {
      sources,
      blobs,
      isWithheld: (address) => this.isWithheld(address),
    });
  }

  /** Enclosing it again ends the withholding. */
  isWithheld(address: string): boolean {
    const withheld = this.loader.withheld.get(address);
    return withheld !== undefined && withheld.seq > (this.context.sources.get(address)?.seq ?? Infinity);
  }

  /** A row's stored body. Its neighbours are fetched with it, since lists ask for one row after another. */
  bodyOf(row: Row): string {
    const seq = this.store.seq.get(row);
    if (!this.bodies.has(seq)) {
      if (this.bodies.size >= BODIES_KEPT) this.bodies.clear();
      const from = seq - (seq % BODIES_FETCHED);
      for (const entry of entriesOf(this.context.log, { from, to: from + BODIES_FETCHED }))
        this.bodies.set(entry.seq, entry.body);
    }
    return this.bodies.get(seq)!;
  }
}
