import { addressHex } from '../../format/hashing/address.js';
import { IDENTITY_MAPPING, defaultMappingVersion } from '../../format/hashing/token.js';
import type { Source } from '../../format/log/shared-entries.js';
import type { MappingBody } from '../../format/records/entries.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { MappingTable, type Mapper } from '../../sources/mapping/mapping-table.js';
import type { CheckContext } from '../kinds/kind.js';
import type { MappingEntry } from './entry-loader.js';
import type { OutcomeCode } from './outcomes.js';

/** What one mapping version turned out to be. */
export interface CheckedMapping {
  readonly mapper?: Mapper;
  readonly source?: Source;
  /** Why no row under this version can be verified. */
  readonly problem?: OutcomeCode;
  readonly detail?: string;
}

export function sameTable(one: MappingBody, other: MappingBody): boolean {
  return (['address', 'raw_column', 'target_column', 'sheet'] as const).every((key) => one[key] === other[key]);
}

export function readSealedTable(bytes: ByteSource, { raw_column, target_column, sheet }: MappingBody): MappingTable {
  return new MappingTable(bytes, { rawColumn: raw_column, targetColumn: target_column, sheet: sheet ?? undefined });
}

/** A version made in the default way commits to its table's hash. Twelve digits alone are more likely a time. */
export function endsInAnotherHash(version: string, { address }: Source): boolean {
  return /@(?!\d+$)[0-9a-f]{12}$/.test(version) && !addressHex(address).startsWith(version.slice(-12));
}

function namesAnotherTable(version: string, source: Source): boolean {
  const sameStem = version.slice(0, -12) === defaultMappingVersion(source.name, source.address).slice(0, -12);
  return sameStem && endsInAnotherHash(version, source);
}

export async function checkMapping(
  version: string,
  entries: readonly MappingEntry[],
  { sources, blobs }: Pick<CheckContext, 'sources' | 'blobs'>,
  work: Work,
): Promise<CheckedMapping> {
  if (version === IDENTITY_MAPPING) return entries.length ? { problem: 'mapping-conflict' } : { mapper: 'identity' };
  const [entry] = entries;
  if (!entry) return { problem: 'no-mapping-table' };
  if (!entries.every((other) => sameTable(entry, other))) return { problem: 'mapping-conflict' };

  const source = sources.get(entry.address);
  const opened = source && (await blobs.open(source.address, source.name, work));
  if (!source || opened?.state !== 'intact') return { source, problem: 'mapping-damaged' };
  try {
    const mapper = readSealedTable(opened.bytes, entry);
    return { mapper, source, problem: namesAnotherTable(version, source) ? 'mapping-version-doubtful' : undefined };
  } catch (error) {
    if (!(error instanceof TieoutError) || error.code === 'io') throw error;
    return { source, problem: 'mapping-unreadable', detail: error.message };
  } finally {
    opened.bytes.close();
  }
}
