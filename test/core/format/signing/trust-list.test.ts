import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateKey, loadSigner } from '../../../../core/format/signing/keys.js';
import { keyBlob } from '../../../../core/format/signing/public-key.js';
import { allowedSignersLine, parseTrustList, readTrustList } from '../../../../core/format/signing/trust-list.js';
import { lacksProgram, workspace } from '../../../support/workspace.js';

const signer = loadSigner(generateKey('ana').privateKey);
const KEY = signer.publicKey;
const OTHER = generateKey('eva').publicKey;
const names = (text) => parseTrustList(text).namesOf(KEY, 'tieout-seal', 'ana');

const LISTS = [
  ['a plain line', 'ana KEY', true],
  ['comments, blank lines and tabs', '# the firm\n\n  ana\tKEY her laptop', true],
  ['another key', `ana ${OTHER}`, false],
  ['a line commented out', '#ana KEY', false],
  ['the key in a comment', `ana ${OTHER} KEY`, false],
  ['a negated name', '!ana KEY', false],
  ['a name that is listed and negated', 'ana,!ana KEY', false],
  ['a name under a negated pattern', '!a*,ana KEY', false],
  ['a signer left out of a pattern', '*,!ana KEY', false],
  ['another name left out', 'ana,!eva KEY', true],
  ['a negation on another line', '*,!ana KEY\nana KEY', true],
  ['a certificate authority', 'ana cert-authority KEY', false],
  ['the namespace', 'ana namespaces="git,tieout-seal" KEY', true],
  ['a pattern', 'ana NAMESPACES="t?eout-*l" KEY', true],
  ['another namespace', 'ana namespaces="tieout-review" KEY', false],
  ['a prefix of the namespace', 'ana namespaces="tieout" KEY', false],
  ['a negated namespace', 'ana namespaces="*,!tieout-seal" KEY', false],
  ['no namespace', 'ana namespaces="" KEY', false],
  ['a key in force', 'ana valid-after="20200101",valid-before="299901011200Z" KEY', true],
  ['an expired key', 'ana valid-before="20200101" KEY', false],
  ['a key not yet in force', 'ana valid-after="29990101120000" KEY', false],
  ['an expired line and a current one', 'ana valid-before="20200101" KEY\nana KEY', true],
];

it.each(LISTS)('judges %s', (_, text, isTrusted) => {
  expect(names(text.replaceAll('KEY', KEY))).toEqual(isTrusted ? ['ana'] : []);
});

describe.skipIf(lacksProgram('ssh-keygen'))('ssh-keygen', () => {
  it.each(LISTS)('agrees on %s', (_, text, isTrusted) => {
    const ws = workspace();
    const list = ws.write('list', text.replaceAll('KEY', KEY));
    const signature = ws.write('sig', signer.sign('tieout-seal', Buffer.from('x')));
    const args = ['-Y', 'verify', '-f', list, '-I', 'ana', '-n', 'tieout-seal', '-s', signature];
    expect(spawnSync('ssh-keygen', args, { input: 'x' }).status === 0).toBe(isTrusted);
  });
});

it('passes over keys of other types', () => {
  expect(names(`eva ssh-rsa ${KEY.split(' ')[1]}\nana,"Ana Ruiz" ${KEY}`)).toEqual(['ana', 'Ana Ruiz']);
});

it.each([
  ['a .pub file', `${KEY} ana`, /no name/],
  ['a key cut short', `ana ${KEY.slice(0, -4)}`, /damaged/],
  ['a key that anyone can sign for', `ana ssh-ed25519 ${keyBlob(Buffer.alloc(32)).toString('base64')}`, /anyone/],
  ['a misspelt option', `ana valid-befor="20200101" ${KEY}`, /not a key type or an option/],
  ['a repeated option', `ana namespaces="git",namespaces="*" ${KEY}`, /twice/],
  ['an impossible date', `ana valid-before="20260231" ${KEY}`, /not a time/],
  ['a fingerprint', signer.fingerprint, /not a name followed by/],
])('names the line of %s', (_, line, reason) => {
  const parse = () => parseTrustList(`# list\n${line}`, 'signers');
  expect(parse).toThrow(expect.objectContaining({ code: 'bad-trust-list', file: 'signers', place: 'line 2' }));
  expect(parse).toThrow(reason);
});

it.each(['utf8', 'utf16le'])('reads a list that Windows saved as %s', (encoding) => {
  const path = workspace().write('list', Buffer.from(`\ufeffJosé ${KEY}\r\n`, encoding));
  expect(readTrustList(path).namesOf(KEY, 'tieout-seal')).toEqual(['José']);
});

it('makes a line that trusts one key only, whatever name a seal claims', () => {
  const pieces = ['\n', '\r', ' ', '\u2028', '"', ',', '#', '!', '*', '\\', 'a', 'cert-authority', OTHER, '\ufeff'];
  const property = fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
    const list = parseTrustList(allowedSignersLine(parts.join(''), KEY));
    expect(list.namesOf(KEY, 'tieout-seal')).toHaveLength(1);
    expect(list.namesOf(OTHER, 'tieout-seal')).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
