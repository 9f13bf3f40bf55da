// Stacks the lines of a header into one cell for each column, and sets apart the names of groups of columns.
import type { Piece } from '../content.js';
import {
  OVERLAPPING,
  areAligned,
  cellText,
  centreOf,
  isClosed,
  middleOf,
  ruleBetween,
  sharesWidth,
  slotAround,
  wallsAt,
  withoutMarks,
} from './lines.js';
import type { Extent, Line, LinedSheet } from './lines.js';

export interface HeaderCell extends Extent {
  readonly text: string;
  readonly pieces: readonly Piece[];
  /** The name that plainly stands over this column and others, if any. */
  readonly group: readonly Piece[];
  /** The space between the vertical rules around it. */
  readonly slot: Extent;
}

interface Stack {
  left: number;
  right: number;
  readonly slot: Extent;
  readonly pieces: Piece[];
  readonly group: Piece[];
  /** It is one of a group, or seems so by its place. */
  isGrouped: boolean;
}

const isSameSlot = (a: Extent, b: Extent): boolean => Math.abs(a.left - b.left) < 1 && Math.abs(a.right - b.right) < 1;

/** From left to right. */
export function cellsOf(sheet: LinedSheet, band: readonly Line[]): HeaderCell[] {
  const stacks: Stack[] = [];
  for (const line of band.toReversed()) {
    const walls = wallsAt(sheet, middleOf(line));
    for (const piece of line.pieces.toReversed()) {
      const slot = slotAround(walls, centreOf(piece));
      const isBoxed = walls.length > 2 && isClosed(slot);
      const under = stacks.filter((stack) => {
        if (sharesWidth(stack, piece) || isMarked(stack, piece)) return true;
        if (!isBoxed || !isClosed(stack.slot)) return false;
        if (isSameSlot(stack.slot, slot)) return stack.left - piece.right < 1.5 * piece.size;
        return stack.slot.left > slot.left - 1 && stack.slot.right < slot.right + 1;
      });
      const [stack] = under;
      if (!stack) {
        stacks.push({ left: piece.left, right: piece.right, slot, pieces: [piece], group: [], isGrouped: false });
      } else if (under.length > 1 || (isBoxed ? isRuledOff(sheet, piece, stack) : isOffToOneSide(piece, stack))) {
        for (const member of under) {
          member.group.unshift(piece);
          member.isGrouped = true;
        }
      } else {
        stack.pieces.unshift(piece);
        stack.left = Math.min(stack.left, piece.left);
        stack.right = Math.max(stack.right, piece.right);
      }
    }
  }
  return stacks
    .sort((a, b) => a.left - b.left)
    .filter((stack, at) => !groupsNeighbours(stack, stacks[at - 1], stacks[at + 1]))
    .map(({ left, right, slot, pieces, group }) => ({ left, right, slot, pieces, group, text: cellText(pieces) }));
}

/** One of the two is a footnote mark on the other. */
const isMarked = ({ pieces: [top] }: Stack, piece: Piece): boolean =>
  Math.max(top.left - piece.right, piece.left - top.right) < 0.2 * piece.size &&
  withoutMarks([top, piece]).length === 1;

const isRuledOff = (sheet: LinedSheet, piece: Piece, stack: Stack): boolean =>
  !!ruleBetween(sheet, centreOf(stack), middleOf(piece), middleOf(stack.pieces[0]));

/** The lines of one cell share an edge or a centre. A name centred over two columns may only brush one of them. */
function isOffToOneSide(piece: Piece, stack: Stack): boolean {
  const isBeside = centreOf(piece) < stack.left || centreOf(piece) > stack.right;
  return (
    isBeside && stack.pieces[0].y - piece.y > OVERLAPPING * piece.size && !areAligned(piece, stack, 0.7 * piece.size)
  );
}

/** A name over the space between two columns has no column of its own. It does not show which ones it belongs to. */
function groupsNeighbours({ pieces, slot }: Stack, before: Stack | undefined, after: Stack | undefined): boolean {
  const { y, size } = pieces[pieces.length - 1];
  const isMember = (other: Stack | undefined): boolean =>
    !!other && !other.isGrouped && other.pieces[0].y - y > OVERLAPPING * size && sharesWidth(other, slot);
  if (!isMember(before) || !isMember(after)) return false;
  return (before!.isGrouped = after!.isGrouped = true);
}
