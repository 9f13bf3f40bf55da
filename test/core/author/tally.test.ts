import { expect, it } from 'vitest';
import { Tally } from '../../../core/author/import/tally.js';

it('lists a hundred warnings about files, and counts the rest', () => {
  const tally = new Tally();
  tally.warn(...Array.from({ length: 250 }, (_, at) => `${at}.bin cannot be read.`));
  const { warnings } = tally.result([], []);
  expect(warnings.slice(99)).toEqual(['99.bin cannot be read.', '150 more warnings not listed.']);
});
