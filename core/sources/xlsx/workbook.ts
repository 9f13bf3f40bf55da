// What a workbook's sheets have in common: their list, the shared texts and the number formats.
import { posix } from 'node:path';
import type { ByteSource } from '../../platform/byte-source.js';
import { TextList } from '../../platform/compact/text-list.js';
import { TieoutError } from '../../platform/errors.js';
import {
  MAX_SHARED_TEXTS,
  MAX_SHARED_TEXT_BYTES,
  MAX_SHEETS,
  MAX_SMALL_PART_BYTES,
  MAX_STYLES,
  MAX_TEXT,
} from '../limits.js';
import { Zip } from '../zip/zip.js';
import { damagedWorkbook, oversizeWorkbook } from './errors.js';
import { builtInFormat, compileFormat, type NumberFormat } from './number-format.js';
import { isTrue, readXml, unescapeText } from './xml.js';

export interface Sheet {
  readonly name: string;
  readonly part: string;
  readonly isHidden: boolean;
}

interface Relationship {
  readonly id: string | undefined;
  /** The last word of its type: `worksheet`, `styles`. */
  readonly type: string;
  readonly part: string;
}

function readRelationships(zip: Zip, owner: string): Relationship[] {
  const folder = posix.dirname(owner);
  const found: Relationship[] = [];
  readXml(zip, posix.join(folder, '_rels', `${posix.basename(owner)}.rels`), MAX_SMALL_PART_BYTES, {
    open(name, { Id: id, Type: type = '', Target: target = '' }) {
      const part = target.startsWith('/') ? target.slice(1) : posix.join(folder, target);
      if (name === 'Relationship') found.push({ id, type: posix.basename(type), part });
    },
  });
  return found;
}

export class Workbook {
  readonly zip: Zip;
  readonly sheets: Sheet[] = [];
  /** The program that wrote it asks for every formula to be calculated, as one does that cannot calculate. */
  awaitsCalculation = false;
  private readonly related: readonly Relationship[];
  private from1904 = false;
  private texts: TextList | undefined;
  private formats: NumberFormat[] | undefined;

  constructor(
    bytes: ByteSource,
    readonly isRelease1 = false,
  ) {
    const zip = (this.zip = new Zip(bytes));
    const main = zip.has('_rels/.rels') && readRelationships(zip, '').find(({ type }) => type === 'officeDocument');
    if (!main || !/workbook\d*\.xml$/i.test(main.part)) {
      const remedy = 'Save it as an Excel workbook (.xlsx) or as CSV.';
      throw new TieoutError('not-a-table', 'This is not an .xlsx workbook.', { file: zip.name, remedy });
    }
    this.related = readRelationships(zip, main.part);
    const byId = new Map(this.related.map((relationship) => [relationship.id, relationship]));
    readXml(zip, main.part, MAX_SMALL_PART_BYTES, {
      open: (name, attributes, parent) => {
        if (name === 'workbookPr' && parent === 'workbook') this.from1904 = isTrue(attributes.date1904);
        if (name === 'calcPr') this.awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
        if (name !== 'sheet' || parent !== 'sheets') return;
        const target = byId.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
        if (target?.type !== 'worksheet') return;
        const isHidden = (attributes.state ?? 'visible') !== 'visible';
        if (this.sheets.push({ name: unescapeText(attributes.name ?? ''), part: target.part, isHidden }) > MAX_SHEETS) {
          throw oversizeWorkbook(zip.name, `it has over ${MAX_SHEETS} sheets`);
        }
      },
    });
    if (new Set(this.sheets.map((sheet) => sheet.part.toLowerCase())).size < this.sheets.length) {
      throw damagedWorkbook(zip.name, 'two sheets share one part');
    }
  }

  sharedText(index: number): string | undefined {
    return (this.texts ??= this.readTexts()).at(index);
  }

  numberFormat(style: number): NumberFormat | undefined {
    return (this.formats ??= this.readFormats())[style];
  }

  private readPart(type: string, limit: number, visitor: Parameters<typeof readXml>[3]): void {
    const part = this.related.find((relationship) => relationship.type === type)?.part;
    if (part !== undefined) readXml(this.zip, part, limit, visitor);
  }

  private readTexts(): TextList {
    const texts = new TextList();
    let text = '';
    let isInText = false;
    this.readPart('sharedStrings', MAX_SHARED_TEXT_BYTES, {
      // A `t` under `rPh` is a pronunciation guide, not part of the text.
      open: (name, _, parent) => void (isInText = name === 't' && parent !== 'rPh'),
      text: (piece) => {
        if (isInText) text += piece;
        if (text.length > MAX_TEXT) throw damagedWorkbook(this.zip.name, 'a cell is far longer than Excel allows');
      },
      close: (name) => {
        isInText = false;
        if (name !== 'si') return;
        if (texts.push(unescapeText(text)) > MAX_SHARED_TEXTS)
          throw oversizeWorkbook(this.zip.name, 'it has too many texts');
        text = '';
      },
    });
    return texts;
  }

  private readFormats(): NumberFormat[] {
    const codes = new Map<number, string>();
    const ids: number[] = [];
    this.readPart('styles', MAX_SMALL_PART_BYTES, {
      open: (name, { numFmtId = '0', formatCode = '' }, parent) => {
        if (ids.length + codes.size > MAX_STYLES) throw oversizeWorkbook(this.zip.name, 'it has too many styles');
        if (name === 'numFmt' && parent === 'numFmts') codes.set(Number(numFmtId), formatCode);
        if (name === 'xf' && parent === 'cellXfs') ids.push(Number(numFmtId));
      },
    });
    const rules = { from1904: this.from1904, isRelease1: this.isRelease1 };
    const compile = (id: number): NumberFormat =>
      compileFormat(codes.get(id) ?? builtInFormat(id, rules.isRelease1), rules);
    const compiled = new Map([...new Set(ids)].map((id) => [id, compile(id)]));
    return ids.map((id) => compiled.get(id)!);
  }
}
