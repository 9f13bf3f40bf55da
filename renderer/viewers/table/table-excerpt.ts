import { formatCount, visible } from '../../../core/platform/portable/text.js';
import { call } from '../../bridge/call.js';
import { capitalised } from '../../ui/capitalised.js';
import type { TableContent } from '../load-content.js';
import { paintMark, type DrawnExcerpt } from '../paint-mark.js';
import type { SourceTarget } from '../source-target.js';
import { describeRow, lookOfRow, readColumnsOf } from './row-marks.js';

const NEIGHBOURS = 3;
const WIDTH_PX = 1600;
const ROW_PX = 48;
const PADDING_PX = 16;
const LONGEST_CELL = 40;

const shortened = (text: string): string =>
  visible(text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text);

/** The record's row among its neighbours: the columns that were read, and as many others as fit. */
export async function drawTableExcerpt(
  { table, heading }: TableContent,
  target: SourceTarget,
): Promise<DrawnExcerpt | undefined> {
  const { opensAt, columns, lineUnit } = heading;
  if (!opensAt) return undefined;
  const rows = await call('viewers.rows', {
    ...table,
    offset: Math.max(0, opensAt.index - NEIGHBOURS),
    limit: 2 * NEIGHBOURS + 1,
  });
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d')!;
  const font = `24px ${getComputedStyle(document.body).fontFamily}`;
  context.font = font;
  const measured = (texts: string[], isRead: boolean) => ({
    texts,
    isRead,
    width: Math.ceil(Math.max(...texts.map((text) => context.measureText(text).width))) + 2 * PADDING_PX,
  });

  const read = readColumnsOf(heading);
  const numbers = measured([capitalised(lineUnit), ...rows.map(({ line }) => formatCount(line))], false);
  const all = columns.map((name, at) =>
    measured([name, ...rows.map(({ cells }) => cells[at])].map(shortened), read.includes(at)),
  );
  let width = read.reduce((sum, at) => sum + all[at].width, numbers.width);
  const shown = all.filter((column) => {
    const fits = !column.isRead && width + column.width <= WIDTH_PX;
    if (fits) width += column.width;
    return fits || column.isRead;
  });

  Object.assign(canvas, { width: Math.max(width, WIDTH_PX), height: (rows.length + 1) * ROW_PX + 1 });
  Object.assign(context, { font, textBaseline: 'middle', fillStyle: '#fff', strokeStyle: '#c5ccd6' });
  context.fillRect(0, 0, canvas.width, canvas.height);
  let left = 0;
  for (const column of [numbers, ...shown]) {
    column.texts.forEach((text, at) => {
      const top = at * ROW_PX;
      context.fillStyle = at === 0 || column === numbers ? '#eef1f5' : '#fff';
      context.fillRect(left, top, column.width, ROW_PX);
      context.strokeRect(left + 0.5, top + 0.5, column.width, ROW_PX);
      context.fillStyle = '#1b2230';
      context.fillText(text, left + PADDING_PX, top + ROW_PX / 2);
      const look = at > 0 && column.isRead && lookOfRow(target, rows[at - 1], rows[at - 1].index === opensAt.index);
      if (look) paintMark(context, { left: left + 4, top: top + 4, width: column.width - 8, height: ROW_PX - 8 }, look);
    });
    left += column.width;
  }
  const leftOut = shown.length < all.length ? ` ${shown.length} of ${all.length} columns are shown.` : '';
  return { canvas, caption: describeRow(target, heading, opensAt)[1] + leftOut };
}
