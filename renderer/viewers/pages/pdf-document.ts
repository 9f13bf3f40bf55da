// A PDF from a stranger: no scripting engine is shipped, XFA is off, and no link or form layer is ever made.
import type { PDFPageProxy } from 'pdfjs-dist';
import { canvasFor, type DocumentPage, type PagedDocument, type Pose } from './paged-document.js';

const loadLibrary = () => import('pdfjs-dist/legacy/build/pdf.mjs');
type Library = Awaited<ReturnType<typeof loadLibrary>>;

const PATIENCE_MS = 60_000;
const asset = (path: string): string => new URL(`pdfjs/${path}`, document.baseURI).href;

/** A PDF can be written so that it never finishes. */
function withinPatience<T>(job: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('It took more than a minute.')), PATIENCE_MS);
    job.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function wrapPage(library: Library, page: PDFPageProxy): DocumentPage {
  const viewportOf = ({ scale, rotation }: Pose) =>
    page.getViewport({ scale, rotation: (page.rotate + rotation) % 360 });
  return {
    geometry(pose) {
      const { width, height, transform } = viewportOf(pose);
      return { width, height, matrix: new DOMMatrix(transform) };
    },
    async draw(pose, area, density, signal) {
      const canvas = canvasFor(area, density);
      const [across, down] = [canvas.width / area.width, canvas.height / area.height];
      const task = page.render({
        canvas,
        viewport: viewportOf(pose),
        transform: [across, 0, 0, down, -area.left * across, -area.top * down],
        // Stamps and strike-outs are part of the evidence, so their appearances are painted.
        annotationMode: library.AnnotationMode.ENABLE,
      });
      signal?.addEventListener('abort', () => task.cancel());
      await withinPatience(task.promise).catch((error: unknown) => {
        task.cancel();
        throw error;
      });
      return canvas;
    },
    async text() {
      const { items } = await withinPatience(page.getTextContent());
      return items
        .filter((item) => 'str' in item)
        .map(({ str, hasEOL, transform }) => ({ text: str, endsLine: hasEOL, origin: [transform[4], transform[5]] }));
    },
    async layText(container, pose, signal) {
      const textContentSource = await page.getTextContent();
      signal.throwIfAborted();
      container.style.setProperty('--total-scale-factor', String(pose.scale * page.userUnit));
      const layer = new library.TextLayer({ textContentSource, container, viewport: viewportOf(pose) });
      signal.addEventListener('abort', () => layer.cancel());
      await layer.render();
      return layer.textDivs;
    },
    release: () => void page.cleanup(),
  };
}

function describeFailure(error: unknown): string {
  const { name, message } = error as Error;
  if (name === 'PasswordException') return 'This PDF is protected by a password.';
  return name === 'InvalidPDFException' ? 'This PDF is damaged.' : `This PDF could not be opened. ${message}`;
}

const startWorkers = (): Worker[] =>
  ['worker', 'renderer'].map((name) => new Worker(asset(`pdf.${name}.mjs`), { type: 'module' }));
let spareWorkers: Worker[] | undefined;

/** Starting pdf.js takes longer than drawing a page, so it is done before the next document is asked for. */
export function prepareForPdf(): void {
  spareWorkers ??= startWorkers();
  loadLibrary().catch(() => {});
}

/** Rejects with an error whose message is for the user. */
export async function openPdf(bytes: Uint8Array): Promise<PagedDocument> {
  // The workers are ours, so that one stuck in an endless page can be ended.
  const [parser, painter] = spareWorkers ?? startWorkers();
  spareWorkers = undefined;
  const endWorkers = (): void => [parser, painter].forEach((worker) => worker.terminate());
  try {
    const library = await loadLibrary();
    library.GlobalWorkerOptions.workerPort = parser;
    library.GlobalWorkerOptions.rendererPorts = [painter];
    const task = library.getDocument({
      // pdf.js takes the buffer away, and Recompute needs it.
      data: bytes.slice(),
      verbosity: library.VerbosityLevel.ERRORS,
      enableXfa: false,
      useWorkerFetch: true,
      useSystemFonts: false,
      cMapUrl: asset('cmaps/'),
      iccUrl: asset('iccs/'),
      standardFontDataUrl: asset('standard_fonts/'),
      wasmUrl: asset('wasm/'),
    });
    const pdf = await withinPatience(task.promise);
    return {
      pageCount: pdf.numPages,
      page: async (number) => wrapPage(library, await withinPatience(pdf.getPage(number))),
      close() {
        task.destroy().catch(() => {});
        setTimeout(endWorkers, 1000);
      },
    };
  } catch (error) {
    endWorkers();
    throw new Error(describeFailure(error), { cause: error });
  }
}
