// Tesseract, compiled to WebAssembly. It and its English model ship with Tieout, and are read from the disk.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';

/** In pixels from the top left corner. */
interface Corners {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

interface Letters {
  readonly text: string;
  readonly bbox: Corners;
}

export interface OcrWord extends Letters {
  /** Out of 100. */
  readonly confidence: number;
  readonly symbols: readonly Letters[];
}

export interface OcrLine {
  readonly baseline: Corners;
  readonly rowAttributes: { readonly rowHeight: number };
  readonly words: readonly OcrWord[];
}

/** What was read in a picture, after it was turned. */
export interface OcrText {
  readonly width: number;
  readonly height: number;
  readonly lines: readonly OcrLine[];
}

interface Api {
  Init(folder: null, language: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(orientation: number, radians: number): number;
  Recognize(monitor: null): number;
  GetJSONText(): string;
  GetTSVText(): string;
}

interface Core {
  readonly FS: { writeFile(path: string, data: Uint8Array): void };
  readonly TessBaseAPI: new () => Api;
}

/** EXIF's codes for no turn, and for one, two and three quarter turns clockwise. */
export const ORIENTATIONS = [1, 6, 3, 8];
const LSTM_ONLY = 1;
const FIND_LAYOUT = '3';

const require = createRequire(import.meta.url);

/** Reads a picture's file, turned clockwise by some quarters. Undefined if it cannot be decoded. */
export type Recognise = (picture: Uint8Array, quarters: number) => OcrText | undefined;

export async function startTesseract(): Promise<Recognise> {
  const load: (options: object) => Promise<Core> = require('#vendor/tesseract.js-core/tesseract-core-simd-lstm.js');
  const core = await load({ print() {}, printErr() {}, TesseractProgress() {} });
  const model = readFileSync(require.resolve('#vendor/@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'));
  core.FS.writeFile('eng.traineddata', gunzipSync(model));
  const api = new core.TessBaseAPI();
  if (api.Init(null, 'eng', LSTM_ONLY) !== 0) throw new Error('The model for OCR is damaged.');
  api.SetVariable('tessedit_pageseg_mode', FIND_LAYOUT);
  // Left to guess, it takes 70 dpi, and then a ruled table for a drawing.
  api.SetVariable('user_defined_dpi', '300');
  return (picture, quarters) => {
    core.FS.writeFile('/input', picture);
    if (api.SetImageFile(ORIENTATIONS[quarters % 4], 0) !== 0 || api.Recognize(null) !== 0) return undefined;
    // The first row is the page's.
    const [width, height] = api.GetTSVText().split('\t', 10).slice(8).map(Number);
    const { blocks = [] } = JSON.parse(api.GetJSONText()) as { blocks?: { paragraphs: { lines: OcrLine[] }[] }[] };
    return { width, height, lines: blocks.flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines)) };
  };
}
