// How cells become ids and codes. Stamping and verifying share this, so that they cannot disagree.
import type { RowChunk } from './table.js';

export function isBlank(cell: string, nulls: readonly string[]): boolean {
  const first = cell.charCodeAt(0);
  const hasInk = (first > 32 && first < 127) || cell.trim() !== '';
  return !hasInk || (nulls.length > 0 && nulls.includes(cell));
}

/** The id in a chunk's first `parts` columns, joined with "-"; '' if any part is blank. */
export function idAt(chunk: RowChunk, row: number, parts: number, nulls: readonly string[]): string {
  let id = '';
  for (let part = 0; part < parts; part++) {
    const cell = chunk.cells[part][row];
    if (isBlank(cell, nulls)) return '';
    id = part === 0 ? cell : `${id}-${cell}`;
  }
  return id;
}

/** How databases spell NULL in an export. No token, hash or time is ever spelt so. */
export const DATABASE_NULLS: readonly string[] = ['\\N', 'NULL', 'null'];
