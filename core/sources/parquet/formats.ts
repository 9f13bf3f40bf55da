import type { RegisteredFormat } from '../table/table-reader.js';

export const parquet: RegisteredFormat = {
  version: 1,
  extensions: /\.(geo)?parquet$/i,
  // A header such as "PAR1,PAR2" is followed by no control character.
  recognises: (_, head) =>
    /^PAR[1E]/.test(head.toString('latin1', 0, 4)) && head.subarray(4, 64).some((byte) => byte < 9),
  load: async () => (await import('./parquet-table.js')).parquetReader,
};
