// OpenSSH's detached signature (PROTOCOL.sshsig), version 1, for Ed25519 keys. Armoured as "SSH SIGNATURE":
//
//   "SSHSIG"  uint32 1  string key  string namespace  string ""  string hash name  string signature
//
// where `signature` is the strings "ssh-ed25519" and 64 bytes, and what is signed is:
//
//   "SSHSIG"  string namespace  string ""  string hash name  string hash of the message
//
// The hash is sha512 when signing, and sha256 or sha512 when checking.
import { createPublicKey, hash, sign, verify, type KeyObject } from 'node:crypto';
import { KEY_TYPE, describeKey, pointOf, type PublicKey } from './public-key.js';
import { MalformedWire, WireReader, armour, dearmour, strings, uint32 } from './wire.js';

const LABEL = 'SSH SIGNATURE';
const MAGIC = Buffer.from('SSHSIG');
const PREAMBLE = Buffer.concat([MAGIC, uint32(1)]);

function signedBytes(namespace: string, hashName: string, message: Uint8Array): Buffer {
  return Buffer.concat([MAGIC, strings(namespace, '', hashName, hash(hashName, message, 'buffer'))]);
}

export function makeSignature(secret: KeyObject, blob: Buffer, namespace: string, message: Uint8Array): string {
  const signature = strings(KEY_TYPE, sign(null, signedBytes(namespace, 'sha512', message), secret));
  return armour(LABEL, Buffer.concat([PREAMBLE, strings(blob, namespace, '', 'sha512', signature)]));
}

/** The key that made a good signature of these bytes in this namespace. It says nothing of whether to trust the key. */
export function checkSignature(armoured: string, namespace: string, bytes: Uint8Array): PublicKey | undefined {
  try {
    const reader = new WireReader(dearmour(LABEL, armoured));
    reader.expect(PREAMBLE);
    const blob = reader.string();
    reader.expect(strings(namespace, ''));
    const hashName = reader.text();
    const wrapped = reader.rest();
    const signature = wrapped.subarray(-64);
    const point = pointOf(blob);
    if (!point || !['sha256', 'sha512'].includes(hashName)) return undefined;
    if (!strings(strings(KEY_TYPE, signature)).equals(wrapped)) return undefined;
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: point.toString('base64url') } });
    return verify(null, signedBytes(namespace, hashName, bytes), key, signature) ? describeKey(blob) : undefined;
  } catch (error) {
    if (error instanceof MalformedWire) return undefined;
    throw error;
  }
}
