// A first look at a file, for choosing its sheet and columns.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { fileSource, type ByteSource } from '../../../core/platform/byte-source.js';
import { errorCode } from '../../../core/platform/errors.js';
import type { Work } from '../../../core/platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../../core/sources/format.js';
import type { ParsedPdf, PdfColumns, PdfTableRow } from '../../../core/sources/pdf/reading.js';
import { previewTable, type TablePreview } from '../../../core/sources/preview.js';
import type { TableOptions } from '../../../core/sources/table/table.js';

const PDF_ROWS = 20;

export type FilePreview =
  | ({ readonly type: 'table' } & TablePreview)
  | {
      readonly type: 'pdf';
      readonly pageCount: number;
      readonly headers: readonly (readonly string[])[];
      readonly problem: string | null;
    }
  | { readonly type: 'other'; readonly problem: string };

async function withFile<T>(path: string, job: (bytes: ByteSource) => T | Promise<T>): Promise<T> {
  const bytes = fileSource(path, basename(path));
  try {
    return await job(bytes);
  } finally {
    bytes.close();
  }
}

/** The last PDF is kept, since it is looked at again for each choice of columns. */
let latest: { readonly key: string; readonly pdf: ParsedPdf } | undefined;

async function parsed(path: string, work: Work): Promise<ParsedPdf> {
  const { size, mtimeMs } = statSync(path);
  const key = JSON.stringify([path, size, mtimeMs]);
  if (latest?.key === key) return latest.pdf;
  const { parsePdf } = await import('../../../core/sources/pdf/parse.js');
  const pdf = await withFile(path, (bytes) => parsePdf(bytes, work));
  latest = { key, pdf };
  return pdf;
}

export function previewFile(path: string, options: TableOptions, work: Work): Promise<FilePreview> {
  return withFile(path, async (bytes): Promise<FilePreview> => {
    if (detectFormat(bytes.name, bytes.read(0, HEAD_BYTES)) === 'pdf') {
      const pdf = await parsed(path, work);
      return { type: 'pdf', pageCount: pdf.pageCount, headers: pdf.headers(), problem: pdf.problem };
    }
    try {
      return { type: 'table', ...previewTable(bytes, options) };
    } catch (error) {
      if (errorCode(error) !== 'not-a-table') throw error;
      return { type: 'other', problem: (error as Error).message };
    }
  });
}

export async function previewPdfRows(
  path: string,
  columns: PdfColumns,
  work: Work,
): Promise<{ count: number; rows: PdfTableRow[] }> {
  const { rows } = (await parsed(path, work)).read(columns);
  return { count: rows.length, rows: rows.slice(0, PDF_ROWS).map(({ id, raw, page }) => ({ id, raw, page })) };
}
