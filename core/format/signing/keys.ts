// An OpenSSH private key file (PROTOCOL.key) that holds one Ed25519 key. Armoured as "OPENSSH PRIVATE KEY":
//
//   "openssh-key-v1" NUL  string cipher  string kdf  string kdf options  uint32 1  string public key  string secret
//
// where `secret`, once deciphered, is:
//
//   a uint32, twice  string "ssh-ed25519"  string point  string (seed, point)  string comment  padding 1, 2, 3…
import { createPrivateKey, createPublicKey, randomBytes, type KeyObject } from 'node:crypto';
import { TieoutError } from '../../platform/errors.js';
import { quoted, visible } from '../../platform/portable/text.js';
import { UNPROTECTED, isKnownCipher, protect, unprotect } from './key-cipher.js';
import { KEY_TYPE, describeKey, keyBlob, type PublicKey } from './public-key.js';
import { makeSignature } from './sshsig.js';
import { MalformedWire, WireReader, armour, dearmour, strings, uint32 } from './wire.js';

const LABEL = 'OPENSSH PRIVATE KEY';
const MAGIC = Buffer.from('openssh-key-v1\0');
/** What precedes the seed in an Ed25519 key's PKCS #8 form (RFC 8410), which is how Node takes one. */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const LONGEST_NAME = 200;
const MAKE_ONE = 'Make a key with `tieout keygen`, or with `ssh-keygen -t ed25519`.';

/** Signs with a private key, which it never gives out. */
export interface Signer extends PublicKey {
  /** The key's comment. */
  readonly name: string;
  /** An armoured OpenSSH signature. */
  sign(namespace: string, bytes: Uint8Array): string;
}

export interface SignerOptions {
  readonly passphrase?: string;
  /** Named in errors. */
  readonly file?: string;
}

function fromSeed(seed: Buffer): { secret: KeyObject; point: Buffer } {
  const secret = createPrivateKey({ format: 'der', type: 'pkcs8', key: Buffer.concat([PKCS8_PREFIX, seed]) });
  return { secret, point: createPublicKey(secret).export({ format: 'der', type: 'spki' }).subarray(-32) };
}

/** A signer's name without the spaces around it. Throws unless it is one line of visible text. */
export function checkedSignerName(name: string): string {
  const trimmed = name.trim();
  if (trimmed !== '' && trimmed.length <= LONGEST_NAME && visible(trimmed) === trimmed && trimmed.isWellFormed()) {
    return trimmed;
  }
  throw new TieoutError('bad-name', `${quoted(visible(name))} cannot be a signer's name.`, {
    remedy: `Give a name or an email address: one line of up to ${LONGEST_NAME} characters.`,
  });
}

/** The text of a new private key file, and its public key, `ssh-ed25519 AAAA…`. An empty passphrase means none. */
export function generateKey(name: string, passphrase?: string): { privateKey: string; publicKey: string } {
  const seed = randomBytes(32);
  const { point } = fromSeed(seed);
  const check = randomBytes(4);
  const fields = strings(KEY_TYPE, point, Buffer.concat([seed, point]), checkedSignerName(name));
  const padding = Array.from({ length: -(8 + fields.length) & (passphrase ? 15 : 7) }, (_, at) => at + 1);
  const plain = Buffer.concat([check, check, fields, Buffer.from(padding)]);
  const { protection, secret } = passphrase ? protect(plain, passphrase) : { protection: UNPROTECTED, secret: plain };
  const header = strings(protection.cipher, protection.kdf, protection.kdfOptions);
  return {
    privateKey: armour(LABEL, Buffer.concat([MAGIC, header, uint32(1), strings(keyBlob(point), secret)])),
    publicKey: describeKey(keyBlob(point)).publicKey,
  };
}

/** The public key's blob, and the private fields that follow the two check numbers. */
function unlock(text: string, { passphrase, file }: SignerOptions): { blob: Buffer; fields: WireReader } {
  const reader = new WireReader(dearmour(LABEL, text.trim()));
  reader.expect(MAGIC);
  const protection = { cipher: reader.text(), kdf: reader.text(), kdfOptions: reader.string() };
  reader.expect(uint32(1));
  const [blob, secret] = [reader.string(), reader.string()];
  const type = new WireReader(blob).text();
  if (type !== KEY_TYPE) {
    const problem = `This key's type is ${quoted(type)}, and Tieout signs only with Ed25519 keys.`;
    throw new TieoutError('unsupported-key', problem, { file, remedy: MAKE_ONE });
  }
  if (protection.cipher === 'none') return { blob, fields: new WireReader(secret.subarray(8)) };
  if (!isKnownCipher(protection.cipher)) {
    const problem = `This key is protected with ${quoted(protection.cipher)}, which Tieout cannot read.`;
    const remedy = 'Change its cipher with `ssh-keygen -p -Z aes256-ctr -f KEY`.';
    throw new TieoutError('unsupported-key', problem, { file, remedy });
  }
  if (!passphrase) {
    throw new TieoutError('passphrase-needed', 'This key has a passphrase.', { file, remedy: 'Enter it.' });
  }
  const plain = unprotect(secret, reader.rest(), protection, passphrase);
  if (!plain?.subarray(0, 4).equals(plain.subarray(4, 8))) {
    throw new TieoutError('wrong-passphrase', 'The passphrase is wrong.', { file, remedy: 'Try again.' });
  }
  return { blob, fields: new WireReader(plain.subarray(8)) };
}

/** Throws `passphrase-needed` or `wrong-passphrase` for a protected key, so that the caller can ask. */
export function loadSigner(privateKeyText: string, options: SignerOptions = {}): Signer {
  try {
    const { blob, fields } = unlock(privateKeyText, options);
    fields.expect(blob);
    const pair = fields.string();
    if (pair.length !== 64) throw new MalformedWire();
    const { secret, point } = fromSeed(pair.subarray(0, 32));
    if (!keyBlob(point).equals(blob)) throw new MalformedWire();
    return {
      ...describeKey(blob),
      name: fields.text(),
      sign: (namespace, bytes) => makeSignature(secret, blob, namespace, bytes),
    };
  } catch (error) {
    if (!(error instanceof MalformedWire)) throw error;
    const [problem, remedy] = privateKeyText.trimStart().startsWith('ssh-')
      ? ['This is a public key, and signing needs the private one.', 'Name the file without .pub at its end.']
      : ['This is not an OpenSSH private key, or it is damaged.', MAKE_ONE];
    throw new TieoutError('bad-key', problem, { file: options.file, remedy });
  }
}
