import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  MalformedBody,
  count,
  filledText,
  instant,
  nullable,
  object,
  parseBody,
  parseStrictJson,
  text,
  tuple,
} from '../../../../core/format/log/body.js';
import { parseLiveBody, parseValueBody, quote, unstorable } from '../../../../core/format/records/entries.js';
import { instantMicros } from '../../../../core/platform/portable/time.js';
import { EntryLoader } from '../../../../core/verifier/records/entry-loader.js';
import { RowStore } from '../../../../core/verifier/records/row-store.js';

const numRuns = process.env.TIEOUT_LONG ? 300_000 : 3000;

it.each(['{"a":1,"b":{"a":2},"c":[{"a":3},{"a":4}]}', '["a","a"]', '{"a":"\\"a\\":","\\\\":"\\ud83d\\ude00"}'])(
  'accepts %s',
  (json) => {
    expect(parseStrictJson(json)).toEqual(JSON.parse(json));
  },
);

it.each([
  ['{"a":1,"a":2}', 'twice'],
  ['{"a":1,"\\u0061":2}', 'twice'],
  ['[{"b":[1,{}],"b":2}]', 'twice'],
  ['"\\ud800"', 'surrogate'],
  ['\ufeff{}', 'not JSON'],
  ['{"a":NaN}', 'not JSON'],
  ['['.repeat(100) + ']'.repeat(100), 'deeply'],
])('refuses %s', (json, why) => {
  expect(() => parseStrictJson(json)).toThrow(why);
});

it('refuses exactly the documents in which an object has a key twice', () => {
  const word = fc.constantFrom('a', 'b', '', '{', ':', '__proto__', '1');
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(word, fc.nat(9)).map((leaf) => ({ json: JSON.stringify(leaf), repeats: false })),
      fc.array(tie('node'), { maxLength: 3 }).map((items) => ({
        json: `[${items.map(({ json }) => json)}]`,
        repeats: items.some(({ repeats }) => repeats),
      })),
      fc.array(fc.tuple(word, tie('node')), { maxLength: 3 }).map((pairs) => ({
        json: `{${pairs.map(([key, { json }]) => `"${key}": ${json}`)}}`,
        repeats: new Map(pairs).size < pairs.length || pairs.some(([, { repeats }]) => repeats),
      })),
    ),
  }));
  fc.assert(
    fc.property(node, ({ json, repeats }) => {
      if (repeats) expect(() => parseStrictJson(json)).toThrow('twice');
      else expect(JSON.stringify(parseStrictJson(json))).toBe(JSON.stringify(JSON.parse(json)));
    }),
    { seed: 4, numRuns },
  );
});

it('refuses an unknown key and a NUL', () => {
  const shape = object({ id: filledText });
  expect(parseBody('{"id":"7"}', shape)).toEqual({ id: '7' });
  expect(() => parseBody('{"id":"7","Id":"8"}', shape)).toThrow('unknown key');
  expect(() => parseBody('{"id":"7\\u0000x"}', shape)).toThrow('NUL');
});

it('writes a text as JSON.stringify does', () => {
  const any = fc.string({ unit: 'binary' }).filter((item) => !unstorable(item));
  fc.assert(
    fc.property(fc.option(any), (item) => {
      expect(quote(item)).toBe(JSON.stringify(item));
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('reads a damaged value by the fast path exactly as by the strict one', () => {
  const strict = tuple(count, filledText, filledText, nullable(text), nullable(count), nullable(instant));
  const strictLive = tuple(count, filledText, text, nullable(filledText), nullable(instant));
  const attempt = (parse) => {
    try {
      return parse();
    } catch (error) {
      if (error instanceof MalformedBody) return 'malformed';
      throw error;
    }
  };
  // The fast path leaves the time to the loader, as the next test shows.
  const timed = (fields, at) => (fields[at] !== null && Number.isNaN(instantMicros(fields[at])) ? 'malformed' : fields);
  const original = fc.constantFrom('[3,"048","TR","Res",12]', '[10,"7","é",null,null]');
  const edit = fc.tuple(fc.nat(24), fc.nat(2), fc.constantFrom(...'"\\,[]0 1\0\n\x1e\u00a0u.-', '', 'null'));
  fc.assert(
    fc.property(original, fc.array(edit, { maxLength: 3 }), (start, edits) => {
      const body = edits.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), start);
      expect(attempt(() => timed(parseValueBody(body), 5))).toEqual(attempt(() => parseBody(body, strict)));
      expect(attempt(() => timed(parseLiveBody(body), 4))).toEqual(attempt(() => parseBody(body, strictLive)));
    }),
    { seed: 3, numRuns },
  );
});

it.each([
  ['value/1', (time) => `[1,"048","TR","Res",12,"${time}"]`],
  ['live/1', (time) => `[2,"048","TR","lin:1","${time}"]`],
])('loads a %s only if its time is one', (kind, bodyWith) => {
  const loader = new EntryLoader(new RowStore());
  const shared = { dataset: 'parcels', field: 'zoning_code', recorded_at: '2026-06-16' };
  const batch = { token: 't', source_address: 'a', transform_id: 'x', mapping_version: 'm', via: 'import' };
  loader.accept({ seq: 1, kind: 'batch/1', body: JSON.stringify({ ...shared, ...batch }) });
  loader.accept({ seq: 2, kind: 'snapshot/1', body: JSON.stringify({ ...shared, input_digest: 'd' }) });
  expect(() => loader.accept({ seq: 3, kind, body: bodyWith('2026-06-16T09:30:00Z') })).not.toThrow();
  expect(() => loader.accept({ seq: 4, kind, body: bodyWith('1') })).toThrow('not a UTC time');
});
