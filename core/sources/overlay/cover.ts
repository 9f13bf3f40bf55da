// Which zones lie over which parts of one parcel.
import type { Box, Shape } from '../geometry/shape.js';
import { Areas, TooIntricate } from './areas.js';
import type { Districts } from './layers.js';
import { extentOf, pieceOf, type Piece } from './pieces.js';
import type { OutlineDoubt } from '../portable/overlay-words.js';
import { Tile } from './tiles.js';

export interface Patch {
  /** The zones over it, in order; just '' if there is none. */
  readonly codes: readonly string[];
  readonly share: number;
}

export interface Cover {
  readonly patches: readonly Patch[];
  /** The shares on which a faulty outline leaves doubt. */
  readonly faultyParcel: number;
  readonly faultyDistrict: number;
  readonly doubt?: OutlineDoubt;
}

/** Far coarser than the error of the arithmetic, so that shares that should be equal are. */
const GRAIN = 1e9;
const LEAST_WIDTH_METRES = 0.001;
/** A degree of longitude is longer than this part of one of latitude, short of the polar regions. */
const LEAST_ASPECT = 0.3;

export const unmeasured = (doubt: OutlineDoubt): Cover => ({ patches: [], faultyParcel: 0, faultyDistrict: 0, doubt });

const piecesOf = (shapes: readonly Shape[]): Piece[] =>
  shapes.flatMap(({ rings }, owner) => rings.map((ring) => pieceOf(owner, ring)));

export class Coverer {
  private readonly tiles: Tile;
  /** Most parcels lie whole in one zone, and share one object. */
  private readonly whole = new Map<string, Cover>();

  /** `isBlank` tells the districts that name no zone. */
  constructor(
    private readonly districts: Districts,
    private readonly isBlank: (code: string) => boolean,
  ) {
    this.tiles = new Tile(piecesOf(districts.list));
  }

  /** `features` are all that have the parcel's id. Land that two of them share counts once. */
  cover(features: readonly Shape[]): Cover {
    const doubt = features.find((feature) => feature.doubt)?.doubt;
    const pieces = piecesOf(features);
    if (pieces.length === 0) return unmeasured(doubt ?? 'no-geometry');
    try {
      const box = extentOf(pieces);
      const cover = this.measure(pieces, box);
      if (doubt) return { ...cover, doubt };
      return cover.doubt || this.districts.slack === 0 || this.isClear(box) ? cover : { ...cover, doubt: 'datum' };
    } catch (error) {
      if (error instanceof TooIntricate) return unmeasured('too-intricate');
      throw error;
    }
  }

  /** Whether no border comes within the slack of this box. */
  private isClear([west, south, east, north]: Box): boolean {
    const { slack, crs } = this.districts;
    const y = slack / crs!.metres / (crs!.isStretched ? LEAST_ASPECT : 1);
    const x = crs!.isGeographic ? y / LEAST_ASPECT : y;
    const around = pieceOf(0, [west - x, south - y, east + x, south - y, east + x, north + y, west - x, north + y]);
    return this.measure([around], around.box).patches.length === 1;
  }

  private measure(pieces: readonly Piece[], box: Box): Cover {
    const areas = new Areas();
    this.tiles.measure(pieces, areas);
    const { total } = areas;
    const length = Math.max(box[2] - box[0], box[3] - box[1]);
    const least = this.districts.crs ? LEAST_WIDTH_METRES / this.districts.crs.metres : length / GRAIN;
    if (!(total > least * length)) return unmeasured('no-area');

    const shareOf = (area: number): number => Math.round((area / total) * GRAIN) / GRAIN;
    const byCodes = new Map<string, { codes: string[]; area: number }>();
    let [bare, unclosed] = [total, 0];
    const add = (codes: string[], area: number): void => {
      const key = codes.length === 1 ? codes[0] : `\0${JSON.stringify(codes)}`;
      byCodes.set(key, { codes, area: area + (byCodes.get(key)?.area ?? 0) });
    };
    for (const [key, area] of areas.under) {
      const above = (typeof key === 'number' ? [key] : key.split(',').map(Number)).map((at) => this.districts.list[at]);
      const codes = [...new Set(above.map(({ code }) => code))].filter((code) => !this.isBlank(code)).sort();
      if (above.some((district) => district.doubt)) unclosed += area;
      if (codes.length === 0) continue;
      bare -= area;
      add(codes, area);
    }
    add([''], bare);
    const cover: Cover = {
      patches: Array.from(byCodes.values(), ({ codes, area }) => ({ codes, share: shareOf(area) })).filter(
        ({ share }) => share > 0,
      ),
      faultyParcel: shareOf(areas.faultyInParcel),
      faultyDistrict: shareOf(areas.faultyInDistricts + unclosed),
    };
    const [{ codes, share }] = cover.patches;
    if (share !== 1 || codes.length > 1 || cover.faultyParcel + cover.faultyDistrict > 0) return cover;
    if (!this.whole.has(codes[0])) this.whole.set(codes[0], cover);
    return this.whole.get(codes[0])!;
  }
}
