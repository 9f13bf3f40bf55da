// Takes records from a document, and checks typed ones against it, with the verifier's own readings.
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../sources/format.js';
import { Passages } from '../../sources/passages/passages.js';
import type { Match, PassageSpan, ProseDocument } from '../../sources/passages/portable/document.js';
import { DOUBTS, doubtUnder } from '../../sources/passages/portable/doubts.js';
import { openProse } from '../../sources/passages/registry.js';
import type { ParsedPdf } from '../../sources/pdf/reading.js';
import { listNames } from '../../sources/table/columns.js';
import { proseReaderOf } from '../records/readings/passages.js';
import { namedTable } from '../records/readings/pdf-table.js';
import { rulesOf } from '../records/readings/plan-source.js';
import type { RecipeOptions } from '../records/recipe-options.js';
import { refusal } from '../refusal.js';

/** They mean what they mean to `stamp`. Naming a column asks for the table; the default is otherwise `rezoning`. */
export type ExtractOptions = Pick<
  RecipeOptions,
  'read' | 'encoding' | 'sourcePages' | 'sourceIdColumns' | 'sourceRawColumn' | 'tableCaption' | 'tableBoxes'
>;

export interface ExtractedRecord {
  readonly id: string;
  /** As the document writes it, and so a record's raw value. */
  readonly value: string;
  /** What `verify` will say of it, if it is stamped with the same options and its mapping holds. */
  readonly status: 'verified' | 'needs-review' | 'failed';
  /** Why it does not verify, as a sentence. */
  readonly reason: string | null;
  readonly page: number | null;
  /** These three come only from passages. */
  readonly match?: Match;
  readonly quote?: string;
  readonly spans?: readonly PassageSpan[];
  /** The zone before the change, where a proposed record's passage gives it. */
  readonly previous?: string;
}

export interface Extraction {
  readonly read: 'table' | 'passage' | 'rezoning';
  /** What the `spans` point into. Null for a table. */
  readonly prose: ProseDocument | null;
  /** In the document's order. */
  proposals(): ExtractedRecord[];
  check(id: string, value: string): ExtractedRecord;
}

const saysOtherwise = (said: string): string => `The document says ${said}.`;

async function fromPassages(bytes: ByteSource, options: ExtractOptions, work: Work): Promise<Extraction> {
  const read = options.read === 'passage' ? 'passage' : 'rezoning';
  const reader = proseReaderOf(bytes, options);
  const prose = await openProse(bytes, reader, work);
  const passages = new Passages(prose, { pages: reader.pages });
  const check = (id: string, value: string): ExtractedRecord => {
    const grade = passages.grade({ id, values: [value] });
    const { match, quote, spans, page = null, said } = grade;
    const doubt = doubtUnder(read, grade);
    const status = doubt ? 'needs-review' : match === 'agrees' ? 'verified' : 'failed';
    const reason = doubt ? DOUBTS[doubt] : status === 'failed' ? saysOtherwise(said!) : null;
    return { id, value, status, reason, page, match, quote, spans };
  };
  const proposals = (): ExtractedRecord[] =>
    passages.proposals().map(({ id, zone, from }) => ({ ...check(id, zone), ...(from && { previous: from }) }));
  return { read, prose, check, proposals };
}

function tableRefusal(pdf: ParsedPdf, file: string, problem: string): TieoutError {
  const headers = pdf.headers().slice(0, 3).map(listNames);
  const found =
    headers.length > 0 ? `The headers that were found are ${headers.join('; and ')}.` : 'No table was found.';
  const trouble = {
    code: 'unreadable',
    problem: pdf.problem ?? `${problem} ${found}`,
    option: 'sourceRawColumn',
  } as const;
  return refusal('missing-column', trouble, { file });
}

async function fromTable(bytes: ByteSource, options: ExtractOptions, work: Work): Promise<Extraction> {
  const file = bytes.name;
  if (detectFormat(file, bytes.read(0, HEAD_BYTES)) !== 'pdf') {
    const remedy = 'Stamp a spreadsheet as it is. The tables of a Word file or a web page are read with its passages.';
    throw new TieoutError('bad-option', 'Records are taken by their columns only from a PDF.', { file, remedy });
  }
  const pdf = await (await import('../../sources/pdf/parse.js')).parsePdf(bytes, work);
  const { sourceIdColumns: idColumns = [], sourceRawColumn: rawColumn, sourcePages: pages } = options;
  if (idColumns.length === 0 || rawColumn === undefined)
    throw tableRefusal(pdf, file, 'A table is read by its id column and its column of values.');
  const reading = pdf.read({ idColumns, rawColumn, pages, table: namedTable(options) });
  if (reading.rows.length === 0)
    throw tableRefusal(pdf, file, `No rows stand under ${listNames([...idColumns, rawColumn])}.`);

  const check = (id: string, value: string): ExtractedRecord => {
    const found = reading.judge(id, (said) => said === value, [value]);
    const { status, page } = found;
    const reason = status === 'needs-review' ? found.reason : status === 'failed' ? saysOtherwise(found.raw) : null;
    return { id, value, status, reason, page };
  };
  const rows = reading.rows.filter(({ id, raw }) => id !== '' && raw !== '');
  const distinct = [...new Map(rows.map((row) => [`${row.id}\0${row.raw}`, row])).values()];
  return { read: 'table', prose: null, check, proposals: () => distinct.map(({ id, raw }) => check(id, raw)) };
}

/** Reads the document once. The result holds no file open. */
export async function openExtraction(path: string, options: ExtractOptions = {}, work: Work = {}): Promise<Extraction> {
  rulesOf(options);
  const namesColumns = Boolean(options.sourceIdColumns?.length) || options.sourceRawColumn !== undefined;
  const isTable = options.read === undefined ? namesColumns : options.read === 'table';
  const bytes = fileSource(path);
  try {
    return await (isTable ? fromTable : fromPassages)(bytes, options, work);
  } finally {
    bytes.close();
  }
}
