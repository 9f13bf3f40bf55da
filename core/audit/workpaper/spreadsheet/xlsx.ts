// A workbook, streamed. Every text is a text cell in the Text format, so ids keep their zeros and nothing is a formula.
import { ZipStream } from '../../../format/bundle/zip-stream.js';
import { formatCount, visibleLines } from '../../../platform/portable/text.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import { columnLetters } from '../../../sources/xlsx/sheet.js';
import { ROWS_AT_ONCE, rowEncoder, type List, type ListCell, type WriteBytes } from './list.js';

/** Excel's limits; the header takes one row. */
const SHEET_ROWS = 1_048_575;
const CELL_LENGTH = 32_767;
const NAME_LENGTH = 31;

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATED = `${SCHEMAS}/officeDocument/2006/relationships`;
/** Most ids and codes: nothing in them needs escaping. */
const PLAIN = /^[a-z\d](?:[a-z\d ./:@-]{0,200}[a-z\d])?$/i;
const TEXT_STYLE = 1;
const HEADER_STYLE = 2;
const STYLES =
  `<styleSheet ${MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>` +
  '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
  '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>' +
  '<fill><patternFill patternType="solid"><fgColor rgb="FFE4E8EE"/></patternFill></fill></fills>' +
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
  '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>' +
  '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" quotePrefix="1"/>' +
  '<xf numFmtId="49" fontId="1" fillId="2" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/>' +
  '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';

function escapeXml(text: string): string {
  return text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(
      /_(?=x[0-9a-f]{4}_)|[\ufffe\uffff]/gi,
      (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`,
    );
}

/** A cell's XML from just after its reference. */
function cellXml(cell: ListCell, style = TEXT_STYLE): string {
  if (cell === null || cell === '') return '';
  if (typeof cell === 'number') return `><v>${cell}</v></c>`;
  if (PLAIN.test(cell)) return ` s="${style}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  let text = visibleLines(cell);
  if (text.length > CELL_LENGTH) {
    const kept = CELL_LENGTH - 50;
    text = `${text.slice(0, kept)}… (${formatCount(text.length - kept)} more characters)`;
  }
  const space = text === text.trim() && !text.includes('\n') ? '' : ' xml:space="preserve"';
  return ` s="${style}" t="inlineStr"><is><t${space}>${escapeXml(text)}</t></is></c>`;
}

function rowXml(number: number, letters: readonly string[], cells: readonly string[]): string {
  const digits = number.toFixed();
  let xml = `<row r="${digits}">`;
  for (let at = 0; at < letters.length; at++) if (cells[at]) xml += `<c r="${letters[at]}${digits}"${cells[at]}`;
  return `${xml}</row>`;
}

function sheetStart({ columns }: List, letters: readonly string[]): string {
  const widths = columns.map(
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  const names = columns.map(({ name }) => cellXml(name, HEADER_STYLE));
  return (
    `${XML}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${widths.join('')}</cols><sheetData>${rowXml(1, letters, names)}`
  );
}

function sheetEnd(lastColumn: string, rows: number): string {
  const range = `A1:${lastColumn}${rows + 1}`;
  const quiet = `<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors>`;
  return `</sheetData><autoFilter ref="${range}"/>${quiet}</worksheet>`;
}

/** "Records", then "Records 2". */
function freeName(title: string, taken: readonly string[]): string {
  const stem = title.replace(/[\\/?*[\]:'\p{C}]/gu, ' ');
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? ` ${number}` : '';
    const name = stem.slice(0, NAME_LENGTH - suffix.length).trim() + suffix;
    if (!taken.some((other) => other.toLowerCase() === name.toLowerCase())) return name;
  }
}

function frameParts(names: readonly string[]): Record<string, string> {
  const parts = [...names.map((_, at) => ['worksheet', `worksheets/sheet${at + 1}.xml`]), ['styles', 'styles.xml']];
  const relationships = (list: string[][]): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list
      .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATED}/${type}" Target="${target}"/>`)
      .join('')}</Relationships>`;
  const overrides = [['sheet.main', 'workbook.xml'], ...parts].map(
    ([type, target]) =>
      `<Override PartName="/xl/${target}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const sheets = names.map((name, at) => `<sheet name="${escapeXml(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  return {
    '[Content_Types].xml':
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `<Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATED}"><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(parts),
    'xl/styles.xml': STYLES,
  };
}

/** One sheet for each list, and further ones where a list is longer than `sheetRows`. */
export async function writeXlsx(
  lists: readonly List[],
  write: WriteBytes,
  work: Work,
  sheetRows = SHEET_ROWS,
): Promise<void> {
  const zip = await ZipStream.open(write, new Date());
  const names: string[] = [];
  for (const list of lists) {
    const letters = list.columns.map((_, at) => columnLetters(at));
    const encode = rowEncoder((cell) => cellXml(cell));
    const rows = list.rows()[Symbol.iterator]();
    let [next, count] = [rows.next(), 0];
    async function* sheet(): AsyncGenerator<Buffer> {
      let [xml, inSheet] = [sheetStart(list, letters), 0];
      for (; !next.done && inSheet < sheetRows; next = rows.next()) {
        xml += rowXml(++inSheet + 1, letters, encode(next.value));
        if (++count % ROWS_AT_ONCE > 0) continue;
        yield Buffer.from(xml);
        xml = '';
        await checkpoint(work, `Writing ${list.title.toLowerCase()}`, count, list.expectedRows);
      }
      yield Buffer.from(xml + sheetEnd(letters.at(-1)!, inSheet));
    }
    try {
      do await zip.add(`xl/worksheets/sheet${names.push(freeName(list.title, names))}.xml`, sheet());
      while (!next.done);
    } finally {
      rows.return?.();
    }
  }
  for (const [name, xml] of Object.entries(frameParts(names))) await zip.add(name, [Buffer.from(XML + xml)]);
  await zip.end();
}
