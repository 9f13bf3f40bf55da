export { bytesSource, fileSource, type ByteSource } from './byte-source.js';
export { findColumn, requireColumn } from './columns.js';
export { openTable } from './open-table.js';
export type { RowChunk, Table, TableFormat, TableOptions } from './table.js';
