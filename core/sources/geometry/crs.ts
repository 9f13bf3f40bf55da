// A coordinate system as a file states it. proj4 does the arithmetic; which systems it may be trusted with is said here.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import proj4 from 'proj4';

type Projection = InstanceType<typeof proj4.Proj> & {
  readonly projName: string;
  readonly to_meter?: number;
  readonly long0?: number;
};

export interface Crs {
  readonly name: string;
  /** The same for each way of spelling one datum, and for all that are within about two metres of WGS 84. */
  readonly datum: string;
  readonly isGeographic: boolean;
  /** Web Mercator, whose metres are true only on the equator. */
  readonly isStretched: boolean;
  /** In a unit of y. */
  readonly metres: number;
  readonly projection: Projection;
}

export const WORLD_DATUM = 'world';
const METRES_IN_A_DEGREE = 111_320;
const MAX_DEFINITION = 1 << 16;

const CODE = /^(?:urn:.*?|https?:.*?\/)?(?:epsg|esri)\b.*?(\d+)$|^(\d+)$/i;
const GEOCENTRIC =
  /^(wgs(19)?84|worldgeodeticsystem1984|nad(19)?83|northamerican(of)?1983|etrs(19)?89|etrf|europeanterrestrial|euref|itrf|internationalterrestrial|gda(19)?94|gda2020|geocentricofaustralia|nzgd2000|newzealandgeodetic2000|sirgas|sistemadereferenciageocentrico|rgf(19)?93|reseaugeodesiquefrancais1993|jgd20|japanesegeodetic20|sweref99|irenet95|china2000|hartebeesthoek|mexicoitrf)/;
/** The methods on which proj4 agrees with PROJ, by the first name that it gives each, and in which spellings. */
const METHODS = new Map([
  ['longlat', /^(?!.*"(grad|gon|radian)")/is],
  ['Lambert Tangential Conformal Conic Projection', /^/],
  ['Transverse_Mercator', /^/],
  ['Albers_Conic_Equal_Area', /^/],
  ['Lambert Azimuthal Equal Area', /^/],
  ['Cassini', /^/],
  ['Polyconic', /^/],
  ['Mercator', /Mercator_Auxiliary_Sphere|Popular Visualisation|"EPSG","3857"/],
  ['Stereographic_North_Pole', /(Oblique|Double).Stereographic/],
  ['Hotine_Oblique_Mercator', /^PROJCS.*"Hotine_Oblique_Mercator(_Azimuth_Natural_Origin)?"/s],
]);

let systems: string | undefined;

function definitionOf(stated: string): string | undefined {
  const [, code, bare] = (stated.length < 200 && CODE.exec(stated)) || [];
  const number = /^[\w:/.-]*\bCRS:?84$/i.test(stated) ? '4326' : (code ?? bare)?.replace(/^900913$/, '3857');
  if (number === undefined) return /^(\w+\s*\[|\{)/.test(stated) ? stated : undefined;
  const path = createRequire(import.meta.url).resolve('#vendor/@esri/proj-codes/systems.tsv.gz');
  systems ??= gunzipSync(readFileSync(path)).toString('latin1');
  const at = systems.indexOf(`\t${number}\t`);
  return at < 0 ? undefined : systems.slice(at, systems.indexOf('\n', at)).split('\t').at(-1);
}

function datumOf(definition: string): string {
  const [, name = ''] =
    /\b(?:DATUM|ENSEMBLE)\s*\[\s*"([^"]*)"/i.exec(definition) ??
    /"datum(?:_ensemble)?":\{[^{}]*?"name":"([^"]*)"/.exec(definition) ??
    [];
  const folded = name.toLowerCase().replace(/^d_|datum|[^a-z\d+]/g, '');
  return GEOCENTRIC.test(folded) ? WORLD_DATUM : folded;
}

/** Undefined if it is not understood, or cannot be converted with certainty. */
export function parseCrs(stated: string): Crs | undefined {
  const definition = stated.length <= MAX_DEFINITION ? definitionOf(stated.trim()) : undefined;
  if (definition === undefined) return undefined;
  let projection: Projection;
  try {
    projection = new proj4.Proj(definition.startsWith('{') ? JSON.parse(definition) : definition) as Projection;
  } catch {
    // It throws strings as well as errors, on anything that it cannot parse.
    return undefined;
  }
  const isGeographic = projection.projName === 'longlat';
  const isMirrored = /^(w|s|.w|.s)/.test(projection.axis ?? '');
  if (isMirrored || !METHODS.get(projection.names?.[0] ?? '')?.test(definition)) return undefined;
  return {
    name: /"name":"([^"]*)"/.exec(definition)?.[1] ?? /"([^"]*)"/.exec(definition)?.[1] ?? stated,
    datum: datumOf(definition),
    isGeographic,
    isStretched: projection.names?.[0] === 'Mercator',
    metres: isGeographic ? METRES_IN_A_DEGREE : (projection.to_meter ?? 1),
    projection,
  };
}
