import type { ShownStatus } from '../../format/portable/status.js';
import { IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import type { RecordBook, RecordRow } from '../records/views.js';
import type { RecordChange, RecordVersion } from './views.js';

type Name = Pick<RecordChange, 'dataset' | 'field' | 'id'>;

/**
 * One list of changes in columns of numbers, since a new source changes every record. It keeps only what the earlier
 * bundle said; the rest is read from the later one when it is asked for.
 */
export class ChangeColumns {
  length = 0;
  private readonly texts = new StringTable();
  // Each holds one more than its number, so that 0 means none.
  private readonly handle = new RisingColumn();
  private readonly seq = new RisingColumn();
  private readonly value = new IntColumn();
  private readonly token = new IntColumn();
  private readonly status = new IntColumn();
  /** Only of a record that the later bundle lacks. */
  private readonly name = new IntColumn();

  constructor(private readonly later: RecordBook) {}

  add(before: RecordRow | null, laterHandle: number | null): void {
    const at = this.length++;
    if (laterHandle !== null) this.handle.set(at, laterHandle + 1);
    if (!before) return;
    const { dataset, field, id } = before;
    if (laterHandle === null) this.name.set(at, this.intern(JSON.stringify({ dataset, field, id })));
    this.seq.set(at, before.seq + 1);
    for (const part of ['value', 'token', 'status'] as const) this[part].set(at, this.intern(before[part]));
  }

  /** `part` names some positions of the list, and `from` and `to` then count in it. */
  *slice(from = 0, to = this.length, part?: RisingColumn): Iterable<RecordChange> {
    for (let next = from; next < Math.min(to, (part ?? this).length); next++) {
      const at = part ? part.get(next) : next;
      const row = this.handle.get(at) === 0 ? null : this.later.row(this.handle.get(at) - 1);
      const { dataset, field, id } = row ?? (JSON.parse(this.text(this.name.get(at))!) as Name);
      const after = row && { seq: row.seq, value: row.value, token: row.token, status: row.status };
      yield { dataset, field, id, before: this.before(at), after };
    }
  }

  private before(at: number): RecordVersion | null {
    if (this.seq.get(at) === 0) return null;
    return {
      seq: this.seq.get(at) - 1,
      value: this.text(this.value.get(at)),
      token: this.text(this.token.get(at)),
      status: this.text(this.status.get(at)) as ShownStatus,
    };
  }

  private intern(text: string | null): number {
    return text === null ? 0 : this.texts.intern(text) + 1;
  }

  private text(number: number): string | null {
    return number === 0 ? null : this.texts.text(number - 1);
  }
}
