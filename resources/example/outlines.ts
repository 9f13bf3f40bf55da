// The example's fictional outlines: each map of the roll is one street, with twenty lots on either side.
import type { Parcel } from './parcels.js';

/** In feet, in Arizona's central state plane. */
const CRS = { type: 'name', properties: { name: 'EPSG:2223' } };
const [EAST, NORTH] = [930_000, 480_000];
const [LOT_DEPTH, STREET_WIDTH, SQUARE_FEET_IN_AN_ACRE] = [420, 60, 43_560];
const LOTS_A_SIDE = 20;
const STREETS_A_COLUMN = 4;
const COLUMN_WIDTH = 5600;

/** The roll as GeoJSON. Lots are as wide as their acres make them, and must come in order. */
export function rollWithOutlines(parcels: readonly Parcel[]): string {
  let along = 0;
  const features = parcels.map(({ id, address, acres, zone }, at) => {
    const side = Math.floor(at / LOTS_A_SIDE);
    const street = Math.floor(side / 2);
    if (at % LOTS_A_SIDE === 0) along = Math.floor(street / STREETS_A_COLUMN) * COLUMN_WIDTH;
    const west = EAST + along;
    const east = EAST + (along += Math.round((Number(acres) * SQUARE_FEET_IN_AN_ACRE) / LOT_DEPTH));
    const north =
      NORTH - (street % STREETS_A_COLUMN) * (2 * LOT_DEPTH + STREET_WIDTH) - (side % 2) * (LOT_DEPTH + STREET_WIDTH);
    const south = north - LOT_DEPTH;
    const ring = [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
      [west, south],
    ];
    const properties = { APN: id, SITUS: address, ACRES: acres, ZONE: zone };
    return JSON.stringify({ type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [ring] } });
  });
  return `{"type":"FeatureCollection","crs":${JSON.stringify(CRS)},"features":[\n${features.join(',\n')}\n]}\n`;
}
