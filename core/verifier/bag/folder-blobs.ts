import { isContentAddress } from '../../format/hashing/address.js';
import type { BlobReader } from '../blobs.js';
import { BlobStore } from './blob-store.js';

/** Blobs that are ordinary files, such as a ledger's. `locate` may name a file that is not there. */
export function folderBlobs(
  locate: (address: string) => string | undefined,
  list: () => Iterable<string>,
): BlobReader & { close(): void } {
  return new BlobStore((address) => {
    const file = isContentAddress(address) ? locate(address) : undefined;
    return file === undefined ? undefined : { file };
  }, list);
}
