// Instants in the log are UTC text: 2026-06-16T09:30:00Z, with up to nine digits of fraction. A date is its midnight.

export const DAY_MICROS = 86_400e6;

const INSTANT =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(Z|UTC|[+-]\d\d(?::?\d\d){0,2})?)?$/i;

function daysIn(year: number, month: number): number {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return month === 2 ? (leap ? 29 : 28) : [4, 6, 9, 11].includes(month) ? 30 : 31;
}

/** Whole seconds since 1970, or NaN if there is no such time. */
function utcSeconds(year: number, month: number, day: number, hour: number, minute: number, second: number): number {
  const valid = year >= 100 && month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysIn(year, month));
  if (!valid || !(hour < 24 && minute < 60 && second < 60)) return NaN;
  return Date.UTC(year, month - 1, day, hour, minute, second) / 1000;
}

function offsetSeconds(zone: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (zone.match(/\d\d/g) ?? []).map(Number);
  if (hours > 23 || minutes > 59 || seconds > 59) return NaN;
  return (zone.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

/**
 * Reads ISO 8601 as psql, Python, SQL Server and ogr2ogr write it, and gives the log's spelling. No zone means UTC.
 * Forms such as 01/02/2026 are ambiguous and give undefined.
 */
export function parseInstant(text: string): string | undefined {
  const match = INSTANT.exec(text.trim());
  if (!match) return undefined;
  const [, year, month, day, hour = '00', minute = '00', second = '00', fraction, zone = 'Z'] = match;
  const offset = zone === 'Z' || zone === '+00' ? 0 : offsetSeconds(zone);
  const seconds = utcSeconds(+year, +month, +day, +hour, +minute, +second) - offset;
  if (Number.isNaN(seconds)) return undefined;
  const whole =
    offset === 0
      ? `${year}-${month}-${day}T${hour}:${minute}:${second}`
      : new Date(seconds * 1000).toISOString().slice(0, 19);
  return `${whole}${fraction ? `.${fraction}` : ''}Z`;
}

const LOG_INSTANT = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:\.\d{1,9})?Z)?$/;

/** Microseconds since 1970 of an instant or date in the log's spelling; NaN for anything else. */
export function instantMicros(text: string): number {
  if (!LOG_INSTANT.test(text)) return NaN;
  const digit = (at: number): number => (at < text.length - 1 || at < 10 ? text.charCodeAt(at) - 48 : 0);
  const pair = (at: number): number => digit(at) * 10 + digit(at + 1);
  const seconds = utcSeconds(pair(0) * 100 + pair(2), pair(5), pair(8), pair(11), pair(14), pair(17));
  return seconds * 1e6 + pair(20) * 1e4 + pair(22) * 100 + pair(24);
}

/** For people: "2026-06-16 09:30:00 UTC". A date stays a date. */
export function formatInstant(instant: string): string {
  return instant.length > 10 ? `${instant.slice(0, 10)} ${instant.slice(11, 19)} UTC` : instant;
}
