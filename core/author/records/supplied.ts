// The sources and mapping tables that a user supplies for rows that were stamped elsewhere.
import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { isContentAddress } from '../../format/hashing/address.js';
import { fileAddress } from '../../format/hashing/file-address.js';
import { IDENTITY_MAPPING, defaultMappingVersion } from '../../format/hashing/token.js';
import type { BatchBody } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import type { ImportOptions } from '../import/importer.js';
import { listOption, textOption } from '../import/options.js';
import type { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { Archive } from './archive.js';
import { encloseMapping, sealedMappings, type ChosenMapping } from './enclose-mapping.js';
import type { RecordWriter } from './record-writer.js';
import { USUAL, resolveColumns, type WantedColumns } from './source-columns.js';
import { encloseSource } from './stamper.js';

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
  inUse: ReadonlySet<string> = new Set(),
): Promise<ChosenMapping[]> {
  const files = listOption(options, 'mapping');
  const versions = listOption(options, 'mappingVersion');
  if (files.length > 0 && versions.length > 0 && versions.length !== files.length) {
    throw new TieoutError('bad-option', 'There must be one --mapping-version for each --mapping.', {
      remedy: 'Or write each as --mapping VERSION=FILE.',
    });
  }
  const columns = {
    mappingRawColumn: textOption(options, 'mappingRawColumn'),
    mappingTargetColumn: textOption(options, 'mappingTargetColumn'),
    mappingSheet: textOption(options, 'mappingSheet'),
  };
  const chosen: ChosenMapping[] = [];
  for (const [index, given] of files.entries()) {
    const split = versions.length > 0 || existsSync(given) ? -1 : given.indexOf('=');
    const mappingVersion =
      split >= 0
        ? given.slice(0, split)
        : (versions[index] ?? (await versionMeant(writer, given, inUse, files.length === 1)));
    chosen.push(await encloseMapping(writer, given.slice(split + 1), { ...columns, mappingVersion }, tally));
  }
  return chosen;
}

export interface FoundSource {
  readonly name: string;
  readonly read: BatchBody['read'];
}

export class SuppliedSources {
  readonly archive: Archive;
  readonly found = new Map<string, FoundSource | undefined>();
  private readonly wanted: WantedColumns;
  /** If not, a source that the ledger has read before is read in the same way. */
  private readonly namesColumns: boolean;

  constructor(
    private readonly writer: LedgerWriter,
    private readonly options: ImportOptions,
    private readonly records: RecordWriter,
    idColumns: readonly string[],
  ) {
    this.archive = new Archive(writer, {
      source: textOption(options, 'source'),
      sources: textOption(options, 'sources'),
    });
    const sourceIds = listOption(options, 'sourceIdColumn');
    const raw = textOption(options, 'sourceRawColumn') ?? textOption(options, 'rawColumn');
    this.namesColumns = sourceIds.length > 0 || raw !== undefined || options.sourceSheet !== undefined;
    this.wanted = {
      idColumns: sourceIds.length > 0 ? sourceIds : idColumns,
      rawColumns: raw === undefined ? [USUAL.raw, records.scope.field] : [raw],
      sheet: textOption(options, 'sourceSheet'),
      nulls: [...new Set(listOption(options, 'null'))].sort(),
    };
  }

  /** Encloses the source with this address, if it can be found. */
  async enclose(address: string): Promise<FoundSource | undefined> {
    if (this.found.has(address)) return this.found.get(address);
    const blob = isContentAddress(address) ? await this.archive.stage(address) : undefined;
    let found: FoundSource | undefined;
    if (blob) {
      const [origin, retrievedAt, retrievedBy] = ['origin', 'retrievedAt', 'retrievedBy'].map((name) =>
        textOption(this.options, name),
      );
      encloseSource(this.writer, blob, { origin, retrievedAt, retrievedBy });
      const bytes = blob.open();
      const earlier = this.namesColumns ? undefined : this.records.earlierColumns.get(address);
      found = { name: blob.name, read: earlier ?? resolveColumns(bytes, this.wanted, this.records.tally, true) };
      bytes.close();
    }
    this.found.set(address, found);
    return found;
  }

  inputs(): { name: string; version: string }[] {
    return [...this.found].flatMap(([version, source]) => (source ? { name: source.name, version } : []));
  }
}
