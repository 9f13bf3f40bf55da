import { IDENTITY_MAPPING, defaultMappingVersion } from '../../format/hashing/token.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf } from '../../format/log/log.js';
import { MAPPING_KIND, mappingBody, type MappingBody } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { MappingTable, type Mapper } from '../../sources/mapping/mapping-table.js';
import { readSealedTable, sameTable } from '../../verifier/records/mappings.js';
import type { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { requireText } from './scope.js';

export interface MappingOptions {
  /** A table of raw codes and target values. */
  readonly mapping?: string;
  /** By default made from the table's name and hash. Alone, it names a table that the ledger has, or none. */
  readonly mappingVersion?: string;
  /** Values are taken as they stand. */
  readonly identityMapping?: boolean;
  readonly mappingRawColumn?: string;
  readonly mappingTargetColumn?: string;
  readonly mappingSheet?: string;
}

export interface ChosenMapping {
  readonly version: string;
  readonly mapper?: Mapper;
  /** The table's name and address, for the run's manifest. */
  readonly inputs: { name: string; version: string }[];
}

export function sealedMappings(writer: LedgerWriter): Map<string, MappingBody> {
  const bodies = Array.from(entriesOf(writer.log, { kinds: [MAPPING_KIND] }), ({ body }) =>
    parseBody(body, mappingBody),
  );
  return new Map(bodies.map((body) => [body.version, body]));
}

/** The mapping that the ledger knows by this version, if any. */
export async function sealedMapping(writer: LedgerWriter, version: string): Promise<ChosenMapping> {
  if (version === IDENTITY_MAPPING) return { version, mapper: 'identity', inputs: [] };
  const sealed = sealedMappings(writer).get(version);
  if (!sealed) return { version, inputs: [] };
  const name = writer.source(sealed.address)?.name ?? sealed.address;
  const opened = await writer.blobs.open(sealed.address, name, writer.work);
  if (opened.state !== 'intact') {
    const remedy = 'Give the table again with --mapping.';
    throw new TieoutError('ledger-damaged', `The ledger's table of mapping ${version} is ${opened.state}.`, {
      remedy,
      damaged: true,
    });
  }
  try {
    return { version, mapper: readSealedTable(opened.bytes, sealed), inputs: [{ name, version: sealed.address }] };
  } finally {
    opened.bytes.close();
  }
}

export async function encloseMapping(
  writer: LedgerWriter,
  path: string,
  options: MappingOptions,
  tally: Tally,
): Promise<ChosenMapping> {
  const blob = await writer.stageFile(path);
  const { mappingRawColumn: rawColumn, mappingTargetColumn: targetColumn, mappingSheet: sheet } = options;
  const table = new MappingTable(blob.open(), { rawColumn, targetColumn, sheet });
  const version = requireText(
    '--mapping-version',
    options.mappingVersion ?? defaultMappingVersion(blob.name, blob.address),
  );
  const body = {
    version,
    address: blob.address,
    raw_column: table.rawColumn,
    target_column: table.targetColumn,
    sheet: table.sheet,
  };
  // The verifier finds the columns by name, so they must be found that way now.
  const mapper = readSealedTable(blob.open(), body);
  const sealed = sealedMappings(writer).get(version);
  if (version === IDENTITY_MAPPING || (sealed && !sameTable(sealed, body))) {
    throw new TieoutError(
      'mapping-conflict',
      `Mapping version ${version} already names another table, or other columns.`,
      {
        file: path,
        remedy: 'One version names one table for ever: give this one a new --mapping-version.',
      },
    );
  }
  writer.enclose(blob, { role: 'mapping' });
  if (!sealed) writer.append(MAPPING_KIND, mappingBody(body, 'the mapping'));
  tally.warn(...table.warnings);
  return { version, mapper, inputs: [{ name: blob.name, version: blob.address }] };
}

export async function chooseMapping(
  writer: LedgerWriter,
  options: MappingOptions,
  tally: Tally,
): Promise<ChosenMapping> {
  const { mapping, mappingVersion, identityMapping = false } = options;
  if (identityMapping === (mapping !== undefined || mappingVersion !== undefined)) {
    throw new TieoutError(
      'bad-option',
      identityMapping ? '--identity-mapping cannot go with another mapping.' : 'No mapping was named.',
      {
        remedy:
          'Give --mapping FILE, --mapping-version V, or both; or --identity-mapping to take values as they stand.',
      },
    );
  }
  if (mapping !== undefined) return encloseMapping(writer, mapping, options, tally);
  return sealedMapping(writer, identityMapping ? IDENTITY_MAPPING : requireText('--mapping-version', mappingVersion));
}
