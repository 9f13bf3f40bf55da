import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { manifestDigest, payloadAddress } from '../../../../core/format/hashing/python-json.js';
import { sqlFingerprint } from '../../../../core/format/hashing/sql.js';
import { TieoutError } from '../../../../core/platform/errors.js';
import { lacksProgram } from '../../../support/workspace.js';

const numRuns = process.env.TIEOUT_LONG ? 200_000 : 1500;
const sample = (arbitrary) => fc.sample(arbitrary, { seed: 20260616, numRuns });

const ORACLE = `
import hashlib, json, sys
def attempt(job, text):
    try: return hashlib.sha256(job(text).encode()).hexdigest()
    except ValueError: return None
def dump(ascii):
    return lambda text: json.dumps(json.loads(text), sort_keys=True, separators=(",", ":"), ensure_ascii=ascii)
sql = lambda text: "\\n".join(line.rstrip() for line in text.strip().splitlines())
jobs = [sql] if sys.argv[1] == "sql" else [dump(False), dump(True)]
json.dump([[attempt(job, text) for job in jobs] for text in json.loads(sys.stdin.buffer.read())], sys.stdout)`;

function attempt(job, text) {
  try {
    return job(text).replace('sha256:', '');
  } catch (error) {
    if (error instanceof TieoutError) return null;
    throw error;
  }
}

/** Gives how many of the texts both sides hashed. */
function expectAgreement(form, texts) {
  const options = { input: JSON.stringify(texts), encoding: 'utf8', maxBuffer: 1 << 28 };
  const expected = JSON.parse(execFileSync('python3', ['-c', ORACLE, form], options));
  const jobs = form === 'sql' ? [sqlFingerprint] : [payloadAddress, manifestDigest];
  const differing = texts.filter((text, at) => jobs.some((job, which) => attempt(job, text) !== expected[at][which]));
  expect(differing).toEqual([]);
  return expected.filter(([first]) => first !== null).length;
}

const joined = (parts, maxLength) => fc.array(parts, { maxLength }).map((list) => list.join(''));
const escapes = ['\\ud83d', '\\ude00', '\\uD83D\\uDE00', '\\uff5e', '\\u0000', '\\/', '\\"', '\\\\', '\\b', '\\n'];
const character = fc.string({ unit: 'binary', maxLength: 1 }).map((char) => JSON.stringify(char).slice(1, -1));
const string = joined(
  fc.oneof(character, fc.constantFrom(...escapes, 'a', 'B', '9', '10', '__proto__', '\x7f', '\u2028', '😀', '～')),
  3,
).map((text) => `"${text}"`);
const number = fc.oneof(
  fc.double().map(String),
  fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }).map(String),
  fc.integer({ min: -9, max: 9 }).map((near) => String(2n ** 53n + BigInt(near))),
  fc.tuple(fc.integer(), fc.nat(), fc.integer({ min: -25, max: 25 })).map(([a, b, c]) => `${a}.${b}E${c}`),
  fc.integer({ min: -330, max: 330 }).map((power) => `1e${power}`),
  fc.constantFrom('-0', '-0.0', '0.0', '0.0001', '9999999999999998.0', '-1e400'),
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof({ maxDepth: 3 }, number, string, fc.constantFrom('null', 'true', 'false'), tie('list'), tie('object')),
  list: fc.array(tie('json'), { maxLength: 4 }).map((items) => `[${items.join(' ,\r\n')}]`),
  object: fc
    .array(fc.tuple(string, tie('json')), { maxLength: 6 })
    .map((members) => `{ ${members.map((member) => member.join(':\t')).join(',')}}`),
}));

describe.skipIf(lacksProgram('python3'))('beside python3', () => {
  it('writes JSON as json.dumps does', () => {
    expect(expectAgreement('json', sample(json))).toBeGreaterThan(numRuns / 2);
  });

  it('accepts and refuses the same damaged JSON', () => {
    const noise = fc.constantFrom('', ...'{}[]",:\\-+.eE01 \n\f\0u\ufeff\xa0', 'NaN', '-Infinity', 'nul');
    const damaged = fc.tuple(json, fc.nat(), fc.nat(2), noise).map(([text, at, cut, insert]) => {
      const chars = [...text];
      chars.splice(at % (chars.length + 1), cut, insert);
      return chars.join('');
    });
    const accepted = expectAgreement('json', sample(damaged));
    expect(accepted).toBeGreaterThan(numRuns / 20);
    expect(accepted).toBeLessThan(numRuns * 0.9);
  });

  it('strips and splits SQL at the same characters', () => {
    const spaces = [...'\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u180e\u2003\u200b\u2028\u2029\u202f\u3000\ufeff'];
    const texts = sample(joined(fc.constantFrom(...spaces, '\r\n', 'SELECT', 'é', '😀'), 10));
    const everyCharacter = Array.from({ length: 0x3100 }, (_, code) =>
      `_a_b_\n_`.replaceAll('_', String.fromCharCode(code)),
    );
    expect(expectAgreement('sql', [...texts, ...everyCharacter, '\ud800'])).toBe(numRuns + 0x3100);
  });
});
