import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { read, refusal, runs } from './read.js';

describe('JSON as a table', () => {
  const row = '{"id": 1.10, "zone": "R\\u00e9"}';
  const feature = `{"type":"Feature","geometry":{"coordinates":[[1,2]]},"properties":${row}}`;
  it.each([
    ['an array', 't.json', `[${row}]`, 'json', 'item'],
    ['a single object', 't.json', row, 'json', 'item'],
    ['JSON Lines', 't.jsonl', `${row}\n`, 'jsonl', 'line'],
    ['a file with no extension', 'blob', `\ufeff [${row}]`, 'json', 'item'],
    ['GeoJSON', 't.json', `{"features":[${feature}],"type":"FeatureCollection"}`, 'geojson', 'feature'],
    ['a single feature', 't.geojson', feature, 'geojson', 'feature'],
    [
      'Esri JSON',
      't.json',
      `{"geometryType":"","fields":[{"name":"id"}],"features":[{"attributes":${row}}]}`,
      'geojson',
      'feature',
    ],
    ['a wrapped array', 't.json', `{"count":1,"tags":["a"],"data":[${row}]}`, 'json', 'item'],
  ])('reads %s', (_, name, content, format, lineUnit) => {
    expect(read(name, content)).toMatchObject({
      format,
      lineUnit,
      columns: ['id', 'zone'],
      rows: [['1.10', 'Ré']],
      lines: [1],
    });
  });

  it('leaves numbers and nested values as written, and null empty', () => {
    const { rows } = read(
      't.json',
      '[{"a":12345678901234567890,"b":1E5,"c":{"x": [1.0]},"d":null,"e":true,"f":"null"}]',
    );
    expect(rows).toEqual([['12345678901234567890', '1E5', '{"x": [1.0]}', '', 'true', 'null']]);
  });

  it("gives a feature's own id, under another name if a property has that one", () => {
    const collection = (properties) => `{"type":"FeatureCollection","features":[{"id":7,"properties":${properties}}]}`;
    expect(read('t.geojson', collection('null'))).toMatchObject({ columns: ['id'], rows: [['7']] });
    expect(read('t.geojson', collection('{"ID":8}'))).toMatchObject({
      columns: ['feature.id', 'ID'],
      rows: [['7', '8']],
    });
  });

  const many = Array.from({ length: 9000 }, (_, n) => `{"id": ${n}, "zone": "R${n}"}\r\n`).join('');
  it('reads a key that first appears in the last row, and counts lines', () => {
    const table = read('t.json', `${many}\r\n{"late": "x", "id": null}`);
    expect(table.columns).toEqual(['id', 'zone', 'late']);
    expect(table.rows.slice(-2)).toEqual([
      ['8999', 'R8999', ''],
      ['', '', 'x'],
    ]);
    expect(table.lines.slice(-2)).toEqual([9000, 9002]);
  });

  it('chooses between an object and its lists only when the columns decide', () => {
    const payload = '{"id":1,"zone":"A","owners":[{"name":"x"}]}';
    expect(read('t.json', payload, { expectColumns: ['id', 'zone'] }).rows).toEqual([['1', 'A', '[{"name":"x"}]']]);
    const both = '{"id":1,"zone":"A","history":[{"id":1,"zone":"B"}]}';
    expect(refusal('t.json', both, { expectColumns: ['id', 'zone'] }).code).toBe('several-sheets');
    expect(read('t.json', both, { sheet: 'history' })).toMatchObject({ sheet: 'history', rows: [['1', 'B']] });
  });

  it.each([
    ['a repeated key', `${many}{"id": 1, "zone": "A", "zone": "B"}`, 'duplicate-column', 'line 9001'],
    ['a repeated key in disguise', '[{"a":1,"\\u0061":2}]', 'duplicate-column', 'line 1'],
    ['two lists of features', '{"features":[],\n"features":[]}', 'duplicate-column', 'line 2'],
    ['two sets of properties', '{"features":[{"properties":{"a":1},"properties":{}}]}', 'duplicate-column', 'line 1'],
    ['a file cut short', '[{"a":1},\n{"a":', 'malformed-table', 'line 2'],
    ['text after the end', '[{"a":1}]\n[{"a":2}]', 'malformed-table', 'line 2'],
    ['a number with a leading zero', `${many}{"id": 007, "zone": "A"}`, 'malformed-table', 'line 9001'],
    ['a row that is no object', '{"rows":[{"a":1},\n2]}', 'malformed-table', 'line 2'],
    ['half a character', '[{"a":"\\ud800"}]', 'malformed-table', 'line 1'],
    ['deep nesting', `[{"a":${'['.repeat(100_000)}`, 'too-large', 'line 1'],
    ['endless keys', JSON.stringify(Array.from({ length: 17_000 }, (_, n) => ({ [n]: 1 }))), 'too-large', 'line 1'],
  ])('refuses %s', (_, content, code, place) => {
    expect(refusal('t.json', content)).toMatchObject({ code, place });
  });

  it('agrees with JSON.parse, in rows of one shape and across chunks', () => {
    const cell = (value) => (value === null ? '' : typeof value === 'string' ? value : JSON.stringify(value));
    const value = fc.oneof(fc.string({ unit: 'grapheme' }), fc.integer(), fc.jsonValue({ maxDepth: 2 }));
    const tail = fc.array(fc.record({ 'a.(': value, b: value }, { noNullPrototype: true }), { maxLength: 20 });
    const property = fc.property(tail, fc.nat(600), (last, shift) => {
      const usual = Array.from({ length: 60 }, (_, n) => ({ 'a.(': n, b: n ? null : 'x'.repeat(63_800 + shift) }));
      const text = JSON.stringify([...usual, ...last]);
      expect(read('t.json', text).rows).toEqual(JSON.parse(text).map((item) => Object.values(item).map(cell)));
    });
    fc.assert(property, runs(60));
  });
});

describe('a value in a nested object', () => {
  const column = (text, name) => {
    const { columns, rows } = read('t.json', text, { expectColumns: [name] });
    return columns.includes(name) ? rows.map((row) => row[columns.indexOf(name)]) : undefined;
  };

  it('is read as written, and is blank where a row lacks it', () => {
    const text = '[{"z":{"old":{"code":"SR"},"new":{"code":1.10}}},{"z":{"code":"TR"}},{"z":null},{"z":[1]}]';
    expect(column(text, 'z.new.code')).toEqual(['1.10', '', '', '']);
  });

  it('is found in a payload that also has a list', () => {
    expect(column('{"z":{"code":"TR"},"owners":[{"name":"A"}]}', 'z.code')).toEqual(['TR']);
  });

  it('is no column if no row has it, and yields to a key with the dotted name', () => {
    expect(column('{"z":{"code":"TR"}}', 'z.cod')).toBeUndefined();
    expect(column('{"z":{"code":"TR"},"z.code":"SR"}', 'z.code')).toEqual(['SR']);
  });

  it('is refused if its key appears twice', () => {
    const text = '{"z":{"code":"TR"}}\n{"z":{"code":"TR","code":"SR"}}\n';
    expect(refusal('t.jsonl', text, { expectColumns: ['z.code'] }).message).toMatch(/t.jsonl, line 2: .*twice/);
  });
});

describe('a dictionary', () => {
  const text = '{"Trans": "TR", "Comm": 1.10, "Gone": null}';

  it.each([{ isLookup: true }, { expectColumns: ['(key)', '(value)'] }])(
    'has a row for each key, given %j',
    (options) => {
      expect(read('t.json', text, options).rows.join(' ')).toBe('Trans,TR Comm,1.10 Gone,');
    },
  );

  it('is one row if its own keys are asked for, and a list stays a list', () => {
    expect(read('t.json', text, { isLookup: true, expectColumns: ['Trans'] }).rows).toEqual([['TR', '1.10', '']]);
    expect(read('t.json', '{"v":1,"rows":[{"a":"x","b":"y"}]}', { isLookup: true }).rows).toEqual([['x', 'y']]);
  });

  it('is refused if it is not flat', () => {
    expect(refusal('t.json', '{"v":1,"codes":{"a":"b"}}', { isLookup: true }).message).toMatch(/"codes" holds a list/);
  });
});
