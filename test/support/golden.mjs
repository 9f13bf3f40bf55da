/** All that a reader gives for a file, as the golden corpus records it. */
export function cellsOf(open) {
  try {
    const table = open();
    const rows = [];
    for (const { count, cells, lines } of table.rows(table.columns.map((_, at) => at))) {
      for (let row = 0; row < count; row++) rows.push([lines[row], ...cells.map((column) => column[row])]);
    }
    return { format: table.format, sheet: table.sheet, columns: table.columns, rows };
  } catch (error) {
    if (!error.code) throw error;
    return { refused: error.code };
  }
}
