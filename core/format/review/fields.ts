// Shapes that several types of line in a review share.
import { count, filledText, flag, listOf, nullable, object, text, tuple, when } from '../log/body.js';

export const digest = when<string>(
  'a hex SHA-256',
  (value) => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value),
);
export const number = when<number>('a number', Number.isFinite);
export const ranges = listOf(tuple(count, count));
export const plan = nullable(object({ confidence: number, tolerable: number, expected: number, finite: flag }));
/** The record, or the omitted id, that an exception is about, and the value that it then had. */
export const recordName = nullable(object({ dataset: filledText, field: filledText, id: text, value: nullable(text) }));
