import { expect, it } from 'vitest';
import { instantMicros, parseInstant } from '../../../core/platform/portable/time.js';

it.each([
  ['2026-06-16 09:30:00+00', '2026-06-16T09:30:00Z'],
  ['2026-06-16 02:30:00.123456-07', '2026-06-16T09:30:00.123456Z'],
  ['2026-06-16T15:00:00+05:30', '2026-06-16T09:30:00Z'],
  ['2026-06-16T09:30:00.5Z', '2026-06-16T09:30:00.5Z'],
  ['2026-06-16 09:30:00.1234567 +00:00', '2026-06-16T09:30:00.1234567Z'],
  ['2026-01-01T00:30:00+0100', '2025-12-31T23:30:00Z'],
  ['2026-06-16T09:30:00', '2026-06-16T09:30:00Z'],
  ['2024-02-29', '2024-02-29T00:00:00Z'],
])('reads %s', (text, expected) => {
  expect(parseInstant(text)).toBe(expected);
});

it.each(['01/02/2026', '2026-02-29', '2026-13-01', '2026-06-16 24:00:00', '2026-06-16 09:30:00+25', '', 'infinity'])(
  'refuses %j',
  (text) => {
    expect(parseInstant(text)).toBeUndefined();
  },
);

it('orders instants to the microsecond', () => {
  const second = Date.parse('2026-06-16T09:30:07Z') * 1000;
  expect(instantMicros('2026-06-16T09:30:07Z')).toBe(second);
  expect(instantMicros('2026-06-16T09:30:07.5Z')).toBe(second + 500_000);
  expect(instantMicros('2026-06-16T09:30:07.1234567Z')).toBe(second + 123_456);
  expect(instantMicros('2026-06-16')).toBe(Date.parse('2026-06-16') * 1000);
  expect(instantMicros('2026-06-31')).toBeNaN();
});
