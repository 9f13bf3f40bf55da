import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { blobPath, isContentAddress } from '../hashing/address.js';

/** Where a ledger keeps a blob, if it has it. */
export function locateBlob(ledger: string, address: string): string | undefined {
  const path = join(ledger, blobPath(address));
  return isContentAddress(address) && existsSync(path) ? path : undefined;
}

/** Orphans included: a blob that a crash left without an entry is kept, since it may be the only copy. */
export function listBlobs(ledger: string): string[] {
  const blobs = join(ledger, 'blobs');
  if (!existsSync(blobs)) return [];
  return readdirSync(blobs)
    .filter((prefix) => /^[0-9a-f]{2}$/.test(prefix))
    .flatMap((prefix) => readdirSync(join(blobs, prefix)).map((hex) => `sha256:${hex}`))
    .filter(isContentAddress);
}
