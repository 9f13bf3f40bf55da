// Fictional sources for the window tests.
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import PDFDocument from 'pdfkit';

export const ROWS_PER_PAGE = 20;
export const parcelAt = (index) => `300-10-${String(index).padStart(4, '0')}`;
export const zoneAt = (index) => ['Rural', 'Suburban', 'Commercial'][index % 3];

/** `draw` is given a pdfkit document with one letter-sized page. */
export function pdfFile(draw, options = {}) {
  const pdf = new PDFDocument({ size: 'LETTER', ...options });
  draw(pdf);
  pdf.end();
  return buffer(pdf);
}

export const PICTURE = fileURLToPath(new URL('../../../resources/icon.png', import.meta.url));

/** A page that is only a picture. */
export const scannedPdf = () => pdfFile((pdf) => pdf.image(PICTURE, 100, 100, { width: 400 }));

/** A table of parcels under the headers Parcel, Owner and New zone, repeated on each page. */
export function parcelTablePdf(pages) {
  return pdfFile((pdf) => {
    const row = (y, cells) => cells.forEach((cell, at) => pdf.text(cell, 72 + at * 150, y, { lineBreak: false }));
    for (let index = 0; index < pages * ROWS_PER_PAGE; index++) {
      if (index % ROWS_PER_PAGE === 0) {
        if (index > 0) pdf.addPage();
        pdf.font('Helvetica-Bold').fontSize(11);
        row(90, ['Parcel', 'Owner', 'New zone']);
        pdf.font('Helvetica');
      }
      row(114 + (index % ROWS_PER_PAGE) * 24, [parcelAt(index), `Owner ${index}`, zoneAt(index)]);
    }
  });
}

/**
 * A page that is one JBIG2 image, as scanners write them, whose left half is black. pdf.js draws it blank unless its
 * WebAssembly decoder is served. The 16 by 8 pixels are coded as in a fax (ITU-T T.6).
 */
export function jbig2Pdf() {
  const words = (...values) => Buffer.from(values.flatMap((value) => [0, 0, 0, value]));
  const segment = (number, type, body) =>
    Buffer.concat([words(number), Buffer.of(type, 0, 1), words(body.length), body]);
  // First row: horizontal mode, 0 white, 8 black, then to the edge. Each later row: its three changes as above.
  const bits = `${['001', '00110101', '000101', '1'].join('')}${'111'.repeat(7)}`.padEnd(40, '0');
  const rows = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)));
  const image = Buffer.concat([
    segment(0, 48, Buffer.concat([words(16, 8, 0, 0), Buffer.of(0, 0, 0)])),
    segment(1, 38, Buffer.concat([words(16, 8, 0, 0), Buffer.of(0, 1), rows])),
  ]);
  return pdfFile((pdf) => {
    const scan = pdf.ref({
      Type: 'XObject',
      Subtype: 'Image',
      Width: 16,
      Height: 8,
      BitsPerComponent: 1,
      ColorSpace: 'DeviceGray',
      Filter: 'JBIG2Decode',
    });
    scan.end(image);
    pdf.page.xobjects.Scan = scan;
    pdf.transform(612, 0, 0, -792, 0, 792).addContent('/Scan Do');
  });
}
