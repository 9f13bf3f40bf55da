import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { StringTable } from '../../../core/platform/compact/string-table.js';
import { LooseSearch, looseId } from '../../../core/verifier/records/search.js';

const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'0012aBk- é\u212a地'), maxLength });

describe('the candidates of a loose search', () => {
  it('hold every id that matches, while the table grows', () => {
    const property = fc.property(fc.array(fc.tuple(fc.array(text(12)), text(4))), (rounds) => {
      const ids = new StringTable();
      const search = new LooseSearch(ids);
      for (const [added, typed] of rounds) {
        for (const id of added) ids.intern(id);
        const matches = (item) => looseId(ids.text(item)).includes(looseId(typed));
        const all = Array.from({ length: ids.size }, (_, item) => item);
        expect([...search.candidates(typed)].filter(matches)).toEqual(all.filter(matches));
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it('leave most of the others out', () => {
    const ids = new StringTable();
    for (let number = 0; number < 10_000; number++) ids.intern(`048-${number}`);
    expect(new LooseSearch(ids).candidates('048 2175').length).toBeLessThan(500);
  });
});
