import { execFileSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { paragraph, table } from '../../../core/audit/workpaper/blocks.js';
import { drawPaper, percentage } from '../../../core/audit/workpaper/pdf/draw-paper.js';
import { FontShelf } from '../../../core/audit/workpaper/pdf/fonts.js';
import { writeCsv } from '../../../core/audit/workpaper/spreadsheet/csv.js';
import { writeXlsx } from '../../../core/audit/workpaper/spreadsheet/xlsx.js';
import { listSheets } from '../../../core/sources/preview.js';
import { lacksProgram } from '../../support/workspace.js';
import { read, source } from '../sources/tables/read.js';

const listOf = (values) => ({
  title: 'Records',
  columns: [{ name: 'id', width: 9 }],
  expectedRows: values.length,
  rows: () => values.map((value) => [value]),
});

async function collect(job) {
  const pieces = [];
  await job((bytes) => pieces.push(Buffer.from(bytes)));
  return Buffer.concat(pieces);
}

describe('spreadsheets', () => {
  const AWKWARD = ['007', '1E5', '=1+1', '+1', '-1', '@a', ' =b', "'=c", 'a,"b"\nc', '<&_x0041_>', '\uffff', '😀'];

  it('keeps every text a text in a workbook', async () => {
    const book = await collect((write) => writeXlsx([listOf([...AWKWARD, 'a\x1b\u202e'])], write, {}));
    expect(read('t.xlsx', book).rows.flat()).toEqual([...AWKWARD, 'a\\u{1b}\\u{202e}']);
    const xml = strFromU8(unzipSync(book)['xl/worksheets/sheet1.xml']);
    expect(xml.match(/<c /g)).toHaveLength(xml.match(/t="inlineStr"/g).length);
  });

  it('goes on to another sheet when one is full, and marks a cell that was cut', async () => {
    const ids = Array.from({ length: 1200 }, (_, n) => `0${n}`);
    const book = await collect((write) => writeXlsx([listOf(ids), listOf(['x'.repeat(40_000)])], write, {}, 600));
    const sheets = listSheets(source('t.xlsx', book));
    expect(sheets).toEqual(['Records', 'Records 2', 'Records 3']);
    const cells = sheets.flatMap((sheet) => read('t.xlsx', book, { sheet }).rows.flat());
    expect(cells).toEqual([...ids, `${'x'.repeat(32_717)}… (7,283 more characters)`]);
  });

  it('guards in CSV whatever a spreadsheet would run', async () => {
    const rows = parse(await collect((write) => writeCsv(listOf(AWKWARD), write, {})), { bom: true }).flat();
    expect(rows).toEqual(['id', '007', '1E5', "'=1+1", "'+1", "'-1", "'@a", "' =b", "''=c", ...AWKWARD.slice(8)]);
  });
});

it('never rounds a share to none or all', () => {
  expect([0, 1, 9999, 10_000].map((count) => percentage(count, 10_000))).toEqual(['0.0%', '<0.1%', '>99.9%', '100.0%']);
});

it.each([...'łЖΩ中ズ한مשकก'])('has an outline font, not the last resort, for %s', (character) => {
  expect(new FontShelf().find(character, 600).familyName).toMatch(/^Noto Sans/);
});

describe.skipIf(lacksProgram('pdftotext'))('a printed page', () => {
  async function textOf(blocks) {
    const input = await drawPaper({ title: 'T', subtitle: 'S', footer: 'F', madeAt: new Date(0), blocks });
    return execFileSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' }).replace(/[\u202a-\u202c]/g, '');
  }

  it('holds names in any script, and spells out what no font has', async () => {
    const names = [
      'Łukasz Nguyễn',
      'Лоба Седоге',
      'Σοφία',
      '挥伴绩八 髙橋さくら',
      '김민준',
      'שלום עולם',
      'عمر حسن',
      'कमल',
      'สมชาย',
      'Հայ',
    ];
    const text = await textOf([...names, 'a\u{10fffd}\u202eb'].map(paragraph));
    for (const name of names) expect(text).toContain(name);
    expect(text).toContain('a\\u{10fffd}\\u{202e}b');
  });

  it('loses no word of a row taller than the page, and repeats the header', async () => {
    const words = Array.from({ length: 150 }, (_, n) => `w${n}`);
    const text = await textOf([table(['Heading'], [{ cells: ['Z'.repeat(500)], detail: words.join('\n') }])]);
    expect(text.match(/w\d+/g)).toEqual(words);
    expect(text.match(/Z/g)).toHaveLength(500);
    expect(text.match(/Heading/g)).toHaveLength(text.match(/Page \d/g).length);
  });
});
