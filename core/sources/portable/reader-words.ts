// Plain words for how a source was read, and for what that left out.
import type { SealedReader } from '../../format/records/reader.js';
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import type { Continuation, Unread } from '../table/table.js';

const SEPARATORS = new Map([
  [',', 'commas'],
  [';', 'semicolons'],
  ['\t', 'tabs'],
  ['|', 'vertical bars'],
  [' ', 'spaces'],
]);

const FORMATS = new Map([
  ['delimited', 'text'],
  ['xlsx', 'an Excel workbook'],
  ['json', 'JSON'],
  ['pdf', 'a PDF'],
  ['html', 'a web page'],
  ['docx', 'a Word document'],
  ['shapefile', 'a shapefile'],
  ['dbase', 'a dBASE table'],
  ['geopackage', 'a GeoPackage'],
  ['sqlite', 'an SQLite database'],
  ['parquet', 'Parquet'],
  ['fixed-width', 'text in columns of fixed width'],
]);

const JSON_SHAPES = new Map([
  ['objects', 'a row for each object'],
  ['features', 'a row for each feature'],
  ['lists', 'a row for each list'],
  ['columns', 'a list for each column'],
  ['keyed', 'a row for each key'],
  ['pairs', 'a row for each key'],
  ['object', 'one row'],
]);

const PARTS = { sheet: 'The sheet', member: "The zip's file", list: 'The list', table: 'The table' } as const;

const REMEDIES: Partial<Record<Unread['code'], string>> = {
  'above-header': 'If the header is higher up, give its row (--header-row).',
  'header-like-row': 'Give the right header row (--header-row), or 0 if there is none.',
  'inside-quotes': 'If quotes are ordinary text in this file, such as ditto marks, say so (--no-quotes).',
  uncalculated: 'Open the workbook in a spreadsheet program, save it, and stamp it again.',
  sheet: 'If the rows go on there, read that sheet too (--more-sheets).',
  member: 'If so, stamp that file of the zip too (--member).',
};

export const separatorName = (separator: string): string => SEPARATORS.get(separator) ?? quoted(separator);

const encodingName = (label: string): string => label.replace(/^utf.*/, (u) => u.toUpperCase()).replace(/^w/, 'W');

function settingWords({ format, settings = {} }: SealedReader): (string | false | undefined)[] {
  const { escapes, spaced, extra_fields: extra, shape, path } = settings;
  if (format === 'json') {
    const place = Array.isArray(path) && path.length > 0 ? ` under ${quoted(path.join('.'))}` : '';
    return [`${JSON_SHAPES.get(String(shape)) ?? 'rows'}${place}`];
  }
  if (format !== 'delimited') return Object.entries(settings).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  return [
    escapes === true && "with PostgreSQL's backslash escapes",
    spaced === true && 'a space after each separator dropped',
    typeof extra === 'number' &&
      `${plural(Math.abs(extra), 'empty field')} at the end of ${extra > 0 ? 'each row' : 'the header'} dropped`,
  ];
}

/** A phrase to follow "Read as": `text in UTF-8, separated by commas, with the header on line 1`. */
export function describeReader(reader: SealedReader): string {
  const { format, member, parts, encoding, separator, quotes, header_row: header, sheets = [], pages } = reader;
  const [isWorkbook, more] = [format === 'xlsx', sheets.slice(1)];
  return [
    (FORMATS.get(format) ?? format) + (encoding ? ` in ${encodingName(encoding)}` : ''),
    member !== undefined && `from ${quoted(member)} in the zip`,
    parts && `with its ${Object.keys(parts).join(', ')} files`,
    sheets.length > 0 && `${isWorkbook ? 'sheet' : 'table'} ${quoted(sheets[0])}`,
    more.length > 0 && `going on in ${more.map(quoted).join(', ')}`,
    pages && `pages ${pages}`,
    separator !== undefined && `separated by ${separatorName(separator)}`,
    quotes === false && 'quotes as ordinary text',
    ...settingWords(reader),
    header === 0 && 'with no header',
    !!header && `with the header on ${isWorkbook ? 'row' : 'line'} ${formatCount(header)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** One or two sentences. `unit` is the table's `lineUnit`. */
export function describeUnread(unread: Unread, unit = 'line'): string {
  const doubt = unread.looksLikeRows ? ' That looks like more of the same table.' : '';
  switch (unread.code) {
    case 'above-header':
      return `${plural(unread.count, unit)} above the header, from ${quoted(unread.text)}, went unread.${doubt}`;
    case 'footer':
      return `${plural(unread.count, unit)} after the last row, from ${quoted(unread.text)} on ${unit} ${unread.line}, went unread.${doubt}`;
    case 'pages':
      return `The table was not sought on ${/\D/.test(unread.name) ? 'pages' : 'page'} ${unread.name}.`;
    case 'outside-table':
      return `${plural(unread.count, 'row')} under the same headers, from ${quoted(unread.text)} on page ${unread.line}, went unread.${doubt}`;
    case 'header-like-row':
      return `The header on ${unit} ${unread.line}, ${quoted(unread.text)}, looks like one of the rows, and was not read as one.`;
    case 'repeated-header':
      return `The header is repeated ${unread.count === 1 ? 'on' : `${formatCount(unread.count)} times, from`} ${unit} ${unread.line}, and was not read as a row.`;
    case 'deleted':
      return `${plural(unread.count, unit)} marked as deleted, from ${unit} ${formatCount(unread.line)}, went unread.`;
    case 'inside-quotes':
      return `A quote on ${unit} ${unread.line} makes one cell of what follows it; in all, ${plural(unread.count, unit)} inside quotes could be rows.`;
    case 'uncalculated':
      return `${plural(unread.count, 'formula')}, from ${unit} ${unread.line}, had never been calculated: the values read there are stand-ins.`;
    default:
      return `${PARTS[unread.code]} ${quoted(unread.name)} went unread.${doubt}`;
  }
}

/** How the analyst can have it read, where there is a way. */
export function unreadRemedy({ code }: Unread): string | undefined {
  return REMEDIES[code];
}

/** One sentence. */
export function describeContinuation({ rows, total, hasMore, isPartial, sign }: Continuation): string {
  if (!isPartial) return `The reply holds all of its ${plural(rows, 'row')}.`;
  if (total !== null) return `The reply holds ${formatCount(rows)} of ${plural(total, 'row')}, by its ${quoted(sign)}.`;
  const fault = hasMore ? `was cut short after ${plural(rows, 'row')}` : 'is a later page of a longer result';
  return `The reply ${fault}, by its ${quoted(sign)}.`;
}
