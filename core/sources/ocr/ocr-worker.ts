// A thread that reads one file by OCR. It answers each page's number with that page, or null if it cannot be decoded.
import { parentPort, workerData } from 'node:worker_threads';
import type { Turn } from '../pdf/content.js';
import { OpenPdf } from '../pdf/page/document.js';
import { pictureOfPage } from './page-picture.js';
import { sheetOf, type ScannedSheet } from './scanned-sheet.js';
import { ORIENTATIONS, startTesseract, type OcrText } from './tesseract.js';

export interface OcrJob {
  readonly bytes: Uint8Array;
  readonly isPdf: boolean;
}

/** Out of 100. Text that lies sideways or upside down is read with less. */
const SURE = 75;
/** EXIF's orientation tag, in either byte order. */
const ORIENTATION = /\x01\x12\0\x03\0\0\0\x01\0([^])|\x12\x01\x03\0\x01\0\0\0([^])/; // eslint-disable-line no-control-regex

const { bytes, isPdf } = workerData as OcrJob;
const recognise = await startTesseract();
const pdf = isPdf ? await OpenPdf.open(bytes, { withDecoders: true }) : undefined;

/** The letters of level words, and those of them that OCR is sure of. */
function tally({ lines }: OcrText): { all: number; sure: number } {
  const count = { all: 0, sure: 0 };
  for (const { words, baseline } of lines) {
    const isLevel = baseline.x1 - baseline.x0 > Math.abs(baseline.y1 - baseline.y0);
    for (const { text, confidence } of words) {
      count.all += text.length;
      if (isLevel && confidence >= SURE && text.length > 2) count.sure += text.length;
    }
  }
  return count;
}

/** Tries the other ways up only where the page reads badly as it is shown. */
function readUpright(file: Uint8Array, shown: number): { text: OcrText; quarters: number } | undefined {
  let best: { text: OcrText; quarters: number; sure: number } | undefined;
  for (const quarters of [shown, shown + 1, shown + 3, shown + 2]) {
    const text = recognise(file, quarters);
    if (!text) break;
    const { all, sure } = tally(text);
    if (!best || sure > best.sure) best = { text, quarters, sure };
    if (sure >= 0.4 * all) break;
  }
  return best;
}

async function readPage(pdf: OpenPdf, page: number): Promise<ScannedSheet | undefined> {
  const { file, view, rules, quarters } = await pictureOfPage(pdf, page);
  const read = readUpright(file, quarters);
  return read && sheetOf(read.text, view, (read.quarters % 4) as Turn, rules);
}

/** A picture's user space is its pixels as they are shown, from the bottom left corner. */
function readPicture(): ScannedSheet | undefined {
  const [, big, little] = ORIENTATION.exec(Buffer.from(bytes.subarray(0, 4096)).toString('latin1')) ?? [];
  const shown = Math.max(0, ORIENTATIONS.indexOf((big ?? little ?? '').charCodeAt(0)));
  const read = readUpright(bytes, shown);
  if (!read) return undefined;
  const { width, height } = read.text;
  const turn = (read.quarters - shown) as Turn;
  return sheetOf(read.text, turn % 2 === 0 ? [0, 0, width, height] : [0, 0, height, width], turn);
}

// pdf.js abandons promises when a document is broken.
process.on('unhandledRejection', () => {});
parentPort!.on('message', async (page: number) => {
  const sheet = await (async () => (pdf ? readPage(pdf, page) : readPicture()))().catch(() => undefined);
  parentPort!.postMessage(sheet ?? null);
});
