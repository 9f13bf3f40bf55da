// The only module that reaches inside pdf.js.
//
// pdf.js's public API cannot say where an image lies without decoding it, hides the fonts behind the text, and copies
// every operator through a message port. So its parser (the legacy build of pdf.worker.mjs) is loaded alone, as a
// function that hands back the classes named below. The display layer, and with it scripting, XFA and the native
// canvas, is never loaded. An upgrade that renames one of these classes fails at once, in every PDF test.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { inflateSync } from 'node:zlib';
import { preparePdfRuntime } from '../../../platform/node20.js';
import { PDF_LIMITS } from '../limits.js';

/* eslint-disable @typescript-eslint/no-explicit-any -- pdf.js publishes no types for its parser. */
export type Untyped = any;

export interface Glyph {
  readonly unicode: string;
  /** The character that is drawn, in the font as pdf.js rebuilt it. */
  readonly fontChar: string;
  readonly width: number;
  readonly isSpace: boolean;
  readonly isInFont: boolean;
  /** The name of its procedure, in a Type 3 font. */
  readonly operatorListId?: string;
  readonly accent: unknown;
}

export interface Operators {
  readonly fnArray: readonly number[];
  readonly argsArray: readonly Untyped[];
}

export interface Font {
  readonly name: string;
  readonly error?: string;
  readonly fontMatrix?: readonly number[];
  readonly missingFile: boolean;
  readonly vertical?: boolean;
  readonly isType3Font?: boolean;
  readonly charProcOperatorList?: ReadonlyMap<string, Operators>;
  readonly renderer: Untyped;
  charsToGlyphs(chars: string): Glyph[];
}

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** RGBA, top row first. */
  readonly data: Uint8ClampedArray;
}

/** The argument of the operator `paintImageXObject`. */
export interface LazyImage {
  /** Null if it cannot be decoded. */
  decode(): Promise<Pixels | null>;
}

const INTERNALS = [
  'DecodeStream',
  'DrawOPS',
  'LocalPdfManager',
  'OPS',
  'OperatorList',
  'PDFImage',
  'PartialEvaluator',
  'RenderingIntentFlag',
  'TranslatedFont',
  'WorkerTask',
  'lookupCmap',
] as const;

const workerPath = createRequire(import.meta.url).resolve('#vendor/pdfjs-dist/legacy/build/pdf.worker.mjs');
export const pdfjsFolder = join(dirname(workerPath), '../..');

/** What pdf.js has warned of, instead of printing it. The caller empties it. */
export const warnings: string[] = [];

function load(): Record<(typeof INTERNALS)[number], Untyped> {
  const source = readFileSync(workerPath, 'utf8')
    .replaceAll('import.meta.url', 'moduleUrl')
    .replace('export { WorkerMessageHandler };', `warn = onWarning; return { ${INTERNALS.join(', ')} };`);
  const run = compileFunction(`'use strict';${source}`, ['moduleUrl', 'onWarning'], { filename: workerPath });
  const { push } = Array.prototype;
  preparePdfRuntime();
  const internals = run(pathToFileURL(workerPath).href, (warning: unknown) => {
    if (warnings.length < 1000) warnings.push(String(warning));
  });
  // The legacy build swaps in a much slower `push`, to mend a corner case that pdf.js never meets.
  Array.prototype.push = push;
  return internals;
}

export const pdfjs = load();
export const OPS: Readonly<Record<string, number>> = pdfjs.OPS;

const TOO_LARGE = 'A stream is too large once it is decompressed.';

// A thread's memory limit does not count buffers, so decompression needs a limit of its own.
const { ensureBuffer } = pdfjs.DecodeStream.prototype;
Object.assign(pdfjs.DecodeStream.prototype, {
  ensureBuffer(requested: number): Uint8Array {
    if (requested > PDF_LIMITS.streamBytes) throw new Error(TOO_LARGE);
    return ensureBuffer.call(this, requested);
  },
  async asyncGetBytesFromDecompressionStream(this: Untyped, format: string) {
    this.stream.reset();
    const compressed = (this.stream.isAsync && (await this.stream.asyncGetBytes())) || this.stream.getBytes();
    if (format !== 'deflate') return { decompressed: null, compressed };
    try {
      const decompressed = new Uint8Array(inflateSync(compressed, { maxOutputLength: PDF_LIMITS.streamBytes }));
      return { decompressed, compressed };
    } catch (error) {
      if (error instanceof RangeError) throw new Error(TOO_LARGE, { cause: error });
      // pdf.js then tries its own, more forgiving, decoder.
      return { decompressed: null, compressed };
    }
  },
});

pdfjs.TranslatedFont.prototype.send = function (handler: { fonts: Map<string, Font> }): void {
  handler.fonts.set(this.loadedName, this.font);
};

// Operators stay in this thread, so they need no copying and no list of buffers to transfer.
pdfjs.OperatorList.prototype.flush = function (): void {
  this._streamSink.enqueue({ fnArray: this.fnArray, argsArray: this.argsArray });
  Object.assign(this, { fnArray: [], argsArray: [], weight: 0 });
};

pdfjs.PartialEvaluator.buildFontPaths = () => {};

pdfjs.PartialEvaluator.prototype.buildPaintImageXObject = async function (call: Untyped): Promise<void> {
  const { resources, image, isInline = false, operatorList, localColorSpaceCache } = call;
  const { dict } = image;
  const decode = async (): Promise<Pixels | null> => {
    const size = dict.get('W', 'Width') * dict.get('H', 'Height');
    if (!(size <= PDF_LIMITS.imagePixels) || dict.get('IM', 'ImageMask')) return null;
    const built = await pdfjs.PDFImage.buildImage({
      xref: this.xref,
      res: resources,
      image,
      isInline,
      pdfFunctionFactory: this._pdfFunctionFactory,
      globalColorSpaceCache: this.globalColorSpaceCache,
      localColorSpaceCache,
    });
    return built.drawWidth * built.drawHeight <= PDF_LIMITS.imagePixels ? built.createImageData(true, false) : null;
  };
  // A letterhead lies behind every page, so the last image is remembered.
  const lazy: LazyImage = {
    decode: () => {
      if (!dict.objId || this.handler.lastImage?.id !== dict.objId) {
        this.handler.lastImage = { id: dict.objId, pixels: decode().catch(() => null) };
      }
      return this.handler.lastImage.pixels;
    },
  };
  const layer = dict.has('OC') ? await this.parseMarkedContentProps(dict.get('OC'), resources) : undefined;
  operatorList.addImageOps(OPS.paintImageXObject, [lazy], layer);
};
