// Recomputes each row's count, set hash and checksum from the enclosed event ids. The latest file that decides a row counts.
import type { Finding } from '../../format/portable/status.js';
import { EVENT_ORDERS, checksumOf, setHashOf, sortEvents, type EventOrder } from '../../format/provenance/hashes.js';
import { IntColumn } from '../../platform/compact/column.js';
import { TieoutError } from '../../platform/errors.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import { openTable } from '../../sources/open-table.js';
import { firstIndex } from '../kinds/grouped-items.js';
import type { CheckContext } from '../kinds/kind.js';
import { EVENT_COLUMNS } from './columns.js';
import { readEventSets, type EventSetVisitor } from './event-sets.js';
import type { Membership } from './membership.js';
import type { ProvenanceLog } from './provenance-log.js';

const CONTRADICTIONS = ['count-differs', 'set-hash-differs', 'checksum-differs', 'file-damaged'] as const;
/**
 * An order means that it reproduced the row. `unsorted`: only the file's own order did. Where one file gives a row
 * several outcomes, as when two runs share it, the later in this list counts.
 */
const OUTCOMES = ['not-enclosed', 'ambiguous', 'unsorted', ...EVENT_ORDERS, ...CONTRADICTIONS] as const;
type EventOutcome = (typeof OUTCOMES)[number];
type Contradiction = (typeof CONTRADICTIONS)[number];

const CODE = Object.fromEntries(OUTCOMES.map((outcome, code) => [outcome, code])) as Record<EventOutcome, number>;

export const isOrder = (outcome: EventOutcome): outcome is EventOrder => EVENT_ORDERS.includes(outcome as EventOrder);
export const isContradiction = (outcome: EventOutcome): outcome is Contradiction =>
  CODE[outcome] >= CODE[CONTRADICTIONS[0]];
const isReproduced = (outcome: EventOutcome): boolean => outcome === 'unsorted' || isOrder(outcome);

type Arrangement = EventOrder | 'unsorted';

/** Compares lists of ids with rows. A table has one order, so the one that last worked is tried first. */
class SetJudge {
  private orders: readonly Arrangement[] = [...EVENT_ORDERS, 'unsorted'];

  constructor(
    private readonly log: ProvenanceLog,
    likely: EventOrder | null,
  ) {
    if (likely) this.prefer(likely);
  }

  /** One outcome for each row, as if the ids were its own. */
  judge(ids: readonly string[], rows: readonly number[]): EventOutcome[] {
    const tried: ({ list: string; setHash: string } | null)[] = [];
    const orders = this.orders;
    return rows.map((row) => {
      if (this.log.countOf(row) !== ids.length) return 'count-differs';
      const claimed = this.log.setHash(row);
      for (let at = 0; at < orders.length; at++) {
        const order = orders[at];
        if (at === tried.length) {
          const list = (order === 'unsorted' ? ids : sortEvents(ids, order))?.join(',');
          tried.push(list === undefined ? null : { list, setHash: setHashOf(list) });
        }
        if (tried[at]?.setHash !== claimed) continue;
        if (at > 0 && order !== 'unsorted') this.prefer(order);
        return checksumOf(ids.length, tried[at]!.list) === this.log.checksum(row) ? order : 'checksum-differs';
      }
      return 'set-hash-differs';
    });
  }

  private prefer(order: EventOrder): void {
    this.orders = [order, ...this.orders.filter((other) => other !== order)];
  }
}

export class EventCheck {
  readonly findings: Finding[] = [];
  private readonly log: ProvenanceLog;
  private readonly outcomes: Uint8Array;
  /** Which of the log's event files decided each row. */
  private readonly decidedBy = new IntColumn();

  constructor(
    private readonly membership: Membership,
    private readonly context: CheckContext,
  ) {
    this.log = membership.log;
    this.outcomes = new Uint8Array(this.log.rowCount);
  }

  outcome(row: number): EventOutcome {
    return OUTCOMES[this.outcomes[row]];
  }

  /** The name of the file that decided the row. */
  fileOf(row: number): string | null {
    return this.outcome(row) === 'not-enclosed' ? null : this.fileName(this.decidedBy.get(row));
  }

  async run(work: Work): Promise<void> {
    for (let file = 0; file < this.log.eventFiles.length; file++) await this.checkFile(file, work);
  }

  /** The event ids of those rows that they reproduce, read again from the enclosed files. */
  async eventsOf(rows: Iterable<number>, work: Work): Promise<Map<number, readonly string[]>> {
    const byFile = new Map<number, number[]>();
    for (const row of new Set(rows)) {
      if (!isReproduced(this.outcome(row))) continue;
      const file = this.decidedBy.get(row);
      if (!byFile.get(file)?.push(row)) byFile.set(file, [row]);
    }
    const found = new Map<number, readonly string[]>();
    for (const [file, wanted] of byFile) {
      const judge = new SetJudge(this.log, null);
      const visit: EventSetVisitor['visit'] = (ids, candidates) => {
        const theirs = candidates.map((at) => wanted[at]);
        judge.judge(ids, theirs).forEach((outcome, at) => {
          if (isReproduced(outcome)) found.set(theirs[at], (isOrder(outcome) && sortEvents(ids, outcome)) || ids);
        });
      };
      // Whatever reproduces a row is its events, so nothing needs forgetting on a restart.
      await this.read(file, Uint32Array.from(wanted), { visit, restart: () => {} }, work);
      for (const row of wanted) if (this.log.countOf(row) === 0) found.set(row, []);
    }
    return found;
  }

  private fileName(file: number): string {
    const { address } = this.log.eventFiles[file];
    return this.context.sources.get(address)?.name ?? address;
  }

  /** Gives the number of stray lines, or what is wrong with the file. */
  private async read(file: number, rows: Uint32Array, visitor: EventSetVisitor, work: Work): Promise<number | string> {
    const { address, sheet } = this.log.eventFiles[file];
    const blob = await this.context.blobs.open(address, this.fileName(file), work);
    if (blob.state !== 'intact') return `is ${blob.state}.`;
    try {
      const table = openTable(blob.bytes, { sheet: sheet ?? undefined, expectColumns: EVENT_COLUMNS.required });
      return await readEventSets(table, this.membership, rows, visitor, work);
    } catch (error) {
      if (!(error instanceof TieoutError) || error.code === 'cancelled' || error.code === 'io') throw error;
      return `cannot be read${error.place ? ` at ${error.place}` : ''}. ${error.problem}`;
    } finally {
      blob.bytes.close();
    }
  }

  private coveredRows(file: number): Uint32Array {
    const { seq } = this.log.rows;
    const rowFrom = (position: number): number => firstIndex(seq.length, (row) => seq.get(row) >= position);
    const spans = this.log.eventFiles[file].rows.map(([first, last]) => [rowFrom(first), rowFrom(last + 1)]);
    const rows = new Uint32Array(spans.reduce((sum, [from, to]) => sum + to - from, 0));
    let filled = 0;
    for (const [from, to] of spans) for (let row = from; row < to; row++) rows[filled++] = row;
    return rows;
  }

  private async checkFile(file: number, work: Work): Promise<void> {
    const { log } = this;
    const { seq, order } = log.eventFiles[file];
    const rows = this.coveredRows(file);
    const found = new Uint8Array(rows.length);
    const judge = new SetJudge(log, order);
    const visit: EventSetVisitor['visit'] = (ids, candidates) => {
      const theirs = candidates.map((at) => rows[at]);
      const isOneClaim = theirs.every((row, at) => at === 0 || log.sameEvents(row, theirs[0]));
      judge.judge(ids, theirs).forEach((outcome, index) => {
        // Among several observations of one output row, the ids contradict none that they cannot be tied to.
        const isTied = isOneClaim || isReproduced(outcome) || outcome === 'checksum-differs';
        const at = candidates[index];
        found[at] = Math.max(found[at], CODE[isTied ? outcome : 'ambiguous']);
      });
    };
    const strays = await this.read(file, rows, { visit, restart: () => found.fill(0) }, work);

    const note = (code: string, severity: Finding['severity'], text: string): void =>
      void this.findings.push({
        code,
        severity,
        seq,
        message: `The events file ${quoted(this.fileName(file))} ${text}`,
      });
    if (typeof strays === 'string') {
      note('provenance-events-damaged', 'error', strays);
      found.fill(CODE['file-damaged']);
    } else if (strays > 0) {
      note('provenance-events-stray', 'warning', `has ${plural(strays, 'line')} for rows not imported with it.`);
    }

    let overruled = 0;
    rows.forEach((row, at) => {
      if (found[at] === 0 && log.countOf(row) === 0) visit([], [at]);
      const decides = found[at] > CODE.ambiguous || (found[at] === CODE.ambiguous && this.outcomes[row] === 0);
      if (!decides) return;
      if (isContradiction(this.outcome(row)) && isReproduced(OUTCOMES[found[at]])) overruled++;
      this.outcomes[row] = found[at];
      this.decidedBy.set(row, file);
    });
    if (overruled > 0) {
      const text = `reproduces ${plural(overruled, 'row')} that an earlier events file contradicted.`;
      note('provenance-events-replaced', 'warning', text);
    }
  }
}
