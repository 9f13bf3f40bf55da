import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TieoutError } from '../../../../core/platform/errors.js';
import { detectFormat } from '../../../../core/sources/format.js';
import { IdDamageWatch } from '../../../../core/sources/table/damaged-ids.js';
import { readText } from '../../../../core/sources/text.js';
import { xlsxFile } from '../../../support/xlsx.js';
import { read, runs, source } from './read.js';

describe('detectFormat', () => {
  it.each([
    ['a.CSV', 'id\n1\n', 'delimited'],
    ['a.txt', 'id\tzone\n1\tA\n', 'delimited'],
    ['a.txt', 'Whereas the board, having met,\nfinds as follows.\nThe parcel, 048, is rezoned.\n', 'other'],
    ['a.csv', '%PDF-1.7', 'pdf'],
    ['a.csv', 'id,note\n1,%PDF-1.7\n', 'delimited'],
    ['a', xlsxFile({ S: [] }), 'xlsx'],
    ['a.docx', 'PK\x03\x04word/', 'other'],
    ['a', '{"a":1}\n{"a":2}\n', 'jsonl'],
    ['a.json', '{"type": "FeatureCollection"', 'geojson'],
    ['a.csv', '[id],[zone]\n1,A\n', 'delimited'],
    ['a.png', Buffer.alloc(500, 1), 'other'],
  ])('takes %s (%#) for what it is', (name, content, format) => {
    expect(detectFormat(name, Buffer.from(content))).toBe(format);
  });
});

it('reads a whole text in any supported encoding, line ends untouched', () => {
  expect(readText(source('q.sql', Buffer.from('\ufeffselect é\r\n', 'utf16le')))).toBe('select é\r\n');
});

describe('ids that a spreadsheet damaged', () => {
  const warnings = (ids) => {
    const watch = new IdDamageWatch();
    ids.forEach((id, at) => watch.see(id, at + 2));
    return watch.warnings('t.csv');
  };
  it.each([
    [['048217009', '4.82E+07'], /scientific.*"4.82E\+07" on line 3/],
    [['048217009', '48217010'], /leading zeros.*"48217010"/],
    [['148217009', '48217010'], /leading zeros/],
    [['1-13', '2-Jan'], /date/],
    [['48217009.0'], /\.0/],
    [['1000010010.00000000'], /--id-step number:0/],
    [['="048217009"'], /--id-step 'remove:="'/],
    [['048-217-009  '], /--id-step trim/],
    [['13-45', '2026-03-12'], /date/],
    [['1-1', '<Null>'], /--null "<Null>"/],
    [['1234567890123450', '1234567890123460'], /15 digits/],
  ])('are noticed in %j', (ids, message) => {
    expect(warnings(ids)).toEqual([expect.stringMatching(message)]);
  });
  it.each([
    [['007', '1E5', '048-217-009', 'R-1']],
    [['063430030', '163430030']],
    [['2021.00', '2021.10']],
    [['2026-03-12', '2026-03-13']],
    [['2026-03-12', '2026-44-13', '7-1']],
    [Array.from({ length: 12_000 }, (_, n) => `${n}`)],
    [['1234567890123450', '1234567890123451']],
  ])('are not imagined (%#)', (ids) => {
    expect(warnings(ids)).toEqual([]);
  });
});

describe('a file damaged at random', () => {
  const sheet =
    '<sheetData><row r="1"><c r="A1" t="str"><f>x</f><v>id</v></c></row><row><c s="0"><v>1.5</v></c></row></sheetData>';
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 2 }), fc.nat()), {
    minLength: 1,
    maxLength: 4,
  });
  const damage = (bytes, list) =>
    list.reduce((file, [place, cut, insert, from]) => {
      const at = place % (file.length + 1);
      const start = from % (file.length + 1);
      const added = from % 2 ? insert : file.subarray(start, start + cut);
      return Buffer.concat([file.subarray(0, at), added, file.subarray(at + cut)]);
    }, Buffer.from(bytes));
  const book = xlsxFile({
    S: [
      ['id', 'zone'],
      [{ number: 7, format: '000' }, 'R1'],
    ],
  });
  it.each([
    ['t.csv', (list) => damage('Title\n\nid;"zone"\r\n1;"a\n""é"""\n2;b\n', list)],
    ['t.json', (list) => damage('{"n":[1],"features":[{"id":1,"properties":{"a":"\\u00e9","b":[1e5,{}]}}]}', list)],
    ['zip.xlsx', (list) => damage(book, list)],
    ['xml.xlsx', (list) => xlsxFile({ S: damage(sheet, list).toString() })],
  ])('is read, or refused in words: %s', (name, make) => {
    const property = fc.property(edits, (list) => {
      let outcome;
      try {
        outcome = read(name, make(list));
      } catch (error) {
        if (error instanceof TieoutError) return (expect(error.file).toBe(name), true);
        throw error;
      }
      return outcome.rows.every((row) => row.every((cell) => typeof cell === 'string'));
    });
    fc.assert(property, runs(200));
  });
});
