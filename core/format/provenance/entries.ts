// The log entries of row provenance (format 1). A row or member names an earlier batch by its position.
//
//   provenance-batch/1    {"run": "w43" | null, "fingerprint": 64 hex, "produced_at", "recorded_at"}
//   provenance-row/1      [batch, output row id, set hash, count, checksum, produced at?]    the time if not the batch's
//   provenance-members/1  {"run", "recorded_at"}
//   provenance-member/1   [members, output row id, used at?]
//   provenance-sql/1      {"fingerprint", "address"}
//   provenance-events/1   {"address", "sheet", "order", "rows": [[first, last], …]}    the earlier rows that it speaks for
//   provenance-mark/1     {"run", "good", "note", "recorded_at"}
//   provenance-refusal/1, provenance-member-refusal/1    see core/verifier/kinds/refused-rows.ts; the scope is the run
import {
  MalformedBody,
  address,
  count,
  filledText,
  flag,
  instant,
  listOf,
  nullable,
  object,
  oneOf,
  parseBody,
  text,
  tuple,
  when,
  type ShapeOf,
} from '../log/body.js';
import type { Seq } from '../portable/numbers.js';
import { EVENT_ORDERS } from './hashes.js';

export const ENTRY = {
  batch: 'provenance-batch/1',
  row: 'provenance-row/1',
  members: 'provenance-members/1',
  member: 'provenance-member/1',
  sql: 'provenance-sql/1',
  events: 'provenance-events/1',
  mark: 'provenance-mark/1',
  refusal: 'provenance-refusal/1',
  memberRefusal: 'provenance-member-refusal/1',
} as const;

const hex = (digits: number) => {
  const pattern = new RegExp(`^[0-9a-f]{${digits}}$`);
  return when<string>(`${digits} lower-case hex digits`, (value) => typeof value === 'string' && pattern.test(value));
};
const [md5, fingerprint] = [hex(32), hex(64)];

export const batchBody = object({ run: nullable(filledText), fingerprint, produced_at: instant, recorded_at: instant });
export const membersBody = object({ run: filledText, recorded_at: instant });
export const memberBody = tuple(count, filledText, nullable(instant));
export const sqlBody = object({ fingerprint, address });
export const markBody = object({ run: filledText, good: flag, note: nullable(text), recorded_at: instant });
export type MarkBody = ShapeOf<typeof markBody>;

const eventsBody = object({
  address,
  sheet: nullable(text),
  order: nullable(oneOf(...EVENT_ORDERS)),
  rows: listOf(tuple(count, count)),
});
export type EventsBody = ShapeOf<typeof eventsBody>;

export function parseEventsBody(body: string, seq: Seq): EventsBody {
  const events = parseBody(body, eventsBody);
  const isOrdered = events.rows.every(
    ([first, last], at) => first <= last && last < seq && (at === 0 || first > events.rows[at - 1][1]),
  );
  if (!isOrdered) throw new MalformedBody('rows is not an ascending list of earlier positions');
  return events;
}

const rowBody = tuple(count, filledText, md5, count, md5, nullable(instant));

/** The spelling that Tieout writes for an id of printable ASCII. It is read without JSON.parse, which is slower. */
const PLAIN_ROW =
  /^\[(0|[1-9]\d{0,14}),"([!#-[\]-~]+)","([0-9a-f]{32})",(0|[1-9]\d{0,14}),"([0-9a-f]{32})"(?:,"([\d:.TZ-]+)")?\]$/;

export function parseRowBody(body: string): ShapeOf<typeof rowBody> {
  const plain = PLAIN_ROW.exec(body);
  if (!plain) return parseBody(body, rowBody);
  const producedAt = plain[6] === undefined ? null : instant(plain[6], 'item 6');
  return [Number(plain[1]), plain[2], plain[3], Number(plain[4]), plain[5], producedAt];
}
