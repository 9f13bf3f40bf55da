// The hashes of row provenance, byte for byte as PostgreSQL makes them. MD5 here detects change, not forgery.
//
//   output row id    md5(concat_ws('|', key, …))                          NULL keys are skipped
//   event set hash   md5(string_agg(id::text, ',' ORDER BY id))           repeated ids are kept
//   checksum         md5(count(*) || '|' || string_agg(id::text, ',' ORDER BY id))
//
// The bigint ids 7, 7, 3 give the list `3,7,7`, the set hash d85671d649d5b5eeb48e034da3de3eed and the checksum
// 5b9eb0c5336b56ae834e5ba961ad0196.
import { hash } from 'node:crypto';
import { TieoutError } from '../../platform/errors.js';

/** How the database sorted the event ids: by value, by UTF-8 bytes (uuid, `COLLATE "C"`), or by an English collation. */
export const EVENT_ORDERS = ['numeric', 'bytewise', 'collated', 'collated-ignoring-punctuation'] as const;
export type EventOrder = (typeof EVENT_ORDERS)[number];

export type EventId = string | number | bigint;

export interface EventSetDigest {
  readonly count: number;
  readonly setHash: string;
  readonly checksum: string;
  readonly order: EventOrder;
}

const DECIMAL = /^-?\d+(\.\d+)?$/;

const md5 = (text: string): string => hash('md5', text, 'hex');

function compareDecimals(a: string, b: string): number {
  const rough = Number(a) - Number(b);
  if (rough) return rough;
  // Past 2^53 different numbers share a double.
  const [[wholeA, partA = ''], [wholeB, partB = '']] = [a.split('.'), b.split('.')];
  const places = Math.max(partA.length, partB.length);
  return Number(BigInt(wholeA + partA.padEnd(places, '0')) - BigInt(wholeB + partB.padEnd(places, '0')));
}

/** UTF-8 byte order is code point order, which is not JavaScript's order past U+FFFF. */
function compareBytes(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** PostgreSQL breaks a collation's ties bytewise. */
function collation(ignorePunctuation: boolean): (a: string, b: string) => number {
  let collator: Intl.Collator | undefined;
  return (a, b) => (collator ??= new Intl.Collator('en-US', { ignorePunctuation })).compare(a, b) || compareBytes(a, b);
}

const COMPARISONS: Readonly<Record<EventOrder, (a: string, b: string) => number>> = {
  numeric: compareDecimals,
  bytewise: compareBytes,
  collated: collation(false),
  'collated-ignoring-punctuation': collation(true),
};

/** Undefined if the order is numeric and an id is not a number. */
export function sortEvents(ids: readonly string[], order: EventOrder): readonly string[] | undefined {
  if (order === 'numeric' && !ids.every((id) => DECIMAL.test(id))) return undefined;
  const compare = COMPARISONS[order];
  return ids.every((id, at) => at === 0 || compare(ids[at - 1], id) <= 0) ? ids : ids.toSorted(compare);
}

export const setHashOf = (list: string): string => md5(list);
export const checksumOf = (count: number, list: string): string => md5(`${count}|${list}`);

/** The text of a key or an event id. A number that is not exact would silently hash as another. */
export function keyText(key: EventId): string {
  if (typeof key !== 'number' || Number.isSafeInteger(key)) return String(key);
  throw new TieoutError('inexact-number', `The number ${key} is not an exact whole number.`, {
    remedy: 'Pass it as a bigint, or as the text that the database writes.',
  });
}

/** Give each key as the database's text for it: a timestamptz is `2026-10-25 00:00:00+00`. */
export function outputRowId(keys: readonly (EventId | null | undefined)[]): string {
  return md5(keys.flatMap((key) => (key === null || key === undefined ? [] : keyText(key))).join('|'));
}

/** By default numbers and bigints sort numerically, and text bytewise. */
export function eventSetDigest(eventIds: Iterable<EventId>, order?: EventOrder): EventSetDigest {
  const given = [...eventIds];
  order ??= given.some((id) => typeof id === 'string') ? 'bytewise' : 'numeric';
  const sorted = sortEvents(given.map(keyText), order);
  if (!sorted) {
    throw new TieoutError('event-order', 'An event id is not a number, so the ids have no numeric order.', {
      remedy: 'Use the order bytewise or collated.',
    });
  }
  const list = sorted.join(',');
  return { count: sorted.length, setHash: setHashOf(list), checksum: checksumOf(sorted.length, list), order };
}
