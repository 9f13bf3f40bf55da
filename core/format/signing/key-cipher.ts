// The passphrase protection of an OpenSSH private key: bcrypt_pbkdf gives the key and IV of an AES cipher.
import { createCipheriv, createDecipheriv, randomBytes, type DecipherGCM } from 'node:crypto';
import { createRequire } from 'node:module';
import { MalformedWire, WireReader, strings, uint32 } from './wire.js';

/** OpenSSH's default since version 9.4. */
const ROUNDS = 24;
/** More than anyone chooses; a damaged count could otherwise take years. */
const MOST_ROUNDS = 4096;
const CIPHER = /^aes(128|192|256)-(?:(ctr|cbc)|(gcm)@openssh\.com)$/;

export interface Protection {
  readonly cipher: string;
  readonly kdf: string;
  readonly kdfOptions: Buffer;
}

export const UNPROTECTED: Protection = { cipher: 'none', kdf: 'none', kdfOptions: Buffer.alloc(0) };

type Pbkdf = (...args: [Buffer, number, Buffer, number, Buffer, number, number]) => number;

function cipherArguments({ cipher, kdf, kdfOptions }: Protection, passphrase: string): [string, Buffer, Buffer] {
  const [, bits, plainMode, gcm] = CIPHER.exec(cipher)!;
  const options = new WireReader(kdfOptions);
  const [salt, rounds] = [options.string(), options.uint32()];
  if (kdf !== 'bcrypt' || rounds > MOST_ROUNDS) throw new MalformedWire();
  const keyLength = Number(bits) / 8;
  const derived = Buffer.alloc(keyLength + (gcm ? 12 : 16));
  const secret = Buffer.from(passphrase);
  const { pbkdf } = createRequire(import.meta.url)('bcrypt-pbkdf') as { pbkdf: Pbkdf };
  if (pbkdf(secret, secret.length, salt, salt.length, derived, derived.length, rounds) !== 0) throw new MalformedWire();
  return [`aes-${bits}-${plainMode ?? gcm}`, derived.subarray(0, keyLength), derived.subarray(keyLength)];
}

export function isKnownCipher(cipher: string): boolean {
  return CIPHER.test(cipher);
}

export function protect(plain: Buffer, passphrase: string): { protection: Protection; secret: Buffer } {
  const kdfOptions = Buffer.concat([strings(randomBytes(16)), uint32(ROUNDS)]);
  const protection = { cipher: 'aes256-ctr', kdf: 'bcrypt', kdfOptions };
  const cipher = createCipheriv(...cipherArguments(protection, passphrase));
  return { protection, secret: Buffer.concat([cipher.update(plain), cipher.final()]) };
}

/** A wrong passphrase gives undefined where the cipher has a `tag` to tell by, and noise otherwise. */
export function unprotect(secret: Buffer, tag: Buffer, protection: Protection, passphrase: string): Buffer | undefined {
  const hasTag = protection.cipher.includes('gcm');
  if (secret.length % 16 !== 0 || tag.length !== (hasTag ? 16 : 0)) throw new MalformedWire();
  const decipher = createDecipheriv(...cipherArguments(protection, passphrase)).setAutoPadding(false);
  if (hasTag) (decipher as DecipherGCM).setAuthTag(tag);
  try {
    return Buffer.concat([decipher.update(secret), decipher.final()]);
  } catch {
    return undefined;
  }
}
