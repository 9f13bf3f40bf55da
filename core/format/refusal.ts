// The quarantine of a kind that imports rows. Each refused row is one entry, under a kind name of the importer's:
//
//   {"file", "place", "scope", "id", "reason", "digest", "recorded_at"}
//
// `scope` and `id` identify the row where they could be read. `digest` is the SHA-256 of its cells as a JSON array, by
// which a repeat is known. A row with the same scope and id, accepted by a later import, clears the refusal.
import { hash } from 'node:crypto';
import { filledText, instant, nullable, object, text } from './log/body.js';

export const refusalBody = object({
  file: text,
  place: text,
  scope: nullable(filledText),
  id: nullable(filledText),
  reason: filledText,
  digest: filledText,
  recorded_at: instant,
});

/** Whether the log can hold this as a name or an id. */
export function isName(value: string): boolean {
  return value.trim() !== '' && !value.includes('\0') && value.isWellFormed();
}

/** Why `isName` refuses a column's value, if it does. */
export function nameProblem(column: string, value: string): string | undefined {
  if (isName(value)) return undefined;
  return value.trim() === '' ? `${column} is blank.` : `${column} holds a NUL or a broken character.`;
}

/** 132 bits that stand for a row of any length, where repeats are looked for. */
export function rowDigest(row: string): string {
  return hash('sha256', row, 'base64').slice(0, 22);
}
