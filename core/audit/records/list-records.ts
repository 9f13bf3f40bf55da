// The current records of a ledger or a bundle, with the status that the verifier gives each.
import { extname } from 'node:path';
import { STATUSES, type ShownStatus, type Status } from '../../format/portable/status.js';
import { TieoutError } from '../../platform/errors.js';
import { unknownOptions } from '../../platform/options.js';
import { quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import type { Match } from '../../sources/passages/portable/document.js';
import { requireSound, withExamination, type Examination } from '../../verifier/examination.js';
import { requireOutside } from '../outside.js';
import { readScans } from '../pages/read-scans.js';
import { writeCsv } from '../workpaper/spreadsheet/csv.js';
import type { List, WriteBytes } from '../workpaper/spreadsheet/list.js';
import { requireFree, writeWhole, type Replacing } from '../write-whole.js';

const LISTED_STATUSES = [...STATUSES, 'retired'] as const;
const RECORD_FORMATS = ['csv', 'xlsx', 'json'] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

export interface RecordQuery {
  /** By default all but `retired`. */
  readonly statuses?: readonly (Status | 'retired')[];
  readonly dataset?: string;
  readonly field?: string;
  readonly token?: string;
  /** First read scanned PDFs and pictures by OCR, to find and grade their records. No status changes. */
  readonly ocr?: boolean;
}
const QUERY_KEYS = ['statuses', 'dataset', 'field', 'token', 'ocr'];

export interface ListedRecord {
  readonly dataset: string;
  readonly field: string;
  readonly id: string;
  readonly value: string | null;
  readonly token: string | null;
  readonly status: ShownStatus;
  /** Why it is not verified. */
  readonly reason?: string;
  /** Where its source is prose: how the passage bears on it, and the passage. */
  readonly match?: Match;
  readonly quote?: string;
  readonly page?: number;
  /** Those three were read by OCR. */
  readonly ocr?: true;
}

export function* recordsOf(examination: Examination, query: RecordQuery = {}): Iterable<ListedRecord> {
  requireSound(examination);
  const { records: book } = examination;
  const statuses: readonly string[] = query.statuses?.length ? [query.statuses].flat() : STATUSES;
  const unknown = statuses.find((status) => !LISTED_STATUSES.some((known) => known === status));
  if (unknown !== undefined)
    throw new TieoutError('bad-option', `${quoted(unknown)} is not a status.`, {
      remedy: `Choose among ${LISTED_STATUSES.join(', ')}.`,
    });
  for (const handles of [book.select(), statuses.includes('retired') ? book.retired() : []]) {
    for (const handle of handles) {
      const { dataset, field, id, value, token, status, reason, match, quote, page, ocr } = book.row(handle);
      if (!statuses.includes(status) || (query.token ?? token) !== token) continue;
      if ((query.dataset ?? dataset) !== dataset || (query.field ?? field) !== field) continue;
      yield {
        ...{ dataset, field, id, value, token, status },
        ...(reason !== null && status !== 'verified' && { reason }),
        ...(match !== undefined && { match }),
        ...(quote !== undefined && { quote }),
        ...(page !== undefined && { page }),
        ...(ocr && { ocr }),
      };
    }
  }
}

const WIDTHS = {
  dataset: 12,
  field: 14,
  id: 18,
  value: 14,
  token: 72,
  status: 14,
  reason: 60,
  match: 11,
  quote: 80,
  page: 7,
  ocr: 6,
};
const COLUMNS = Object.keys(WIDTHS) as (keyof ListedRecord)[];

export async function renderRecords(
  records: Iterable<ListedRecord>,
  format: RecordFormat,
  write: WriteBytes,
  work: Work,
): Promise<void> {
  if (format === 'json') {
    let before = '[';
    for (const record of records) {
      write(`${before}\n  ${JSON.stringify(record)}`);
      before = ',';
    }
    return write(before === '[' ? '[]\n' : '\n]\n');
  }
  const list: List = {
    title: 'Records',
    columns: COLUMNS.map((name) => ({ name, width: WIDTHS[name] })),
    expectedRows: 0,
    *rows() {
      for (const record of records)
        yield COLUMNS.map((name) => (record[name] === true ? 'true' : (record[name] ?? null)));
    },
  };
  if (format === 'csv') return writeCsv(list, write, work);
  const { writeXlsx } = await import('../workpaper/spreadsheet/xlsx.js');
  return writeXlsx([list], write, work);
}

function formatOfName(target: string): RecordFormat {
  const format = RECORD_FORMATS.find((each) => `.${each}` === extname(target).toLowerCase());
  if (format) return format;
  throw new TieoutError('usage', 'The name does not say what to write.', {
    file: target,
    remedy: 'End it in .csv, .xlsx or .json.',
  });
}

/** Verifies a ledger or a bundle, and lists its records in the order in which they were first stamped. */
export function listRecords(path: string, query: RecordQuery = {}, work: Work = {}): Promise<ListedRecord[]> {
  unknownOptions('listRecords', query, QUERY_KEYS);
  const job = async (examination: Examination): Promise<ListedRecord[]> => {
    if (query.ocr) await readScans(examination, work);
    return [...recordsOf(examination, query)];
  };
  return withExamination(path, job, work);
}

/** Writes that list to a file, by default in the format that its name ends in. Gives the number of records. */
export async function writeRecords(
  path: string,
  target: string,
  options: RecordQuery & Replacing & { readonly format?: RecordFormat } = {},
): Promise<number> {
  unknownOptions('writeRecords', options, [...QUERY_KEYS, 'format', 'overwrite', 'signal', 'onProgress']);
  const format = options.format ?? formatOfName(target);
  requireFree(target, options);
  let count = 0;
  function* counted(examination: Examination): Iterable<ListedRecord> {
    for (const record of recordsOf(examination, options)) {
      count++;
      yield record;
    }
  }
  const job = async (examination: Examination): Promise<void> => {
    if (examination.evidence.type !== 'ledger') requireOutside(examination.evidence, target);
    if (options.ocr) await readScans(examination, options);
    await writeWhole(target, options, (write) => renderRecords(counted(examination), format, write, options));
  };
  await withExamination(path, job, options);
  return count;
}
