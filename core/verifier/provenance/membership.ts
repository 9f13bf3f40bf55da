// Which rows make up each run: those that name it, and those that its membership table lists.
//
// A member names an output row, of which the log may hold several observations. With a time, it means the latest one
// produced by then. Without, it means the last one logged before it (else the first after), and is ambiguous if the
// ones it could mean differ.
import { StringTable } from '../../platform/compact/string-table.js';
import { bucketItems, firstIndex } from '../kinds/grouped-items.js';
import type { ProvenanceLog } from './provenance-log.js';

const NONE = -1;
/** A member that the run's own row, or a later member, makes redundant. */
const REDUNDANT = -2;

export class Membership {
  private readonly ownRows: (run: number) => Uint32Array;
  private readonly membersOf: (run: number) => Uint32Array;
  private readonly rowOfMember: Int32Array;
  private readonly isAmbiguous: Uint8Array;
  private listed?: { readonly keys: StringTable; readonly rows: Int32Array };

  constructor(readonly log: ProvenanceLog) {
    const { members } = log;
    this.ownRows = bucketItems(log.rowCount, log.runs.size, (row) => log.runOf(row));
    this.membersOf = bucketItems(members.seq.length, log.runs.size, (member) => members.run.get(member));
    this.rowOfMember = new Int32Array(members.seq.length).fill(REDUNDANT);
    this.isAmbiguous = new Uint8Array(members.seq.length);
    if (members.seq.length > 0) this.resolve();
  }

  rowsOf(run: number): Uint32Array {
    const own = this.ownRows(run);
    const listed = this.membersOf(run).filter((member) => this.rowOfMember[member] >= 0);
    if (listed.length === 0) return own;
    const rows = new Uint32Array(own.length + listed.length);
    rows.set(own);
    listed.forEach((member, at) => (rows[own.length + at] = this.rowOfMember[member]));
    return rows;
  }

  /** The row that the run's membership means by this id. */
  listedRow(run: number, id: number): number | undefined {
    const { members } = this.log;
    if (!this.listed) {
      const keys = new StringTable();
      const rows = this.rowOfMember.filter(
        (row, member) => row >= 0 && keys.addNew(String(members.run.get(member)), members.id.get(member)),
      );
      this.listed = { keys, rows };
    }
    return this.listed.rows[this.listed.keys.find(String(run), id)];
  }

  /** Whether the member names an output row that has no provenance. */
  isUnrecorded(member: number): boolean {
    return this.rowOfMember[member] === NONE;
  }

  unrecordedOf(run: number): Uint32Array {
    return this.membersOf(run).filter((member) => this.isUnrecorded(member));
  }

  /** How many output rows, as members of any of these runs, could mean several observations that differ. */
  ambiguousIn(...runs: number[]): number {
    const ids = new Set<number>();
    for (const run of runs) {
      for (const member of this.membersOf(run)) if (this.isAmbiguous[member]) ids.add(this.log.members.id.get(member));
    }
    return ids.size;
  }

  private resolve(): void {
    const { log } = this;
    const { rows, members } = log;
    const byId = (): ((id: number) => Uint32Array) => bucketItems(log.rowCount, log.ids.size, (r) => rows.id.get(r));
    const inLogOrder = byId();
    const inTimeOrder = byId();
    /** How many of each id's first observations agree. */
    const agreeing = new Uint32Array(log.ids.size).map((_, id) => {
      const observed = inLogOrder(id);
      if (observed.length > 1) inTimeOrder(id).sort((a, b) => (log.isLater(a, b) ? 1 : -1));
      const differing = observed.findIndex((row) => !log.sameClaim(row, observed[0]));
      return differing < 0 ? observed.length : differing;
    });

    const lastRunOf = new Int32Array(log.ids.size).fill(NONE);
    for (let run = 0; run < log.runs.size; run++) {
      for (const row of this.ownRows(run)) lastRunOf[rows.id.get(row)] = run;
      for (const member of this.membersOf(run).toReversed()) {
        const id = members.id.get(member);
        if (lastRunOf[id] === run) continue;
        lastRunOf[id] = run;
        const usedAt = members.usedAt.get(member);
        if (Number.isNaN(usedAt)) {
          const observed = inLogOrder(id);
          const before = firstIndex(observed.length, (at) => rows.seq.get(observed[at]) > members.seq.get(member));
          this.rowOfMember[member] = observed[Math.max(before - 1, 0)] ?? NONE;
          if (agreeing[id] < (before || observed.length)) this.isAmbiguous[member] = 1;
        } else {
          const observed = inTimeOrder(id);
          const before = firstIndex(observed.length, (at) => rows.producedAt.get(observed[at]) > usedAt);
          this.rowOfMember[member] = observed[before - 1] ?? NONE;
        }
      }
    }
  }
}
