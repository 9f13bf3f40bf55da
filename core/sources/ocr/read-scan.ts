// Reads the scanned pages of a PDF, or a picture, by OCR. Nothing that decides a verdict calls this.
import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { ByteSource } from '../../platform/byte-source.js';
import { errorCode } from '../../platform/errors.js';
import { startWorker } from '../../platform/threads.js';
import { throwIfCancelled, type Work } from '../../platform/work.js';
import { HEAD_BYTES, detectFormat } from '../format.js';
import type { PageContent } from '../pdf/content.js';
import { PDF_LIMITS } from '../pdf/limits.js';
import { parsePdf } from '../pdf/parse.js';
import type { OcrJob } from './ocr-worker.js';
import type { ScannedSheet } from './scanned-sheet.js';

/** By page; null for one that could not be decoded, or took too long. */
export type ScannedSheets = Map<number, ScannedSheet | null>;

const PICTURE = /^(\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP)/s;
const SECONDS_PER_PAGE = 300;

const isPdf = (bytes: ByteSource): boolean => detectFormat(bytes.name, bytes.read(0, HEAD_BYTES)) === 'pdf';

/** The pages of a PDF, or a picture as one page with no text. Other files have none. */
export async function pagesOf(bytes: ByteSource, work: Work): Promise<readonly PageContent[]> {
  if (isPdf(bytes)) return (await parsePdf(bytes, work)).pages;
  const isPicture = PICTURE.test(bytes.read(0, 12).toString('latin1')) && bytes.size <= PDF_LIMITS.fileBytes;
  return isPicture ? [{ page: 1, sheets: [], strays: [], damaged: false, isScan: true }] : [];
}

/** Adds the scanned pages that `sheets` lacks, so that work which was cancelled goes on where it stopped. */
export async function readScan(bytes: ByteSource, sheets: ScannedSheets, work: Work): Promise<void> {
  const scans = (await pagesOf(bytes, { signal: work.signal })).filter(({ isScan }) => isScan);
  let worker: Worker | undefined;
  try {
    for (const [done, { page }] of scans.entries()) {
      if (sheets.has(page)) continue;
      throwIfCancelled(work);
      work.onProgress?.({ stage: `Reading ${bytes.name} by OCR`, done, total: scans.length });
      worker ??= startWorker('sources/ocr/ocr-worker', {
        workerData: { bytes: bytes.read(0, bytes.size), isPdf: isPdf(bytes) } satisfies OcrJob,
        resourceLimits: { maxOldGenerationSizeMb: PDF_LIMITS.threadMegabytes },
      });
      worker.postMessage(page);
      const sheet = await answerOf(worker, work);
      sheets.set(page, sheet);
      if (sheet) continue;
      // The failure may have left Tesseract unusable.
      await worker.terminate();
      worker = undefined;
    }
  } finally {
    await worker?.terminate();
  }
}

async function answerOf(worker: Worker, work: Work): Promise<ScannedSheet | null> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, SECONDS_PER_PAGE * 1000);
  work.signal?.addEventListener('abort', abort);
  try {
    throwIfCancelled(work);
    return (await once(worker, 'message', { signal: stop.signal }))[0];
  } catch (error) {
    throwIfCancelled(work);
    if (stop.signal.aborted || errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY') return null;
    throw error;
  } finally {
    clearTimeout(timer);
    work.signal?.removeEventListener('abort', abort);
  }
}

/** The pages with what OCR read on them, in place of any invisible text that someone else's OCR left there. */
export function withScans(pages: readonly PageContent[], sheets: ScannedSheets): PageContent[] {
  return pages.map((content) => {
    const scanned = sheets.get(content.page);
    if (!scanned || scanned.pieces.length === 0) return content;
    const typed = content.sheets.map((sheet) => ({ ...sheet, pieces: sheet.pieces.filter(({ flaw }) => !flaw) }));
    const alongside = typed.find(({ turn }) => turn === scanned.turn)?.pieces ?? [];
    const others = typed.filter(({ turn, pieces }) => turn !== scanned.turn && pieces.length > 0);
    return { ...content, sheets: [{ ...scanned, pieces: [...scanned.pieces, ...alongside] }, ...others] };
  });
}
