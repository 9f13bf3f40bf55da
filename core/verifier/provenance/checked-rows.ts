import type { Status } from '../../format/portable/status.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { ItemList } from '../kinds/grouped-items.js';
import { ORDER_LABELS } from '../portable/provenance-words.js';
import { isContradiction, isOrder, type EventCheck } from './check-events.js';
import type { SqlState } from './check-sql.js';
import { NO_RUN, type ProvenanceLog } from './provenance-log.js';
import type { ProvenanceRowView } from './views.js';

/** Each row's status: verified only if both its SQL and its events recompute. */
export class CheckedRows implements ItemList {
  constructor(
    readonly log: ProvenanceLog,
    readonly sql: readonly SqlState[],
    readonly events: EventCheck,
  ) {}

  get length(): number {
    return this.log.rowCount;
  }

  seq(row: number): number {
    return this.log.rows.seq.get(row);
  }

  sqlOf(row: number): SqlState {
    return this.sql[this.log.rows.fingerprint.get(row)];
  }

  status(row: number): Status {
    const { state } = this.sqlOf(row);
    const outcome = this.events.outcome(row);
    if (state === 'contradicted' || isContradiction(outcome)) return 'failed';
    return state === 'recomputed' && isOrder(outcome) ? 'verified' : 'needs-review';
  }

  label(row: number): string {
    return this.log.label(this.log.rows.id.get(row), this.log.runOf(row));
  }

  view(row: number): ProvenanceRowView {
    const { log } = this;
    const run = log.runOf(row);
    const outcome = this.events.outcome(row);
    return {
      seq: this.seq(row),
      id: log.idOf(row),
      run: run === NO_RUN ? null : log.runs.text(run),
      fingerprint: this.sqlOf(row).fingerprint,
      setHash: log.setHash(row),
      count: log.countOf(row),
      checksum: log.checksum(row),
      producedAt: this.producedAt(row),
      status: this.status(row),
      reason: `${this.aboutEvents(row)} ${this.aboutSql(row)}`,
      order: isOrder(outcome) ? outcome : null,
    };
  }

  producedAt(row: number): string {
    return new Date(Math.floor(this.log.rows.producedAt.get(row) / 1000)).toISOString();
  }

  private aboutSql(row: number): string {
    const { state, name } = this.sqlOf(row);
    if (state === 'not-enclosed') return 'Its SQL is not enclosed, so the fingerprint is only claimed.';
    return `${quoted(name!)} ${state === 'recomputed' ? 'gives' : 'does not give'} its fingerprint.`;
  }

  private aboutEvents(row: number): string {
    const outcome = this.events.outcome(row);
    const ids = `The event ids in ${quoted(this.events.fileOf(row) ?? '')}`;
    switch (outcome) {
      case 'not-enclosed':
        return 'Its event ids are not enclosed, so the set hash, count and checksum are only claimed.';
      case 'ambiguous':
        return `${ids} do not give this observation, and may belong to another of the same output row.`;
      case 'unsorted':
        return `${ids} give its hashes only in the file's own order: an unknown collation, or no sorting at all.`;
      case 'count-differs':
        return `${ids} are not the ${plural(this.log.countOf(row), 'event')} that it claims.`;
      case 'set-hash-differs':
        return `${ids} do not give its set hash in any order that Tieout knows.`;
      case 'checksum-differs':
        return `${ids} give its set hash, but not its checksum.`;
      case 'file-damaged':
        return `${ids} cannot be read.`;
      default:
        return `${ids} give its set hash, count and checksum, in ${ORDER_LABELS[outcome]} order.`;
    }
  }
}
