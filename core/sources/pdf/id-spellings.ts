// The ways in which a person could copy a row's id, since a page does not show every space.
import type { Piece } from './content.js';
import { idCellText } from './table/ids.js';
import { cellText, withoutMarks } from './table/lines.js';
import type { Row } from './table/rows.js';

export function spellingsOfId({ id, idCells }: Row): string[] {
  const [cell] = idCells;
  if (idCells.length !== 1 || cell.length === 1 || id !== idCellText(cell)) return [id];
  const unmarked = withoutMarks(cell);
  const spellings = [id, cellText(cell), cellText(cell, { afterHyphen: ' ' })];
  return unmarked.length === cell.length ? spellings : [...spellings, idCellText(unmarked), closedUp(cell)];
}

/** As in CO2, whose 2 is lowered. A small digit after a digit stays apart, or it would make another number. */
export function closedUp(cell: readonly Piece[]): string {
  const parts = cell.map((piece, at) => {
    const before = cell[at - 1];
    const touches = before && Math.abs(piece.left - before.right) < 0.15 * Math.max(piece.size, before.size);
    return !before || (touches && !(/\d$/.test(before.text) && /^\d/.test(piece.text))) ? piece.text : ` ${piece.text}`;
  });
  return parts.join('');
}

/** As a page's text has it, with one kind of hyphen. */
export const plainId = (id: string): string => id.normalize('NFC').replace(/[\u00ad\u2010\u2011]/g, '-');
