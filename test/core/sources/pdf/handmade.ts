// PDFs written operator by operator, so that a test can hold exactly one fault.
import { bytesSource } from '../../../../core/platform/byte-source.js';
import { parsePdf } from '../../../../core/sources/pdf/parse.js';

export const COLUMNS = { idColumns: ['Parcel'], rawColumn: 'New zone' };
export const ID = '048-217-009';

export const stream = (dictionary, data) =>
  Buffer.concat([
    Buffer.from(`<<${dictionary}/Length ${Buffer.from(data, 'latin1').length}>>\nstream\n`, 'latin1'),
    Buffer.from(data, 'latin1'),
    Buffer.from('\nendstream'),
  ]);

const font = (name) => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;

/**
 * Each page is its content, or `{content, entries, filter}`. `objects` are numbered from 3. The fonts are /F
 * (Helvetica), /B (bold) and /M (Courier).
 */
export function pdfOf(pages, { objects = [], resources = '', fonts = '', catalog = '' } = {}) {
  const firstPage = 3 + objects.length;
  const allFonts = `/F${font('Helvetica')}/B${font('Helvetica-Bold')}/M${font('Courier')}${fonts}`;
  const kids = pages.map((_, at) => `${firstPage + 2 * at} 0 R`).join(' ');
  const all = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 612 792]/Resources<</Font<<${allFonts}>>${resources}>>>>`,
    ...objects,
    ...pages.flatMap((page, at) => [
      `<</Type/Page/Parent 2 0 R/Contents ${firstPage + 2 * at + 1} 0 R${page.entries ?? ''}>>`,
      stream(page.filter ?? '', page.content ?? page),
    ]),
  ];
  const parts = [Buffer.from('%PDF-1.7\n')];
  let [offset, table] = [parts[0].length, ''];
  all.forEach((object, at) => {
    table += `${String(offset).padStart(10, '0')} 00000 n \n`;
    parts.push(
      Buffer.concat([Buffer.from(`${at + 1} 0 obj\n`), Buffer.from(object, 'latin1'), Buffer.from('\nendobj\n')]),
    );
    offset += parts.at(-1).length;
  });
  const size = all.length + 1;
  const end = `xref\n0 ${size}\n0000000000 65535 f \n${table}trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${offset}\n%%EOF`;
  return Buffer.concat([...parts, Buffer.from(end)]);
}

export const text = (x, y, words, face = '/F 10') =>
  `BT ${face} Tf ${x} ${y} Td (${words.replace(/[()]/g, '\\$&')}) Tj ET\n`;

export const X = [72, 200, 330, 460];

/** One row of an unruled table, cell by cell. A cell that wraps is an array of its lines. */
export const row = (y, cells, face = '/F 10') =>
  cells
    .flatMap((cell, at) => [cell].flat().map((words, line) => words && text(X[at], y - 12 * line, words, face)))
    .join('');

export const header = (y = 700, names = ['Parcel', 'Previous zone', 'New zone']) => row(y, names, '/B 10');

/** Rules round the cells of three columns, with a row between each two heights. */
export const grid = (...heights) =>
  heights.map((y) => `66 ${y} m 454 ${y} l S\n`).join('') +
  X.map((x) => `${x - 6} ${heights[0]} m ${x - 6} ${heights.at(-1)} l S\n`).join('');

/** The value of ID, which is at (330, 660) and about 21 points wide. */
export const VALUE = text(330, 660, 'R-10');

/** Three rows, of which the middle one is ID's. */
export const exhibit = (value = VALUE, id = text(72, 660, ID)) =>
  header() +
  row(680, ['048-217-008', 'RH', 'CB-1']) +
  `q ${id} Q ${text(200, 660, 'SR')} q ${value} Q\n` +
  row(640, ['048-217-010', 'SR', 'CR-5']);

export const sourceOf = (bytes) => bytesSource('test.pdf', bytes);

export async function readingOf(bytes, columns = COLUMNS) {
  const reading = (await parsePdf(sourceOf(bytes))).read(columns);
  return {
    rows: reading.rows.map(({ id, raw }) => [id, raw]),
    claim: (id, value) => reading.judge(id, (raw) => raw === value),
  };
}
