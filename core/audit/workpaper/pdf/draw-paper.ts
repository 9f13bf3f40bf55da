import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { formatCount, visible } from '../../../platform/portable/text.js';
import { VERSION } from '../../../platform/version.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import type { Block, Paper } from '../blocks.js';
import { drawGrid } from './draw-grid.js';
import { drawTable } from './draw-table.js';
import { INK, MARGIN, Pages, RULE, SHADE, STYLES, TONES, heightOf } from './pages.js';

export type PaperSize = 'letter' | 'a4';
type BlockOf<Type> = Extract<Block, { type: Type }>;

const GAP = 7;
const LABEL_WIDTH = 112;
/** A table of so few rows is kept on one page, lest its good news stand apart from its bad. */
const SHORT_TABLE = 6;
const ROW_STEP = 22;
const BAR_STEP = 16;
/** What must fit under a heading for it to stay on the page. */
const KEEP_WITH_HEADING = 75;

/** Never shows 0% or 100% for what is only nearly so. */
export function percentage(count: number, total: number): string {
  const tenths = total === 0 ? 0 : Math.round((count / total) * 1000);
  if (tenths === 0 && count > 0) return '<0.1%';
  return tenths === 1000 && count < total ? '>99.9%' : `${(tenths / 10).toFixed(1)}%`;
}

function drawBanner(pages: Pages, { tone, title, text }: BlockOf<'banner'>): void {
  const { ink, wash } = TONES[tone];
  const parts = [
    pages.column(title, { ...STYLES.heading, color: ink }, 14, pages.width - 28),
    pages.column(text, STYLES.paragraph, 14, pages.width - 28),
  ];
  const height = heightOf([parts[0]]) + heightOf([parts[1]]) + 18;
  pages.need(height);
  pages.document.rect(MARGIN, pages.y, pages.width, height).fill(wash).rect(MARGIN, pages.y, 4, height).fill(ink);
  pages.y += 8;
  for (const part of parts) pages.flow([part]);
  pages.y += 10;
}

function drawChart(pages: Pages, { total, bars }: BlockOf<'chart'>): void {
  const { document, width } = pages;
  const [left, length] = [MARGIN + LABEL_WIDTH, width - LABEL_WIDTH - 115];
  pages.need(bars.length * BAR_STEP);
  for (const { label, count, tone } of bars) {
    const top = pages.y;
    document.rect(left, top + 1.5, length, 9).fill(SHADE);
    if (count > 0) document.rect(left, top + 1.5, Math.max(1.5, (length * count) / total), 9).fill(TONES[tone].ink);
    pages.flow([
      pages.column(label, STYLES.cell),
      { ...pages.column(formatCount(count), STYLES.cell), right: MARGIN + width - 50 },
      { ...pages.column(percentage(count, total), STYLES.note), right: MARGIN + width - 4 },
    ]);
    pages.y = top + BAR_STEP;
  }
}

function pictureSize(pages: Pages, { width, height }: BlockOf<'picture' | 'drawing'>): [width: number, height: number] {
  const scale = Math.min(pages.width / width, (pages.room * 0.55) / height, 1);
  return [width * scale, height * scale];
}

function drawPicture(pages: Pages, block: BlockOf<'picture'>): void {
  const [width, height] = pictureSize(pages, block);
  pages.need(height);
  pages.document.image(Buffer.from(block.png), MARGIN, pages.y, { width, height });
  pages.document.rect(MARGIN, pages.y, width, height).lineWidth(0.5).stroke(RULE);
  pages.y += height;
}

function drawDrawing(pages: Pages, block: BlockOf<'drawing'>): void {
  const { document, type } = pages;
  const [width, height] = pictureSize(pages, block);
  pages.need(height);
  document.save().rect(MARGIN, pages.y, width, height).clip();
  document.translate(MARGIN, pages.y).scale(width / block.width);
  for (const shape of block.shapes) {
    if ('text' in shape) {
      const style = {
        ...STYLES.detail,
        size: shape.size ?? STYLES.detail.size,
        color: shape.color ?? STYLES.detail.color,
      };
      const [line] = type.lines(shape.text, style);
      document
        .save()
        .translate(shape.x, shape.y)
        .scale(shape.width && line.width ? shape.width / line.width : 1, 1);
      type.draw(line, style, 0, 0);
      document.restore();
      continue;
    }
    const { path, fill, stroke, lineWidth = 0.5, opacity = 1 } = shape;
    if (fill) document.save().path(path).fillOpacity(opacity).fill(fill, 'even-odd').restore();
    if (stroke) document.path(path).lineWidth(lineWidth).stroke(stroke);
  }
  document.restore().rect(MARGIN, pages.y, width, height).lineWidth(0.5).stroke(RULE);
  pages.y += height;
}

/** The room that a heading needs for the start of what follows it. */
function leadOf(pages: Pages, [next, ...later]: readonly Block[]): number {
  if (next?.type === 'picture' || next?.type === 'drawing') return pictureSize(pages, next)[1];
  if (next?.type === 'turn') return Math.min(next.unless, pages.room / 2);
  if (next?.type === 'chart') return next.bars.length * BAR_STEP;
  if (next?.type === 'table' && next.rows.length <= SHORT_TABLE)
    return Math.max(KEEP_WITH_HEADING, (next.rows.length + 1) * ROW_STEP);
  if (next?.type === 'subheading') return 25 + leadOf(pages, later);
  if (next?.type !== 'paragraph' && next?.type !== 'note') return KEEP_WITH_HEADING;
  const introduces = ['table', 'chart', 'turn'].includes(later[0]?.type);
  return heightOf([pages.column(next.text, STYLES[next.type])]) + (introduces ? GAP + leadOf(pages, later) : 0);
}

async function drawBlock(pages: Pages, block: Block, following: readonly Block[], work: Work): Promise<void> {
  switch (block.type) {
    case 'heading':
      pages.space(12);
      pages.need(28 + leadOf(pages, following));
      pages.document.outline.addItem(visible(block.text));
      pages.flow([pages.column(block.text, STYLES.heading)]);
      pages.y += 2;
      return pages.rule(INK, 0.75);
    case 'subheading':
      pages.space(4);
      pages.need(20 + leadOf(pages, following));
      pages.flow([pages.column(block.text, STYLES.subheading)]);
      pages.y -= 3;
      return;
    case 'paragraph':
    case 'note':
      return pages.flow([pages.column(block.text, STYLES[block.type])]);
    case 'bullets':
      for (const item of block.items) {
        pages.flow([pages.column('•', STYLES.paragraph, 2), pages.column(item, STYLES.paragraph, 13)]);
        pages.y += 2;
      }
      return;
    case 'facts':
      for (const [label, value] of block.items) {
        pages.flow([
          pages.column(label, STYLES.note, 0, LABEL_WIDTH - 8),
          pages.column(value, STYLES.cell, LABEL_WIDTH),
        ]);
        pages.y += 2.5;
      }
      return;
    case 'banner':
      return drawBanner(pages, block);
    case 'chart':
      return drawChart(pages, block);
    case 'picture':
      return drawPicture(pages, block);
    case 'drawing':
      return drawDrawing(pages, block);
    case 'grid':
      return drawGrid(pages, block);
    case 'turn':
      return void pages.need(block.unless);
    case 'table':
      return drawTable(pages, block.columns, block.rows, work);
  }
}

function drawFooters(pages: Pages, text: string): void {
  const { document, type } = pages;
  const { count } = document.bufferedPageRange();
  const [footer] = type.lines(text, STYLES.footer);
  for (let page = 0; page < count; page++) {
    document.switchToPage(page);
    pages.y = document.page.height - 48;
    pages.rule();
    const [number] = type.lines(`Page ${page + 1} of ${count}`, STYLES.footer);
    type.draw(footer, STYLES.footer, MARGIN, pages.y + 4);
    type.draw(number, STYLES.footer, MARGIN + pages.width - number.width, pages.y + 4);
  }
}

export async function drawPaper(paper: Paper, size: PaperSize = 'letter', work: Work = {}): Promise<Buffer> {
  const document = new PDFDocument({
    size: size.toUpperCase(),
    margin: 0,
    bufferPages: true,
    lang: 'en',
    info: { Title: visible(paper.title), Creator: `Tieout ${VERSION}`, CreationDate: paper.madeAt },
  });
  const pages = new Pages(document);
  pages.flow([pages.column(paper.title, STYLES.title)]);
  pages.flow([pages.column(paper.subtitle, { ...STYLES.paragraph, color: TONES.neutral.ink })]);
  pages.y += 10;
  for (const [at, block] of paper.blocks.entries()) {
    await drawBlock(pages, block, paper.blocks.slice(at + 1, at + 5), work);
    if (block.type !== 'turn') pages.space(GAP);
    await checkpoint(work, 'Laying out the pages', at, paper.blocks.length);
  }
  drawFooters(pages, paper.footer);
  document.end();
  return buffer(document);
}
