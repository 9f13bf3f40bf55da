// Opens a PDF or an image for drawing. One PDF can be opened before any viewer has asked for it.
import { call } from '../bridge/call.js';
import { openImage } from './pages/image-document.js';
import type { DocumentPage, PagedDocument } from './pages/paged-document.js';
import { openPdf } from './pages/pdf-document.js';
import { canHold, readWhole, sourceBytes } from './source-bytes.js';
import type { SourceBytes } from './source-target.js';

const UNSEEN_PAGE_PX = 600;

export type Document =
  | { readonly paged: PagedDocument; readonly firstPage: DocumentPage; readonly bytes: SourceBytes }
  | { readonly reason: string; readonly bytes: SourceBytes };

async function openAfresh(address: string, size: number, isPdf: boolean): Promise<Document> {
  if (!canHold(size))
    return { reason: 'This file is too large to show here.', bytes: sourceBytes(address, size, null) };
  const whole = await readWhole(address, size, {});
  const bytes = sourceBytes(address, size, whole);
  let paged: PagedDocument | undefined;
  try {
    paged = await (isPdf ? openPdf(whole) : openImage(whole));
    return { paged, firstPage: await paged.page(1), bytes };
  } catch (error) {
    paged?.close();
    return { reason: (error as Error).message, bytes };
  }
}

export const closeDocument = (opening: Promise<Document>): void =>
  void opening.then(
    (opened) => 'paged' in opened && opened.paged.close(),
    () => {},
  );

/** The document that was opened last. `spare` is set until a viewer takes it. */
let latest: { readonly handle: string; readonly spare?: Promise<Document> } | undefined;

export function dropSpareDocument(): void {
  if (latest?.spare) closeDocument(latest.spare);
  latest = undefined;
}

/** `handle` names one opening of the source's bytes, so a spare never stands in for other bytes. The caller closes it. */
export function openDocument(handle: string, address: string, size: number, isPdf: boolean): Promise<Document> {
  const spare = isPdf && latest?.handle === handle ? latest.spare : undefined;
  if (!spare) dropSpareDocument();
  latest = { handle };
  return spare ?? openAfresh(address, size, isPdf);
}

/** Also draws a page unseen: the first loads the fonts, and takes several times as long as the next. */
export async function openPdfAhead(address: string, pageNumber: number, signal: AbortSignal): Promise<void> {
  const opened = await call('viewers.open', { address }, { signal });
  if (opened.state !== 'intact' || latest || signal.aborted) return;
  const spare = openAfresh(address, opened.size, true);
  latest = { handle: opened.handle, spare };
  const document = await spare;
  if (!('paged' in document)) return;
  const page = await document.paged.page(pageNumber);
  const { width, height } = page.geometry({ scale: 1, rotation: 0 });
  const pose = { scale: UNSEEN_PAGE_PX / Math.max(width, height), rotation: 0 };
  const area = { left: 0, top: 0, width: width * pose.scale, height: height * pose.scale };
  if (latest?.spare === spare) await page.draw(pose, area, 1, signal);
}
