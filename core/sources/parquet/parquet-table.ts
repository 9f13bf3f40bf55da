// Parquet, and GeoParquet with its outlines in WKB.
import { parquetMetadata, parquetSchema, type FileMetaData, type SchemaTree } from 'hyparquet';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { LIMITS } from '../../platform/limits.js';
import { inChunks, type FeatureRow } from '../geometry/feature-rows.js';
import { doubtful, type Shape } from '../geometry/shape.js';
import { shapeOfWkb } from '../geometry/wkb.js';
import { MAX_COLUMNS } from '../limits.js';
import { listNames } from '../table/columns.js';
import { Notes } from '../table/notes.js';
import { checkDecisions } from '../table/sealed.js';
import type { TableReader } from '../table/table-reader.js';
import type { Table } from '../table/table.js';
import { spellerOf, type Stored } from './cells.js';
import { CODECS, storedValues } from './pages.js';

const MAX_FOOTER_BYTES = 64 << 20;
/** What both specifications take where no system is named. */
const LONGITUDE_LATITUDE = 'EPSG:4326';

/** From the schema's root down to a column. */
type Leaf = SchemaTree[];

interface GeoMetadata {
  readonly primary_column?: string;
  readonly columns?: Partial<Record<string, { readonly encoding?: string; readonly crs?: unknown }>>;
}

const nameOf = (leaf: Leaf): string => leaf.at(-1)!.path.join('.');

function leavesOf(path: Leaf): Leaf[] {
  const { children } = path.at(-1)!;
  return children.length === 0 && path.length > 1 ? [path] : children.flatMap((child) => leavesOf([...path, child]));
}

function refusal(bytes: ByteSource, problem: string, remedy = 'Download or export it again.'): TieoutError {
  return new TieoutError('malformed-table', `This Parquet file ${problem}.`, { file: bytes.name, remedy });
}

function explain(bytes: ByteSource, error: unknown): TieoutError {
  return error instanceof TieoutError ? error : refusal(bytes, `is damaged (${(error as Error).message})`);
}

function readFooter(bytes: ByteSource): FileMetaData {
  const end = bytes.read(Math.max(0, bytes.size - 8), 8);
  const signature = end.toString('latin1', 4);
  if (signature === 'PARE') throw refusal(bytes, 'is encrypted', 'Export it without encryption.');
  if (signature !== 'PAR1') throw refusal(bytes, 'is cut off: the list of its columns, which comes last, is missing');
  const length = end.readUInt32LE(0) + 8;
  if (length > Math.min(bytes.size, MAX_FOOTER_BYTES)) throw new Error('its footer is too long');
  return parquetMetadata(new Uint8Array(bytes.read(bytes.size - length, length)).buffer, { geoparquet: false });
}

function findOutlines(metadata: FileMetaData, leaves: readonly Leaf[]): { leaf: Leaf; crs: string | null } | undefined {
  const stated = (key: string): string | undefined =>
    metadata.key_value_metadata?.find((pair) => pair.key === key)?.value;
  const geo = (JSON.parse(stated('geo') ?? '{}') ?? {}) as GeoMetadata;
  for (const leaf of leaves) {
    const column = nameOf(leaf) === geo.primary_column ? geo.columns?.[geo.primary_column] : undefined;
    if (column?.encoding !== 'WKB') continue;
    const { crs = LONGITUDE_LATITUDE } = column;
    return { leaf, crs: crs === null || typeof crs === 'string' ? crs : JSON.stringify(crs) };
  }
  for (const leaf of leaves) {
    const type = leaf.at(-1)!.element.logical_type;
    if (type?.type !== 'GEOMETRY' && type?.type !== 'GEOGRAPHY') continue;
    const crs = type.crs || LONGITUDE_LATITUDE;
    return { leaf, crs: stated(crs.replace(/^projjson:/, '')) ?? crs.replace(/^srid:/, 'EPSG:') };
  }
  return undefined;
}

function shapeOf(value: Stored | null): Shape {
  return value instanceof Uint8Array ? shapeOfWkb(value) : doubtful(value === null ? 'no-geometry' : 'unreadable');
}

function* readRows(
  bytes: ByteSource,
  { row_groups: groups, num_rows: total }: FileMetaData,
  wanted: readonly (readonly [column: number, leaf: Leaf])[],
  outlines?: Leaf,
): Generator<FeatureRow> {
  const leaves = [...wanted.map(([, leaf]) => leaf), ...(outlines ? [outlines] : [])];
  const spellers = leaves.map((leaf) => spellerOf(leaf.at(-1)!.element));
  const fields: string[] = [];
  let line = 0;
  try {
    for (const group of groups) {
      const readers = leaves.map((leaf) => {
        const path = JSON.stringify(leaf.at(-1)!.path);
        const chunk = group.columns.find(({ meta_data }) => JSON.stringify(meta_data?.path_in_schema) === path);
        if (!chunk?.meta_data || chunk.file_path) throw new Error(`the column ${nameOf(leaf)} is not in it`);
        const { codec } = chunk.meta_data;
        if (CODECS.includes(codec)) return storedValues(bytes, chunk.meta_data, leaf);
        throw refusal(bytes, `is compressed with ${codec}`, 'Export it with Snappy, Zstandard, gzip or Brotli.');
      });
      const next = (at: number): Stored | null => {
        const value = readers[at].next().value as Stored | null | undefined;
        if (value === undefined) throw new Error(`the column ${nameOf(leaves[at])} ends before row ${line}`);
        return value;
      };
      for (let left = Number(group.num_rows); left > 0; left--) {
        line++;
        for (let at = 0; at < wanted.length; at++) {
          const value = next(at);
          fields[wanted[at][0]] = value === null ? '' : spellers[at](value);
        }
        yield { fields, line, progress: line / Number(total), shape: outlines && shapeOf(next(wanted.length)) };
      }
      if (group.num_rows > 0 && readers.some((reader) => !reader.next().done)) {
        throw new Error('it holds more rows than it counts');
      }
    }
  } catch (error) {
    throw explain(bytes, error);
  }
}

function tableOf(bytes: ByteSource): Table {
  const { warnings, warn } = new Notes(bytes.name);
  const metadata = readFooter(bytes);
  if (metadata.schema.length > MAX_COLUMNS) throw new Error('it has too many columns');
  const count = metadata.row_groups.reduce((sum, group) => sum + Math.abs(Number(group.num_rows)), 0);
  if (count !== Number(metadata.num_rows) || count > LIMITS.entries) throw new Error('its count of rows is wrong');
  const all = leavesOf([parquetSchema(metadata)]);
  const isInList = (leaf: Leaf): boolean => leaf.slice(1).some(({ element }) => element.repetition_type === 'REPEATED');
  const lists = new Set(all.filter(isInList).map((leaf) => leaf[1].element.name));
  if (lists.size > 0) warn(`Columns that hold lists are not read: ${listNames([...lists])}.`);
  const plain = all.filter((leaf) => !isInList(leaf));
  const outlines = findOutlines(metadata, plain);
  const leaves = plain.filter((leaf) => leaf !== outlines?.leaf);
  const read = (columns: readonly number[], shapes?: Leaf): ReturnType<typeof inChunks> => {
    const wanted = columns.map((column) => [column, leaves[column]] as const);
    return inChunks(columns, readRows(bytes, metadata, wanted, shapes));
  };
  return {
    name: bytes.name,
    format: 'parquet',
    columns: leaves.map(nameOf),
    headerPlace: null,
    sheet: null,
    lineUnit: outlines ? 'feature' : 'row',
    warnings,
    reader: { format: 'parquet', version: 1 },
    unread: [],
    continuation: null,
    rows: (columns) => read(columns),
    geometry: outlines && { crs: outlines.crs, features: (columns) => read(columns, outlines.leaf) },
  };
}

function openParquet(bytes: ByteSource): Table {
  try {
    return tableOf(bytes);
  } catch (error) {
    throw explain(bytes, error);
  }
}

export const parquetReader: TableReader = {
  guess: openParquet,
  open(bytes, reader) {
    checkDecisions(bytes.name, reader, []);
    return openParquet(bytes);
  },
};
