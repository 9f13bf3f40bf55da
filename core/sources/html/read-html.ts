// A web page as prose. Nothing in it is run or fetched: only its text is kept, marked where it cannot be seen.
import { selectAll } from 'css-select';
import { parse } from 'parse5';
import { adapter, type Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { TieoutError } from '../../platform/errors.js';
import { paragraphsOf } from '../passages/lines.js';
import { assemble, hasText, isNoteMark, rowOf, type Paragraph, type TextRun } from '../passages/paragraphs.js';
import type { ProseDocument } from '../passages/portable/document.js';
import { PLAIN, appearanceOf, markOf, type Appearance } from './appearance.js';
import { cascadeOf, type Declared, type HtmlElement } from './cascade.js';

type HtmlNode = Htmlparser2TreeAdapterMap['node'];

/** Browsers stop nesting at the same depth. */
const MAX_DEPTH = 512;
const NO_TEXT = /^(?:head|script|style|template|title)$/;
const BLOCK =
  /^(?:address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset|fig(?:ure|caption)|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|t(?:able|body|head|foot|[dhr]))$/;

const kindOf = (tag: string): Paragraph['kind'] | undefined =>
  /^h[1-6]$/.test(tag) ? 'heading' : tag === 'li' ? 'item' : undefined;

class PageWriter {
  private paragraphs: Paragraph[] = [];
  /** Of the paragraph that is being written. */
  private lines: TextRun[][] = [[]];

  constructor(private readonly declaredOn: (element: HtmlElement) => Declared) {}

  /** The paragraphs of some nodes, apart from all others. */
  collect(nodes: readonly HtmlNode[], appearance: Appearance): Paragraph[] {
    const outer = this.paragraphs;
    const collected = (this.paragraphs = []);
    for (const node of nodes) this.visit(node, appearance, 'paragraph');
    this.endParagraph('paragraph');
    this.paragraphs = outer;
    return collected;
  }

  private endParagraph(kind: Paragraph['kind']): void {
    const isBlank = this.lines.map((runs) => !hasText({ runs }));
    const lines = this.lines.flatMap((runs, at) => (isBlank[at] ? [] : [{ runs, page: 1, isSpaced: isBlank[at - 1] }]));
    if (lines.length === 1) this.paragraphs.push({ kind, runs: lines[0].runs });
    else for (const paragraph of paragraphsOf(lines)) this.paragraphs.push(paragraph);
    this.lines = [[]];
  }

  private write(data: string, appearance: Appearance): void {
    const mark = markOf(appearance) ?? (appearance.isRaised && isNoteMark(data) ? 'note-mark' : null);
    (appearance.keepsLines ? data.split('\n') : [data]).forEach((line, at) => {
      if (at > 0) this.lines.push([]);
      const runs = this.lines.at(-1)!;
      const text = line.replace(/\s+/g, ' ');
      const kept = runs.length === 0 ? text.trimStart() : text;
      if (kept) runs.push({ text: kept, mark });
    });
  }

  private visit(node: HtmlNode, parent: Appearance, kind: Paragraph['kind']): void {
    if (adapter.isTextNode(node)) return this.write(node.data, parent);
    if (!adapter.isElementNode(node) || NO_TEXT.test(node.name)) return;
    const appearance = appearanceOf(node.name, this.declaredOn(node), parent);
    if (node.name === 'br') this.lines.push([]);
    const isBlock = BLOCK.test(node.name);
    if (isBlock) this.endParagraph(kind);
    if (node.name === 'tr') {
      const cells = node.children.filter((cell) => adapter.isElementNode(cell));
      const row = rowOf(cells.map((cell) => this.collect([cell], appearance)));
      return row.forEach((paragraph) => this.paragraphs.push(paragraph));
    }
    const inner = kindOf(node.name) ?? kind;
    for (const child of node.children) this.visit(child, appearance, inner);
    if (isBlock) this.endParagraph(inner);
  }
}

export function readHtml(html: string, file: string): ProseDocument {
  let depth = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    onItemPop: () => void depth--,
    onItemPush() {
      if (++depth <= MAX_DEPTH) return;
      const remedy = 'Print it to PDF from a browser, and use that.';
      throw new TieoutError('too-large', `This page is nested more than ${MAX_DEPTH} deep.`, { file, remedy });
    },
  };
  const root = parse(html, { treeAdapter, scriptingEnabled: false });
  const sheets = selectAll<HtmlNode, HtmlElement>('style', root).map(({ attribs, children }) => {
    const sheet = children.map((child) => (adapter.isTextNode(child) ? child.data : '')).join('');
    return attribs.media ? `@media ${attribs.media} {${sheet}}` : sheet;
  });
  return assemble('html', new PageWriter(cascadeOf(sheets)).collect(root.children, PLAIN));
}
