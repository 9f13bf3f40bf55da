// Lines into paragraphs, for the formats that keep only lines: PDF and plain text.
import { groupBy } from '../../platform/portable/group-by.js';
import { textOf, type Paragraph, type TextRun } from './paragraphs.js';
import { ADOPTION, ENACTING_CLAUSE } from './vocabulary/acts.js';

export interface TextLine {
  /** A tab parts the cells of a row. */
  readonly runs: readonly TextRun[];
  readonly page: number;
  /** A blank line, or as much space, stands above it. */
  readonly isSpaced: boolean;
  /** It is outside the flow, whatever it says. */
  readonly isAside?: boolean;
}

const EDGE_LINES = 4;
const OPENS_ITEM =
  /^\s*(?:[•▪◦●○■□➢*-]|o(?=\s+[A-Z])|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)]|\d{1,2}(?:\.\d{1,2})+\.?(?=\s+[A-Z]))(?:\s|$)/;
const OPENS_PART =
  /^\s*(?:(?:Section|SECTION|Sec\.)\s+\w+\s*[.:]|(?:Whereas|WHEREAS|EXHIBIT|PASSED|ADOPTED|DULY |NOW,? THEREFORE|BE IT |ORDINANCE N)|(?:Ord|Res)\. No|(?:Exhibit|Attachment|Schedule) \S{1,3}\s*$|[A-Z][\w ./#]{1,28}:(?:\s|$))/;
const HEADS_EXHIBIT = /^\s*(?:EXHIBIT|ATTACHMENT|SCHEDULE) \S{1,3}\s*$/;
const HEADS_ACT = /^\s*(?:ord(?:inance|\.)|res(?:olution|\.)) (?:no\.? )?\S+\s*$/i;
const ENDS_SENTENCE = /[.:;!?][)\]"”’]?\s*$/;
const ENDS_MIDWAY = /(?:[,\-‐‑–&(]|\b(?:and|or|of|the|to|from|by|as|in|a|under|see|nos?\.|parcels?))\s*$/i;
const HANGS = /^[^\t]{1,24}\t[^\t]{40,}$/;
const PAGE_NUMBER = /^[\s\-–]*(?:page\s+)?\d{1,5}(?:\s+of\s+\d+)?[\s\-–]*$/i;

/** Page numbers, and the lines that recur at the top or bottom of most pages. */
function runningLines(lines: readonly TextLine[]): Set<TextLine> {
  const flowing = lines.filter((line) => !line.isAside);
  const pages = [...groupBy(flowing, (line) => line.page).values()];
  if (pages.length < 2) return new Set();
  const edges = pages.flatMap((page) => [...new Set([...page.slice(0, EDGE_LINES), ...page.slice(-EDGE_LINES)])]);
  // Only short figures vary: lines that differ in a parcel's id are rows of a list.
  const pattern = (line: TextLine): string => textOf(line).replace(/(?<![\w./-])\d{1,4}(?![\w./-])/g, '#');
  const recurs = (same: TextLine[]): boolean =>
    new Set(same.map((line) => line.page)).size >= Math.max(2, pages.length * 0.4);
  // Ordinances of one page each open and close alike.
  const isOfAct = (same: TextLine[]): boolean => {
    const texts = [...new Set(same.map(textOf))];
    return (
      [ENACTING_CLAUSE, ADOPTION].some((words) => words.test(texts[0])) ||
      (texts.length > 1 && HEADS_ACT.test(texts[0]))
    );
  };
  const repeated = new Set(
    [...groupBy(edges, pattern).values()].filter((same) => recurs(same) && !isOfAct(same)).flat(),
  );
  const running = new Set<TextLine>();
  for (const page of pages) {
    for (const inward of [page.slice(0, EDGE_LINES), page.slice(-EDGE_LINES).reverse()]) {
      for (const line of inward) {
        if (!repeated.has(line) && !PAGE_NUMBER.test(textOf(line))) break;
        running.add(line);
      }
    }
  }
  return running;
}

const isCapitals = (text: string): boolean => /[A-Z]{3}/.test(text) && !/[a-z]/.test(text);

function beginsParagraph(line: TextLine, text: string, before: string): boolean {
  // Text that hangs beside a label runs on; a row does not.
  if (text.includes('\t') || (before.includes('\t') && !HANGS.test(before))) return true;
  if (HEADS_EXHIBIT.test(before)) return true;
  if (ENDS_MIDWAY.test(before) && !(OPENS_ITEM.test(text) && /[,;] (?:and|or)\s*$/.test(before))) {
    return line.isSpaced && /^\s*[A-Z]/.test(text);
  }
  if (OPENS_ITEM.test(text) || OPENS_PART.test(text)) return true;
  if (/^\s*[a-z]/.test(text)) return false;
  if (line.isSpaced || ENDS_SENTENCE.test(before)) return true;
  return isCapitals(before) && /^\s*[A-Z][a-z]/.test(text);
}

export function paragraphsOf(lines: readonly TextLine[]): Paragraph[] {
  const running = runningLines(lines);
  const paragraphs: { kind: Paragraph['kind']; runs: TextRun[] }[] = [];
  let before = '';
  for (const line of lines) {
    if (line.isAside || running.has(line)) {
      paragraphs.push({ kind: 'aside', runs: [...line.runs] });
      continue;
    }
    const text = textOf(line);
    const last = paragraphs.at(-1);
    if (last && last.kind !== 'aside' && !beginsParagraph(line, text, before)) {
      last.runs.push({ text: ' ' }, ...line.runs);
    } else {
      const kind = OPENS_ITEM.test(text) && text.split('\t').length < 3 ? 'item' : 'paragraph';
      paragraphs.push({ kind: kind === 'paragraph' && text.includes('\t') ? 'row' : kind, runs: [...line.runs] });
    }
    before = text.slice(-200);
  }
  return paragraphs;
}
