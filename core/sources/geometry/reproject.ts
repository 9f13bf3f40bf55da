// Moves outlines from one coordinate system to another, and says how far off they may land.
import proj4 from 'proj4';
import { WORLD_DATUM, type Crs } from './crs.js';
import { doubtful, reverse, signedArea, type Ring, type Shape } from './shape.js';

export interface Reprojection {
  /** In metres. Nought unless the datums differ, since the grids that convert between them exactly are not shipped. */
  readonly slack: number;
  move(shape: Shape): Shape;
}

type Datum = Crs['projection']['datum'];

/** The datums whose shift to WGS 84 in proj4 agrees with PROJ's. Others of its shifts are 200 m off. */
const SHIFTED = /^(osgb(19)?36|ordnancesurveyofgreatbritain1936|amersfoort|newzealand(geodetic)?1949)$/;
const SEVEN_PARAMETERS = 2;
/** In radians: the central meridians of North America, short of western Alaska. */
const [WESTMOST, EASTMOST] = [-2.62, -0.87];
const UNKNOWN_SLACK = 1000;
/** A longer edge is cut, since what is straight in one system is bent in another. */
const LONGEST_EDGE_METRES = 500;
const MOST_CUTS = 64;

const datumNamed = (parameters: string): Datum => new proj4.Proj(`+proj=longlat ${parameters}`).datum;
const NO_SHIFT = datumNamed('+ellps=WGS84');

function shiftOf({ datum, projection }: Crs, isMainland: boolean): { datum: Datum; slack: number } {
  if (datum === WORLD_DATUM) return { datum: datumNamed('+datum=WGS84'), slack: 0 };
  // EPSG:1173, the mean for the contiguous United States, is some tens of metres off in Canada.
  if (isMainland && /^(northamerican1927|nad(19)?27)$/.test(datum)) {
    return { datum: datumNamed('+ellps=clrk66 +towgs84=-8,160,176'), slack: 40 };
  }
  const isShifted = SHIFTED.test(datum) && projection.datum.datum_type === SEVEN_PARAMETERS;
  return isShifted ? { datum: projection.datum, slack: 10 } : { datum: NO_SHIFT, slack: UNKNOWN_SLACK };
}

export function reprojection(from: Crs, to: Crs): Reprojection {
  const isOneDatum = from.datum === to.datum && from.datum !== '';
  const isMainland = [from, to].every(
    ({ isGeographic, isStretched, projection: { long0 = 0 } }) =>
      isGeographic || isStretched || (long0 > WESTMOST && long0 < EASTMOST),
  );
  const shifts = [from, to].map((crs) => (isOneDatum ? { datum: NO_SHIFT, slack: 0 } : shiftOf(crs, isMainland)));
  const [source, target] = [from, to].map(({ projection }, at) =>
    Object.assign(Object.create(projection) as Crs['projection'], { datum: shifts[at].datum, datumCode: '' }),
  );
  // Sines may differ in their last bit between machines. A grid of about 0.1 mm takes that away.
  const grid = to.isGeographic ? 2 ** 30 : 2 ** 13;
  const longest = from.isGeographic ? Infinity : LONGEST_EDGE_METRES / from.metres;

  const moveRing = (ring: Ring): Ring => {
    const moved: Ring = [];
    for (let at = 0; at < ring.length; at += 2) {
      const [x, y] = [ring[at], ring[at + 1]];
      const [dx, dy] = [ring[(at + 2) % ring.length] - x, ring[(at + 3) % ring.length] - y];
      const cuts = Math.min(MOST_CUTS, Math.floor(Math.sqrt(dx * dx + dy * dy) / longest) + 1);
      for (let cut = 0; cut < cuts; cut++) {
        const point = proj4.transform(source, target, { x: x + (dx * cut) / cuts, y: y + (dy * cut) / cuts }, false);
        if (!Number.isFinite(point!.x + point!.y)) throw new RangeError('point');
        moved.push(Math.round(point!.x * grid) / grid, Math.round(point!.y * grid) / grid);
      }
    }
    if (signedArea(moved) < 0 !== signedArea(ring) < 0) reverse(moved);
    return moved;
  };

  return {
    slack: shifts[0].slack + shifts[1].slack,
    move(shape) {
      try {
        return { ...shape, rings: shape.rings.map(moveRing) };
      } catch {
        // A point that lies outside the projection.
        return doubtful('unreadable');
      }
    },
  };
}
