// The auditor's own OCR. It gives records that need review a match, a quotation and a page, and changes no status.
import type { ByteSource } from '../../platform/byte-source.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { ScannedSheets } from '../../sources/ocr/read-scan.js';
import type { Examination } from '../../verifier/examination.js';
import type { Citation, RecordRow, StoredRow } from '../../verifier/records/views.js';

export interface ScanReport {
  /** The source's name and address. */
  readonly name: string;
  readonly address: string;
  /** How many pages were read, and the numbers of those that could not be. */
  readonly pages: number;
  readonly unreadPages: readonly number[];
  /** The records that OCR graded, and those of them whose id it found. */
  readonly records: number;
  readonly found: number;
}

export interface ScanOptions extends Work {
  /** The address of the only source to read. */
  readonly source?: string;
}

interface Waiting {
  readonly record: RecordRow;
  readonly row: StoredRow;
}

const remembered = new WeakMap<Examination, Map<string, ScannedSheets>>();

function sheetsOf(examination: Examination, address: string): ScannedSheets {
  if (!remembered.has(examination)) remembered.set(examination, new Map());
  const sources = remembered.get(examination)!;
  if (!sources.has(address)) sources.set(address, new Map());
  return sources.get(address)!;
}

const unreadIn = (sheets: ScannedSheets): number[] => [...sheets].flatMap(([page, sheet]) => (sheet ? [] : page));

/** How many of a source's pages are scans, and how many of those OCR has yet to read. */
export async function countScans(
  examination: Examination,
  address: string,
  bytes: ByteSource,
  work: Work = {},
): Promise<{ pages: number; left: number; unreadPages: number[] }> {
  const { pagesOf } = await import('../../sources/ocr/read-scan.js');
  const pages = (await pagesOf(bytes, work)).filter(({ isScan }) => isScan).length;
  const sheets = sheetsOf(examination, address);
  return { pages, left: pages - sheets.size, unreadPages: unreadIn(sheets) };
}

/**
 * Reads by OCR each scanned PDF or picture that has records needing review. Afterwards those records have `match`,
 * `quote` and `page` as OCR found them, and `ocr`. The examination must have been verified.
 */
export async function readScans(
  examination: Examination,
  { source, ...work }: ScanOptions = {},
): Promise<ScanReport[]> {
  const { records, evidence } = examination;
  const waiting = Array.from(records.select({ statuses: ['needs-review'] })).flatMap((index): Waiting[] => {
    const record = records.row(index);
    const row = record.code === 'source-withheld' ? undefined : records.current(record);
    const isWanted = row?.source && (source ?? row.source_address) === row.source_address;
    return isWanted && ['pdf', 'other'].includes(row.source_format!) ? [{ record, row }] : [];
  });
  const reports: ScanReport[] = [];
  for (const [address, own] of groupBy(waiting, ({ row }) => row.source!.address)) {
    const blob = await evidence.blobs.open(address, own[0].row.source!.name, work);
    if (blob.state !== 'intact') continue;
    try {
      const report = await readSource(examination, address, blob.bytes, own, work);
      if (report) reports.push(report);
    } finally {
      blob.bytes.close();
    }
  }
  return reports;
}

async function readSource(
  examination: Examination,
  address: string,
  bytes: ByteSource,
  waiting: readonly Waiting[],
  work: Work,
): Promise<ScanReport | undefined> {
  const [{ pagesOf, readScan }, { ScanGrader }, { readingOfRow }] = await Promise.all([
    import('../../sources/ocr/read-scan.js'),
    import('./grade-scan.js'),
    import('./row-highlights.js'),
  ]);
  const sheets = sheetsOf(examination, address);
  await readScan(bytes, sheets, work);
  if (sheets.size === 0) return undefined;
  const { name } = waiting[0].row.source!;
  const pages = await pagesOf(bytes, work);
  const unreadPages = unreadIn(sheets);
  const graded: Citation[] = [];
  const readingKey = ({ row }: Waiting): string => JSON.stringify([row.columns, row.recipe?.recipe]);
  for (const alike of groupBy(unreadPages.length < sheets.size ? waiting : [], readingKey).values()) {
    const { row: first } = alike[0];
    const grader = new ScanGrader(pages, sheets, { ...readingOfRow(first), pages: first.recipe?.recipe?.reader.pages });
    for (const [done, { record, row }] of alike.entries()) {
      // Not to be cancelled: the pages would count as read, with some records left ungraded.
      await checkpoint({ onProgress: work.onProgress }, `Finding records in ${name}`, done, alike.length);
      const claim = examination.records.claimOf(record.index);
      const citation = claim && grader.grade(claim);
      if (!citation || !isNews(citation, record, row, sheets)) continue;
      examination.records.citeOcr(record.index, citation);
      graded.push(citation);
    }
  }
  const found = graded.filter(({ match }) => match !== 'not-found').length;
  return { name, address, pages: sheets.size - unreadPages.length, unreadPages, records: graded.length, found };
}

/** What the verifier found in the document's own text stands, unless it is no more than a mention. */
function isNews({ match, ocr }: Citation, record: RecordRow, row: StoredRow, sheets: ScannedSheets): boolean {
  if (record.ocr || record.page === undefined) return true;
  const isOnScan = ocr!.highlights.some(({ page }) => sheets.get(page)?.pieces.length);
  const isGraded = match === 'agrees' || match === 'differs';
  if (record.match === 'mentioned') return isOnScan && isGraded;
  // A table's row on a scanned page was read from someone else's OCR.
  return record.match === undefined && isOnScan && sheets.has(row.place!.number);
}
