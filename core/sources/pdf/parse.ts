import { hash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import type { ByteSource } from '../../platform/byte-source.js';
import { throwIfCancelled, type Work } from '../../platform/work.js';
import type { PageContent } from './content.js';
import { readingOf } from './judge.js';
import { PDF_LIMITS } from './limits.js';
import { listTables } from './list-tables.js';
import { ReadingThread, TOO_LARGE, TOO_SLOW, UnreadablePdf, pageRange, wholeFile } from './reading-thread.js';
import type { ParsedPdf, PdfReading } from './reading.js';
import { layOut, type LinedPage } from './table/lines.js';
import { suggestHeaders } from './table/suggest-headers.js';

/** A second thread takes about as long to start as the first takes over this many pages. */
const PAGES_FOR_TWO_THREADS = 24;

const idleThreads = Array.from({ length: Math.min(2, availableParallelism()) }, () => new ReadingThread('verifying'));
const waiting: ((thread: ReadingThread) => void)[] = [];

function release(thread: ReadingThread): void {
  thread.close();
  const next = waiting.shift();
  if (next) next(thread);
  else idleThreads.push(thread);
}

const parsed = new WeakMap<ByteSource, ParsedPdf>();
/** A pipeline stamps one document column by column, and opens it afresh each time. */
let latest: { readonly digest: string; readonly pdf: WeakRef<ParsedPdf> } | undefined;

/**
 * Reads every page, once for each ByteSource however many readings ask. It throws only if the file cannot be read or
 * the work is cancelled.
 */
export async function parsePdf(bytes: ByteSource, work: Work = {}): Promise<ParsedPdf> {
  if (parsed.has(bytes)) return parsed.get(bytes)!;
  throwIfCancelled(work);
  const digest = bytes.size <= PDF_LIMITS.fileBytes ? hash('sha256', wholeFile(bytes)) : undefined;
  const pdf = (latest && latest.digest === digest && latest.pdf.deref()) || (await parse(bytes, work));
  if (digest && pdf.problem === null) latest = { digest, pdf: new WeakRef(pdf) };
  parsed.set(bytes, pdf);
  return pdf;
}

async function parse(bytes: ByteSource, work: Work): Promise<ParsedPdf> {
  const pages: PageContent[] = [];
  let problem: string | null = null;
  try {
    await readPages(bytes, pages, work);
    const damaged = pages.find((page) => page.damaged);
    if (damaged) problem = `Page ${damaged.page} of the PDF is damaged or too complex, and cannot be read in full.`;
  } catch (error) {
    if (!(error instanceof UnreadablePdf)) throw error;
    problem = error.message;
  }

  let lined: LinedPage[] | undefined;
  const laidOut = (): LinedPage[] => (lined ??= layOut(pages.filter(Boolean)));
  const readings = new Map<string, PdfReading>();
  return {
    pageCount: pages.length,
    problem,
    pages: pages.filter(Boolean),
    headers: () => suggestHeaders(laidOut()),
    tables: () => listTables(laidOut()),
    read(columns, rules = {}) {
      if (rules.idOf) return readingOf(laidOut(), columns, problem, rules);
      const key = JSON.stringify(
        columns && [columns.idColumns, columns.rawColumn, columns.pages, columns.table, !!rules.severalValues],
      );
      if (!readings.has(key)) readings.set(key, readingOf(laidOut(), columns, problem, rules));
      return readings.get(key)!;
    },
  };
}

async function readPages(bytes: ByteSource, pages: PageContent[], work: Work): Promise<void> {
  const first = idleThreads.pop() ?? (await new Promise<ReadingThread>((resolve) => waiting.push(resolve)));
  let second: ReadingThread | undefined;
  try {
    const file = wholeFile(bytes);
    const total = (pages.length = await first.open(file, work));
    const range = pageRange(1, total);
    const deadline = performance.now() + (PDF_LIMITS.stepSeconds + total * PDF_LIMITS.secondsPerPage) * 1000;
    let [done, pieces] = [0, 0];
    const onPage = (content: PageContent): void => {
      pieces += content.strays.length;
      for (const sheet of content.sheets)
        pieces += sheet.pieces.length + sheet.horizontals.length + sheet.verticals.length;
      if (pieces > PDF_LIMITS.piecesPerDocument) throw new UnreadablePdf(TOO_LARGE);
      if (performance.now() > deadline) throw new UnreadablePdf(TOO_SLOW);
      pages[content.page - 1] = content;
      work.onProgress?.({ stage: `Reading ${bytes.name}`, done: ++done, total });
    };
    const readOn = async (thread: ReadingThread): Promise<void> => {
      try {
        if (!thread.hasDocument) await thread.open(file, work);
        await thread.read(range, work, onPage);
      } finally {
        Atomics.store(range.next, 0, total + 1);
      }
    };
    if (total >= PAGES_FOR_TWO_THREADS) second = idleThreads.pop();
    for (const outcome of await Promise.allSettled((second ? [first, second] : [first]).map(readOn))) {
      if (outcome.status === 'rejected') throw outcome.reason;
    }
  } finally {
    // What a long document leaves in the threads is more than its tables will need.
    if (second) await Promise.all([first, second].map((thread) => thread.stop()));
    if (second) release(second);
    release(first);
  }
}
