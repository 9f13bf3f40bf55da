import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { bytesSource } from '../../../core/platform/byte-source.js';
import { guessTable } from '../../../core/sources/registry.js';
import { looseHash, looseId } from '../../../main/engine/sources/loose-id.js';
import { TableIndex } from '../../../main/engine/sources/table-index.js';
import { xlsxFile } from '../../support/xlsx.js';

const READ = { id_columns: ['apn'], raw_column: 'zone', sheet: null, nulls: [] };
const opened = [];
afterEach(() => opened.splice(0).forEach((index) => index.close()));

async function indexOf(name, content, columns = READ, recipe = null) {
  opened.push(await TableIndex.open(bytesSource(name, Buffer.from(content)), columns, recipe));
  return opened.at(-1);
}

const COUNT = 60_000;
const rows = Array.from({ length: COUNT }, (_, at) => ({
  note: `a\nb ${at}`,
  apn: at % 25_000 === 7 ? 'thrice' : `p-${at}`,
  zone: `Z${at % 9}`,
}));
const FILES = {
  'a.csv': [
    `note,apn,zone\n${rows.map(({ note, apn, zone }) => `"${note}",${apn},${zone}\n`).join('')}`,
    (at) => 2 + 2 * at,
  ],
  'a.jsonl': [rows.map((row) => JSON.stringify(row)).join('\n'), (at) => at + 1],
  'a.geojson': [
    JSON.stringify({
      type: 'FeatureCollection',
      features: rows.map((properties) => ({ type: 'Feature', geometry: null, properties })),
    }),
    (at) => at + 1,
  ],
};

describe.each(Object.entries(FILES))('a long table in %s', (name, [content, lineOf]) => {
  it('gives any row, every row of an id, and the row at a line', async () => {
    const index = await indexOf(name, content);
    const expected = (at) => ({ index: at, line: lineOf(at), id: rows[at].apn, cells: Object.values(rows[at]) });
    expect(await index.locate('p-59999', lineOf(59_999), {})).toEqual(expected(59_999));
    expect(await index.rows(0, COUNT + 5, {})).toEqual(rows.map((_, at) => expected(at)));
    expect(await index.extent('thrice', {})).toMatchObject({
      rowCount: COUNT,
      matches: [7, 25_007, 50_007].map(expected),
      problem: null,
    });
    expect(await index.rowAt(lineOf(41_000), {})).toBe(41_000);
    expect(await index.rowAt(1e9, {})).toBe(COUNT - 1);
  });
});

describe('the row that a table opens on', () => {
  const csv = 'apn,zone\n007,A\n7,B\n048-217-009,C\n007,D\n';
  it.each([
    ['the hinted row of a repeated id', '007', 5, 'D'],
    ['the id, when the hint points at another record', '007', 3, 'A'],
    ['the exact id before one that resembles it', '7', null, 'B'],
    ['an id that resembles it, when none is exact', '48217009', null, 'C'],
    ['the hinted row, when nothing resembles the id', 'absent', 3, 'B'],
    ['nothing, when there is no such id or line', 'absent', 99, undefined],
  ])('is %s', async (_, id, line, zone) => {
    expect((await (await indexOf('a.csv', csv)).locate(id, line, {}))?.cells[1]).toBe(zone);
  });

  it('joins the id columns of the sealed sheet', async () => {
    const header = ['Lot', 'Block', 'Zone'];
    const book = xlsxFile({ Old: [header, ['2', '1', 'SR']], New: [header, ['1', '2', 'C'], ['2', '1', 'TR']] });
    const index = await indexOf('a.xlsx', book, { ...READ, id_columns: ['block', 'lot'], sheet: 'New' });
    expect(await index.locate('1-2', null, {})).toMatchObject({ line: 3, id: '1-2', cells: ['2', '1', 'TR'] });
  });

  it('is not guessed from other columns when the sealed one is absent', async () => {
    const index = await indexOf('a.csv', 'parcel,zone\n7,B\n');
    expect(index.heading).toMatchObject({ idColumns: [], absentColumns: ['apn'] });
    expect(await index.locate('7', null, {})).toBeNull();
  });
});

describe('a table with a recipe', () => {
  const sealed = async (name, content, choices, id_steps = []) => {
    const { reader } = await guessTable(bytesSource(name, Buffer.from(content)), choices);
    return indexOf(name, content, READ, { read: 'table', reader, id_steps });
  };

  it('is read in its encoding, with its separator and under its header, whatever they seem to be', async () => {
    const content = Buffer.from('apn,zone\n7,decoy\napn;zone\n7;\xb9,\xb3\n', 'latin1');
    const index = await sealed('a.csv', content, { encoding: 'windows-1250', separator: ';', headerRow: 3 });
    expect(await index.locate('7', null, {})).toMatchObject({ line: 4, cells: ['7', 'ą,ł'] });
  });

  it('finds the row whose id the steps make, and not one that looks more like it', async () => {
    const index = await sealed('a.csv', 'apn,zone\n007/9,A\n9/7,B\n007,C\n', {}, ['extract:/(\\d+)', 'pad:3']);
    expect(await index.locate('007', null, {})).toMatchObject({ id: '007', cells: ['9/7', 'B'] });
  });

  it('tells a row from the row of that number in another sheet', async () => {
    const sheet = (zone) => [
      ['apn', 'zone'],
      ['7', zone],
    ];
    const book = xlsxFile({ North: sheet('A'), South: sheet('B') });
    const index = await sealed('a.xlsx', book, { sheet: 'North', moreSheets: ['South'] });
    expect((await index.locate('7', 2, {})).cells[1]).toBe('A');
    expect(await index.locate('7', 2, {}, 'South')).toMatchObject({ sheet: 'South', cells: ['7', 'B'] });
  });
});

it('keeps the rows before a malformed one, and says where it stopped', async () => {
  const extent = await (await indexOf('a.csv', `${FILES['a.csv'][0]}short\n`)).extent('p-3', {});
  expect(extent.matches).toHaveLength(1);
  expect(extent.problem).toContain(`line ${2 + 2 * COUNT}`);
});

it('answers the next request after one is cancelled', async () => {
  const index = await indexOf('a.csv', FILES['a.csv'][0]);
  await expect(index.locate('p-59999', null, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect((await index.locate('p-59999', null, {})).index).toBe(59_999);
});

it('hashes an id as it hashes its loose form', () => {
  const ids = fc.string({ unit: fc.constantFrom(...'00019aAzZ-_ .@[`{éİK\u212aſ漢') });
  fc.assert(
    fc.property(ids, (id) => looseHash(id) === looseHash(looseId(id))),
    { seed: 1 },
  );
});
