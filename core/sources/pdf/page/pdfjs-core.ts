// The only module that reaches inside pdf.js.
//
// pdf.js's public API cannot say where an image lies without decoding it, hides the fonts behind the text, and copies
// every operator through a message port. So its parser (the legacy build of pdf.worker.mjs) is loaded alone, as a
// function that hands back the classes named below. The display layer, and with it scripting, XFA and the native
// canvas, is never loaded. If an upgrade takes away a class, a method or a warning that is named here, this module
// fails to load.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { inflateSync } from 'node:zlib';
import { preparePdfRuntime } from '../../../platform/node20.js';
import { PDF_LIMITS } from '../limits.js';
import { patch, requireText } from './patch.js';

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
  /** The same for OCR, which takes larger pictures, and a stencil as black ink. */
  decodeScan(): Promise<Pixels | null>;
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

/** Words of the warnings with which pdf.js skips what it cannot parse. */
const LOST_CONTENT = [
  ...['errors', 'XObject', 'sub-stream', 'ExtGState', 'annotation data'].map((what) => `ignoring ${what}`),
  'Invalid stream',
  'Unterminated',
  'ensureStateFont',
];
const EXPORT = 'export { WorkerMessageHandler };';

/** How many such warnings there have been. The caller resets it. */
export const losses = { count: 0 };

function load(): Record<(typeof INTERNALS)[number], Untyped> {
  const published = readFileSync(workerPath, 'utf8');
  requireText(published, [EXPORT, 'console.warn(`Warning: ${msg}`)', ...LOST_CONTENT]);
  const source = published
    .replaceAll('import.meta.url', 'moduleUrl')
    .replace(EXPORT, `return { ${INTERNALS.join(', ')} };`);
  const run = compileFunction(`'use strict';${source}`, ['moduleUrl', 'console'], { filename: workerPath });
  const warn = (warning: unknown): void => {
    if (LOST_CONTENT.some((words) => String(warning).includes(words))) losses.count++;
  };
  const { push } = Array.prototype;
  preparePdfRuntime();
  const internals = run(pathToFileURL(workerPath).href, { ...console, warn });
  // The legacy build swaps in a much slower `push`, to mend a corner case that pdf.js never meets.
  Array.prototype.push = push;
  return internals;
}

export const pdfjs = load();
export const OPS: Readonly<Record<string, number>> = pdfjs.OPS;

const TOO_LARGE = 'A stream is too large once it is decompressed.';

// A thread's memory limit does not count buffers, so decompression needs a limit of its own.
const { ensureBuffer } = pdfjs.DecodeStream.prototype;
patch(pdfjs.DecodeStream.prototype, {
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

// What pdf.js would send is a copy without the glyphs' outlines and names.
patch(pdfjs.TranslatedFont.prototype, {
  send(this: Untyped, handler: { fonts: Map<string, Font> }): void {
    handler.fonts.set(this.loadedName, this.font);
  },
});

// Operators stay in this thread. Listing their buffers for transfer would give each path one of its own, which is slow.
patch(pdfjs.OperatorList.prototype, {
  flush(this: Untyped): void {
    this._streamSink.enqueue({ fnArray: this.fnArray, argsArray: this.argsArray });
    Object.assign(this, { fnArray: [], argsArray: [], weight: 0 });
  },
});

async function decodeStencil(image: Untyped): Promise<Pixels | null> {
  const { data: bits, width, height } = await pdfjs.PDFImage.createMask({ image });
  if (!bits) return null;
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0, row = 0; y < height; y++, row += (width + 7) >> 3) {
    for (let x = 0; x < width; x++) if (!(bits[row + (x >> 3)] & (128 >> (x & 7)))) data[4 * (y * width + x) + 3] = 255;
  }
  return { width, height, data };
}

// An image is decoded only if something asks what it shows.
patch(pdfjs.PartialEvaluator.prototype, {
  async buildPaintImageXObject(this: Untyped, call: Untyped): Promise<void> {
    const { resources, image, isInline = false, operatorList, localColorSpaceCache } = call;
    const { dict } = image;
    const isStencil = dict.get('IM', 'ImageMask');
    const decode = async (mostPixels: number): Promise<Pixels | null> => {
      if (!(dict.get('W', 'Width') * dict.get('H', 'Height') <= mostPixels)) return null;
      if (isStencil) return decodeStencil(image);
      const built = await pdfjs.PDFImage.buildImage({
        xref: this.xref,
        res: resources,
        image,
        isInline,
        pdfFunctionFactory: this._pdfFunctionFactory,
        globalColorSpaceCache: this.globalColorSpaceCache,
        localColorSpaceCache,
      });
      return built.drawWidth * built.drawHeight <= mostPixels ? built.createImageData(true, false) : null;
    };
    const lazy: LazyImage = {
      // A letterhead lies behind every page, so the last image is remembered.
      decode: async () => {
        if (isStencil) return null;
        if (!dict.objId || this.handler.lastImage?.id !== dict.objId)
          this.handler.lastImage = { id: dict.objId, pixels: decode(PDF_LIMITS.imagePixels).catch(() => null) };
        return this.handler.lastImage.pixels;
      },
      decodeScan: () => decode(PDF_LIMITS.scanPixels).catch(() => null),
    };
    const layer = dict.has('OC') ? await this.parseMarkedContentProps(dict.get('OC'), resources) : undefined;
    operatorList.addImageOps(OPS.paintImageXObject, [lazy], layer);
  },
});
