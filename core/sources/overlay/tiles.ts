// The districts, cut into tiles of few corners, so that a parcel costs the same however large its district is.
import type { Areas } from './areas.js';
import { countInside, countPoints, extentOf, halving, keepSide, type Cut, type Piece } from './pieces.js';

const TILE_CORNERS = 64;
const MAX_DEPTH = 48;
/** Cutting long edges only multiplies them. */
const MAX_GROWTH = 1.7;

/** A tile is halved when a parcel first falls in it. */
export class Tile {
  private halves?: { readonly cut: Cut; readonly low: Tile; readonly high: Tile } | null;

  constructor(
    private pieces: readonly Piece[],
    private readonly depth = 0,
  ) {}

  measure(parcel: readonly Piece[], areas: Areas): void {
    if (parcel.length === 0) return;
    if (this.halves === undefined) this.halve();
    if (!this.halves) return areas.measure(parcel, this.pieces);
    const { cut, low, high } = this.halves;
    low.measure(keepSide(parcel, cut, -1), areas);
    high.measure(keepSide(parcel, cut, 1), areas);
  }

  private halve(): void {
    const { pieces, depth } = this;
    this.halves = null;
    const extent = extentOf(pieces);
    if (depth === MAX_DEPTH || countInside(pieces, extent) <= TILE_CORNERS) return;
    const cut = halving(extent);
    const [low, high] = [keepSide(pieces, cut, -1), keepSide(pieces, cut, 1)];
    if (countPoints(low) + countPoints(high) > MAX_GROWTH * countPoints(pieces)) return;
    this.halves = { cut, low: new Tile(low, depth + 1), high: new Tile(high, depth + 1) };
    this.pieces = [];
  }
}
