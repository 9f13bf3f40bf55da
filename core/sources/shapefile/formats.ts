import type { RegisteredFormat } from '../table/table-reader.js';

/** The first bytes of dBASE III to 7 and FoxPro, with and without memos. */
const DBASE_VERSIONS = [0x03, 0x04, 0x05, 0x30, 0x31, 0x32, 0x83, 0x8b, 0x8c, 0xf5];

export const shapefile: RegisteredFormat = {
  version: 1,
  extensions: /\.shp$/i,
  companions: /\.(shx|dbf|prj|cpg|sbn|sbx|qix|qpj|qmd|fix|shp\.xml)$/i,
  recognises: (name, head) =>
    /\.shp$/i.test(name) || (head.toString('hex', 0, 4) === '0000270a' && !/\.shx$/i.test(name)),
  load: async () => (await import('./shapefile.js')).shapefileReader,
};

export const dbase: RegisteredFormat = {
  version: 1,
  extensions: /\.dbf$/i,
  companions: /\.(cpg|dbt|fpt|cdx|mdx)$/i,
  recognises: (name, head) =>
    DBASE_VERSIONS.includes(head[0]) &&
    (/\.dbf$/i.test(name) || (head[2] <= 12 && head[3] <= 31 && head[7] === 0)) &&
    head.includes(0),
  load: async () => (await import('./dbase-table.js')).dbaseReader,
};
