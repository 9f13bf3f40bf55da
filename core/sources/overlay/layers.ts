// Brings a layer of districts into the plane of a layer of parcels.
import type { SealedOverlay } from '../../format/records/overlay.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { parseCrs, type Crs } from '../geometry/crs.js';
import { reprojection } from '../geometry/reproject.js';
import { boxOf, type Shape, type TableGeometry } from '../geometry/shape.js';
import { describeContinuation } from '../portable/reader-words.js';
import { requireColumn } from '../table/columns.js';
import type { Table } from '../table/table.js';

export interface District extends Shape {
  /** As written. */
  readonly code: string;
}

export interface Districts {
  readonly list: readonly District[];
  /** The parcels' system, if it is understood. Layers that state the same one are compared without knowing it. */
  readonly crs: Crs | undefined;
  /** In metres: how far a district may lie from where it is drawn. */
  readonly slack: number;
}

/** They are held in memory. The zoning map of a whole state has a tenth of this. */
const MAX_DISTRICT_POINTS = 50_000_000;

export function geometryOf(table: Table): TableGeometry {
  if (table.geometry) return table.geometry;
  throw new TieoutError('no-geometry', 'This file holds no outlines.', {
    file: table.name,
    remedy: 'Give a shapefile, GeoPackage, GeoJSON, Esri JSON, or GeoParquet in WKB.',
  });
}

/** GeoJSON is in degrees by default, and some programs write feet or metres into it all the same. */
function belies({ crs, features }: TableGeometry): boolean {
  if (crs === null || !parseCrs(crs)?.isGeographic) return false;
  for (const { shapes } of features([])) {
    const ring = shapes.find(({ rings }) => rings.length > 0)?.rings[0];
    if (ring) return boxOf(ring).some((coordinate) => Math.abs(coordinate) > 360);
  }
  return false;
}

/** Null if the file names no system, or one that its coordinates cannot be in. */
export function statedCrs(table: Table): string | null {
  const geometry = geometryOf(table);
  return belies(geometry) ? null : geometry.crs;
}

export function requireCrs(table: Table, declared: string | null, flag: string): string {
  const crs = statedCrs(table) ?? declared;
  if (crs !== null) return crs;
  const problem =
    table.format === 'shapefile' && table.geometry!.crs === null
      ? 'This shapefile has no .prj, so its coordinate system is not known.'
      : 'This file does not say which coordinate system its outlines are in.';
  const remedy = `Get it again from its publisher with that, or name the system, as in ${flag} EPSG:2249.`;
  throw new TieoutError('crs-missing', problem, { file: table.name, remedy });
}

function understood(table: Table, stated: string): Crs {
  const crs = parseCrs(stated);
  if (crs) return crs;
  const name = /"([^"]{5,})"/.exec(stated)?.[1] ?? stated;
  throw new TieoutError('crs-unknown', `Tieout cannot convert the coordinate system ${quoted(name)}.`, {
    file: table.name,
    remedy: 'Save both layers in one coordinate system and one format, with QGIS or ogr2ogr -t_srs.',
  });
}

/** With some districts missing, honest zones would fail and an overlap would go unseen. */
export function requireWhole({ name, continuation }: Table): void {
  if (!continuation?.isPartial) return;
  const remedy = 'Download all the districts as one file.';
  throw new TieoutError('missing-part', describeContinuation(continuation), { file: name, remedy });
}

export async function loadDistricts(
  parcels: Table,
  districts: Table,
  overlay: Pick<SealedOverlay, 'column' | 'source_crs' | 'districts_crs'>,
  work: Work,
): Promise<Districts> {
  const column = requireColumn(districts, overlay.column, '--district-column');
  requireWhole(districts);
  const to = requireCrs(parcels, overlay.source_crs, '--source-crs');
  const from = requireCrs(districts, overlay.districts_crs, '--districts-crs');
  const change = from === to ? undefined : reprojection(understood(districts, from), understood(parcels, to));
  const list: District[] = [];
  let points = 0;
  for (const { shapes, cells, progress } of geometryOf(districts).features([column])) {
    shapes.forEach((own, at) => {
      const shape = change ? change.move(own) : own;
      points += shape.rings.reduce((sum, ring) => sum + ring.length / 2, 1);
      if (points > MAX_DISTRICT_POINTS) {
        const remedy = 'Cut the layer to the area of the parcels.';
        throw new TieoutError('too-large', 'These districts have too many corners.', { file: districts.name, remedy });
      }
      list.push({ ...shape, code: cells[0][at] });
    });
    await checkpoint(work, `Reading ${districts.name}`, progress, 1);
  }
  return { list, crs: parseCrs(to), slack: change?.slack ?? 0 };
}
