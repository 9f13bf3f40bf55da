// The tables between a code and its value: districts, a mapping, and the mappings that follow it. One version names them.
import { IDENTITY_MAPPING } from '../../format/hashing/token.js';
import { parseBody } from '../../format/log/body.js';
import { MAPPING_KIND, mappingBody, type MappingBody } from '../../format/records/entries.js';
import { layerAddress, type SealedOverlay } from '../../format/records/overlay.js';
import { chainVersion, tablesNamed, type Recipe, type SealedMapping } from '../../format/records/recipe.js';
import { MappingTable } from '../../sources/mapping/mapping-table.js';
import { guessTable, openSealedTable } from '../../sources/registry.js';
import type { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { refusal } from '../refusal.js';
import { EnclosedFiles, recipeOfBatch } from './enclosed.js';
import { InputFile, columnOf, warningsInRole } from './input-file.js';
import { planDistricts } from './readings/overlay.js';
import { isReadAlike } from './readings/table.js';
import { readingChoices, type ReadingOptionsOf, type RecipeOptions } from './recipe-options.js';
import { requireText } from './scope.js';

export interface MappingOptions extends ReadingOptionsOf<'mapping'> {
  /** A table of raw codes and target values. */
  readonly mapping?: string;
  /** By default made from the table's name and hash. Alone, it names a table that the ledger has, or none. */
  readonly mappingVersion?: string;
  /** Values are taken as they stand. */
  readonly identityMapping?: boolean;
  readonly mappingRawColumn?: string;
  readonly mappingTargetColumn?: string;
  readonly mappingSheet?: string;
  /** The mapping's names for the source's `keyColumns`, where they differ. */
  readonly mappingKeyColumns?: readonly string[];
  /** Each maps the results of the table before it. */
  readonly thenMappings?: readonly string[];
  readonly thenRawColumns?: readonly string[];
  readonly thenTargetColumns?: readonly string[];
}

export interface ChosenMapping {
  readonly version: string;
  /** Empty where codes stand as they are; undefined for a version that has no table. */
  readonly tables?: readonly MappingTable[];
  readonly sealed: readonly SealedMapping[];
  readonly overlay: SealedOverlay | null;
  /** Release 1 would apply it alike. */
  readonly isPlain: boolean;
  /** The tables' names and addresses, for the run's manifest. */
  readonly inputs: { name: string; version: string }[];
}

const NO_TABLES = { sealed: [], overlay: null, isPlain: true, inputs: [] };

export function sealedMappings({ index }: LedgerWriter): Map<string, MappingBody> {
  const bodies = index.ofKind(MAPPING_KIND).map(({ body }) => parseBody(body, mappingBody));
  return new Map(bodies.map((body) => [body.version, body]));
}

/** The latest recipe that names this version's tables. */
function recipeOfVersion(writer: LedgerWriter, version: string, only?: 'last'): Recipe | undefined {
  for (const { seq } of writer.index.find('batches_of_mapping', version, only).reverse()) {
    const recipe = recipeOfBatch(writer, seq);
    if (recipe && (recipe.mappings.length > 0 || recipe.overlay)) return recipe;
  }
  return undefined;
}

function namedBy(writer: LedgerWriter, version: string): { recipe?: Recipe; entry?: MappingBody } {
  const entry = sealedMappings(writer).get(version);
  const recipe = recipeOfVersion(writer, version, 'last') ?? (entry ? undefined : recipeOfVersion(writer, version));
  return { recipe, entry };
}

/** The mapping that the ledger knows by this version, if any. */
export async function sealedMapping(writer: LedgerWriter, version: string): Promise<ChosenMapping> {
  if (version === IDENTITY_MAPPING) return { version, tables: [], ...NO_TABLES };
  const { recipe, entry } = namedBy(writer, version);
  if (!recipe && !entry) return { version, ...NO_TABLES };
  return EnclosedFiles.with(writer, async ({ open, siblings }) => {
    const asGuessed = async ({ address, raw_column, target_column, sheet }: MappingBody): Promise<SealedMapping> => {
      const { reader } = await guessTable(await open(address), {
        sheet: sheet ?? undefined,
        expectColumns: [raw_column, target_column],
        isLookup: true,
      });
      return { address, reader, raw_column, key_columns: [], target_column };
    };
    const sealed = recipe?.mappings ?? [await asGuessed(entry!)];
    const tables: MappingTable[] = [];
    for (const {
      address,
      reader,
      raw_column: rawColumn,
      target_column: targetColumn,
      key_columns: keyColumns,
    } of sealed) {
      const table = await openSealedTable(await open(address), reader, await siblings(reader));
      tables.push(new MappingTable(table, { rawColumn, targetColumn, keyColumns }));
    }
    const overlay = recipe?.overlay ?? null;
    const addresses = [...(overlay ? [overlay] : []), ...sealed].flatMap(({ address, reader }) => [
      address,
      ...Object.values(reader.parts ?? {}),
    ]);
    const inputs = addresses.map((address) => ({ name: writer.source(address)?.name ?? address, version: address }));
    return { version, tables, sealed, overlay, isPlain: entry !== undefined, inputs };
  });
}

interface ReadMapping {
  readonly file: InputFile;
  readonly table: MappingTable;
  readonly sealed: SealedMapping;
  readonly isAlike: boolean;
}

/** `at` counts the tables of the chain from 0. The mapping's reading options and keys are the first table's. */
async function readMapping(file: InputFile, at: number, options: MappingOptions & RecipeOptions): Promise<ReadMapping> {
  const [rawColumn, targetColumn, keyColumns = []] =
    at === 0
      ? [options.mappingRawColumn, options.mappingTargetColumn, options.mappingKeyColumns ?? options.keyColumns]
      : [options.thenRawColumns?.[at - 1], options.thenTargetColumns?.[at - 1]];
  const expectColumns = [rawColumn, targetColumn, ...keyColumns].filter((name) => name !== undefined);
  const choices = at === 0 ? { ...readingChoices(options, 'mapping'), sheet: options.mappingSheet } : {};
  const rows = await file.table({ ...choices, expectColumns, isLookup: true }, 'mapping');
  if (rawColumn !== undefined) columnOf(rows, rawColumn, at === 0 ? 'mappingRawColumn' : 'thenRawColumn');
  if (targetColumn !== undefined) columnOf(rows, targetColumn, at === 0 ? 'mappingTargetColumn' : 'thenTargetColumn');
  for (const name of keyColumns) columnOf(rows, name, 'mappingKeyColumn');
  const table = new MappingTable(rows, { rawColumn, targetColumn, keyColumns });
  const { rawColumn: raw_column, targetColumn: target_column } = table;
  // The verifier finds the columns by name, so they must be found that way now.
  for (const name of [raw_column, target_column]) columnOf(rows, name, 'mappingRawColumn');
  const sealed = {
    address: file.blob.address,
    reader: file.sealed(rows.reader),
    raw_column,
    key_columns: [...table.keyColumns],
    target_column,
  };
  const isAlike = isReadAlike(file, rows, [raw_column, target_column], true);
  return { file, table, sealed, isAlike };
}

function isTaken(
  { recipe, entry }: ReturnType<typeof namedBy>,
  named: Pick<Recipe, 'overlay' | 'mappings'>,
  sheet: string | null,
): boolean {
  const parts = ({ mappings }: typeof named): string =>
    JSON.stringify(mappings.map(({ reader }) => [reader.member, reader.sheets, reader.parts]));
  if (recipe) return tablesNamed(recipe) !== tablesNamed(named) || parts(recipe) !== parts(named);
  if (!entry) return false;
  const mappings = [{ ...named.mappings[0], ...entry, key_columns: [] }];
  return tablesNamed({ overlay: null, mappings }) !== tablesNamed(named) || entry.sheet !== sheet;
}

export async function encloseMapping(
  writer: LedgerWriter,
  options: MappingOptions & RecipeOptions,
  tally: Tally,
): Promise<ChosenMapping> {
  const districts = options.districts === undefined ? undefined : await InputFile.stage(writer, options.districts);
  const overlay = districts ? await planDistricts(districts, options, tally) : null;
  const paths = [options.mapping ?? [], options.thenMappings ?? []].flat();
  const chain: ReadMapping[] = [];
  for (const [at, path] of paths.entries()) {
    chain.push(
      await readMapping(await InputFile.stage(writer, path), options.mapping === undefined ? at + 1 : at, options),
    );
  }
  const files = [...(districts ? [districts] : []), ...chain.map(({ file }) => file)];
  const sealed = chain.map((each) => each.sealed);
  const layers = [...(overlay ? [overlay] : []), ...sealed].map(({ address, reader }, at) => ({
    name: files[at].blob.name,
    address: layerAddress(address, reader),
  }));
  const version = requireText('mappingVersion', options.mappingVersion ?? chainVersion(layers));
  const earlier = namedBy(writer, version);
  const sheet = chain[0]?.table.sheet ?? null;
  if (version === IDENTITY_MAPPING || isTaken(earlier, { overlay, mappings: sealed }, sheet))
    throw refusal(
      'mapping-conflict',
      { code: 'mapping-conflict', version },
      { file: options.mapping ?? options.districts },
    );
  const inputs = files.flatMap((file) => file.enclose({ role: 'mapping' }));
  const isPlain = files.length === 1 && !overlay && chain[0].isAlike && sealed[0].key_columns.length === 0;
  if (isPlain && !earlier.entry) {
    const { address, raw_column, target_column } = sealed[0];
    writer.append(MAPPING_KIND, mappingBody({ version, address, raw_column, target_column, sheet }, 'the mapping'));
  }
  tally.warn(...chain.flatMap(({ table }) => warningsInRole(table.warnings, 'mapping')));
  return { version, tables: chain.map(({ table }) => table), sealed, overlay, isPlain, inputs };
}

export async function chooseMapping(
  writer: LedgerWriter,
  options: MappingOptions & RecipeOptions,
  tally: Tally,
): Promise<ChosenMapping> {
  const { mapping, mappingVersion, districts, identityMapping = false, keyColumns = [] } = options;
  const isNamed = mapping !== undefined || mappingVersion !== undefined;
  if (identityMapping && isNamed) throw refusal('bad-option', { code: 'two-mappings' });
  if (options.thenMappings?.length && mapping === undefined && districts === undefined)
    throw refusal('bad-option', { code: 'option-needs', option: 'thenMapping', needs: ['mapping'] });
  if (!identityMapping && !isNamed && districts === undefined) throw refusal('bad-option', { code: 'no-mapping' });
  const chosen =
    mapping !== undefined || districts !== undefined
      ? await encloseMapping(writer, options, tally)
      : await sealedMapping(writer, identityMapping ? IDENTITY_MAPPING : requireText('mappingVersion', mappingVersion));
  if (keyColumns.length !== (chosen.sealed[0]?.key_columns.length ?? 0))
    throw refusal('bad-option', { code: 'one-for-each', option: 'keyColumn', other: 'mappingKeyColumn' });
  return chosen;
}
