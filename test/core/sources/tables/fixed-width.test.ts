import { describe, expect, it } from 'vitest';
import { gisBytes, readLayer } from '../../../support/layers.js';

const read = (text, layout, choices = {}) =>
  readLayer({ 'a.txt': text }, { format: 'fixed-width', settings: { layout }, ...choices });
const LOTS = [
  ['007-01', 'R-1', 'Peña Lane'],
  ['007-02', 'C 2', ''],
  ['007-03', 'R-10', 'Côte Road'],
];

describe('fixed-width text', () => {
  it.each(['auto', 'APN:1-8, ZONE:9-14, STREET:15-'])('seals the layout %s, and finds the header', async (layout) => {
    expect(await read(gisBytes('lots.txt'), layout)).toMatchObject({
      rows: LOTS,
      lines: [3, 4, 6],
      reader: { header_row: 1, encoding: 'utf-8', settings: { layout: 'APN:1-8,ZONE:9-14,STREET:15-' } },
      warnings: [],
    });
  });

  it.each(['\u00a0', '\0'])('takes %j for padding', async (pad) => {
    const text = gisBytes('lots.txt')
      .toString()
      .replace(/ {2,}/g, (run) => pad.repeat(run.length));
    expect((await read(text, 'auto', { encoding: 'utf-8' })).rows).toEqual(LOTS);
  });

  it('takes the first line as a row where it names no column', async () => {
    const { rows, reader } = await read('001R1X\n002C2Y\n\x1a', 'APN:1-3,ZONE:4-5');
    expect([rows, reader.header_row]).toEqual([
      [
        ['001', 'R1'],
        ['002', 'C2'],
      ],
      0,
    ]);
  });

  it('counts bytes where the writer did', async () => {
    const { rows, reader } = await read('Peña R-1\nLane  C-2\n', 'N:1-6,ZONE:7-9');
    expect([rows, reader.settings.counts]).toEqual([
      [
        ['Peña', 'R-1'],
        ['Lane', 'C-2'],
      ],
      'bytes',
    ]);
  });

  it('warns of a column that ends inside a code', async () => {
    expect((await read(gisBytes('lots.txt'), 'APN:1-8,ZONE:9-11')).warnings).toEqual([
      expect.stringMatching(/"ZONE".*line 6/),
    ]);
  });

  it('holds rows above a chosen header against the recipe', async () => {
    const { unread } = await read('001 R-1\n002 R-1\n003 C-2\n', 'APN:1-3,ZONE:5-7', { headerRow: 2 });
    expect(unread).toMatchObject([{ code: 'above-header', looksLikeRows: true }]);
  });

  it('names a last line that is cut off', async () => {
    await expect(read('001 R-10\n002 R-10\n003 R-1', 'APN:1-3,ZONE:5-8')).rejects.toMatchObject({ place: 'line 3' });
  });

  it.each(['APN', 'APN:0-3', 'APN:5-3', ' '])('refuses the layout "%s"', async (layout) => {
    await expect(read('001 R-1\n', layout)).rejects.toMatchObject({ code: 'bad-reader' });
  });
});
