// Compares a claim with a cell that is otherwise beyond doubt. It fails only if no way of reading the cell gives it.
import { quoted } from '../../platform/portable/text.js';
import type { Piece } from './content.js';
import { closedUp } from './id-spellings.js';
import type { PdfJudgement } from './reading.js';
import { cellText, withoutMarks } from './table/lines.js';
import type { Row } from './table/rows.js';
import { isCurrencySign } from './table/wording.js';

/** A page does not show whether a space followed the hyphen or slash that ends a line, nor whether a space is double. */
const SPELLINGS = [{}, { afterHyphen: ' ' }, { afterSlash: '' }, { twoSpaces: '  ' }];
/** A cell that can be put together in more ways than this is not said to contradict anything. */
const MOST_JOININGS = 1000;
const HYPHENS = ['-', '\u2010', '\u2011', '\u00ad'];
const TYPED_MARK = / ?([*†‡§¹²³⁰⁴-⁹]+|\[\w{1,2}\]|\((\d{1,2}|[a-z])\))$/;
const ORDINAL = /^(st|nd|rd|th)$/;
const DITTO = /^(["“”″〃]|''|ditto|do\.|same( as above)?)$/i;

function spellingsOf(cell: readonly Piece[]): string[] {
  const texts = SPELLINGS.map((spelling) => cellText(cell, spelling));
  // Nor does it show a space after a currency sign that stands apart, or which character drew a hyphen.
  if (cell.length > 1 && isCurrencySign(cell[0])) texts.push(texts[0].replace(' ', ''));
  if (cell.length > 1) texts.push(closedUp(cell));
  return [...new Set(texts)].flatMap((text) =>
    text.includes('-') ? HYPHENS.map((hyphen) => text.replaceAll('-', hyphen)) : text,
  );
}

/** `rows` all have the same text. */
export function compareCell(
  rows: readonly Row[],
  accepts: (raw: string) => boolean,
  claimed: readonly string[],
): PdfJudgement {
  const [{ raw, page, rawCell }] = rows;
  const review = (why: string): PdfJudgement => ({
    status: 'needs-review',
    reason: `Its cell on page ${page} ${why}.`,
    page,
  });
  if (DITTO.test(raw)) return review(`reads ${quoted(raw)}, which seems to stand for the value above it`);
  const unmarked = withoutMarks(rawCell);
  const accepted = spellingsOf(rawCell).find(
    (text) => accepts(text) && rows.every((row) => spellingsOf(row.rawCell).includes(text)),
  );
  const isUnmarked = rawCell.every((piece) => unmarked.includes(piece) || ORDINAL.test(piece.text));
  if (accepted !== undefined && isUnmarked) return { status: 'verified', raw: accepted, page };

  const joinings = joiningsOf(unmarked);
  const variants = [...spellingsOf(rawCell), ...(joinings ?? []), ...partsOf(rows[0])].flatMap(variantsOf);
  const isClose =
    variants.some(accepts) || claimed.some((claim) => variants.some((text) => skeletonOf(text) === skeletonOf(claim)));
  if (joinings && !isClose) return { status: 'failed', raw, page };
  if (unmarked.length < rawCell.length)
    return review(`reads ${quoted(cellText(unmarked))} with a footnote mark or other small type`);
  return review(
    `reads ${quoted(raw)}, which ${isClose ? 'is close to the claim but not the same' : 'is not the claim as it stands'}`,
  );
}

/** Each line may end in a hyphen that the typesetter added, or in the middle of a word too long for the cell. */
function joiningsOf([first, ...rest]: readonly Piece[]): string[] | undefined {
  let [texts, above] = [[first.text], first];
  for (const piece of rest) {
    const join = (text: string): string[] => {
      if (text.endsWith('-')) return [text, `${text} `, text.slice(0, -1)];
      return text.endsWith('/') || !above.text.includes(' ') ? [`${text} `, text] : [`${text} `];
    };
    texts = texts.flatMap(join).map((text) => text + piece.text);
    if (texts.length > MOST_JOININGS) return undefined;
    above = piece;
  }
  return texts;
}

/** The first or last lines alone, where no rules say that the rest belongs to the cell, or its type is smaller. */
function partsOf({ rawCell, isRuled }: Row): string[] {
  const parts: string[] = [];
  if (isRuled && rawCell.every((piece) => piece.size >= 0.85 * rawCell[0].size)) return parts;
  for (let count = 1; count < Math.min(rawCell.length, 12); count++)
    parts.push(cellText(rawCell.slice(0, count)), cellText(rawCell.slice(count)));
  return parts;
}

/** What is left when the kinds of space, dash and quote, which copying from a page changes, are set aside. */
const skeletonOf = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    .replace(/[\p{Pd}−]+/gu, '-')
    .replace(/[‘’“”"]/g, "'");

function variantsOf(text: string): string[] {
  const typed = text
    .replace(/[‒–—−]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
  return [
    ...[text, typed].flatMap((each) => [each, each.replace(TYPED_MARK, '')]),
    text.replaceAll(' ', ''),
    ...['', '$1 '].map((sign) => text.replace(/(\p{Sc}) ?/u, sign)),
    ...['NFC', 'NFD', 'NFKC'].map((form) => text.normalize(form)),
  ];
}
