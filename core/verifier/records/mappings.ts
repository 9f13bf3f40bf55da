import { addressHex } from '../../format/hashing/address.js';
import { IDENTITY_MAPPING, defaultMappingVersion } from '../../format/hashing/token.js';
import type { Source } from '../../format/log/shared-entries.js';
import type { MappingBody } from '../../format/records/entries.js';
import { layerAddress, type SealedOverlay } from '../../format/records/overlay.js';
import { tablesNamed, type Recipe, type SealedMapping } from '../../format/records/recipe.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { MappingTable } from '../../sources/mapping/mapping-table.js';
import { openSealedTable } from '../../sources/registry.js';
import { EnclosedFiles, FileUnavailable, type Enclosures } from './enclosed-files.js';
import type { OutcomeCode } from './outcomes.js';

/** What one mapping turned out to be. */
export interface CheckedMapping {
  /** In order. Empty where values stand as they are; undefined where the tables cannot be had. */
  readonly tables?: readonly MappingTable[];
  /** One for each table, as far as they are enclosed. */
  readonly sources: readonly (Source | undefined)[];
  /** What a version that is made from its last table ends in. It differs from that file's own for a file with parts. */
  readonly address?: string;
  /** Why no row under it can be verified. */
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
export function endsInAnotherHash(version: string, { address }: Pick<Source, 'address'>): boolean {
  return /@(?!\d+$)[0-9a-f]{12}$/.test(version) && !addressHex(address).startsWith(version.slice(-12));
}

const addressOf = (table: MappingBody | SealedMapping | SealedOverlay): string =>
  'reader' in table ? layerAddress(table.address, table.reader) : table.address;

/** `tables` are all that the version names, districts first. */
function namesAnotherTable(
  version: string,
  tables: readonly (MappingBody | SealedMapping | SealedOverlay)[],
  { sources }: Enclosures,
): boolean {
  const parts = tables.length === 1 ? [version] : version.split('+');
  return tables.some((table, at) => {
    const source = sources.get(table.address);
    if (!source || parts.length !== tables.length) return false;
    const address = addressOf(table);
    const sameStem = parts[at].slice(0, -12) === defaultMappingVersion(source.name, address).slice(0, -12);
    return sameStem && endsInAnotherHash(parts[at], { address });
  });
}

export const isFromLaterRelease = ({ code }: TieoutError): boolean =>
  ['reader-unknown', 'encoding-unknown'].includes(code);

export const namesTables = (recipe: Recipe): boolean => recipe.mappings.length > 0 || recipe.overlay !== null;

/** Whether a version's entries and recipes name more than one table, or other parts of one file. */
export function isInConflict(version: string, entries: readonly MappingBody[], recipes: readonly Recipe[]): boolean {
  if (version === IDENTITY_MAPPING) return entries.length + recipes.length > 0;
  const parts = ({ overlay, mappings }: Recipe): unknown[] =>
    [...(overlay ? [overlay] : []), ...mappings].map(({ reader }) => [reader.member, reader.sheets?.[0]]);
  const [entry] = entries;
  if (!entries.every((other) => sameTable(entry, other))) return true;
  if (new Set(recipes.map((recipe) => tablesNamed(recipe) + JSON.stringify(parts(recipe)))).size > 1) return true;
  if (!entry || recipes.length === 0) return false;
  const [{ reader }] = [...recipes[0].mappings, recipes[0].overlay!];
  const isOtherSheet = reader.format === 'xlsx' && entry.sheet !== null && entry.sheet !== reader.sheets?.[0];
  const named = tablesNamed({
    overlay: null,
    mappings: [{ ...entry, key_columns: [], reader: { format: '', version: 1 } }],
  });
  return isOtherSheet || named !== tablesNamed(recipes[0]);
}

async function readTable(files: EnclosedFiles, sealed: MappingBody | SealedMapping): Promise<MappingTable> {
  const bytes = await files.open(sealed.address);
  if (!('reader' in sealed)) return readSealedTable(bytes, sealed);
  const table = await openSealedTable(bytes, sealed.reader, await files.siblings(sealed.reader));
  const { raw_column: rawColumn, target_column: targetColumn, key_columns: keyColumns } = sealed;
  return new MappingTable(table, { rawColumn, targetColumn, keyColumns });
}

/** `districts` is a layer that the version names too. */
export async function checkTables(
  version: string,
  sealed: readonly (MappingBody | SealedMapping)[],
  districts: SealedOverlay | null | undefined,
  enclosures: Enclosures,
  work: Work,
): Promise<CheckedMapping> {
  const sources = sealed.map(({ address }) => enclosures.sources.get(address));
  const files = new EnclosedFiles(enclosures, work);
  try {
    const tables: MappingTable[] = [];
    for (const each of sealed) tables.push(await readTable(files, each));
    const isDoubtful = namesAnotherTable(version, districts ? [districts, ...sealed] : sealed, enclosures);
    return {
      tables,
      sources,
      address: sealed.map(addressOf).at(-1),
      problem: isDoubtful ? 'mapping-version-doubtful' : undefined,
    };
  } catch (error) {
    if (error instanceof FileUnavailable) {
      return {
        sources,
        problem: error.state === 'withheld' ? 'source-withheld' : 'mapping-damaged',
        detail: error.fileName,
      };
    }
    if (!(error instanceof TieoutError) || ['io', 'cancelled'].includes(error.code)) throw error;
    return {
      sources,
      problem: isFromLaterRelease(error) ? 'recipe-unknown' : 'mapping-unreadable',
      detail: error.message,
    };
  } finally {
    files.close();
  }
}
