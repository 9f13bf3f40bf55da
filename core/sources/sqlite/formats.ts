import type { RegisteredFormat } from '../table/table-reader.js';

export const sqlite: RegisteredFormat = {
  version: 1,
  extensions: /\.(gpkg|sqlite3?|db)$/i,
  recognises: (_, head) => head.toString('latin1', 0, 16) === 'SQLite format 3\0',
  load: async () => (await import('./sqlite-table.js')).sqliteReader,
};
