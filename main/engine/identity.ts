// The user's name and signing key. On disk the key is under the operating system's key store or a passphrase; in
// memory it is only in this process.
import { join } from 'node:path';
import { readPrivateKey } from '../../core/format/signing/key-files.js';
import { checkedSignerName, generateKey, loadSigner, type Signer } from '../../core/format/signing/keys.js';
import { TieoutError } from '../../core/platform/errors.js';
import { moveFile } from '../../core/platform/file-system.js';
import type { AskHost } from './context.js';
import { readStored, writeStored } from './stored-json.js';

const SHORTEST_PASSPHRASE = 8;

export interface Identity {
  readonly name: string;
  readonly publicKey: string;
  readonly fingerprint: string;
  readonly protection: 'system' | 'passphrase';
}

interface StoredIdentity extends Identity {
  /** An OpenSSH private key: enciphered by its passphrase, or by the key store and then in Base64. */
  readonly key: string;
}

function isEnciphered(key: string, file: string): boolean {
  try {
    loadSigner(key, { file });
    return false;
  } catch (error) {
    if (error instanceof TieoutError && error.code === 'passphrase-needed') return true;
    throw error;
  }
}

export class IdentityStore {
  private readonly file: string;
  private unlocked: Signer | undefined;

  constructor(
    userData: string,
    private readonly askHost: AskHost,
  ) {
    this.file = join(userData, 'identity.json');
  }

  current(): Identity | null {
    const stored = readStored<StoredIdentity>(this.file);
    if (!stored) return null;
    const { name, publicKey, fingerprint, protection } = stored;
    return { name, publicKey, fingerprint, protection };
  }

  needsPassphrase(): boolean {
    return !this.unlocked && this.current()?.protection === 'passphrase';
  }

  /** Makes a key, or adopts the one in `keyFile`, whose passphrase `passphrase` then is. */
  async create(givenName: string, passphrase: string, keyFile?: string): Promise<void> {
    const name = checkedSignerName(givenName);
    const canProtect = await this.askHost('canProtect');
    if (this.current()) throw new TieoutError('exists', 'You already have a key, and a key is never overwritten.');
    if (!keyFile && (passphrase || !canProtect) && passphrase.length < SHORTEST_PASSPHRASE) {
      throw new TieoutError('short-passphrase', `The passphrase needs at least ${SHORTEST_PASSPHRASE} characters.`);
    }
    const plain = keyFile ? readPrivateKey(keyFile) : generateKey(name, passphrase).privateKey;
    const protection = (keyFile ? isEnciphered(plain, keyFile) : passphrase) ? 'passphrase' : 'system';
    if (protection === 'system' && !canProtect) {
      throw new TieoutError('unprotected-key', 'This key has no passphrase, and this computer has no key store.', {
        file: keyFile,
        remedy: 'Give it a passphrase with `ssh-keygen -p`, or let Tieout make a key.',
      });
    }
    const signer = loadSigner(plain, { passphrase, file: keyFile });
    const key = protection === 'system' ? await this.askHost('protect', plain) : plain;
    const { publicKey, fingerprint } = signer;
    writeStored(this.file, { name, publicKey, fingerprint, protection, key } satisfies StoredIdentity);
    this.unlocked = { ...signer, name };
  }

  async unlock(passphrase?: string): Promise<Signer> {
    const stored = readStored<StoredIdentity>(this.file);
    if (!stored) throw new TieoutError('identity-needed', 'You have no signing key yet.', { remedy: 'Set one up.' });
    const key = stored.protection === 'system' ? await this.fromKeyStore(stored.key) : stored.key;
    return (this.unlocked = { ...loadSigner(key, { passphrase }), name: stored.name });
  }

  async signer(): Promise<Signer> {
    return this.unlocked ?? this.unlock();
  }

  /** Sets the key aside, so that another can be made. Its file is kept. */
  retire(): void {
    moveFile(this.file, this.file.replace(/\.json$/, `-retired-${Date.now()}.json`));
    this.unlocked = undefined;
  }

  private fromKeyStore(sealed: string): Promise<string> {
    return this.askHost('unprotect', sealed).catch((cause) => {
      throw new TieoutError('key-store', "This computer's key store would not release your key.", {
        remedy: 'Unlock the key store and try again, or replace your key under Review, My Signing Key.',
        cause,
      });
    });
  }
}
