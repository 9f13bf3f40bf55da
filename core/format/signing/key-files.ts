import { closeSync, fsyncSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { TieoutError, errorCode, explainError } from '../../platform/errors.js';
import { makeFolders } from '../../platform/file-system.js';
import { LIMITS, formatBytes } from '../../platform/limits.js';
import { checkedSignerName, generateKey, loadSigner, type Signer } from './keys.js';

/** Reads a pipe as well as a file, so that a secret store can hand a key over without its touching the disk. */
export function readKeyText(path: string, what: string, limit: number): string {
  const bytes = Buffer.allocUnsafe(limit + 1);
  let size = 0;
  const descriptor = openSync(path, 'r');
  try {
    for (let count = 1; count > 0 && size <= limit; size += count) count = readSync(descriptor, bytes.subarray(size));
  } catch (error) {
    throw explainError(error, path) ?? error;
  } finally {
    closeSync(descriptor);
  }
  if (size > limit) {
    const problem = `This is larger than ${formatBytes(limit)}, so it is not ${what}.`;
    throw new TieoutError('limit-exceeded', problem, { file: path, remedy: 'Check the path.' });
  }
  // Windows PowerShell's `>` writes UTF-16.
  return legacyHookDecode(bytes.subarray(0, size));
}

export function readPrivateKey(path: string): string {
  return readKeyText(path, 'a private key', LIMITS.smallFileBytes);
}

/** Loads an OpenSSH Ed25519 private key file. */
export function readSigner(path: string, passphrase?: string): Signer {
  return loadSigner(readPrivateKey(path), { passphrase, file: path });
}

export function keyExists(file: string): TieoutError {
  return new TieoutError('exists', 'This already exists, and a key is never overwritten.', {
    file,
    remedy: 'Choose another name.',
  });
}

/** Writes a new key to `path` and `path.pub`, both or neither, and gives the public key. Never overwrites. */
export function writeKeyFiles(path: string, name: string, passphrase?: string): string {
  const { privateKey, publicKey } = generateKey(name, passphrase);
  const files = [
    { file: path, text: privateKey, mode: 0o600 },
    { file: `${path}.pub`, text: `${publicKey} ${checkedSignerName(name)}\n`, mode: 0o644 },
  ];
  makeFolders(dirname(path));
  const created: string[] = [];
  for (const { file, text, mode } of files) {
    try {
      const descriptor = openSync(file, 'wx', mode);
      created.push(file);
      try {
        writeFileSync(descriptor, text);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    } catch (error) {
      for (const each of created) rmSync(each, { force: true });
      throw errorCode(error) === 'EEXIST' ? keyExists(file) : (explainError(error, file) ?? error);
    }
  }
  return publicKey;
}
