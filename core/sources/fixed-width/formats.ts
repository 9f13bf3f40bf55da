import type { RegisteredFormat } from '../table/table-reader.js';

/** Nothing in a file tells it from other text, so it is read only when the analyst gives a layout. */
export const fixedWidth: RegisteredFormat = {
  version: 1,
  extensions: /\.(fwf|prn)$/i,
  recognises: () => false,
  load: async () => (await import('./fixed-width.js')).fixedWidthReader,
};
