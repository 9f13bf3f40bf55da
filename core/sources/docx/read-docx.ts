// A Word document as prose. Its headers, footers, notes and comments follow the body, as asides.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { MAX_SMALL_PART_BYTES } from '../limits.js';
import { assemble, isNoteMark, rowOf, type Paragraph, type TextRun } from '../passages/paragraphs.js';
import type { MarkKind, ProseDocument } from '../passages/portable/document.js';
import { readXml, type Attributes, type XmlVisitor } from '../xlsx/xml.js';
import { Zip } from '../zip/zip.js';
import { Styles, attribute, markOf, setProperty, type Formatting } from './formatting.js';

/** Former formatting, a paragraph mark's own, and the second copy of a drawing. */
const SKIPPED = /^(?:\w+PrChange|Fallback|tabs)$/;
const TRACKED: Readonly<Record<string, MarkKind>> = {
  del: 'deleted',
  moveFrom: 'deleted',
  ins: 'inserted',
  moveTo: 'inserted',
};
const CHARACTERS: Readonly<Record<string, string>> = { tab: '\t', br: ' ', cr: ' ', noBreakHyphen: '-' };

/** The body, or a cell. */
interface Container {
  readonly paragraphs: Paragraph[];
  readonly formatting: Formatting;
}

class PartReader implements XmlVisitor {
  private readonly containers: Container[] = [{ paragraphs: [], formatting: {} }];
  private readonly rows: { cells: Paragraph[][]; tracked?: MarkKind }[] = [];
  /** A text box puts paragraphs inside a paragraph. */
  private readonly unfinished: { runs: TextRun[]; formatting: Formatting }[] = [];
  private readonly path: string[] = [];
  private run: Formatting = {};
  private skippedDepth = 0;
  /** It takes in another file, which is not read. */
  isIncomplete = false;

  constructor(private readonly styles: Styles) {}

  get paragraphs(): Paragraph[] {
    return this.containers[0].paragraphs;
  }

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    if (this.skippedDepth > 0 || SKIPPED.test(name) || (name === 'rPr' && parent === 'pPr'))
      return void this.skippedDepth++;
    this.path.push(name);
    if (name === 'p') this.unfinished.push({ runs: [], formatting: {} });
    else if (name === 'r') this.run = {};
    else if (name === 'tr') this.rows.push({ cells: [] });
    else if (name === 'tc') this.containers.push({ paragraphs: [], formatting: {} });
    else if (name === 'altChunk') this.isIncomplete = true;
    else if (name === 'textpath') this.write(attribute(attributes, 'string') ?? '');
    else if (parent === 'rPr') setProperty(this.run, name, attributes);
    else if (parent === 'pPr') setProperty(this.unfinished.at(-1)?.formatting ?? {}, name, attributes);
    else if (parent === 'tcPr') setProperty(this.containers.at(-1)!.formatting, name, attributes);
    else if (parent === 'trPr' && this.rows.length > 0) this.rows.at(-1)!.tracked ??= TRACKED[name];
    else if (parent === 'r' && Object.hasOwn(CHARACTERS, name)) this.write(CHARACTERS[name]);
  }

  text(text: string): void {
    if (this.skippedDepth === 0 && /^(?:t|delText)$/.test(this.path.at(-1) ?? '')) this.write(text);
  }

  close(name: string): void {
    if (this.skippedDepth > 0) return void this.skippedDepth--;
    this.path.pop();
    if (name === 'p') {
      const { runs, formatting } = this.unfinished.pop()!;
      const isItem = 'numPr' in formatting || 'numPr' in this.styles.resolve(formatting.pStyle);
      const kind = /^(?:heading|title)/i.test(formatting.pStyle ?? '') ? 'heading' : isItem ? 'item' : 'paragraph';
      this.containers.at(-1)!.paragraphs.push({ kind, runs });
    } else if (name === 'tc') {
      const { paragraphs } = this.containers.pop()!;
      this.rows.at(-1)?.cells.push(paragraphs);
    } else if (name === 'tr') {
      for (const paragraph of rowOf(this.rows.pop()!.cells)) this.containers.at(-1)!.paragraphs.push(paragraph);
    }
  }

  private write(text: string): void {
    const paragraph = this.unfinished.at(-1);
    if (!paragraph) return;
    const styled = this.styles.resolve(paragraph.formatting.pStyle ?? this.styles.normal, this.run.rStyle);
    const formatting = { ...this.containers.at(-1)!.formatting, ...styled, ...paragraph.formatting, ...this.run };
    const tracked = [this.rows.at(-1)?.tracked, ...this.path.map((name) => TRACKED[name])];
    const isNote = formatting.vertAlign === 'superscript' && isNoteMark(text);
    const mark = tracked.includes('deleted')
      ? 'deleted'
      : (markOf(formatting) ?? (isNote ? 'note-mark' : tracked.includes('inserted') ? 'inserted' : null));
    paragraph.runs.push({ text: text.replace(/[\r\n]/g, ' '), mark });
  }
}

/** The reader of XML words its errors for a workbook. */
function readPart(zip: Zip, part: string, visitor: XmlVisitor): void {
  try {
    readXml(zip, part, MAX_SMALL_PART_BYTES, visitor);
  } catch (error) {
    if (!(error instanceof TieoutError) || !error.problem.includes('workbook')) throw error;
    const remedy = 'Get a fresh copy, or open it in a word processor and save it as a PDF.';
    throw new TieoutError(error.code, error.problem.replace('workbook', 'Word file'), { file: zip.name, remedy });
  }
}

/** The parts that a part refers to, each with the last word of its type. */
function relatedParts(zip: Zip, part: string): { type: string; part: string }[] {
  const folder = part.slice(0, part.lastIndexOf('/') + 1);
  const list = `${folder}_rels/${part.slice(folder.length)}.rels`;
  const related: { type: string; part: string }[] = [];
  const open = (_: string, { Type = '', Target = '' }: Attributes): void =>
    void related.push({
      type: Type.split('/').at(-1)!,
      part: Target.startsWith('/') ? Target.slice(1) : folder + Target,
    });
  if (zip.has(list)) readPart(zip, list, { open });
  return related.filter((each) => zip.has(each.part));
}

export function readDocx(bytes: ByteSource): ProseDocument {
  const zip = new Zip(bytes, 'zip');
  const read = <Visitor extends XmlVisitor>(part: string, visitor: Visitor): Visitor => {
    readPart(zip, part, visitor);
    return visitor;
  };
  const main = relatedParts(zip, '').find(({ type }) => type === 'officeDocument')?.part ?? 'word/document.xml';
  const related = relatedParts(zip, main);
  const stylesPart = related.find(({ type }) => type === 'styles')?.part ?? 'word/styles.xml';
  const styles = zip.has(stylesPart) ? read(stylesPart, new Styles()) : new Styles();
  const body = read(main, new PartReader(styles));
  const asides = related
    .filter(({ type }) => /^(?:header|footer|footnotes|endnotes|comments)$/.test(type))
    .flatMap(({ part }) => read(part, new PartReader(styles)).paragraphs)
    .map(({ runs }): Paragraph => ({ kind: 'aside', runs }));
  return assemble('docx', [...body.paragraphs, ...asides], body.isIncomplete);
}
