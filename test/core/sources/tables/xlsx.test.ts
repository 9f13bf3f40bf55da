import { describe, expect, it } from 'vitest';
import { listSheets, previewTable } from '../../../../core/sources/preview.js';
import { xlsxFile } from '../../../support/xlsx.js';
import { read, refusal, source } from './read.js';

const ZONES = [['id', 'zone'], ['007', 'R1'], [], [8, 'R&2']];
const text = (reference, value) => `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
const HEADER = `<row r="1">${text('A1', 'id')}${text('B1', 'zone')}</row>`;
const withRows = (rows, { before = '', after = '' } = {}) =>
  xlsxFile({ S: `${before}<sheetData>${HEADER}${rows}</sheetData>${after}` });

describe('a workbook', () => {
  it('is read under a title, with its own row numbers', () => {
    expect(read('t.xlsx', xlsxFile({ Empty: [], Zones: [['Zoning'], [], ...ZONES] }))).toMatchObject({
      sheet: 'Zones',
      columns: ['id', 'zone'],
      rows: [
        ['007', 'R1'],
        ['8', 'R&2'],
      ],
      lines: [4, 6],
    });
  });

  it('has its sheet chosen by name or by columns, never by luck', () => {
    const book = xlsxFile({ Notes: [['a', 'b']], Zones: ZONES, Copy: ZONES }, { hidden: ['Copy'] });
    expect(refusal('t.xlsx', book)).toMatchObject({ code: 'several-sheets' });
    expect(refusal('t.xlsx', book, { sheet: 'Other' }).message).toContain('"Notes", "Zones", "Copy"');
    expect(read('t.xlsx', book, { expectColumns: ['zone'] })).toMatchObject({
      sheet: 'Zones',
      warnings: [expect.stringContaining('hidden'), expect.stringContaining('"Copy" went unread')],
    });
    expect(read('t.xlsx', book, { sheet: 'copy' }).warnings[0]).toContain('is hidden');
    expect(refusal('t.xlsx', xlsxFile({ A: ZONES, B: ZONES }), { expectColumns: ['id'] }).code).toBe('several-sheets');
    expect(listSheets(source('t.xlsx', book))).toEqual(['Notes', 'Zones', 'Copy']);
    expect(previewTable(source('t.xlsx', book))).toMatchObject({ sheet: 'Notes', columns: ['a', 'b'], rows: [] });
  });

  it.each([
    [48217009, '000000000', '048217009'],
    [48217009, '000\\-000\\-000', '048-217-009'],
    [1234567, '00-00', '12345-67'],
    [7, '"R-"0', 'R-7'],
    [501, '[<=99999]00000;00000\\-0000', '00501'],
    [5011234, '[<=99999]00000;00000\\-0000', '00501-1234'],
    [1.5, '0.00', '1.50'],
    [1.234, '0.00', '1.234'],
    [1.5, '000', '1.5'],
    [-7, '000', '-7'],
    [1234.5, '#,##0.00', '1234.5'],
    [0.25, '0%', '0.25'],
    [48217009, '0.00E+00', '48217009'],
    ['4.8217009E+11', 'General', '482170090000'],
    ['0.30000000000000004', 'General', '0.3'],
    ['1E-7', 'General', '0.0000001'],
    ['12345678901234567', 'General', '12345678901234567'],
    [46189, 14, '2026-06-16'],
    [46189, 'd/m/yy;@', '2026-06-16'],
    [46189.5, 'mm-dd-yy', '2026-06-16T12:00:00'],
    [46189, 22, '2026-06-16T00:00:00'],
    [0.75, 'h:mm AM/PM', '18:00:00'],
    [59, 14, '1900-02-28'],
    [61, 14, '1900-03-01'],
    [12, '0 "days"', '12 days'],
    [12, '[Red]0', '12'],
  ])('reads %s in the format %s as %s', (number, format, expected) => {
    expect(read('t.xlsx', xlsxFile({ S: [['a'], [{ number, format }]] })).rows).toEqual([[expected]]);
  });

  it('counts dates from 1904 where the workbook does', () => {
    const book = xlsxFile({ S: [['a'], [{ number: 44727, format: 14 }]] }, { date1904: true });
    expect(read('t.xlsx', book).rows).toEqual([['2026-06-16']]);
  });

  it('reads saved results, errors, rich text and cells without references', () => {
    const rich = '<is><r><t>a_x000D_</t></r><r><t>b</t></r><rPh><t>guide</t></rPh></is>';
    const book = withRows(
      `<row><c t="str"><f>X</f><v>R1</v></c><c t="e"><v>#N/A</v></c></row>` +
        `<row><c t="b"><v>1</v></c><c t="inlineStr">${rich}</c></row>`,
    );
    expect(read('t.xlsx', book).rows).toEqual([
      ['R1', '#N/A'],
      ['TRUE', 'a\rb'],
    ]);
  });

  it('reads hidden rows and columns, and reports them and merged cells', () => {
    const book = withRows(`<row r="2" hidden="1">${text('A2', '1')}${text('B2', 'R1')}</row>`, {
      before: '<cols><col min="2" max="2" hidden="1"/></cols>',
      after: '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>',
    });
    const { rows, warnings } = read('t.xlsx', book);
    expect(rows).toEqual([['1', 'R1']]);
    expect(warnings.join('\n')).toMatch(/"zone".*hidden.*\n.*1 hidden row.*\n.*B2:B3/);
  });

  const sheetPart = (xml) => xlsxFile({ S: ZONES }, { parts: { 'xl/worksheets/sheet0.xml': xml } });
  const wide = `<sheetData><row>${text('XFD1', 'x')}</row>${'<row><c><v>1</v></c></row>'.repeat(60)}</sheetData>`;
  const good = xlsxFile({ S: ZONES }, { parts: { 'xl/styles.xmm': '' } });
  const wrongChecksum = Buffer.from(good);
  wrongChecksum[wrongChecksum.indexOf('PK\x01\x02') + 16] ^= 1;
  it.each([
    ['a formula never calculated', withRows('<row r="2"><c r="B2"><f>A1</f><v/></c></row>'), /cell B2.*formula/],
    ['a cell given twice', withRows(`<row r="2">${text('A2', 'x')}${text('A2', 'y')}</row>`), /out of order/],
    ['a cell in the wrong row', withRows(`<row r="2">${text('A9', 'x')}</row>`), /out of order/],
    ['a row given twice', withRows(HEADER), /out of order/],
    ['a text that is not there', withRows('<row><c t="s"><v>99</v></c></row>'), /A2 has no readable value/],
    ['entities', sheetPart('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), /document type/],
    ['deep nesting', sheetPart('<a>'.repeat(500)), /nested/],
    ['a bomb', sheetPart(`<a>${' '.repeat(17 << 20)}</a>`), /200 times/],
    ['many very wide sheets', xlsxFile({ a: wide, b: wide, c: wide, d: wide, e: wide }), /too many wide sheets/],
    ['a file cut short', good.subarray(0, -30), /cut short/],
    ['a wrong checksum', wrongChecksum, /cannot be unpacked/],
    ['two parts of one name', Buffer.from(good.toString('latin1').replaceAll('.xmm', '.xml'), 'latin1'), /two parts/],
  ])('refuses %s', (_, book, message) => {
    expect(refusal('t.xlsx', book).message).toMatch(message);
  });
});
