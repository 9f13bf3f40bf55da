import { describe, expect, it } from 'vitest';
import { plainDecimal } from '../../../../core/sources/table/plain-number.js';
import { gisBytes, readLayer } from '../../../support/layers.js';

const parts = (...extensions) =>
  Object.fromEntries(extensions.map((each) => [`lots.${each}`, gisBytes(`lots.${each}`)]));

/** Fields are `[name, type, length]`; each record is given whole, with its mark of deletion. */
function dbf(fields, records, language = 0) {
  const header = Buffer.alloc(33 + 32 * fields.length);
  header.set([3, 126, 6, 3]);
  header.writeUInt32LE(records.length, 4);
  header.writeUInt16LE(header.length, 8);
  header.writeUInt16LE(1 + fields.reduce((sum, field) => sum + field[2], 0), 10);
  header[29] = language;
  fields.forEach(([name, type, length], at) => {
    header.write(name.padEnd(11, '\0') + type, 32 + 32 * at);
    header[48 + 32 * at] = length;
  });
  return Buffer.concat([header.fill(13, header.length - 1), Buffer.from(`${records.join('')}\x1a`, 'latin1')]);
}

describe('a shapefile', () => {
  it.each(['shx', 'dbf'])('names its missing .%s', async (missing) => {
    const given = parts(...['shp', 'shx', 'dbf', 'prj'].filter((each) => each !== missing));
    await expect(readLayer(given)).rejects.toMatchObject({
      code: 'missing-part',
      problem: `This shapefile lacks its .${missing}.`,
    });
  });

  it('has no coordinate system without its .prj, and says so', async () => {
    expect(await readLayer(parts('shp', 'shx', 'dbf'))).toMatchObject({
      crs: null,
      warnings: [expect.stringContaining('no .prj')],
    });
  });

  it('seals each loose part that it read', async () => {
    const { reader } = await readLayer(parts('shp', 'shx', 'dbf', 'prj', 'cpg'));
    expect(Object.keys(reader.parts).sort()).toEqual(['cpg', 'dbf', 'prj', 'shx']);
  });

  it("refuses another layer's .dbf", async () => {
    const given = { ...parts('shp', 'shx'), 'lots.dbf': dbf([['APN', 'C', 1]], [' 1']) };
    await expect(readLayer(given)).rejects.toThrow('4 shapes, and its .dbf has 1 row');
  });

  it('names a deleted row, and keeps the others with their own outlines', async () => {
    const given = { ...parts('shp', 'shx', 'prj'), 'lots.dbf': dbf([['APN', 'C', 1]], [' 1', '*2', ' 3', ' 4']) };
    const [layer, all] = [await readLayer(given), await readLayer(parts('shp', 'shx', 'dbf'))];
    expect(layer).toMatchObject({
      rows: [['1'], ['3'], ['4']],
      lines: [1, 3, 4],
      unread: [{ code: 'deleted', line: 2, count: 1 }],
    });
    expect(layer.shapes).toEqual(all.shapes.toSpliced(1, 1));
    expect(layer.warnings).toEqual([expect.stringContaining('1 row marked as deleted, from row 2')]);
  });
});

describe('a dBASE table', () => {
  it.each([
    ['UTF-8 with nothing to say so', 'Pe\xc3\xb1a', 87, undefined, 'Peña', 0],
    ['Windows-1252 with nothing to say so', 'Pe\xf1a ', 87, undefined, 'Peña', 1],
    ["its header's code page", '\xa3\xf3d\x9f ', 200, undefined, 'Łódź', 0],
    ["its .cpg's", '\xa3\xf3d\x9f ', 87, 'ANSI 1250\r\n', 'Łódź', 0],
    ['a part of ISO 8859', '\xa3\xf3d\xbc ', 0, '88592', 'Łódź', 0],
    ['a DOS code page, while it keeps to ASCII', 'Lodz ', 1, undefined, 'Lodz', 0],
  ])('is read in %s', async (_, cell, language, cpg, text, warnings) => {
    const layer = await readLayer({
      'a.dbf': dbf([['N', 'C', 5]], [` ${cell}`], language),
      ...(cpg && { 'a.cpg': cpg }),
    });
    expect([layer.rows, layer.warnings.length]).toEqual([[[text]], warnings]);
  });

  it('refuses text that is not in its code page, or in one that is not known', async () => {
    const table = dbf([['N', 'C', 4]], [' Pe\xf1a']);
    await expect(readLayer({ 'a.dbf': table, 'a.cpg': 'UTF-8' })).rejects.toMatchObject({
      code: 'encoding',
      place: 'row 1',
    });
    await expect(readLayer({ 'a.dbf': table, 'a.cpg': '437' })).rejects.toThrow('code page "437"');
    expect((await readLayer({ 'a.dbf': table, 'a.cpg': '437' }, { encoding: 'latin1' })).rows).toEqual([['Peña']]);
  });

  it('spells numbers, dates and flags one way, and names a memo', async () => {
    const fields = [
      ['N', 'N', 9],
      ['D', 'D', 8],
      ['L', 'L', 1],
      ['NOTE', 'M', 2],
      ['I', 'I', 4],
    ];
    const layer = await readLayer({
      'a.dbf': dbf(fields, [' 1.250e+0120260603T 1\x07\0\0\0', ' *********00000000?  \xff\xff\xff\xff']),
    });
    expect(layer.rows).toEqual([
      ['12.5', '2026-06-03', 'true', '7'],
      ['', '', '', '-1'],
    ]);
    expect(layer.warnings).toEqual([expect.stringContaining('"NOTE"')]);
  });

  it('refuses rows that its header does not count', async () => {
    const table = dbf([['APN', 'C', 1]], [' 1', ' 2']).fill(1, 4, 5);
    await expect(readLayer({ 'a.dbf': table })).rejects.toThrow('counts 1 row, and it holds 2');
  });

  it.each([
    ['48217009.000000000', '48217009'],
    ['-.50', '-0.5'],
    ['-0.0', '0'],
    ['1200', '1200'],
    ['1.2E3', '1200'],
    ['5e-3', '0.005'],
    ['12345678901234567890.10', '12345678901234567890.1'],
    ['1,5', undefined],
  ])('spells the number %s as %s', (written, plain) => expect(plainDecimal(written)).toBe(plain));
});
