// Reads an events table (output_row_id, event_id, and optionally training_run_id) as one list of ids for each output
// row. A sorted table is read once, in flat memory; an unsorted one twice, its ids packed into one buffer.
import { IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { findColumn } from '../../sources/table/columns.js';
import { forEachNamedRow } from '../../sources/table/named-rows.js';
import type { Table } from '../../sources/table/table.js';
import { EVENT_COLUMNS, RUN_COLUMN, runOf } from './columns.js';
import type { Membership } from './membership.js';
import { NO_RUN } from './provenance-log.js';

const NONE = -1;
const LENGTH_BYTES = 4;

/** Numbers pairs of an output row id and a run. Most ids come with one run, and that pair has the id's own number. */
class PairKeys {
  /** Two more than each id's first run, so that 0 means none. */
  private readonly firstRuns = new IntColumn();
  private readonly others = new StringTable();

  constructor(private readonly ids: number) {}

  find(id: number, run: number): number {
    if (this.firstRuns.get(id) === run + 2) return id;
    const other = this.others.find(String(run), id);
    return other < 0 ? NONE : this.ids + other;
  }

  intern(id: number, run: number): number {
    if (this.firstRuns.get(id) === 0) this.firstRuns.set(id, run + 2);
    return this.firstRuns.get(id) === run + 2 ? id : this.ids + this.others.intern(String(run), id);
  }
}

/** Which of the given rows the lines of an events table are about. Lines with one key make one list. */
class Candidates {
  private readonly keys: PairKeys;
  /** One more than the first row in each key's chain. */
  private readonly first = new RisingColumn();
  private readonly next: Int32Array;
  /** Runs that the log does not know, which still make lists of their own. */
  private readonly otherRuns = new StringTable();
  private lastId = NONE;

  constructor(
    private readonly membership: Membership,
    rows: Uint32Array,
    namesRuns: boolean,
  ) {
    const { log } = membership;
    this.keys = new PairKeys(log.ids.size);
    this.next = new Int32Array(rows.length);
    rows.forEach((row, at) => {
      const key = this.keys.intern(log.rows.id.get(row), namesRuns ? log.runOf(row) : NO_RUN);
      this.next[at] = this.first.get(key) - 1;
      this.first.set(key, at + 1);
    });
  }

  keyOf(idText: string, runName: string): number {
    const { log } = this.membership;
    const id = this.findId(idText);
    if (id < 0) return NONE;
    const known = runName === '' ? NO_RUN : log.runs.find(runName);
    const run = known < 0 && runName !== '' ? log.runs.size + this.otherRuns.intern(runName) : known;
    const key = this.keys.find(id, run);
    if (key !== NONE) return key;
    // The run has no row of its own: the lines are about one without a run, or the one that its membership lists.
    let shared = this.keys.find(id, NO_RUN);
    const listed = shared === NONE && known >= 0 ? this.membership.listedRow(run, id) : undefined;
    if (listed !== undefined) shared = this.keys.find(id, log.runOf(listed));
    if (shared === NONE) return NONE;
    const added = this.keys.intern(id, run);
    this.first.set(added, this.first.get(shared));
    return added;
  }

  /** Indexes into the given rows. */
  of(key: number): number[] {
    const found = [];
    for (let at = this.first.get(key) - 1; at !== NONE; at = this.next[at]) found.push(at);
    return found;
  }

  /** Events usually come in the order of their rows, so the next id is tried before the hash table. */
  private findId(text: string): number {
    const { ids } = this.membership.log;
    const next = this.lastId + 1;
    return (this.lastId = next < ids.size && ids.equals(next, text) ? next : ids.find(text));
  }
}

/** Lists of texts whose sizes are known beforehand, each text after its length. */
class PackedLists {
  private readonly bytes: Buffer;
  /** Where each list has been filled to. */
  private readonly ends: Float64Array;

  constructor(sizes: IntColumn) {
    let total = 0;
    this.ends = new Float64Array(sizes.length).map((_, key) => (total += sizes.get(key)) - sizes.get(key));
    this.bytes = Buffer.alloc(total);
  }

  add(key: number, text: string): void {
    const length = this.bytes.write(text, this.ends[key] + LENGTH_BYTES, Buffer.byteLength(text));
    this.ends[key] = this.bytes.writeUInt32LE(length, this.ends[key]) + length;
  }

  async forEach(visit: (key: number, texts: string[]) => void, work: Work): Promise<void> {
    for (let key = 0, at = 0; key < this.ends.length; key++) {
      const texts = [];
      while (at < this.ends[key]) {
        const start = at + LENGTH_BYTES;
        at = start + this.bytes.readUInt32LE(at);
        texts.push(this.bytes.toString('utf8', start, at));
      }
      if (texts.length > 0) visit(key, texts);
      if (key % 4096 === 0) await checkpoint(work, 'Recomputing event sets', key, this.ends.length);
    }
  }
}

export interface EventSetVisitor {
  /** `candidates` are indexes into the given rows: those that these ids may belong to. */
  visit(ids: readonly string[], candidates: readonly number[]): void;
  /** The table turned out to be unsorted: forget every visit so far. */
  restart(): void;
}

/** Gives the number of lines that are about none of `rows`. */
export async function readEventSets(
  table: Table,
  membership: Membership,
  rows: Uint32Array,
  visitor: EventSetVisitor,
  work: Work,
): Promise<number> {
  const candidates = new Candidates(membership, rows, findColumn(table, RUN_COLUMN) !== undefined);
  const forEachEvent = async (visit: (key: number, eventId: string) => void): Promise<number> => {
    let [lastId, lastRun, key, strays] = ['', '', NONE, 0];
    await forEachNamedRow(table, EVENT_COLUMNS, work, ([id, eventId, run]) => {
      if (id !== lastId || run !== lastRun) key = candidates.keyOf((lastId = id), runOf((lastRun = run)));
      if (key === NONE) strays++;
      else visit(key, eventId);
    });
    return strays;
  };
  // A blank event id is what an outer join writes for a row without events.
  const finish = (key: number, ids: string[]): void =>
    visitor.visit(ids.includes('') ? ids.filter(Boolean) : ids, candidates.of(key));

  const sizes = new IntColumn();
  let isSorted = true as boolean;
  let current = NONE;
  let ids: string[] = [];
  const strays = await forEachEvent((key, eventId) => {
    if (key !== current) {
      isSorted &&= sizes.get(key) === 0;
      if (isSorted && current !== NONE) finish(current, ids);
      current = key;
      ids = [];
    }
    sizes.set(key, sizes.get(key) + LENGTH_BYTES + Buffer.byteLength(eventId));
    if (isSorted) ids.push(eventId);
  });
  if (isSorted) {
    if (current !== NONE) finish(current, ids);
    return strays;
  }

  visitor.restart();
  const packed = new PackedLists(sizes);
  await forEachEvent((key, eventId) => packed.add(key, eventId));
  await packed.forEach(finish, work);
  return strays;
}
