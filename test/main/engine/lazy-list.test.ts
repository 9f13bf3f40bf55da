import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LazyList } from '../../../main/engine/lazy-list.js';

it('gives any page of a filtered sequence, in any order', async () => {
  const all = Array.from({ length: 24_000 }, (_, at) => at);
  const keep = (item) => item % 3 !== 0;
  const kept = all.filter(keep);
  const list = new LazyList(() => all, keep);
  expect(await list.count({})).toBe(16_000);
  await fc.assert(
    fc.asyncProperty(fc.nat(16_500), fc.integer({ min: 1, max: 1000 }), async (offset, limit) => {
      expect(await list.page(offset, limit, {})).toEqual(kept.slice(offset, offset + limit));
    }),
    { seed: 1, numRuns: 60 },
  );
});
