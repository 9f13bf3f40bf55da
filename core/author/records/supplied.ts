// The sources and mapping tables that a user supplies for rows that were stamped elsewhere.
import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { isContentAddress } from '../../format/hashing/address.js';
import { fileAddress } from '../../format/hashing/file-address.js';
import { IDENTITY_MAPPING, defaultMappingVersion } from '../../format/hashing/token.js';
import type { RowRules } from '../../sources/recipe/row-recipe.js';
import type { ImportOptions } from '../import/importer.js';
import { asStampOptions, listOption, textOption } from '../import/options.js';
import type { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { SOURCE_COLUMN_OPTIONS, SOURCE_READING_OPTIONS, STAMP_OPTIONS, STEP_OPTIONS } from '../portable/options.js';
import { refusal } from '../refusal.js';
import { Archive } from './archive.js';
import { encloseMapping, sealedMapping, sealedMappings, type ChosenMapping } from './enclose-mapping.js';
import { InputFile } from './input-file.js';
import { planSource, rulesOf, sealReading, type SealedReading } from './readings/plan-source.js';
import { USUAL, type Plan } from './readings/plan.js';
import type { RecordWriter } from './record-writer.js';
import { readThrough } from './source-sample.js';
import { sourceDetails, type StampSettings } from './stamper.js';

const READING_NAMES = [...SOURCE_COLUMN_OPTIONS, ...SOURCE_READING_OPTIONS, ...STEP_OPTIONS].map(({ name }) => name);

export const settingsOf = (options: ImportOptions): StampSettings => asStampOptions(options, STAMP_OPTIONS);

/** The version in use that a table given without one must be meant for; undefined if that is not plain. */
async function versionMeant(
  writer: LedgerWriter,
  file: string,
  inUse: ReadonlySet<string>,
  isOnlyTable: boolean,
): Promise<string | undefined> {
  const address = await fileAddress(file, writer.work);
  const sealed = sealedMappings(writer);
  const names = [defaultMappingVersion(file, address), parse(file).name];
  const named = [...inUse].find((version) => names.includes(version) || sealed.get(version)?.address === address);
  const withoutTable = [...inUse].filter((version) => version !== IDENTITY_MAPPING && !sealed.has(version));
  return named ?? (isOnlyTable && withoutTable.length === 1 ? withoutTable[0] : undefined);
}

/** Each `--mapping` is `VERSION=FILE`, or a file whose version is the `--mapping-version` in the same position. */
export async function encloseMappings(
  writer: LedgerWriter,
  options: ImportOptions,
  tally: Tally,
  inUse: () => ReadonlySet<string> = () => new Set(),
): Promise<ChosenMapping[]> {
  const files = listOption(options, 'mapping');
  const versions = listOption(options, 'mappingVersion');
  if (files.length > 0 && versions.length > 0 && versions.length !== files.length)
    throw refusal('bad-option', { code: 'one-for-each', option: 'mappingVersion', other: 'mapping' });
  const settings = settingsOf(options);
  if (files.length === 0 && settings.districts !== undefined) {
    const [only, other] = versions.length > 0 ? versions : inUse();
    return [
      await encloseMapping(writer, { ...settings, mappingVersion: other === undefined ? only : undefined }, tally),
    ];
  }
  const chosen: ChosenMapping[] = [];
  for (const [index, given] of files.entries()) {
    const split = versions.length > 0 || existsSync(given) ? -1 : given.indexOf('=');
    const mappingVersion =
      split >= 0
        ? given.slice(0, split)
        : (versions[index] ?? (await versionMeant(writer, given, inUse(), files.length === 1)));
    chosen.push(await encloseMapping(writer, { ...settings, mapping: given.slice(split + 1), mappingVersion }, tally));
  }
  return chosen;
}

export class SuppliedSources {
  readonly archive: Archive;
  readonly rules: RowRules;
  /** Undefined for a source that was asked for and not found. */
  readonly found = new Map<string, InputFile | undefined>();
  private readonly settings: StampSettings;
  private readonly plans = new Map<string, Plan>();
  private readonly mappings: Map<string, ChosenMapping>;
  private readonly enclosed = new Map<string, string>();

  constructor(
    private readonly writer: LedgerWriter,
    private readonly options: ImportOptions,
    private readonly records: RecordWriter,
    private readonly idColumns: readonly string[],
    mappings: readonly ChosenMapping[],
  ) {
    this.archive = new Archive(writer, {
      source: textOption(options, 'source'),
      sources: textOption(options, 'sources'),
    });
    this.settings = settingsOf(options);
    this.rules = rulesOf(this.settings);
    this.mappings = new Map(mappings.map((mapping) => [mapping.version, mapping]));
  }

  async mapping(version: string): Promise<ChosenMapping> {
    if (!this.mappings.has(version)) this.mappings.set(version, await sealedMapping(this.writer, version));
    return this.mappings.get(version)!;
  }

  /** Encloses the source with this address, if it can be found, and says how it is read under a mapping version. */
  async enclose(address: string, version: string): Promise<SealedReading | undefined> {
    if (!this.found.has(address)) {
      const blob = isContentAddress(address) ? await this.archive.stage(address) : undefined;
      this.found.set(address, blob && new InputFile(this.writer, blob, await this.archive.pathOf(address)));
    }
    const source = this.found.get(address);
    if (!source) return undefined;
    const mapping = await this.mapping(version);
    const reading =
      this.readBefore(address, mapping) ?? sealReading(await this.plan(source, mapping), this.rules, mapping);
    for (const { name, version } of source.enclose(sourceDetails(this.settings))) this.enclosed.set(version, name);
    source.close();
    return reading;
  }

  inputs(): { name: string; version: string }[] {
    return Array.from(this.enclosed, ([version, name]) => ({ name, version }));
  }

  /** Unless the options say how, a source that the ledger has read before is read in the same way. */
  private readBefore(address: string, mapping: ChosenMapping): SealedReading | undefined {
    if ([...READING_NAMES, 'rawColumn', 'keyColumn'].some((name) => this.options[name] !== undefined)) return undefined;
    const earlier = this.records.earlierBatches(address).findLast(({ read, recipe }) => read ?? recipe);
    if (!earlier?.recipe) return earlier && { recipe: null, read: earlier.read };
    if ((earlier.recipe.overlay === null) !== (mapping.overlay === null)) return undefined;
    return sealReading({ part: earlier.recipe, columns: earlier.read }, earlier.recipe, mapping);
  }

  private async plan(source: InputFile, mapping: ChosenMapping): Promise<Plan> {
    const { settings: options, records, writer } = this;
    const key = `${source.blob.address} ${mapping.overlay !== null}`;
    if (!this.plans.has(key)) {
      const raw = options.sourceRawColumn ?? textOption(this.options, 'rawColumn');
      const idColumns = options.sourceIdColumns?.length ? options.sourceIdColumns : this.idColumns;
      const rawColumns = raw === undefined ? [USUAL.raw, records.scope.field] : [raw];
      const plan = await planSource(
        { source, options, idColumns, rawColumns, tally: records.tally, work: writer.work },
        mapping,
        true,
      );
      await readThrough(plan, records.tally, writer.work);
      this.plans.set(key, { part: plan.part, columns: plan.columns });
    }
    return this.plans.get(key)!;
  }
}
