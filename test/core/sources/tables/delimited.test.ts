import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DelimitedScanner } from '../../../../core/sources/delimited/delimited-scanner.js';
import { openTable } from '../../../../core/sources/open-table.js';
import { findColumn, requireColumn } from '../../../../core/sources/table/columns.js';
import { read, refusal, runs, source } from './read.js';

const CLEAN = 'parcel_id,raw_value,note\n007,Rés 1,x\n1E5,"two\nlines, ""quoted""",y\n048-217,€,z\n';
const ROWS = [
  ['007', 'Rés 1', 'x'],
  ['1E5', 'two\nlines, "quoted"', 'y'],
  ['048-217', '€', 'z'],
];
const separated = (mark) => CLEAN.replace(/,(?! )/g, mark);
const ended = (end) => CLEAN.replace(/\n(?!lines)/g, end);
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('a delimited file as people save it', () => {
  const forms = {
    clean: CLEAN,
    'byte-order mark': `\ufeff${CLEAN}`,
    'UTF-16': utf16(`\ufeff${CLEAN}`),
    'UTF-16 without a mark': utf16(CLEAN),
    'UTF-16, big-endian': utf16(`\ufeff${CLEAN}`).swap16(),
    'Windows-1252': Buffer.from(CLEAN.replace('€', '\x80'), 'latin1'),
    semicolons: separated(';'),
    tabs: separated('\t'),
    bars: separated('|'),
    'a space after each comma': separated(', '),
    'a sep= line': `sep=~\r\n${separated('~')}`,
    CRLF: ended('\r\n'),
    CR: ended('\r'),
    'mixed line ends': CLEAN.replace('x\n', 'x\r\n').replace('y\n', 'y\r'),
    'no last line end': CLEAN.trimEnd(),
    'a DOS end mark': `${CLEAN}\x1a`,
    'a title': `Parcels\n${CLEAN}`,
    'a title with a comma': `Parcels, June 2026\n\n${CLEAN}`,
    'a title padded by Excel': `Parcels,,\n,,\n${CLEAN}`,
    'a title over semicolons': `Parcels, June 2026\n${separated(';')}`,
    'export details': `Exported:,2026-06-01\nBy:,county\n\n${CLEAN}`,
    'group names': `,Zoning,\n${CLEAN}`,
    'empty rows': `\n${CLEAN.replace('x\n', 'x\n\n  \n,,\n"","",""\n')}\n\n`,
    'a trailing separator': ended(',\n'),
  };
  it.each(Object.entries(forms))('reads the same with %s', (_, content) => {
    for (const expectColumns of [[], ['parcel_id', 'raw_value', 'page']]) {
      const table = read('é 100%.csv', content, { expectColumns });
      expect(table.columns).toEqual(['parcel_id', 'raw_value', 'note']);
      expect(table.rows).toEqual(ROWS);
    }
  });

  it('counts lines as an editor does, and says what it passed over', () => {
    const table = read('t.csv', `sep=,\nParcels\n\n${ended('\r\n')}`);
    expect(table.lines).toEqual([5, 6, 8]);
    expect(table.warnings).toEqual([expect.stringMatching(/line 4; 1 line above it, from "Parcels"/)]);
    expect(read('t.csv', CLEAN).warnings).toEqual([]);
  });

  it('keeps a header that only looks like a title', () => {
    expect(read('t.csv', ',zone\n0,R1\n1,R2\n').columns).toEqual(['Column 1', 'zone']);
    expect(read('t.csv', 'raw,target\nA,x\n\nB,y\n').rows).toHaveLength(2);
    expect(read('t.csv', 'id\na;b\nc\nd\n').rows).toEqual([['a;b'], ['c'], ['d']]);
    expect(read('t.csv', 'id\na\nb;c\n').rows).toEqual([['a'], ['b;c']]);
    expect(read('t.csv', 'a,b\nsource,1\n', { expectColumns: ['id', 'source'] }).columns).toEqual(['a', 'b']);
  });

  it('never passes over an earlier table with the same columns', () => {
    const table = read('t.csv', 'ID,Zone\n1,A\n\nid,zone\n2,B\n', { expectColumns: ['id', 'zone'] });
    expect(table.rows[0]).toEqual(['1', 'A']);
  });

  it('warns of a last row that is a total', () => {
    expect(read('t.csv', `${CLEAN}Total,,3\n`).warnings).toEqual([expect.stringMatching(/line 6.*"Total"/)]);
  });

  it('finds columns in another case or spacing, and prefers the exact name', () => {
    const table = openTable(source('t.csv', ' Parcel ID ,Zone,ZONE\n1,2,3\n'));
    expect(findColumn(table, 'parcel_id')).toBe(0);
    expect(findColumn(table, 'ZONE')).toBe(2);
    expect(() => findColumn(table, 'zone')).toThrow(/line 1: Two columns/);
    expect(() => requireColumn(table, 'apn', '--id-column')).toThrow(/"Parcel ID", "Zone", "ZONE".*--id-column/);
  });

  it('will not choose between two columns of one name', () => {
    const table = openTable(source('t.csv', 'id,zone,zone\n1,A,B\n'));
    expect(() => requireColumn(table, 'zone')).toThrow(/columns 2 and 3/);
    expect(table.warnings).toHaveLength(1);
  });
});

describe('what is malformed or ambiguous', () => {
  const filler = '1,plain\n'.repeat(40_000);
  const latin1 = (text) => Buffer.from(text, 'latin1');
  it.each([
    ['an unclosed quote', 'a,b\n1,2\n3,"x\n4,5\n', 'malformed-table', 'line 3', /never closed/],
    ['a quote closed by a later field', 'a,b\n1,"x\n2,"y"\n', 'malformed-table', 'line 2', /line 3/],
    ['text after a quote', 'a,b\n1,"x"y\n', 'malformed-table', 'line 2', /after its closing quote/],
    ['a short row', 'a,b,c\n1,2,3\n4,5\n6,7,8\n', 'malformed-table', 'line 3', /2 fields.*has 3/],
    ['a long row', 'a,b\n1,2\n3,4,5\n', 'malformed-table', 'line 3', /3 fields.*has 2/],
    ['a short header', 'a,b\nx,y,z\nu,v,w\n', 'malformed-table', 'line 2', /3 fields/],
    ['a late short row', `a,b\n${filler}9`, 'malformed-table', 'line 40002', /cut short/],
    ['two possible separators', 'a,b;c\n1,2;3\n', 'ambiguous-table', 'line 1', /commas or by semicolons/],
    ['a false UTF-8 mark', latin1('\xef\xbb\xbfa,b\n2,é\n'), 'encoding', 'line 2', /not UTF-8/],
    ['UTF-16 cut short', utf16('\ufeffa,b\n1,2').subarray(0, -1), 'encoding', 'line 2', /cut short/],
    ['an empty file', '\n\n', 'empty-table', undefined, /empty/],
    ['a web page', '<!DOCTYPE html><p>Sign in', 'not-a-table', undefined, /web page/],
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'), 'not-a-table', undefined, /\.xls/],
    ['too many fields', `a,b\n${filler}${','.repeat(20_000)}`, 'too-large', 'line 40002', /fields/],
    ['an endless row', `a,b\n1,2\n1,"${'x'.repeat(34 << 20)}`, 'too-large', 'line 3', /32 MB/],
  ])('refuses %s', (_, content, code, place, message) => {
    const error = refusal('t.csv', content);
    expect(error).toMatchObject({ code, place, file: 't.csv' });
    expect(error.message).toMatch(message);
  });

  it('takes a one-name header for a title only if that name is not asked for', () => {
    expect(refusal('t.csv', 'id\nx,y\nu,v\n', { expectColumns: ['id', 'raw'] }).place).toBe('line 2');
  });

  it('lets the expected columns settle the separator', () => {
    expect(read('t.csv', 'id;area, m2\n1;2,5\n', { expectColumns: ['id'] }).rows).toEqual([['1', '2,5']]);
  });

  it('reads Windows-1252 that shows only in the last line', () => {
    const table = read('t.csv', latin1(`a,b\n${filler}2,\x93é\x94\n`));
    expect(table.rows.at(-1)).toEqual(['2', '“é”']);
    expect(table.warnings).toEqual([expect.stringContaining('Windows-1252')]);
  });
});

describe('a file of many chunks', () => {
  const rows = Array.from({ length: 20_000 }, (_, n) => [`${n}`, n === 9000 ? 'é\n'.repeat(90_000) : `😀\r\n${n}é`]);
  const text = `sep=,\r\nid,text\r\n${rows.map(([id, cell]) => `${id},"${cell}"\r\n`).join('')}`;
  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-16', utf16(`\ufeff${text}`)],
  ])('is whole in %s, and each chunk can be read again', (_, content) => {
    expect(JSON.stringify(read('t.csv', content).rows)).toBe(JSON.stringify(rows));
    const chunks = [...openTable(source('t.csv', content)).rows([0])];
    expect(chunks.length).toBeGreaterThan(5);
    for (const { reread, firstRow, count, lines } of chunks) {
      const again = reread([1, 0]);
      expect(again.firstRow).toBe(firstRow);
      expect(again.lines.join()).toBe(lines.join());
      expect(again.cells[0].join()).toBe(
        rows
          .slice(firstRow - 1, firstRow - 1 + count)
          .map((row) => row[1])
          .join(),
      );
    }
  });
});

describe('the scanner, beside csv-parse', () => {
  function scan(text, cuts) {
    const scanner = new DelimitedScanner('t.csv', { separator: ',', spaced: false, quotes: true });
    const ends = [...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
    const rows = [];
    ends.forEach((end, at) => {
      scanner.feed([text.slice(ends[at - 1] ?? 0, end)], at === ends.length - 1);
      while (scanner.next()) if (!scanner.isBlank) rows.push(scanner.fields.slice(0, scanner.width));
    });
    return rows;
  }
  const oracle = (text, relax_quotes) =>
    parse(text, { record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes }).filter((row) =>
      row.some((cell) => cell.trim() !== ''),
    );
  const attempt = (job) => {
    try {
      return job();
    } catch (error) {
      return error;
    }
  };

  it('agrees on any text, wherever the chunks are cut', () => {
    const unit = fc.constantFrom('a', 'é', ',', ',', '"', '""', '"a,\n"', '\n', '\r', '\r\n', '\t');
    const property = fc.property(
      fc.string({ unit, maxLength: 25 }),
      fc.array(fc.nat(), { maxLength: 4 }),
      (text, cuts) => {
        const [ours, strict] = [attempt(() => scan(text, cuts)), attempt(() => oracle(text, false))];
        if (!(strict instanceof Error)) expect(ours).toEqual(strict);
        else if (ours instanceof Error) expect(ours.code).toBe('malformed-table');
        else {
          // The one allowance: a quote inside a field that does not begin with one.
          expect(strict.code).toBe('INVALID_OPENING_QUOTE');
          expect(ours).toEqual(oracle(text, true));
        }
      },
    );
    fc.assert(property, runs(2000));
  });
});

describe('what a query tool prints round its rows', () => {
  it.each([
    ['psql', 'id|zone\n1|TR\n2|C-2\n(2 rows)\n'],
    ['sqlcmd', 'id,zone\r\n--,----\r\n1,TR\r\n2,C-2\r\n\r\n(2 rows affected)\r\n'],
  ])('is not data, from %s', (_, text) => {
    expect(read('t.csv', text).rows.join(' ')).toBe('1,TR 2,C-2');
    expect([...openTable(source('t.csv', text)).rows([1])].flatMap(({ cells }) => cells[0])).toEqual(['TR', 'C-2']);
  });

  it('hides no row', () => {
    expect(read('t.csv', 'id,zone\n--,--\n1,TR\n').rows).toHaveLength(2);
    expect(read('t.csv', 'id,zone\n1,TR\n--,----\n').rows).toHaveLength(2);
  });

  it.each([
    ['id,zone\n1,TR\n(2 rows)\n', /line 3: This line says \(2 rows\), but the table above it has 1 row/],
    ['id,zone\n1,TR\n(1 row)\n1,C-2\n', /line 3: This row has 1 field/],
    [' id | zone \n----+------\n 1  | TR\n(1 row)\n', /line 2: .*psql --csv/],
  ])('is refused in %j', (text, message) => {
    expect(refusal('t.csv', text, { expectColumns: ['id', 'zone'] }).message).toMatch(message);
  });
});
