// What becomes of an exception in a later bundle of the same ledger. Only another value, which has evidence, corrects
// one: stamping again, retiring the record or declaring it a gap leaves the exception for the reviewer to clear.
import { toRanges } from '../../platform/portable/ranges.js';
import { quoted } from '../../platform/portable/text.js';
import type { Examination } from '../examination.js';
import { settlingVerdict } from '../portable/conclusions.js';
import type { RecordBook, RecordRow } from '../records/views.js';
import { eachIn } from '../review/ranges.js';
import type { CarriedException, RegisteredException } from '../review/views.js';

type Outcome = Pick<CarriedException, 'state' | 'entries' | 'resolution'>;

function open(examination: Examination, seqs: Iterable<number>): Outcome {
  const current = Float64Array.from(seqs)
    .filter((seq) => examination.statusOf(seq))
    .sort();
  return { state: 'open', entries: toRanges(current) as Outcome['entries'], resolution: null };
}

/** Whether a record's current row corrects the value that an exception was raised on. */
export function corrects({ value, status }: RecordRow, before: string | null): boolean {
  return (
    value !== null &&
    value !== before &&
    status !== 'pending' &&
    status !== 'retired' &&
    settlingVerdict(status) === 'sign-off'
  );
}

export function rowOf(
  records: RecordBook,
  record: NonNullable<CarriedException['record']>,
  seq?: number,
): RecordRow | undefined {
  const index =
    record.id !== '' ? records.find(record.id, record)[0] : seq === undefined ? undefined : records.recordAt(seq);
  return index === undefined ? undefined : records.row(index);
}

function ofRecord(
  later: Examination,
  record: NonNullable<CarriedException['record']>,
  seq: number | undefined,
): Outcome {
  const row = rowOf(later.records, record, seq);
  if (!row || !corrects(row, record.value)) return open(later, row ? [row.seq] : []);
  const resolution = `${record.value === null ? 'Stamped as' : `Changed from ${quoted(record.value)} to`} ${quoted(row.value!)}.`;
  return { state: 'corrected', entries: [[row.seq, row.seq]], resolution };
}

function ofGroup(later: Examination, entries: RegisteredException['entries']): Outcome {
  const { records } = later;
  const covered = Array.from(eachIn(entries), (seq) => ({ seq, index: records.recordAt(seq) }));
  const isCorrected = ({ seq, index }: (typeof covered)[number]): boolean => {
    const before = index === undefined ? undefined : records.detail(index).history.find((row) => row.seq === seq);
    return !!before && corrects(records.row(index!), before.target_value);
  };
  if (covered.length > 0 && covered.every(isCorrected)) {
    return { state: 'corrected', entries: [], resolution: 'Every record that it covered has another value.' };
  }
  return open(
    later,
    covered.map(({ seq, index }) => (index === undefined ? seq : records.row(index).seq)),
  );
}

/** A record that was corrected is looked at again, since a later stamp may have put the wrong value back. */
export function carryExceptions(register: readonly RegisteredException[], later: Examination): CarriedException[] {
  return register.map(({ id, number, label, note, reviewer, at, record, group, entries, state, resolution }) => {
    const isOver = state === 'cleared' || (state === 'corrected' && !record);
    const outcome: Outcome = isOver
      ? { state, entries: [], resolution }
      : record
        ? ofRecord(later, record, entries[0]?.[0])
        : ofGroup(later, entries);
    return { id, number, label, note, reviewer, at, record, group, ...outcome };
  });
}
