// The rows of one run, by id, compactly: it is what tells a repeat, and what the run's changes are worked out from.
import { IntColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';

export class RunRows {
  readonly ids = new StringTable();
  /** Whether some id has rows that differ. */
  hasRivals = false;
  /** By id: its first and its latest variant, plus one; 0 if all its rows were quarantined. */
  private readonly first = new IntColumn();
  private readonly latest = new Map<number, number>();
  private readonly others = new StringTable();
  private readonly unwritten = new IntColumn();
  /** The id that was last added. */
  private item = 0;

  /** `variant` stands for all that a row has besides its id. Gives whether the run had no such row yet. */
  add(id: string, variant: number): boolean {
    const known = this.ids.size;
    const item = (this.item = this.ids.intern(id));
    const first = item < known ? this.first.get(item) : 0;
    if (first === variant + 1) return false;
    if (item < known) this.hasRivals = true;
    if (first === 0) this.first.set(item, variant + 1);
    else if (this.others.addNew(id, variant)) this.latest.set(item, variant);
    else return false;
    return true;
  }

  /** Notes that an earlier run wrote the row that was last added. */
  markRepeat(): void {
    this.unwritten.set(this.item, 1);
  }

  addQuarantined(id: string): void {
    if (this.first.get(this.ids.intern(id)) !== 0) this.hasRivals = true;
  }

  /** -1 for an id that has only quarantined rows. */
  variantOf(item: number): number {
    return (this.latest.size > 0 ? this.latest.get(item) : undefined) ?? this.first.get(item) - 1;
  }

  isRepeat(item: number): boolean {
    return this.unwritten.get(item) === 1;
  }
}
