import { bytesSource } from '../../../../core/platform/byte-source.js';
import { openTable } from '../../../../core/sources/open-table.js';

export const source = (name, content) => bytesSource(name, Buffer.from(content));

/** The whole of a table. */
export function read(name, content, options = {}) {
  const table = openTable(source(name, content), options);
  const rows = [];
  const lines = [];
  for (const chunk of table.rows([...table.columns.keys()])) {
    for (let at = 0; at < chunk.count; at++) {
      rows.push(chunk.cells.map((column) => column[at]));
      lines.push(chunk.lines[at]);
    }
  }
  return { ...table, rows, lines };
}

export function refusal(name, content, options = {}) {
  try {
    read(name, content, options);
  } catch (error) {
    return error;
  }
  throw new Error(`${name} was read without complaint.`);
}

export const runs = (quick) => ({ seed: 20260616, numRuns: process.env.TIEOUT_LONG ? quick * 100 : quick });
