// Signs a hand-made PDF, and adds revisions to it.
import { spawnSync } from 'node:child_process';
import { pdfOf } from '../core/sources/pdf/handmade.js';

const ROOM = 6000;
const RANGE = `[0 ${'0'.repeat(30)}]`;

export const signatureField = (name, page, method = 'adbe.pkcs7.detached') =>
  `<</Type/Annot/Subtype/Widget/FT/Sig/T(${name})/Rect[0 0 0 0]/P ${page} 0 R/V<</Type/Sig/Filter/Adobe.PPKLite` +
  `/SubFilter/${method}/ByteRange${RANGE}/Contents<${'0'.repeat(ROOM)}>>>>>`;

/** Fills in the last signature field. `sign` makes DER of the bytes that it covers. */
export function fillSignature(pdf, sign) {
  const text = pdf.toString('latin1');
  const start = text.lastIndexOf('/Contents<') + '/Contents'.length;
  const end = start + ROOM + 2;
  const ranged = text.replace(RANGE, `[0 ${start} ${end} ${text.length - end}]`.padEnd(RANGE.length));
  const [before, after] = [ranged.slice(0, start), ranged.slice(end)];
  const digits = sign(Buffer.from(before + after, 'latin1')).toString('hex');
  return Buffer.from(`${before}<${digits.padEnd(ROOM, '0')}>${after}`, 'latin1');
}

/** The field is object 3; page n is object 2n + 2, and its content the next. */
export function signedPdf([first, ...rest], sign, method) {
  const options = { objects: [signatureField('Clerk', 4, method)], catalog: '/AcroForm<</Fields[3 0 R]/SigFlags 3>>' };
  return fillSignature(pdfOf([{ content: first, entries: '/Annots[3 0 R]' }, ...rest], options), sign);
}

/** An incremental update, with new or replaced objects by their numbers. */
export function revised(pdf, objects) {
  let text = `${pdf.toString('latin1')}\n`;
  const previous = /(\d+)\s+%%EOF[\s\0]*$/.exec(text)[1];
  const root = [...text.matchAll(/\/Root \d+ 0 R/g)].at(-1)[0];
  let table = '';
  for (const [number, object] of Object.entries(objects)) {
    table += `${number} 1\n${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${number} 0 obj\n${object.toString('latin1')}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size 9999${root}/Prev ${previous}>>\nstartxref\n${text.length}\n%%EOF`;
  return Buffer.from(`${text}xref\n${table}${trailer}`, 'latin1');
}

/** What poppler says of each signature. */
export function pdfsig(path) {
  const { stdout } = spawnSync('pdfsig', ['-nocert', path], { encoding: 'utf8' });
  return stdout
    .split(/^Signature #\d+/m)
    .slice(1)
    .map((each) => ({
      signer: /Common Name: (.*)/.exec(each)?.[1],
      holds: each.includes('Signature is Valid'),
      covers_whole_file: each.includes('- Total document signed'),
    }));
}
