// Geometry as GeoJSON (RFC 7946) and Esri's REST replies write it.
import { ShapeBuilder, doubtful, type Ring, type Shape } from './shape.js';

type Members = Partial<Record<string, unknown>>;

/** GeoJSON's only coordinate system, unless a file from before RFC 7946 names another. */
const WGS_84 = 'EPSG:4326';

function list(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new RangeError('list');
  return value;
}

function ringsOf(value: unknown): Ring[] {
  return list(value).map((points) => {
    const ring: Ring = [];
    for (const point of list(points)) {
      const [x, y] = list(point);
      if (typeof x !== 'number' || typeof y !== 'number') throw new RangeError('point');
      ring.push(x, y);
    }
    return ring;
  });
}

/** False if there is nothing but points and lines. */
function addAreas(builder: ShapeBuilder, geometry: unknown): boolean {
  const { type, coordinates, geometries, rings } = (geometry ?? {}) as Members;
  if (type === 'Polygon') builder.addPolygon(ringsOf(coordinates));
  else if (type === 'MultiPolygon') for (const polygon of list(coordinates)) builder.addPolygon(ringsOf(polygon));
  else if (rings !== undefined) builder.addEsriRings(ringsOf(rings));
  else if (type !== 'GeometryCollection') return false;
  else return list(geometries).filter((part) => addAreas(builder, part)).length > 0;
  return true;
}

export function shapeOfJson(text: string): Shape {
  if (text === '') return doubtful('no-geometry');
  try {
    const geometry = JSON.parse(text) as Members | null;
    if (geometry?.curveRings !== undefined) return doubtful('curved');
    const builder = new ShapeBuilder();
    return builder.finish(addAreas(builder, geometry) ? 'no-geometry' : 'not-an-area');
  } catch (error) {
    if (error instanceof RangeError || error instanceof SyntaxError) return doubtful('unreadable');
    throw error;
  }
}

/** From a collection's `crs` or `spatialReference`, and a geometry in it: Esri's may carry its own, and has no default. */
export function crsOfJson(stated: string | null, geometry: string): string | null {
  const parse = (text: string): Members => {
    try {
      return (JSON.parse(text) ?? {}) as Members;
    } catch {
      return {};
    }
  };
  const own = parse(geometry);
  const reference = stated ? parse(stated) : ((own.spatialReference ?? own.crs ?? null) as Members | null);
  if (reference === null) return own.type === undefined ? null : WGS_84;
  const { wkt, wkid, latestWkid = wkid, properties } = reference;
  const { name, code = latestWkid } = (properties ?? {}) as Members;
  if (typeof code === 'number') return `${code < 32768 ? 'EPSG' : 'ESRI'}:${code}`;
  return [wkt, name].find((text) => typeof text === 'string') ?? JSON.stringify(reference);
}
