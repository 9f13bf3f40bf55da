// The options that every command on records shares, checked before anything is read.
import { DEFAULT_DATASET, DEFAULT_FIELD, unstorable } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { parseInstant } from '../../platform/portable/time.js';

export interface RecordScope {
  readonly dataset: string;
  readonly field: string;
}

export function requireText(flag: string, text: string | undefined): string {
  if (text?.trim() && !unstorable(text)) return text;
  throw new TieoutError('bad-option', `${flag} is missing or blank, or holds a NUL.`, { remedy: 'Give it some text.' });
}

export function optionalText(flag: string, text: string | undefined): string | null {
  return text === undefined ? null : requireText(flag, text);
}

export function scopeOf({ dataset = DEFAULT_DATASET, field = DEFAULT_FIELD }: Partial<RecordScope>): RecordScope {
  return { dataset: requireText('--dataset', dataset), field: requireText('--field', field) };
}

/** A date stays a date; a time becomes UTC. */
export function optionalDate(flag: string, text: string | undefined): string | null {
  if (text === undefined) return null;
  const instant = parseInstant(text);
  if (instant) return text.trim().length === 10 ? instant.slice(0, 10) : instant;
  throw new TieoutError('bad-option', `${flag} "${text}" is not a date.`, {
    remedy: 'Write it as 2026-06-16, or with a time as 2026-06-16T09:30:00Z.',
  });
}
