// The largest evidence that Tieout writes or reads. Each is far above real use; past it, work is refused at once.
import { formatCount } from './portable/text.js';

const KIB = 2 ** 10;
const MIB = 2 ** 20;
const GIB = 2 ** 30;

export const LIMITS = {
  /** Entries in a log. */
  entries: 100_000_000,
  /** One entry's body. */
  bodyBytes: 16 * MIB,
  /** Files and folders in a bundle. */
  files: 500_000,
  blobBytes: 256 * GIB,
  databaseBytes: 32 * GIB,
  /** Enough for one line for each of `files`. */
  manifestBytes: 80 * MIB,
  /** The seal, its signature, each of the other tag files, and a key file. */
  smallFileBytes: 64 * KIB,
  trustListBytes: 16 * MIB,
  /** The central directory of a zip. */
  zipDirectoryBytes: 128 * MIB,
  /** A zip may expand to `zipAllowanceBytes` plus `zipRatio` times its own size. */
  zipRatio: 200,
  zipAllowanceBytes: 256 * MIB,
} as const;

/** "64 KiB". Rounds down to the largest unit that fits. */
export function formatBytes(bytes: number): string {
  const [unit, name] =
    bytes >= GIB ? [GIB, 'GiB'] : bytes >= MIB ? [MIB, 'MiB'] : bytes >= KIB ? [KIB, 'KiB'] : [1, 'bytes'];
  return `${formatCount(Math.floor(bytes / unit))} ${name}`;
}
