// Lays a layer of parcels under a layer of districts. Stamping and verifying both go through here.
import type { SealedOverlay } from '../../format/records/overlay.js';
import { plural } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Shape } from '../geometry/shape.js';
import type { RowRecipe } from '../recipe/row-recipe.js';
import { requireColumn } from '../table/columns.js';
import type { RowChunk, Table } from '../table/table.js';
import { Coverer, unmeasured, type Cover } from './cover.js';
import { geometryOf, loadDistricts } from './layers.js';

export interface Parcel {
  /** Where its first feature is, in the layer's `lineUnit`. */
  readonly row: number;
  /** Its cells in the id columns, as one text. */
  readonly written: string;
  /** Different ids were made into this one by steps or by joining. */
  isMerged: boolean;
  features: number;
  cover: Cover;
}

export interface Overlay {
  /** In the layer's order. */
  readonly parcels: ReadonlyMap<string, Parcel>;
  /** Rows whose id is blank, or that a step cannot take. */
  readonly nameless: readonly number[];
  /** The codes of districts that have no outline. */
  readonly unplaced: readonly string[];
  /** No parcel lies under any district. */
  readonly isApart: boolean;
  readonly warnings: readonly string[];
}

export interface OverlayInput {
  readonly parcels: Table;
  readonly districts: Table;
  readonly idColumns: readonly string[];
  readonly overlay: SealedOverlay;
  readonly rows: RowRecipe;
}

const PENDING = unmeasured('no-geometry');
/** Parcels between two chances to cancel. */
const STRIDE = 64;

export async function overlayLayers(input: OverlayInput, work: Work): Promise<Overlay> {
  const { parcels: layer, rows } = input;
  const geometry = geometryOf(layer);
  const columns = input.idColumns.map((name) => requireColumn(layer, name, '--source-id-column'));
  const districts = await loadDistricts(layer, input.districts, input.overlay, work);
  const idAt = (chunk: RowChunk, row: number): string => {
    const id = rows.idAt(chunk, row, columns.length);
    return typeof id === 'string' ? id : '';
  };

  // The ids are read first, so that an outline need be kept only until its parcel's last feature.
  const parcels = new Map<string, Parcel>();
  const nameless: number[] = [];
  for (const chunk of layer.rows(columns)) {
    for (let at = 0; at < chunk.count; at++) {
      const id = idAt(chunk, at);
      const written = columns.length === 1 ? chunk.cells[0][at] : JSON.stringify(chunk.cells.map((cells) => cells[at]));
      const known = parcels.get(id);
      if (id === '') nameless.push(chunk.lines[at]);
      else if (known) {
        known.features++;
        known.isMerged ||= known.written !== written;
      } else {
        // Copied, because a slice would keep its chunk of the file in memory.
        const own = Buffer.from(id).toString();
        const row = chunk.lines[at];
        parcels.set(own, {
          row,
          written: written === id ? own : written,
          isMerged: false,
          features: 1,
          cover: PENDING,
        });
      }
    }
    await checkpoint(work, `Reading ${layer.name}`, chunk.progress, 1);
  }

  const blanks = new Set([...new Set(districts.list.map(({ code }) => code))].filter((code) => rows.code(code) === ''));
  const coverer = new Coverer(districts, (code) => blanks.has(code));
  const waiting = new Map<Parcel, Shape[]>();
  let [isMeasured, isUnder] = [false, false];
  for (const chunk of geometry.features(columns)) {
    for (let at = 0; at < chunk.count; at++) {
      if (at % STRIDE === 0) await checkpoint(work, 'Laying the parcels under the districts', chunk.progress, 1);
      const parcel = parcels.get(idAt(chunk, at));
      if (!parcel) continue;
      const shapes = waiting.get(parcel) ?? [];
      if (shapes.push(chunk.shapes[at]) < parcel.features) {
        waiting.set(parcel, shapes);
        continue;
      }
      waiting.delete(parcel);
      const { patches } = (parcel.cover = coverer.cover(shapes));
      isMeasured ||= patches.length > 0;
      isUnder ||= patches.some(({ codes }) => codes[0] !== '');
    }
  }

  const unplaced = districts.list.filter(({ rings }) => rings.length === 0).map(({ code }) => code);
  const warnings = [...layer.warnings, ...input.districts.warnings];
  const warn = (text: string): number => warnings.push(`${input.districts.name}: ${text}`);
  if (unplaced.length > 0) warn(`${plural(unplaced.length, 'district')} had no outline that could be read.`);
  if (districts.slack > 0) {
    warn(
      `Its datum is not the parcels', so parcels within ${districts.slack} m of a border need review. ` +
        "To settle them, save it in the parcels' coordinate system.",
    );
  }
  return { parcels, nameless, unplaced: [...new Set(unplaced)], isApart: isMeasured && !isUnder, warnings };
}
