// Gives each column the header text that stands over it: its own name, and those of the groups it is in.
import type { Piece } from '../content.js';
import {
  areAligned,
  cellText,
  centreOf,
  middleOf,
  ruleBetween,
  sharesWidth,
  slotAround,
  wallsAt,
} from '../table/lines.js';
import type { Extent, Line, LinedSheet } from '../table/lines.js';
import { numbersColumns } from '../table/wording.js';
import { cutAt } from './words.js';

/** The lines of one header cell, over the columns `first` to `last`. */
export interface Name {
  readonly pieces: Piece[];
  readonly first: number;
  readonly last: number;
}

type Span = readonly [first: number, last: number];

/** For each column its names, the uppermost first. */
export function nameColumns(
  sheet: LinedSheet,
  header: readonly Line[],
  columns: readonly Extent[],
  isWalled: readonly boolean[],
): Name[][] {
  const naming = new Naming(sheet, columns, isWalled);
  for (const line of header.toReversed()) if (!numbersColumns(line) || header.length === 1) naming.add(line);
  return naming.names;
}

const extentOf = (pieces: readonly Extent[]): Extent => ({
  left: Math.min(...pieces.map(({ left }) => left)),
  right: Math.max(...pieces.map(({ right }) => right)),
});

const sizeOf = (pieces: readonly Piece[]): number => Math.max(...pieces.map(({ size }) => size));

/** Works from the lowest line up. */
class Naming {
  readonly names: Name[][];
  /** Each column, widened to take in its own name. */
  private readonly extents: Extent[];

  constructor(
    private readonly sheet: LinedSheet,
    private readonly columns: readonly Extent[],
    private readonly isWalled: readonly boolean[],
  ) {
    this.names = columns.map(() => []);
    this.extents = [...columns];
  }

  add(line: Line): void {
    const walls = wallsAt(this.sheet, middleOf(line));
    const areGroups = new Set(line.pieces.map(({ text }) => text)).size === line.pieces.length;
    const phrases =
      areGroups && this.byRepetition(line.pieces) ? line.pieces.map((piece) => [piece]) : this.phrasesOf(line, walls);
    const boxes = phrases.map(extentOf);
    const drawn = phrases.map(
      (phrase, at) => this.byWalls(boxes[at], boxes, walls) ?? this.byUnderline(phrase[0], boxes[at], boxes),
    );
    const under = boxes.map((box, at) => drawn[at] ?? this.byOverlap(box));
    const repeats = drawn.some(Boolean) || !areGroups ? undefined : this.byRepetition(boxes);
    phrases.forEach((phrase, at) => {
      const others = under.filter((span, other): span is Span => other !== at && span !== undefined);
      const span = drawn[at] ?? repeats?.[at] ?? this.byPlace(boxes[at], under[at], others, boxes, walls);
      if (span) this.name(phrase, span);
    });
  }

  /** Joins the words of a justified line and their footnote marks, and parts names that are only a space apart. */
  private phrasesOf(line: Line, walls: readonly number[]): Piece[][] {
    const phrases: Piece[][] = [];
    for (const piece of line.pieces.flatMap((whole) => this.parted(whole, line))) {
      const before = phrases.at(-1)?.at(-1);
      const slot = slotAround(walls, centreOf(piece));
      const inSlot = this.within(slot);
      const isOneCell =
        walls.length > 1 && !!inSlot && inSlot[0] === inSlot[1] && piece.left - (before?.right ?? 0) < 9 * line.size;
      const isTouching = before && piece.left - before.right < 0.3 * line.size && piece.size !== before.size;
      const [own, theirs] = [this.byOverlap(piece), before && this.byOverlap(before)];
      const isNear = before && piece.left - before.right < 0.7 * line.size && !(own && theirs && own[0] > theirs[1]);
      if (before && centreOf(before) > slot.left && (isOneCell || isTouching || isNear)) phrases.at(-1)!.push(piece);
      else phrases.push([piece]);
    }
    return phrases;
  }

  private parted(piece: Piece, line: Line): Piece[] {
    const span = this.byOverlap(piece);
    if (!span || span[0] === span[1] || line.pieces.length < 2) return [piece];
    const own = this.extents.slice(span[0], span[1] + 1);
    const slack = 0.35 * piece.size;
    for (const isBreak of [
      (left: number) => own.slice(0, -1).some(({ right }) => Math.abs(right - left) < slack),
      (_: number, right: number) => own.slice(1).some(({ left }) => Math.abs(right - left) < slack),
      (left: number, right: number) =>
        own.slice(1).some((next, at) => left > own[at].right - slack && right < next.left + slack),
    ]) {
      const parts = cutAt(piece, isBreak);
      if (parts.length === own.length && parts.every((part, at) => areAligned(part, own[at], slack))) return parts;
    }
    return [piece];
  }

  private within({ left, right }: Extent): Span | undefined {
    return this.spanOf((at) => centreOf(this.columns[at]) > left && centreOf(this.columns[at]) < right);
  }

  private byOverlap(box: Extent): Span | undefined {
    return this.spanOf((at) => sharesWidth(this.extents[at], box));
  }

  private spanOf(has: (column: number) => boolean): Span | undefined {
    const all = this.columns.flatMap((_, at) => (has(at) ? at : []));
    return all.length > 0 ? [all[0], all[all.length - 1]] : undefined;
  }

  private byWalls(box: Extent, all: readonly Extent[], walls: readonly number[]): Span | undefined {
    const slot = slotAround(walls, centreOf(box));
    const span = walls.length > 0 ? this.within(slot) : undefined;
    if (!span || span[0] === span[1]) return span;
    const isAlone = all.every((other) => other === box || !sharesWidth(other, slot));
    return isAlone && this.isWalled.slice(...span).every(Boolean) && walls.length > 1 ? span : undefined;
  }

  /** A rule between a name and the names under it shows which columns it groups. */
  private byUnderline(piece: Piece, box: Extent, all: readonly Extent[]): Span | undefined {
    const rule = ruleBetween(this.sheet, centreOf(box), middleOf(piece), piece.y + 1.2 * piece.size);
    if (!rule) return undefined;
    const reach = { left: rule.from, right: rule.to };
    const span = this.within(reach);
    if (!span || all.some((other) => other !== box && centreOf(other) > reach.left && centreOf(other) < reach.right))
      return undefined;
    const tops = this.names.slice(span[0], span[1] + 1).map((names) => names[0]?.pieces[0].y ?? -Infinity);
    return span[0] > 0 && tops.some((y) => y > rule.at) && tops.every((y) => y > rule.at || y === -Infinity)
      ? span
      : undefined;
  }

  /** Over `2009 2010 2009 2010`, two names have two columns each, wherever they stand. */
  private byRepetition(boxes: readonly Extent[]): (Span | undefined)[] | undefined {
    const texts = this.names.map((names) => names.map(({ pieces }) => cellText(pieces)).join(' '));
    const starts = texts.flatMap((text, at) =>
      text !== '' && text === texts.find((own, first) => own !== '' && texts.lastIndexOf(own) > first) ? at : [],
    );
    const width = starts[1] - starts[0];
    if (!(width > 1) || starts.some((start, nth) => start !== starts[0] + nth * width)) return undefined;
    if (
      starts.some(
        (start) => texts.slice(start, start + width).join('\n') !== texts.slice(starts[0], starts[1]).join('\n'),
      )
    )
      return undefined;
    const spans = starts.map((start): Span => [start, start + width - 1]);
    const found = boxes.map((box) =>
      spans.filter(([first, last]) => sharesWidth(box, extentOf(this.extents.slice(first, last + 1)))),
    );
    const used = found.flat();
    return used.length === spans.length && new Set(used).size === used.length && found.every((own) => own.length < 2)
      ? found.map(([span]) => span)
      : undefined;
  }

  private byPlace(
    box: Extent,
    under: Span | undefined,
    others: readonly Span[],
    all: readonly Extent[],
    walls: readonly number[],
  ): Span | undefined {
    const { extents, names } = this;
    const isFree = (at: number): boolean => !!extents[at] && !others.some(([first, last]) => at >= first && at <= last);
    if (!under) {
      const next = extents.filter((extent) => centreOf(extent) < centreOf(box)).length;
      const slot = slotAround(walls, centreOf(box));
      const sides = [next - 1, next].filter((at) => isFree(at) && sharesWidth(extents[at], slot));
      const unnamed = sides.filter((at) => names[at].length === 0);
      const distance = (at: number): number => Math.max(extents[at].left - box.right, box.left - extents[at].right);
      if (sides.length === 2 && unnamed.length === 0) return this.centred(box, [next - 1, next], isFree, all);
      const isInTurn = (at: number): boolean => all.length - all.indexOf(box) === extents.length - at;
      const only = unnamed.find(isInTurn) ?? unnamed.sort((a, b) => distance(a) - distance(b))[0];
      return only === undefined ? undefined : [only, only];
    }
    const [first, last] = under;
    const group = names[first][0];
    if (group && group.last > group.first && last <= group.last) {
      const isAbove = areAligned(box, extentOf(group.pieces), group.pieces[0].size);
      if (isAbove) return [group.first, group.last];
    }
    if (first === last) return under;
    const own = Array.from({ length: last - first + 1 }, (_, at) => first + at).filter(isFree);
    const unnamed = own.filter((at) => names[at].length === 0);
    if (own.length === 1 || unnamed.length === 1) return [unnamed[0] ?? own[0], unnamed[0] ?? own[0]];
    return unnamed.length > 0 ? under : this.centred(box, under, isFree, all);
  }

  /** The run of columns, round those under it, that a name is best centred on. */
  private centred(box: Extent, under: Span, isFree: (column: number) => boolean, all: readonly Extent[]): Span {
    const isNearest = (at: number): boolean => {
      const distance = (other: Extent): number => Math.abs(centreOf(other) - centreOf(this.extents[at]));
      return all.every((other) => distance(other) >= 0.7 * distance(box));
    };
    const mayJoin = (at: number): boolean => at > 0 && isFree(at) && isNearest(at);
    const offset = ([first, last]: Span): number =>
      Math.abs(centreOf(extentOf(this.extents.slice(first, last + 1))) - centreOf(box));
    let best = under;
    for (let first = under[0]; first === under[0] || mayJoin(first); first--) {
      for (let last = under[1]; last === under[1] || mayJoin(last); last++) {
        const pitch = (this.extents[last].right - this.extents[first].left) / (last - first + 1);
        const isWider = last - first > best[1] - best[0];
        if (offset([first, last]) < (isWider ? Math.max(offset(best), 0.25 * pitch) : offset(best) - 0.25 * pitch))
          best = [first, last];
      }
    }
    return best;
  }

  private name(phrase: Piece[], [first, last]: Span): void {
    const [piece] = phrase;
    const below = this.names[first][0];
    const top = below?.pieces[0];
    const isSameCell =
      below?.first === first &&
      below.last === last &&
      top.y - piece.y < 1.75 * piece.size &&
      Math.abs(sizeOf(phrase) - sizeOf(below.pieces)) < 0.15 * piece.size &&
      !ruleBetween(this.sheet, centreOf(top), middleOf(piece), middleOf(top));
    if (isSameCell)
      below.pieces.splice(
        top.y - piece.y < 0.3 * piece.size ? below.pieces.filter(({ y }) => y === top.y).length : 0,
        0,
        ...phrase,
      );
    else {
      const name = { pieces: [...phrase], first, last };
      for (let at = first; at <= last; at++) this.names[at].unshift(name);
    }
    if (first === last && this.names[first].length === 1) {
      const { left, right } = extentOf([this.extents[first], ...phrase]);
      this.extents[first] = {
        left: Math.max(left, this.extents[first - 1]?.right ?? left),
        right: Math.min(right, this.extents[first + 1]?.left ?? right),
      };
    }
  }
}
