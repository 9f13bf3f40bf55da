import { expect, it } from 'vitest';
import { generateKey, loadSigner } from '../../../../core/format/signing/keys.js';
import { keyBlob, pointOf } from '../../../../core/format/signing/public-key.js';
import { checkSignature } from '../../../../core/format/signing/sshsig.js';
import { armour, dearmour, strings, uint32 } from '../../../../core/format/signing/wire.js';

const MESSAGE = Buffer.from('what was sealed\n');
const signer = loadSigner(generateKey('Ana').privateKey);
const signature = signer.sign('tieout-seal', MESSAGE);
const raw = dearmour('SSH SIGNATURE', signature);
const check = (text) => checkSignature(text, 'tieout-seal', MESSAGE);
const checkRaw = (bytes) => check(armour('SSH SIGNATURE', bytes));

it('accepts a signature with either line ending', () => {
  const key = { publicKey: signer.publicKey, fingerprint: signer.fingerprint };
  expect([checkRaw(raw), check(signature.replaceAll('\n', '\r\n'))]).toEqual([key, key]);
});

it('refuses a signature with any byte changed, cut or added', () => {
  for (let at = 0; at < raw.length; at++) {
    expect(checkRaw(raw.map((byte, index) => (index === at ? byte ^ 1 : byte)))).toBeUndefined();
    expect(checkRaw(raw.subarray(0, at))).toBeUndefined();
  }
  expect(checkRaw(Buffer.concat([raw, Buffer.of(0)]))).toBeUndefined();
  expect([check(`note\n${signature}`), check(signature + signature)]).toEqual([undefined, undefined]);
});

it('refuses a second spelling of a signature, with the group order added', () => {
  const order = 2n ** 252n + 27742317777372353535851937790883648493n;
  const scalar = BigInt(`0x${Buffer.from(raw.subarray(-32)).reverse().toString('hex')}`);
  const other = Buffer.from((scalar + order).toString(16).padStart(64, '0'), 'hex').reverse();
  expect(checkRaw(Buffer.concat([raw.subarray(0, -32), other]))).toBeUndefined();
});

it('refuses the signature that anyone can make under the neutral point', () => {
  const neutral = Buffer.alloc(32).fill(1, 0, 1);
  const forged = strings('ssh-ed25519', Buffer.concat([neutral, Buffer.alloc(32)]));
  const fields = strings(keyBlob(neutral), 'tieout-seal', '', 'sha512', forged);
  expect(checkRaw(Buffer.concat([Buffer.from('SSHSIG'), uint32(1), fields]))).toBeUndefined();
});

it.each([
  '00'.repeat(32),
  `01${'00'.repeat(31)}`,
  '26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05',
  'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a',
  ...['ec', 'ed', 'ee'].map((low) => `${low}${'ff'.repeat(30)}7f`),
])('refuses the small-order point %s, with either sign', (hex) => {
  const point = Buffer.from(hex, 'hex');
  expect(pointOf(keyBlob(point))).toBeUndefined();
  point[31] ^= 0x80;
  expect(pointOf(keyBlob(point))).toBeUndefined();
});
