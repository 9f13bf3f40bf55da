// How much of a parcel lies under each set of districts.
//
// Upright lines through every corner and every crossing part the plane into strips. In a strip no edges cross, so
// between two neighbours lies a trapezium, and counting the edges below it gives how often each feature winds around
// it. No polygon is ever built, so holes, overlaps, shared borders and faulty rings are not special cases; and only
// + - * / are used, which IEEE 754 makes the same on every machine. Large shapes are first halved until they are small.
import { countInside, countPoints, extentOf, halving, keepInside, keepSide, type Piece } from './pieces.js';

/** Corners that are swept together. */
const SMALL = 48;
const MAX_HALVINGS = 64;
/** Steps allowed for one parcel: some seconds. A real shape of a million corners takes a fifth of it. */
const MAX_STEPS = 5e8;

export class TooIntricate extends Error {}

interface Edge {
  readonly west: number;
  readonly east: number;
  readonly westY: number;
  readonly rise: number;
  /** The change in its feature's winding, going north across it. */
  readonly winding: number;
  readonly feature: Feature;
  /** In the middle of the strip in hand. */
  y: number;
}

interface Feature {
  readonly owner: number;
  readonly isParcel: boolean;
  winding: number;
}

const heightAt = (edge: Edge, x: number): number =>
  edge.westY + edge.rise * ((x - edge.west) / (edge.east - edge.west));
const isFaulty = (winding: number): number => (winding === 0 || winding === 1 ? 0 : 1);

/** One feature's pieces must be next to each other. */
function addEdges(edges: Edge[], pieces: readonly Piece[], isParcel: boolean): void {
  let feature: Feature | undefined;
  for (const { owner, ring } of pieces) {
    if (feature?.owner !== owner) feature = { owner, isParcel, winding: 0 };
    for (let from = ring.length - 2, to = 0; to < ring.length; from = to, to += 2) {
      if (ring[from] === ring[to]) continue;
      const winding = ring[from] < ring[to] ? 1 : -1;
      const west = winding > 0 ? from : to;
      const east = winding > 0 ? to : from;
      const westY = ring[west + 1];
      edges.push({ west: ring[west], east: ring[east], westY, rise: ring[east + 1] - westY, winding, feature, y: 0 });
    }
  }
}

/** Insertion, since the order changes little from strip to strip. */
function sortByHeight(edges: Edge[]): void {
  for (let next = 1; next < edges.length; next++) {
    const edge = edges[next];
    let at = next;
    for (; at > 0 && edges[at - 1].y > edge.y; at--) edges[at] = edges[at - 1];
    edges[at] = edge;
  }
}

export class Areas {
  /** Of the parcel: all that one of its features winds around. */
  total = 0;
  /** Where a feature of the parcel winds twice, or backwards: its rings cross, or a hole lies outside its shell. */
  faultyInParcel = 0;
  /** Where a district does. */
  faultyInDistricts = 0;
  /** By the districts above it: one's number, or several numbers joined by commas. */
  readonly under = new Map<number | string, number>();
  private steps = 0;

  /** Adds a part of the parcel. Throws TooIntricate. */
  measure(parcel: readonly Piece[], districts: readonly Piece[], halvings = 0): void {
    if (parcel.length === 0) return;
    this.spend(countPoints(parcel) + countPoints(districts));
    const box = extentOf(parcel);
    const near = keepInside(districts, box);
    if (halvings === MAX_HALVINGS || countInside(parcel, box) + countInside(near, box) <= SMALL) {
      return this.sweep(parcel, near);
    }
    const cut = halving(box);
    this.measure(keepSide(parcel, cut, -1), near, halvings + 1);
    this.measure(keepSide(parcel, cut, 1), near, halvings + 1);
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > MAX_STEPS) throw new TooIntricate();
  }

  /** The x of every corner and crossing, in order. `edges` are sorted by their west ends. */
  private stripBorders(edges: readonly Edge[]): Float64Array {
    this.spend((edges.length * edges.length) / 2);
    const borders: number[] = [];
    for (let first = 0; first < edges.length; first++) {
      const one = edges[first];
      borders.push(one.west, one.east);
      for (let second = first + 1; second < edges.length && edges[second].west < one.east; second++) {
        const other = edges[second];
        const east = Math.min(one.east, other.east);
        const gapWest = heightAt(one, other.west) - other.westY;
        const gapEast = heightAt(one, east) - heightAt(other, east);
        if (!(gapWest * gapEast < 0)) continue;
        this.spend(edges.length);
        borders.push(other.west + (east - other.west) * (gapWest / (gapWest - gapEast)));
      }
    }
    return Float64Array.from(borders).sort();
  }

  private sweep(parcel: readonly Piece[], districts: readonly Piece[]): void {
    const edges: Edge[] = [];
    addEdges(edges, parcel, true);
    addEdges(edges, districts, false);
    edges.sort((one, other) => one.west - other.west);
    const borders = this.stripBorders(edges);
    const open: Edge[] = [];
    for (let strip = 1, next = 0; strip < borders.length; strip++) {
      const west = borders[strip - 1];
      const east = borders[strip];
      if (west === east) continue;
      while (next < edges.length && edges[next].west <= west) open.push(edges[next++]);
      let kept = 0;
      for (const edge of open) {
        if (edge.east <= west) continue;
        edge.y = heightAt(edge, (west + east) / 2);
        open[kept++] = edge;
      }
      while (open.length > kept) open.pop();
      this.spend(kept);
      sortByHeight(open);
      this.addStrip(open, east - west);
    }
  }

  /** Goes north through one strip. Rings are closed, so every winding is back at nought at the top. */
  private addStrip(edges: readonly Edge[], width: number): void {
    const above: number[] = [];
    let inParcel = 0;
    let faultyParcel = 0;
    let faultyDistricts = 0;
    for (let at = 0; at < edges.length; at++) {
      const { feature, winding, y } = edges[at];
      const before = feature.winding;
      feature.winding += winding;
      const entered = before === 0 ? 1 : feature.winding === 0 ? -1 : 0;
      const fault = isFaulty(feature.winding) - isFaulty(before);
      if (feature.isParcel) {
        inParcel += entered;
        faultyParcel += fault;
      } else {
        faultyDistricts += fault;
        if (entered > 0) above.push(feature.owner);
        else if (entered < 0) above.splice(above.indexOf(feature.owner), 1);
      }
      const area = inParcel > 0 ? (edges[at + 1].y - y) * width : 0;
      if (area === 0) continue;
      this.total += area;
      if (faultyParcel > 0) this.faultyInParcel += area;
      if (faultyDistricts > 0) this.faultyInDistricts += area;
      if (above.length === 0) continue;
      if (above.length > 1) this.spend(20 * above.length);
      const key = above.length === 1 ? above[0] : above.toSorted((one, other) => one - other).join();
      this.under.set(key, (this.under.get(key) ?? 0) + area);
    }
  }
}
