import { strToU8, zipSync } from 'fflate';

const escape = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const TYPE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';

const relationships = (list) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list
    .map(([type, target], at) => `<Relationship Id="r${at}" Type="${TYPE}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/**
 * A workbook. A sheet is its rows, or the XML inside `worksheet`. A cell is text, a number, null,
 * or `{ number, format }`. `parts` adds to the zip's parts or replaces them.
 */
export function xlsxFile(sheets, { hidden = [], date1904 = false, parts = {} } = {}) {
  const texts = [];
  const formats = [];
  const cellXml = (cell, reference) => {
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c r="${reference}" t="s"><v>${texts.push(cell) - 1}</v></c>`;
    if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
    return `<c r="${reference}" s="${formats.push(cell.format)}"><v>${cell.number}</v></c>`;
  };
  const rowXml = (row, at) =>
    `<row r="${at + 1}">${row.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + (at + 1))).join('')}</row>`;
  const names = Object.keys(sheets);
  const files = {};
  names.forEach((name, at) => {
    const sheet = sheets[name];
    const content = typeof sheet === 'string' ? sheet : `<sheetData>${sheet.map(rowXml).join('')}</sheetData>`;
    files[`xl/worksheets/sheet${at}.xml`] = `<worksheet ${MAIN}>${content}</worksheet>`;
  });
  const sheetList = names.map(
    (name, at) => `<sheet name="${escape(name)}" r:id="r${at}"${hidden.includes(name) ? ' state="hidden"' : ''}/>`,
  );
  const custom = formats.map((code, at) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode="${escape(code)}"/>` : '',
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'string' ? 164 + at : code}"/>`);
  Object.assign(files, {
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${TYPE}"><workbookPr date1904="${date1904}"/><sheets>${sheetList.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((_, at) => ['worksheet', `worksheets/sheet${at}.xml`]),
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ]),
    'xl/sharedStrings.xml': `<sst ${MAIN}>${texts.map((text) => `<si><t>${escape(text)}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><numFmts>${custom.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
    ...parts,
  });
  const entries = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1, mtime: '2026-01-01' }));
}
