// The keys that this user trusts: single keys that they confirmed, and copies of allowed_signers files.
import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { SEAL_NAMESPACE } from '../../core/format/bundle/seal.js';
import { REVIEW_NAMESPACE } from '../../core/format/review/link.js';
import { readKeyText } from '../../core/format/signing/key-files.js';
import { describeKey } from '../../core/format/signing/public-key.js';
import { parseTrustList, type TrustList } from '../../core/format/signing/trust-list.js';
import { LIMITS } from '../../core/platform/limits.js';
import { readStored, writeStored } from './stored-json.js';

/** A key that is trusted to seal is not thereby trusted to review, nor the other way round. */
type Role = 'signer' | 'reviewer';

/** Whether the fingerprint was compared with one that came by another channel. Release 1 kept no record of it. */
type Comparison = 'same' | 'none';

type Trusted =
  | { readonly role: Role; readonly publicKey: string; readonly fingerprint: string; readonly comparison?: Comparison }
  /** `givenFor` is the digest of the seal that was open when the list was loaded. */
  | { readonly role: 'list'; readonly text: string; readonly givenFor: string | null };

type TrustEntry = Trusted & { readonly id: string; readonly name: string; readonly addedAt: string };

function listOf(entry: TrustEntry): TrustList {
  if (entry.role === 'list') return parseTrustList(entry.text, entry.name);
  const allowed = entry.role === 'signer' ? SEAL_NAMESPACE : REVIEW_NAMESPACE;
  return { namesOf: (key, namespace) => (key === entry.publicKey && namespace === allowed ? [entry.name] : []) };
}

export function joinLists(lists: readonly TrustList[]): TrustList {
  return { namesOf: (...signer) => [...new Set(lists.flatMap((list) => list.namesOf(...signer)))] };
}

export class TrustStore {
  private readonly file: string;

  constructor(userData: string) {
    this.file = join(userData, 'trusted-keys.json');
  }

  entries(): TrustEntry[] {
    return readStored<TrustEntry[]>(this.file) ?? [];
  }

  list(): TrustList {
    return joinLists(this.entries().map(listOf));
  }

  /**
   * The list to judge a seal by. A stranger's seal fails only against a list that was given for it; beside keys
   * that were trusted for other bundles, it is merely unchecked.
   */
  listForSeal(digest: string | undefined, publicKey: string | undefined): TrustList | undefined {
    const list = this.list();
    const wasGiven = this.entries().some((entry) => entry.role === 'list' && entry.givenFor === digest);
    return wasGiven || (publicKey && list.namesOf(publicKey, SEAL_NAMESPACE).length > 0) ? list : undefined;
  }

  addKey(name: string, publicKey: string, role: Role, comparison?: Comparison): void {
    const { fingerprint } = describeKey(Buffer.from(publicKey.split(' ')[1], 'base64'));
    this.add(
      name,
      { role, publicKey, fingerprint, comparison },
      (entry) => entry.role === role && entry.publicKey === publicKey,
    );
  }

  addList(path: string, givenFor: string | null): void {
    const text = readKeyText(path, 'a list of signers', LIMITS.trustListBytes);
    parseTrustList(text, path);
    const isSame = (entry: TrustEntry): boolean =>
      entry.role === 'list' && entry.text === text && entry.givenFor === givenFor;
    this.add(basename(path), { role: 'list', text, givenFor }, isSame);
  }

  remove(id: string): void {
    writeStored(
      this.file,
      this.entries().filter((entry) => entry.id !== id),
    );
  }

  private add(name: string, trusted: Trusted, replaces: (entry: TrustEntry) => boolean): void {
    const entry: TrustEntry = { ...trusted, id: randomUUID(), name, addedAt: new Date().toISOString() };
    writeStored(this.file, [...this.entries().filter((each) => !replaces(each)), entry]);
  }
}
