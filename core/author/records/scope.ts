// The options that every command on records shares, checked before anything is read.
import { DEFAULT_DATASET, DEFAULT_FIELD, unstorable } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { parseInstant } from '../../platform/portable/time.js';
import { refusal } from '../refusal.js';

export interface RecordScope {
  readonly dataset: string;
  readonly field: string;
}

export function requireText(option: string, text: string | undefined): string {
  if (typeof text === 'string' && text.trim() && !unstorable(text)) return text;
  throw refusal('bad-option', { code: 'option-blank', option });
}

export function optionalText(option: string, text: string | undefined): string | null {
  return text === undefined ? null : requireText(option, text);
}

export function scopeOf({ dataset = DEFAULT_DATASET, field = DEFAULT_FIELD }: Partial<RecordScope>): RecordScope {
  return { dataset: requireText('dataset', dataset), field: requireText('field', field) };
}

/** A date stays a date; a time becomes UTC. */
export function optionalDate(option: string, text: string | undefined): string | null {
  if (text === undefined) return null;
  const instant = parseInstant(String(text));
  if (instant) return text.trim().length === 10 ? instant.slice(0, 10) : instant;
  throw refusal('bad-option', { code: 'not-a-date', option, text: String(text) });
}

/** For what a program gave in place of a string, in the row at `line` if it came in one. */
export function notText(member: string, given: unknown, line?: number): TieoutError {
  const remedy = 'Give it as a string, spelt as the source spells it: a number has lost its leading zeros.';
  const found = given === null || given === undefined ? 'missing' : `of the type ${typeof given}`;
  const place = line === undefined ? undefined : `row ${line}`;
  return new TieoutError('bad-row', `${place ? 'Its' : 'An'} ${member} is ${found}, and must be text.`, {
    place,
    remedy,
  });
}
