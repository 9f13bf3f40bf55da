// One open PDF, inside a reading thread.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PDF_LIMITS } from '../limits.js';
import type { PdfBox } from '../reading.js';
import { losses, pdfjs, pdfjsFolder, type Font, type Operators, type Untyped } from './pdfjs-core.js';

export interface Annotation {
  readonly subtype: string;
  /** Its quadrilaterals, or else its rectangle. */
  readonly boxes: readonly PdfBox[];
  readonly isDrawn: boolean;
  /** What a reader is shown on opening it, such as the words of a sticky note. */
  readonly note: string;
}

export interface PageSource {
  /** The part that viewers show. */
  readonly view: PdfBox;
  /** The size of a unit of user space, in points. */
  readonly userUnit: number;
  /** Degrees clockwise. */
  readonly rotate: number;
  readonly operators: readonly Operators[];
  readonly annotations: readonly Annotation[];
  /** pdf.js skipped something that it could not parse. */
  readonly damaged: boolean;
}

/** Whether an optional-content group is drawn; `unsure` where that depends on the viewer or on an expression. */
export type LayerState = 'on' | 'off' | 'unsure';

interface Extras {
  /** Without their files, text in the standard fonts still has its widths and characters, but no outlines. */
  readonly withStandardFonts?: boolean;
  /** For the JBIG2, fax and JPEG 2000 pictures of scans. */
  readonly withDecoders?: boolean;
}

const PARSER_OPTIONS = {
  maxImageSize: -1,
  disableFontFace: false,
  ignoreErrors: true,
  isOffscreenCanvasSupported: false,
  isImageDecoderSupported: false,
  canvasMaxAreaInBytes: -1,
  fontExtraProperties: false,
  useWorkerFetch: false,
  cMapPacked: true,
};

const UNSEEN_ANNOTATION = 0x02 | 0x20;

export class OpenPdf {
  readonly fonts = new Map<string, Font>();
  /** The colours of each gradient, as `#rrggbb`. */
  readonly gradients = new Map<string, readonly string[]>();
  pageCount = 0;
  private readonly handler: Untyped;
  private readonly manager: Untyped;

  private constructor(bytes: Uint8Array, { withStandardFonts = false, withDecoders = false }: Extras) {
    const folders: Record<string, string | false> = {
      cMapUrl: 'cmaps',
      standardFontDataUrl: withStandardFonts && 'standard_fonts',
      wasmUrl: withDecoders && 'wasm',
    };
    this.handler = {
      fonts: this.fonts,
      send: (action: string, message: Untyped) => {
        const [id, , type, pattern] = action === 'obj' ? message : [];
        if (type !== 'Pattern' || pattern?.[0] !== 'RadialAxial') return;
        const colours = pattern[3].map(([, colour]: [number, string]) => colour);
        this.gradients.set(id, colours);
      },
      sendWithPromise: async (_action: string, { kind, filename }: { kind: string; filename: string }) => {
        const folder = folders[kind];
        if (!folder) throw new Error(`${filename} is not needed to read text.`);
        return new Uint8Array(readFileSync(join(pdfjsFolder, folder, basename(filename))));
      },
    };
    this.manager = new pdfjs.LocalPdfManager({
      source: bytes,
      docId: 'd',
      enableXfa: false,
      evaluatorOptions: { ...PARSER_OPTIONS, useSystemFonts: false, useWasm: withDecoders },
      handler: this.handler,
    });
  }

  static async open(bytes: Uint8Array, extras: Extras = {}): Promise<OpenPdf> {
    const pdf = new OpenPdf(bytes, extras);
    try {
      await pdf.manager.initDocument(false).catch((error: Error) => {
        if (error.name !== 'XRefParseException') throw error;
        return pdf.manager.initDocument(true);
      });
      pdf.pageCount = await pdf.manager.ensureDoc('numPages');
      return pdf;
    } catch (error) {
      pdf.close();
      throw error;
    }
  }

  async page(number: number): Promise<PageSource> {
    losses.count = 0;
    const page = await this.manager.getPage(number - 1);
    const operators: Operators[] = [];
    const task = new pdfjs.WorkerTask(`page ${number}`);
    let count = 0;
    const enqueue = (chunk: Operators): void => {
      if ((count += chunk.fnArray.length) > PDF_LIMITS.operatorsPerPage) task.terminate();
      else operators.push(chunk);
    };
    const { DISPLAY, OPLIST } = pdfjs.RenderingIntentFlag;
    await page.getOperatorList({
      handler: this.handler,
      sink: { enqueue, ready: Promise.resolve() },
      task,
      intent: DISPLAY | OPLIST,
    });
    task.ensureNotTerminated();
    const annotations = (await page._parsedAnnotations)
      .filter(({ flags }: Untyped) => !(flags & UNSEEN_ANNOTATION))
      .map(describeAnnotation);
    return {
      view: page.view,
      userUnit: page.userUnit,
      rotate: page.rotate,
      operators,
      annotations,
      damaged: losses.count > 0,
    };
  }

  /** `layer` is the argument of pdf.js's operator for optional content. */
  layerState(layer: Untyped): LayerState {
    const config = this.manager.pdfDocument.catalog.optionalContentConfig;
    if (!layer || !config || layer.expression || /Off$/.test(layer.policy ?? '')) return 'unsure';
    if (layer.type === 'OCMD' && layer.id) return 'unsure';
    const states = new Set<LayerState>();
    for (const id of layer.ids ?? [layer.id]) {
      const group = config.groups.find((group: Untyped) => group.id === id);
      const isOn = !config.off.includes(id) && (config.baseState !== 'OFF' || config.on.includes(id));
      const uses = [group?.usage.view?.viewState, group?.usage.print?.printState];
      states.add(!group || uses.includes(isOn ? 'OFF' : 'ON') ? 'unsure' : isOn ? 'on' : 'off');
    }
    return states.size === 1 ? [...states][0] : 'unsure';
  }

  close(): void {
    this.manager.terminate();
    void this.manager.cleanup().catch(() => {});
  }
}

function describeAnnotation({ data, appearance }: Untyped): Annotation {
  const boxes: PdfBox[] = [];
  // A pop-up repeats its parent's words, and a link's only describe it.
  const texts = ['Popup', 'Link'].includes(data.subtype)
    ? []
    : [data.contentsObj?.str || data.richText?.str, data.fieldValue].flat();
  const note = texts
    .filter((text) => typeof text === 'string')
    .join(' ')
    .trim();
  const quads: ArrayLike<number> = data.quadPoints ?? [];
  for (let at = 0; at < quads.length; at += 8) boxes.push([quads[at], quads[at + 5], quads[at + 2], quads[at + 1]]);
  return { subtype: data.subtype, boxes: boxes.length > 0 ? boxes : [data.rect], isDrawn: Boolean(appearance), note };
}
