// The pictures on a PDF's page, laid together as one. A scanner may save a page as strips, or as ink over paper.
import type { OpenPdf } from '../pdf/page/document.js';
import type { Matrix } from '../pdf/page/geometry.js';
import { GlyphReader } from '../pdf/page/glyphs.js';
import { interpret } from '../pdf/page/interpret.js';
import type { Pixels } from '../pdf/page/pdfjs-core.js';
import type { PdfBox } from '../pdf/reading.js';
import { liftRules } from './ruled-lines.js';

const PIXELS_PER_POINT = 300 / 72;
const MOST_PIXELS = 36e6;
/** Where each pixel is sampled, so that the thin strokes of a finer scan are kept. */
const SAMPLES = [0.25, 0.75];

export interface PagePicture {
  /** A grey PGM file, with the page's y axis pointing up. */
  readonly file: Uint8Array;
  /** The part of user space that it shows. */
  readonly view: PdfBox;
  /** The ruled lines that were taken out of it. */
  readonly rules: readonly PdfBox[];
  /** The quarter turns clockwise with which a viewer shows it. */
  readonly quarters: number;
}

export async function pictureOfPage(pdf: OpenPdf, page: number): Promise<PagePicture> {
  const source = await pdf.page(page);
  const glyphs = new GlyphReader('viewing');
  await glyphs.prepare(pdf.fonts.values());
  const { view, userUnit, rotate } = source;
  const [across, down] = [view[2] - view[0], view[3] - view[1]];
  const scale = Math.min(PIXELS_PER_POINT * userUnit, Math.sqrt(MOST_PIXELS / (across * down)));
  const [width, height] = [Math.ceil(across * scale), Math.ceil(down * scale)];
  const head = Buffer.from(`P5 ${width} ${height} 255\n`);
  const file = new Uint8Array(head.length + width * height).fill(255);
  file.set(head);
  for (const { picture } of interpret(pdf, source, glyphs).marks) {
    const pixels = await picture?.image.decodeScan();
    if (!picture || !pixels) continue;
    const [a, b, c, d, e, f] = picture.matrix;
    const [x, y] = [(e - view[0]) * scale, (view[3] - f) * scale];
    paint(file.subarray(head.length), width, pixels, [a * scale, -b * scale, c * scale, -d * scale, x, y]);
  }
  const { across: level, down: upright } = liftRules(file.subarray(head.length), width);
  const boxOf = (left: number, top: number, right: number, bottom: number): PdfBox => [
    view[0] + left / scale,
    view[3] - bottom / scale,
    view[0] + right / scale,
    view[3] - top / scale,
  ];
  const rules = [
    ...level.map(({ at, from, to }) => boxOf(from, at, to, at + 1)),
    ...upright.map(({ at, from, to }) => boxOf(at, from, at + 1, to)),
  ];
  return { file, view, rules, quarters: rotate / 90 };
}

/** The matrix takes the unit square to the canvas. */
function paint(canvas: Uint8Array, width: number, image: Pixels, [a, b, c, d, e, f]: Matrix): void {
  const extent = (origin: number, one: number, other: number, limit: number): number[] => [
    Math.max(0, Math.floor(origin + Math.min(0, one) + Math.min(0, other))),
    Math.min(limit, Math.ceil(origin + Math.max(0, one) + Math.max(0, other))),
  ];
  const [left, right] = extent(e, a, c, width);
  const [top, bottom] = extent(f, b, d, canvas.length / width);
  const area = a * d - b * c;
  const { data } = image;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const under = canvas[y * width + x];
      let change = 0;
      for (const offset of SAMPLES) {
        const u = (d * (x + offset - e) - c * (y + offset - f)) / area;
        const v = (a * (y + offset - f) - b * (x + offset - e)) / area;
        if (!(u >= 0 && u < 1 && v > 0 && v <= 1)) continue;
        const at = 4 * (Math.floor((1 - v) * image.height) * image.width + Math.floor(u * image.width));
        change += ((0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2] - under) * data[at + 3]) / 255;
      }
      canvas[y * width + x] = Math.round(under + change / SAMPLES.length);
    }
  }
}
