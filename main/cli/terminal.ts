// All that the command line prints goes through here, so that users' text cannot drive the terminal.
import { visible, visibleLines } from '../../core/platform/portable/text.js';
import type { Progress, Work } from '../../core/platform/work.js';

export const EXIT = { done: 0, fail: 1, couldNotRun: 2, incomplete: 3 } as const;

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
let barIsShown = false;
let lastDrawn = performance.now();

function clearBar(): void {
  if (barIsShown) process.stderr.write('\r\x1b[K');
  barIsShown = false;
}

function drawBar({ stage, done, total }: Progress): void {
  if (performance.now() - lastDrawn < REDRAW_MS) return;
  lastDrawn = performance.now();
  const share = total > 0 ? Math.min(1, done / total) : 0;
  const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  const line = `[${bar}] ${String(Math.floor(share * 100)).padStart(3)}% ${visible(stage)}`;
  process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  barIsShown = true;
}

/** Pass this to core: it draws a progress bar when standard error is a terminal. */
export const terminalWork: Work = { onProgress: process.stderr.isTTY ? drawBar : undefined };

/** Prints results, one argument a line. A line break inside an argument is spelt out, so it cannot forge a line. */
export function say(...lines: string[]): void {
  clearBar();
  process.stdout.write(`${lines.map(visible).join('\n')}\n`);
}

/** Prints to standard error. */
export function tell(text: string): void {
  clearBar();
  process.stderr.write(`${visibleLines(text)}\n`);
}

/** JSON in which nothing can act on a terminal; a parser reads the same values. */
export function toJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Writes text that is already safe, waiting for a slow reader so that long output does not pile up in memory. */
export async function writeOut(text: string): Promise<void> {
  clearBar();
  if (!process.stdout.write(text)) await new Promise((resolve) => process.stdout.once('drain', resolve));
}

export function sayJson(value: unknown): void {
  clearBar();
  process.stdout.write(`${toJson(value)}\n`);
}

/** Aligns rows into columns; a column of numbers aligns right. */
export function columns(rows: readonly (readonly string[])[], indent = '  '): string[] {
  const cells = rows.map((row) => row.map(visible));
  const width = (at: number): number => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0);
  const isNumeric = (at: number): boolean => cells.slice(1).every((row) => /^[\d,.%]*$/.test(row[at] ?? ''));
  const layout = (cells[0] ?? []).map((_, at) => ({ width: width(at), right: cells.length > 1 && isNumeric(at) }));
  const pad = (cell: string, at: number): string =>
    layout[at]?.right ? cell.padStart(layout[at].width) : cell.padEnd(layout[at]?.width ?? 0);
  return cells.map((row) => (indent + row.map(pad).join('  ')).trimEnd());
}

/** Commander's reducer for an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
