// Bounds on what a table may hold. They are far above real use, and keep memory flat whatever the file.

const MIB = 1 << 20;

/** Characters in a delimited row, a JSON value or a workbook's cell. Outlines of parcels as text run to megabytes. */
export const MAX_TEXT = 32 * MIB;
/** Excel's own limit. */
export const MAX_COLUMNS = 16_384;
export const MAX_NESTING = 200;
/** Rows with content that may stand above the header. */
export const MAX_TITLE_ROWS = 30;
/** Rows that are looked at to find the header and the separator. */
export const SAMPLE_ROWS = 60;
export const MAX_SHEETS = 1000;
/** Cells, empty ones included, in the first rows of all a workbook's sheets. */
export const MAX_SAMPLED_CELLS = 4_000_000;
export const MAX_SHARED_TEXTS = 10_000_000;
/** Excel allows 65,490. */
export const MAX_STYLES = 100_000;
/** A file that `readText` takes whole. */
export const MAX_WHOLE_TEXT = 256 * MIB;

/** Unpacked bytes of a workbook's parts: a sheet is streamed, the others are held in memory. */
export const MAX_SHEET_BYTES = 4096 * MIB;
export const MAX_SHARED_TEXT_BYTES = 512 * MIB;
export const MAX_SMALL_PART_BYTES = 32 * MIB;
/** Real sheets pack about 10 to 1. A workbook that unpacks to less than the grace size is not judged. */
export const MAX_PACKING_RATIO = 200;
export const PACKING_GRACE_BYTES = 16 * MIB;

export const inMegabytes = (limit: number): string => `${limit / MIB} MB`;
