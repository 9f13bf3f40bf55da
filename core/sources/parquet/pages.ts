// One column's values, a page at a time: a row group can be the whole file. hyparquet decodes each page.
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import type { ColumnMetaData, Compressors, DecodedArray, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { getMaxDefinitionLevel, isFlatColumn } from 'hyparquet/src/schema.js';
import type { ByteSource } from '../../platform/byte-source.js';
import type { Stored } from './cells.js';

const MAX_PAGE_BYTES = 512 << 20;
const MAX_PAGE_VALUES = 1 << 25;
/** A header may hold the page's least and greatest value. */
const HEADER_BYTES = [1 << 12, 1 << 24];

const compressors: Compressors = {
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: length || 1 }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: length || 1 }),
  ZSTD: (input, length) => decompress(input, new Uint8Array(length)),
};

export const CODECS = ['UNCOMPRESSED', 'SNAPPY', ...Object.keys(compressors)];

/** A copy, so that a damaged length cannot reach whatever shares its memory. */
function readerAt(bytes: ByteSource, position: number, length: number): { view: DataView; offset: number } {
  return { view: new DataView(new Uint8Array(bytes.read(position, length)).buffer), offset: 0 };
}

function headerAt(bytes: ByteSource, position: number): { header: ReturnType<typeof parquetHeader>; length: number } {
  for (const most of HEADER_BYTES) {
    const reader = readerAt(bytes, position, most);
    try {
      const header = parquetHeader(reader);
      if (reader.offset < most) return { header, length: reader.offset };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new Error('a page has no header');
}

/** `schemaPath` runs from the root to a leaf that is in no list. Throws a plain Error if the bytes are damaged. */
export function* storedValues(
  bytes: ByteSource,
  chunk: ColumnMetaData,
  schemaPath: SchemaTree[],
): Generator<Stored | null> {
  const { name, type, type_length, repetition_type } = schemaPath.at(-1)!.element;
  const element = { name, type, type_length, repetition_type };
  const decoder = { ...chunk, pathInSchema: chunk.path_in_schema, element, schemaPath, compressors };
  const options = { ...decoder, parsers: DEFAULT_PARSERS, utf8: false };
  const defined = getMaxDefinitionLevel(schemaPath);
  let position = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = Math.min(bytes.size, position + Number(chunk.total_compressed_size));
  let dictionary: DecodedArray | undefined;
  while (position < end) {
    const { header, length } = headerAt(bytes, position);
    const { compressed_page_size: packed, uncompressed_page_size: unpacked } = header;
    const { num_values: count = 0 } =
      header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header ?? {};
    if (!(packed >= 0 && Math.max(packed, unpacked) <= MAX_PAGE_BYTES && count <= MAX_PAGE_VALUES)) {
      throw new Error('a page is too large');
    }
    const page = readPage(readerAt(bytes, position + length, packed), header, options, dictionary, 0);
    position += length + packed;
    const { data = [], definitionLevels: levels = [] } = page;
    if (header.type === 'DICTIONARY_PAGE') dictionary = data;
    else if (isFlatColumn(schemaPath) || levels.length === 0) yield* data as Iterable<Stored | null>;
    else for (let at = 0, next = 0; at < levels.length; at++) yield levels[at] === defined ? data[next++] : null;
  }
}
