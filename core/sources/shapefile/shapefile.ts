// Esri's shapefile: outlines in the .shp, their places in the .shx, rows in the .dbf, the coordinate system in the .prj.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import { inChunks, type FeatureRow } from '../geometry/feature-rows.js';
import { ShapeBuilder, doubtful, type Ring, type Shape } from '../geometry/shape.js';
import type { Siblings, TableReader } from '../table/table-reader.js';
import type { Table } from '../table/table.js';
import { openAttributes, sealedEncoding } from './dbase-table.js';

const FILE_CODE = 9994;
const HEADER_BYTES = 100;
const WINDOW_BYTES = 1 << 18;
const MAX_PRJ_BYTES = 1 << 16;
const MAX_SHAPE_BYTES = 1 << 27;
/** Plain, with heights, and with measures. The last two add theirs after the points. */
const POLYGONS = [5, 15, 25];
const AGAIN = 'Download or export the shapefile again.';

function checkWhole(part: ByteSource): number {
  const head = part.read(0, HEADER_BYTES);
  const fault = (problem: string): Error =>
    new TieoutError('malformed-table', problem, { file: part.name, remedy: AGAIN });
  if (head.length < HEADER_BYTES || head.readInt32BE(0) !== FILE_CODE) throw fault('This is no part of a shapefile.');
  const length = head.readUInt32BE(24) * 2;
  if (length > part.size) throw fault(`It is cut off: it has ${formatCount(part.size)} of ${plural(length, 'byte')}.`);
  return length;
}

/** Reads ahead, since shapes nearly always lie in order. */
function windowOn(bytes: ByteSource): (position: number, length: number) => Buffer {
  let [start, held] = [0, bytes.read(0, 0)];
  return (position, length) => {
    if (position < start || position + length > start + held.length) {
      const isNext = position >= start && position <= start + held.length + HEADER_BYTES;
      [start, held] = [position, bytes.read(position, Math.max(length, isNext ? WINDOW_BYTES : 0))];
    }
    return held.subarray(position - start, position - start + length);
  };
}

function shapeOf(content: Buffer): Shape {
  if (content.length < 4) return doubtful('unreadable');
  const view = new DataView(content.buffer, content.byteOffset, content.length);
  const type = view.getInt32(0, true);
  if (!POLYGONS.includes(type)) return doubtful(type === 0 ? 'no-geometry' : 'not-an-area');
  if (content.length < 44) return doubtful('unreadable');
  const [parts, points] = [view.getUint32(36, true), view.getUint32(40, true)];
  const first = 44 + 4 * parts;
  if (first + 16 * points > content.length) return doubtful('unreadable');
  const rings: Ring[] = [];
  for (let part = 0; part < parts; part++) {
    const from = view.getUint32(44 + 4 * part, true);
    const to = part + 1 < parts ? view.getUint32(48 + 4 * part, true) : points;
    if (from > to || to > points) return doubtful('unreadable');
    const ring: Ring = [];
    for (let at = first + 16 * from; at < first + 16 * to; at += 8) ring.push(view.getFloat64(at, true));
    rings.push(ring);
  }
  const builder = new ShapeBuilder();
  builder.addEsriRings(rings);
  return builder.finish();
}

function openShapefile(shp: ByteSource, encoding: string | undefined, siblings: Siblings): Table {
  const [shx, dbf, prj] = ['shx', 'dbf', 'prj'].map((extension) => siblings(extension));
  if (!shx || !dbf) {
    const missing = [!dbf && '.dbf', !shx && '.shx'].filter(Boolean).join(' and ');
    throw new TieoutError('missing-part', `This shapefile lacks its ${missing}.`, {
      file: shp.name,
      remedy: 'Keep its .shp, .shx, .dbf and .prj together under one name, in one folder or zip.',
    });
  }
  checkWhole(shp);
  const count = Math.floor((checkWhole(shx) - HEADER_BYTES) / 8);
  const attributes = openAttributes(dbf, encoding, siblings);
  if (attributes.count !== count) {
    const problem = `This shapefile has ${plural(count, 'shape')}, and its .dbf has ${plural(attributes.count, 'row')}.`;
    throw new TieoutError('malformed-table', problem, { file: shp.name, remedy: AGAIN });
  }
  const crs = prj?.read(0, MAX_PRJ_BYTES).toString().trim() || null;
  if (crs === null) attributes.warn('The shapefile has no .prj, so its coordinate system is not known.');

  function* features(columns: readonly number[], index: ByteSource): Generator<FeatureRow> {
    const [readIndex, readShape] = [windowOn(index), windowOn(shp)];
    // Places that overlap could make a small file of endless work.
    let unspent = shp.size;
    for (const { fields, line, progress } of attributes.records(columns)) {
      const entry = readIndex(HEADER_BYTES + 8 * (line - 1), 8);
      const [position, length] = [entry.readUInt32BE(0) * 2, entry.readUInt32BE(4) * 2];
      const isSound = position >= HEADER_BYTES && length <= MAX_SHAPE_BYTES && (unspent -= length) >= 0;
      const shape = isSound ? shapeOf(readShape(position + 8, length)) : doubtful('unreadable');
      yield { fields, line, progress, shape };
    }
  }

  return {
    ...attributes.table,
    name: shp.name,
    format: 'shapefile',
    lineUnit: 'feature',
    reader: { ...attributes.table.reader, format: 'shapefile' },
    geometry: { crs, features: (columns) => inChunks(columns, features(columns, shx)) },
  };
}

export const shapefileReader: TableReader = {
  guess: (bytes, choices, siblings) => openShapefile(bytes, choices.encoding, siblings),
  open: (bytes, reader, siblings) => openShapefile(bytes, sealedEncoding(bytes.name, reader), siblings),
};
