// Finds runs of lines that keep to the same columns. Each grows up and down from a line that its neighbours line up with.
import type { Piece } from '../content.js';
import { areAligned, centreOf, middleOf, ruleBetween, wallsAt } from '../table/lines.js';
import type { Extent, Line, LinedSheet } from '../table/lines.js';
import { NOTE } from '../table/wording.js';
import { TITLE, cutAt, isFigure } from './words.js';

export interface Block extends Extent {
  readonly lines: readonly Line[];
  /** The clear strips between columns, from left to right. */
  readonly gutters: readonly Extent[];
}

const MOST_COLUMNS = 100;
const NEIGHBOURS = 4;
const MOST_HEADER_LINES = 12;
const BULLET = /^([^\p{L}\p{N}]|\(?\w{1,3}[.)])$/u;

export function findBlocks(sheet: LinedSheet, lines: readonly Line[]): Block[] {
  const parted = lines.flatMap((line, at) => (isParted(sheet, line) ? at : []));
  const seeds = parted.map((at, nth) => {
    const near = parted.slice(Math.max(0, nth - NEIGHBOURS), nth + NEIGHBOURS + 1).filter((other) => other !== at);
    return { at, score: near.reduce((sum, other) => sum + agreement(lines[at], lines[other]), 0) };
  });
  const isTaken = lines.map(() => false);
  const blocks: Block[] = [];
  for (const { at, score } of seeds.sort((a, b) => b.score - a.score)) {
    if (score === 0 || isTaken[at]) continue;
    const growth = new Growth(sheet, lines, at, isTaken);
    const last = growth.grow(1);
    const first = growth.withHeader(growth.grow(-1));
    if (first === last) continue;
    isTaken.fill(true, first, last + 1);
    blocks.push({
      lines: lines.slice(first, last + 1),
      gutters: growth.gutters,
      left: growth.left,
      right: growth.right,
    });
  }
  return blocks;
}

/** Whether it has cells, and not only words or a bullet. */
function isParted(sheet: LinedSheet, line: Line): boolean {
  const { pieces } = line;
  if (pieces.length < 2 || pieces.length > MOST_COLUMNS) return false;
  const gutters = guttersOf(sheet, line);
  if (gutters.length === 1 && BULLET.test(pieces[0].text) && line.text.length > 40)
    return wallsAt(sheet, middleOf(line)).length > 2;
  return gutters.length > 0;
}

function guttersOf(sheet: LinedSheet, line: Line): Extent[] {
  const walls = wallsAt(sheet, middleOf(line));
  return line.pieces.slice(1).flatMap((piece, at) => {
    const before = line.pieces[at];
    const [left, right] = [before.right, piece.left];
    if (walls.some((wall) => wall > left - 1 && wall < right + 1)) return { left, right };
    const isInBox = walls.length > 2 && !isFigure(piece.text) && !isFigure(before.text) && right - left < 4 * line.size;
    return right - left > 0.6 * line.size && !isInBox && !/^\p{Sc}$/u.test(before.text) ? { left, right } : [];
  });
}

/** How many of a line's pieces line up with another's, if at least two do. */
function agreement({ pieces }: Line, other: Line): number {
  const count = pieces.filter((piece) => other.pieces.some((peer) => areAligned(piece, peer, 0.3 * piece.size))).length;
  return count > 1 || (count === 1 && pieces.length === other.pieces.length) ? count : 0;
}

const covers = (piece: Piece, { left, right }: Extent): boolean => piece.left < left + 0.5 && piece.right > right - 0.5;

class Growth {
  gutters: Extent[];
  left: number;
  right: number;

  constructor(
    private readonly sheet: LinedSheet,
    private readonly lines: readonly Line[],
    private readonly seed: number,
    private readonly isTaken: readonly boolean[],
  ) {
    const { pieces } = lines[seed];
    this.gutters = guttersOf(sheet, lines[seed]);
    [this.left, this.right] = [pieces[0].left, pieces[pieces.length - 1].right];
  }

  /** Gives the last line of the block in one direction. */
  grow(step: 1 | -1): number {
    const { lines, sheet } = this;
    let [end, across, widest] = [this.seed, 0, 0];
    for (let at = end + step; lines[at] && !this.isTaken[at]; at += step) {
      const [line, near] = [lines[at], lines[at - step]];
      const [upper, lower] = step > 0 ? [near, line] : [line, near];
      const gap = lower.y - upper.y;
      const walls = this.wallsBetween(upper, lower);
      if (TITLE.test(line.text) || NOTE.test(line.text)) break;
      if (walls === 0 && gap > Math.max(3.3 * line.size, 1.3 * widest)) break;
      if (walls === 0 && this.wallsBetween(near, near) > 2 && this.wallsBetween(line, line) === 0) break;
      if (this.isRuledOtherwise(line)) break;
      const pieces = line.pieces.flatMap((piece) => this.parts(piece));
      const crossed = this.gutters.filter((gutter) => pieces.some((piece) => covers(piece, gutter))).length;
      if (crossed === 0 && isParted(sheet, line)) {
        this.narrow(pieces);
        [end, across, widest] = [at, 0, Math.max(widest, gap)];
      } else if (crossed < 0.3 * this.gutters.length && line.pieces.length > 3 && agreement(line, lines[this.seed]) > 2)
        [end, across] = [at, 0];
      else if (walls > 2 && this.wallsBetween(line, line) > 2) end = at;
      else if (crossed > 0 && (++across > 2 || line.text.length > 90)) break;
      else if (crossed === 0 && end === at - step && step > 0 && this.endsRow(near, line)) end = at;
    }
    return end;
  }

  /** Takes in the names that stand over several columns, and the upper lines of wrapped ones. */
  withHeader(first: number): number {
    const { lines, sheet, gutters } = this;
    const stub = (this.left + gutters[0].left) / 2;
    for (const most = first - MOST_HEADER_LINES; first > Math.max(0, most) && !this.isTaken[first - 1]; first--) {
      const [line, below] = [lines[first - 1], lines[first]];
      if (
        TITLE.test(line.text) ||
        line.pieces.some((piece) => piece.left < stub && piece.right > gutters[0].right + line.size)
      )
        break;
      if (this.wallsBetween(line, below) > 1) continue;
      if (below.y - line.y > 2.6 * line.size) break;
      const isRuledAbove = ruleBetween(sheet, stub, middleOf(line) - 3 * line.size, middleOf(line));
      if (ruleBetween(sheet, stub, middleOf(line), middleOf(below)) && !isRuledAbove && line.pieces.length < 2) break;
    }
    return first;
  }

  /** Whether a lone line under the last row may be the rest of one of its cells. */
  private endsRow(above: Line, line: Line): boolean {
    const isRuledOff = ruleBetween(this.sheet, centreOf(line.pieces[0]), middleOf(above), middleOf(line));
    return !isRuledOff && line.y - above.y < 2 * line.size;
  }

  /** Whether a line lies between other rules than the seed does, and so in another table. */
  private isRuledOtherwise(line: Line): boolean {
    const [own, seed] = [line, this.lines[this.seed]].map((each) => wallsAt(this.sheet, middleOf(each)).slice(1, -1));
    const strange = own.filter((wall) => seed.every((other) => Math.abs(other - wall) > 3));
    return seed.length > 0 && strange.length > own.length / 2 && this.wallsBetween(line, this.lines[this.seed]) < 3;
  }

  private wallsBetween(upper: Line, lower: Line): number {
    const walls = wallsAt(
      this.sheet,
      Math.min(middleOf(upper), middleOf(lower)),
      Math.max(middleOf(upper), middleOf(lower)),
    );
    return walls.filter((wall, at) => !(wall - walls[at - 1] < 4)).length;
  }

  /** Figures that are only a space apart are cells all the same, if the space falls between columns. */
  private parts(piece: Piece): Piece[] {
    const crossed = this.gutters.filter((gutter) => covers(piece, gutter));
    if (crossed.length === 0) return [piece];
    const parts = cutAt(piece, (left, right) => crossed.some((gutter) => left < gutter.right && right > gutter.left));
    return parts.slice(1).every(({ text }) => isFigure(text)) ? parts : [piece];
  }

  private narrow(pieces: readonly Piece[]): void {
    this.left = Math.min(this.left, pieces[0].left);
    this.right = Math.max(this.right, pieces[pieces.length - 1].right);
    this.gutters = this.gutters.map((gutter) => {
      for (const { left, right } of pieces) {
        if (right <= gutter.left || left >= gutter.right) continue;
        const isRoomierBefore = left - gutter.left > gutter.right - right;
        gutter = isRoomierBefore ? { left: gutter.left, right: left } : { left: right, right: gutter.right };
      }
      return gutter;
    });
  }
}
