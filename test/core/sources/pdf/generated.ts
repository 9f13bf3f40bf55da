// PDFs made by pdfkit, a real producer that embeds subsets of fonts.
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';

export const EMBEDDED_FONT = createRequire(import.meta.url).resolve(
  'pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf',
);

export function generated(draw, options = {}) {
  const doc = new PDFDocument(options);
  draw(doc);
  doc.end();
  return buffer(doc);
}
