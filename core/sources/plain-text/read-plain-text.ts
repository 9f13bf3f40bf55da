// Plain text as prose. A form feed begins a page.
import { paragraphsOf, type TextLine } from '../passages/lines.js';
import { assemble } from '../passages/paragraphs.js';
import type { ProseDocument } from '../passages/portable/document.js';

const RULED = /^[\s|+:=-]*$/;

/** Bars, tabs and wide gaps part cells; a gap after a full stop is only a typist's. */
function withTabs(line: string): string {
  const bare = line.trim();
  if (bare.includes('|')) return bare.replace(/^\| ?| ?\|$/g, '').replace(/ ?\| ?/g, '\t');
  const cells = bare.split(/\s*\t\s*|(?<![.:;,\s]) {2,}/);
  const isWords = cells.some((cell) => cell.length > 60) || cells.filter((cell) => /^[a-z]/.test(cell)).length > 1;
  return cells.join(isWords ? ' ' : '\t');
}

export function readPlainText(text: string): ProseDocument {
  const pages = text.split('\f');
  const lines: TextLine[] = [];
  pages.forEach((pageText, at) => {
    let isSpaced = false;
    for (const line of pageText.split(/\r\n|[\r\n\u2028\u2029]/)) {
      const isBlank = RULED.test(line);
      const page = pages.length > 1 ? at + 1 : undefined;
      if (!isBlank) lines.push({ runs: [{ text: withTabs(line), page }], page: at + 1, isSpaced });
      isSpaced = isBlank;
    }
  });
  return assemble('text', paragraphsOf(lines));
}
