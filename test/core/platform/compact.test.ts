import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FloatColumn, IntColumn, RisingColumn } from '../../../core/platform/compact/column.js';
import { HexTable } from '../../../core/platform/compact/hex-table.js';
import { StringTable } from '../../../core/platform/compact/string-table.js';
import { TextList } from '../../../core/platform/compact/text-list.js';

const seeded = { seed: 1, numRuns: 60 };
const unit = fc.oneof(
  fc.integer({ min: 0, max: 3 }),
  fc.integer({ min: 0xfd, max: 0x101 }),
  fc.integer({ min: 0, max: 0xffff }),
);
const text = fc.array(unit, { maxLength: 4 }).map((units) => String.fromCharCode(...units));

it('numbers texts as a Map would, in any script and scope', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(text, fc.nat(2)), { maxLength: 400, size: 'max' }), (items) => {
      const table = new StringTable();
      const model = new Map();
      for (const [item, scope] of items) {
        const key = `${scope} ${item}`;
        expect(table.find(item, scope)).toBe(model.get(key) ?? -1);
        if (!model.has(key)) model.set(key, model.size);
        expect(table.intern(item, scope)).toBe(model.get(key));
      }
      for (const [key, number] of model) expect(`${table.scope(number)} ${table.text(number)}`).toBe(key);
    }),
    seeded,
  );
});

it('finds texts that came sorted, before and after one that did not', () => {
  const runs = fc.array(fc.array(text, { maxLength: 200, size: 'max' }), { maxLength: 4 });
  fc.assert(
    fc.property(runs, (lists) => {
      const items = lists.flatMap((list, run) => list.toSorted().map((item) => `${run % 3}${item}`));
      const distinct = [...new Set(items)];
      const table = new StringTable();
      expect(items.map((item) => table.intern(item))).toEqual(items.map((item) => distinct.indexOf(item)));
      expect(distinct.map((item) => table.find(item))).toEqual(distinct.map((_, at) => at));
    }),
    seeded,
  );
});

it('gives back each id as it was, however like a hash it looks', () => {
  const spellings = (guid) => [guid, guid.toUpperCase(), guid.replaceAll('-', ''), guid.slice(1), `${guid}\n`];
  const ids = fc.array(fc.oneof(fc.uuid().map(spellings), fc.array(text))).map((lists) => [...new Set(lists.flat())]);
  fc.assert(
    fc.property(ids, (all) => {
      const table = new HexTable();
      expect(all.map((id) => table.intern(id))).toEqual(all.map((_, at) => at));
      expect(all.map((id) => table.text(table.find(id)))).toEqual(all);
    }),
    seeded,
  );
});

it('lists texts as an array would, across its pages', () => {
  const texts = fc.sample(text, { seed: 1, numRuns: 2500 });
  const list = new TextList();
  for (const item of texts) list.push(item);
  expect([...texts, undefined].map((_, at) => list.at(at))).toEqual([...texts, undefined]);
});

it('never finds an unlisted item, also after growing', () => {
  const table = new StringTable();
  const unlisted = [table.addUnlisted(''), table.addUnlisted('')];
  for (let number = 0; number < 500; number++) table.intern(String(number));
  expect([unlisted, table.find(''), table.find('499')]).toEqual([[0, 1], -1, 501]);
});

it('keeps every number as its page widens', () => {
  const value = fc.oneof(fc.constantFrom(255, 256, 65_535, 65_536, 2 ** 31 - 2, 2 ** 31 - 1), fc.nat(40));
  const writes = fc.array(fc.tuple(fc.oneof(fc.nat(40), fc.nat(50_000)), value), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(writes, (pairs) => {
      for (const column of [new IntColumn(), new RisingColumn(), new FloatColumn()]) {
        for (const [index, number] of pairs) column.set(index, number);
        const model = [...new Map([...pairs, [1e6, 0]])];
        expect(model.map(([index]) => [index, column.get(index)])).toEqual(model);
      }
    }),
    seeded,
  );
});
