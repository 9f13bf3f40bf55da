// Where a record is on the page. The last document stays open, and only the pages that are needed are read.
import { hash } from 'node:crypto';
import type { ByteSource } from '../../platform/byte-source.js';
import { throwIfCancelled, type Work } from '../../platform/work.js';
import type { PassageSpan, ProseDocument } from '../passages/portable/document.js';
import { overlapping } from '../passages/portable/places.js';
import type { PageContent } from './content.js';
import { cellHighlights, looseHighlights } from './highlight-boxes.js';
import { PDF_LIMITS } from './limits.js';
import { namedTable } from './named-table.js';
import { passageHighlights } from './passage-highlights.js';
import { ReadingThread, TOO_SLOW, UnreadablePdf, pageRange, wholeFile } from './reading-thread.js';
import type { HighlightRequest, PdfHighlight } from './reading.js';
import { layOut } from './table/lines.js';

/** How far back to look for the header of a table that does not repeat it. */
const LOOK_BACK = [0, 1, 4, 16, 48];
const PAGES_AT_A_TIME = 3;
const MOST_PAGES_KEPT = 500;

interface OpenDocument {
  readonly digest: string;
  readonly pages: Map<number, PageContent>;
  pageCount?: number;
  isUnreadable: boolean;
}

type ReadPages = (first: number, last: number) => Promise<PageContent[]>;
type Search = (pageCount: number, read: ReadPages) => Promise<PdfHighlight[]>;

const thread = new ReadingThread('viewing');
const digests = new WeakMap<ByteSource, string>();
let current: OpenDocument | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * The id and value cells of the id's rows, or else loose matches; the best place is first. If the hinted page has
 * such a place, only that page's boxes are given. A PDF that cannot be read has none.
 */
export function findHighlights(bytes: ByteSource, request: HighlightRequest, work: Work = {}): Promise<PdfHighlight[]> {
  return inTurn(
    bytes,
    work,
    async (pageCount, read) =>
      (await onHintedPage(request, pageCount, read)) ?? anywhere(request, await read(1, pageCount)),
  );
}

/** The boxes of a passage that was found in this PDF's prose. */
export function findPassage(
  bytes: ByteSource,
  prose: ProseDocument,
  spans: readonly PassageSpan[],
  work: Work = {},
): Promise<PdfHighlight[]> {
  return inTurn(bytes, work, async (_, read) => {
    const pages: PageContent[] = [];
    for (const page of new Set(spans.flatMap((span) => overlapping(prose.placements, span).map(({ page }) => page))))
      pages.push(...(await read(page, page)));
    return passageHighlights(prose, spans, pages);
  });
}

function inTurn(bytes: ByteSource, work: Work, search: Search): Promise<PdfHighlight[]> {
  const found = queue.then(() => withDocument(bytes, work, search));
  queue = found.catch(() => {});
  return found;
}

async function withDocument(bytes: ByteSource, work: Work, search: Search): Promise<PdfHighlight[]> {
  let document: OpenDocument | undefined;
  try {
    throwIfCancelled(work);
    const digest = digests.get(bytes) ?? hash('sha256', wholeFile(bytes));
    digests.set(bytes, digest);
    if (current?.digest !== digest) {
      thread.close();
      current = { digest, pages: new Map(), isUnreadable: false };
    }
    document = current;
    if (document.isUnreadable) return [];
    const pageCount = (document.pageCount ??= await thread.open(wholeFile(bytes), {}));
    return await search(pageCount, (first, last) => readPages(document!, bytes, first, last, work));
  } catch (error) {
    if (!(error instanceof UnreadablePdf)) throw error;
    if (document) document.isUnreadable = true;
    return [];
  } finally {
    if (document && document.pages.size > MOST_PAGES_KEPT) document.pages.clear();
  }
}

async function onHintedPage(
  request: HighlightRequest,
  pageCount: number,
  read: ReadPages,
): Promise<PdfHighlight[] | undefined> {
  const { page, columns } = request;
  if (page === null || !Number.isInteger(page) || page < 1 || page > pageCount) return undefined;
  for (const back of columns ? LOOK_BACK : []) {
    const table = namedTable(layOut(await read(Math.max(1, page - back), page)), columns!);
    const cells = cellHighlights(
      table.rows.filter((row) => row.page === page),
      request,
    );
    if (cells.length > 0) return cells;
    if ((table.rows.length > 0 && back > 0) || page - back <= 1) break;
  }
  // The id may have a row on another page, which is better than a mention on this one.
  if (columns) return undefined;
  const loose = looseHighlights(layOut(await read(page, page)), request);
  return loose.length > 0 ? loose : undefined;
}

function anywhere(request: HighlightRequest, contents: PageContent[]): PdfHighlight[] {
  const pages = layOut(contents);
  const cells = request.columns ? cellHighlights(namedTable(pages, request.columns).rows, request) : [];
  if (cells.length > 0) return cells;
  const hinted = looseHighlights(
    pages.filter(({ page }) => page === request.page),
    request,
  );
  return hinted.length > 0 ? hinted : looseHighlights(pages, request);
}

async function readPages(
  document: OpenDocument,
  bytes: ByteSource,
  first: number,
  last: number,
  work: Work,
): Promise<PageContent[]> {
  const { pages } = document;
  const numbers = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const deadline = performance.now() + (PDF_LIMITS.stepSeconds + numbers.length * PDF_LIMITS.secondsPerPage) * 1000;
  for (let page = first; page <= last; page++) {
    if (pages.has(page)) continue;
    let end = page;
    while (end < Math.min(last, page + PAGES_AT_A_TIME - 1) && !pages.has(end + 1)) end++;
    // The thread is not told of a cancellation, which would stop it and close the document.
    throwIfCancelled(work);
    if (!thread.hasDocument) await thread.open(wholeFile(bytes), {});
    await thread.read(pageRange(page, end), {}, (content) => {
      if (performance.now() > deadline) throw new UnreadablePdf(TOO_SLOW);
      pages.set(content.page, content);
    });
  }
  return numbers.map((page) => pages.get(page)!);
}
