// Finds ids, and the lists that they stand in: "048-217-009, 010 and -012", "048-217-009 through 015".
import type { Flow } from './flow.js';
import { isSameId } from './ids.js';
import { matchAt } from './match-at.js';
import type { Span } from './portable/document.js';
import { AFTER_SHORT_ID, ID_LABEL, OTHER_LABEL } from './vocabulary/parcels.js';

export interface NamedId extends Span {
  /** In full, however it was shortened or broken. */
  readonly id: string;
}

export interface IdList extends Span {
  readonly ids: readonly NamedId[];
  /** Its label or its shape says that these are parcels. Other numbers are kept, each alone, for a claim to ask about. */
  readonly isOfParcels: boolean;
  /** Where its label begins, or else `start`. */
  readonly labelStart: number;
}

const MAX_RANGE = 2000;
const GROUP = '[A-Za-z\\d]{1,20}';
const FIGURES = '\\d{1,6}[A-Za-z]?';
const END = '(?![\\p{L}\\d])';
const START = /(?<![\p{L}\d])(?:[A-Z]{1,4}[-.]?)?\d/gu;
/** A dash may be followed by the end of a line, or preceded by it. */
const JOINED = new RegExp(
  `${GROUP}(?:(?:[-./:]|-[ \\n](?=\\d)| -(?=\\d))(?![A-Za-z][a-z]{2}|[A-Z]{5})${GROUP}|-? ?\\(\\(\\d+\\)\\)(?: ?\\d+)?){0,12}${END}`,
  'uy',
);
const SPACED = new RegExp(
  `${FIGURES}(?:(?: - ${FIGURES}){2,8}|(?: (?:${FIGURES}|[A-Z]\\d{0,4}(?= \\d))){2,8})${END}(?![-./]\\d)`,
  'uy',
);
const SPACED_PAIR = new RegExp(`${FIGURES} ${FIGURES}(?=[,.;)\\n\\t]| (?:and|from|is|to)\\b)(?![.,]\\d)`, 'iy');
const LETTER = / [A-Z](?=[,.;)\n\t]| (?:and|AND|&|from|is|are|to)\b)(?!\.[A-Z])/y;
const CONNECTOR = /[*†‡]*(?:\s?(?:[,;]\s?(?:and\b|&)?|and\b|&|\/)\s?|\s(?:[•*-] )?)/iy;
const RANGE = /,? (?:through|thru|to)(?: and including)? (?:(?:parcel|apn) )?| - /iy;
const SHORT = new RegExp(
  `(-?)(\\d{1,6}[A-Za-z]?(?:[-.]\\d{1,6})*|[A-Z])${END}(?![.,]\\d{3}\\b(?<!,\\d{3})|[%'-])`,
  'uy',
);
/** A long number that has a line or an item to itself, where # stands. */
const STANDS_ALONE = /\n(?:\(?\w{1,3}[.)] |[•*-] )?#\n$/;
const SHORT_RANGE = /(\d{1,6})-(\d{1,6})(?=[,.;)\n]| (?:and|from|are)\b)/y;
const NOT_PARCEL =
  /^(?:\d{1,2}[-/.]\d{1,2}[-/.](?:\d\d|\d{4})|(?:19|20)\d\d-\d\d-\d\d|(?:1-)?\d{3}[-. ]\d{3}[-. ]\d{4}|[\d.]+:.*)$/;

const shapeOf = (id: string): string => id.replace(/[A-Za-z]$/, '').replace(/\d/g, '9');
const hasParcelShape = (id: string): boolean =>
  id.split(/[-. ]/).length >= 3 &&
  id.replace(/\D/g, '').length >= (/^\d+(?:-\w+){3}/.test(id) ? 5 : 7) &&
  !NOT_PARCEL.test(id);

/** Where a range is written with a longer dash than the id's own, or a list with strokes. */
function endOfFirstId(flow: Flow, start: number, written: string): number {
  const first = written.indexOf('-');
  if (first < 0) return written.length;
  for (let at = written.indexOf('-', first + 1) + 1; at > 0 && at < written.length; at++) {
    const isLongDash = written[at] === '-' && /[–—]/.test(flow.written(start + at));
    if (written[at] === '/' || (isLongDash && flow.written(start + at) !== flow.written(start + first))) return at;
  }
  return written.length;
}

function idAt(flow: Flow, start: number, isLabelled: boolean): NamedId | null {
  const { text } = flow;
  const joined = matchAt(JOINED, text, start)?.[0];
  if (!joined || !/\d/.test(joined)) return null;
  const isBare = /^\d{1,6}[A-Za-z]?$/.test(joined);
  const spaced = isBare
    ? (matchAt(SPACED, text, start) ?? (isLabelled ? matchAt(SPACED_PAIR, text, start) : null))
    : null;
  const written = spaced?.[0] ?? joined.slice(0, endOfFirstId(flow, start, joined));
  const letter = /\d\W\w*\d$/.test(written) ? (matchAt(LETTER, text, start + written.length)?.[0] ?? '') : '';
  return {
    id: written.replace(/[\s-]*(?:\(\(|\)\)|-)[\s-]*/g, '-') + letter,
    start,
    end: start + written.length + letter.length,
  };
}

/** The id that `tail` stands for after `previous`. */
function lengthened(previous: string, tail: string, hasDash: boolean): string | null {
  if (/^[A-Z]$/.test(tail)) return /\d[ -]?[A-Za-z]$/.test(previous) ? previous.slice(0, -1) + tail : null;
  const parts = previous.replace(/(?<=\d)[ -]?[A-Za-z]$/, '').split(/([-. ])/);
  const tails = tail.split(/([-.])/);
  if (tails.length >= parts.length) return null;
  const fits = parts.slice(-tails.length).every((part, at) => {
    const [old, given] = [part, tails[at].replace(/[A-Za-z]$/, '')];
    if (at % 2 === 1) return old === given;
    return (
      old.length === given.length ||
      (tails.length === 1 &&
        !old.startsWith('0') &&
        (hasDash || given.length <= 3) &&
        Math.abs(old.length - given.length) === 1)
    );
  });
  return fits ? parts.slice(0, -tails.length).join('') + tail : null;
}

function shortIdAt(text: string, start: number, previous: string): NamedId | null {
  const short = matchAt(SHORT, text, start);
  if (!short) return null;
  const end = start + short[0].length;
  const [, word] = /^ ([A-Za-z]+|\d)/.exec(text.slice(end, end + 20)) ?? [];
  if (word !== undefined && !AFTER_SHORT_ID.has(word.toLowerCase())) return null;
  // The first of several house numbers: "100 and 120 Main Street".
  if (
    /^(?:(?:,| and| to| &) \d+)+ [A-Z][a-z]/.test(text.slice(end, end + 60)) &&
    !short[0].startsWith('0') &&
    !short[1]
  )
    return null;
  const id = lengthened(previous, short[2], short[1] !== '');
  return id === null ? null : { id, start, end };
}

function between(first: NamedId, last: NamedId): NamedId[] | null {
  const [from, to] = [first, last].map(({ id }) => /^(.*?)(\d+)$/.exec(id));
  if (!from || !to || from[1] !== to[1]) return null;
  const count = Number(to[2]) - Number(from[2]);
  if (count < 1 || count > MAX_RANGE) return null;
  return Array.from({ length: count - 1 }, (_, step) => ({
    id: from[1] + String(Number(from[2]) + step + 1).padStart(from[2].length, '0'),
    start: first.start,
    end: last.end,
  }));
}

/** "25-28" in a list of last groups. */
function shortRangeAt(text: string, start: number, previous: string): NamedId[] | null {
  const [whole, ...tails] = matchAt(SHORT_RANGE, text, start) ?? [];
  const [first, last] = tails.map((tail) => ({
    id: lengthened(previous, tail, false) ?? '',
    start,
    end: start + whole!.length,
  }));
  const inner = first && tails[0].length === tails[1].length && first.id ? between(first, last) : null;
  return inner && [first, ...inner, last];
}

function listFrom(flow: Flow, first: NamedId): NamedId[] {
  const { text } = flow;
  const ids = [first];
  for (;;) {
    const previous = ids.at(-1)!;
    const range =
      matchAt(RANGE, text, previous.end)?.[0] ??
      (/^-\d/.test(text.slice(previous.end, previous.end + 2)) ? '-' : undefined);
    const link = range ?? matchAt(CONNECTOR, text, previous.end)?.[0];
    if (link === undefined) return ids;
    const start = previous.end + link.length;
    const full = idAt(flow, start, false);
    const isAlike = full !== null && (shapeOf(full.id) === shapeOf(previous.id) || hasParcelShape(full.id));
    const isBare = !/\D/.test(previous.id) && previous.id.length < 6;
    const mayBeShort = range !== ' - ' && /\S/.test(link) && !link.includes('\n');
    const isCount = isBare && shortIdAt(text, start, `0-${previous.id}`) === null;
    const next = isAlike && !isCount ? full : mayBeShort ? shortIdAt(text, start, previous.id) : null;
    if (!next) {
      const span = mayBeShort && range === undefined ? shortRangeAt(text, start, previous.id) : null;
      if (!span) return ids;
      ids.push(...span);
      continue;
    }
    // "From parcel A to parcel B" may be a line, and is a range only between two of one block.
    const inner = range === undefined ? [] : between(previous, next);
    if (!inner) return ids;
    ids.push(...inner, next);
  }
}

/** Where a line ended at a dash, extracted text may have lost it. The list's other ids show where it was. */
function withLostDashes(ids: NamedId[]): NamedId[] {
  const model = ids.reduce((a, b) => (b.id.length > a.id.length ? b : a)).id;
  return ids.map((named) => {
    if (named.id.length !== model.length - 1 || !named.id.includes('-')) return named;
    const figures = [...named.id.replaceAll('-', '')];
    const mended = model.replace(/\d/g, () => figures.shift() ?? '');
    return isSameId(mended, named.id) ? { ...named, id: mended } : named;
  });
}

export function findIdLists(flow: Flow): IdList[] {
  const { text } = flow;
  const lists: IdList[] = [];
  const labelledShapes = new Set<string>();
  const unlabelled: number[] = [];
  for (let found = matchAt(START, text, 0); found;) {
    const start = found.index;
    const before = text.slice(Math.max(0, start - 70), start);
    const label = /parcel|p\.?[ipc]\.?[nd]|tm[skp]|tax|folio|[bs]bl|strap|sidwell|property|map|assess|a\.?p\.?n/i.test(
      before,
    )
      ? ID_LABEL.exec(before)
      : null;
    const first = idAt(flow, start, label !== null);
    if (first && (label || !OTHER_LABEL.test(before.slice(-24)))) {
      // "Parcel 1" numbers the document's own list, and "parcel 2.5 acres" measures.
      const isOfParcels = label
        ? first.id.length > 2 && !/^ ?(?:acres?|square|feet)/i.test(text.slice(first.end, first.end + 8))
        : hasParcelShape(first.id) ||
          (/^\d{8,20}$/.test(first.id) && STANDS_ALONE.test(before.slice(-8) + '#' + text[first.end]));
      const ids = isOfParcels ? withLostDashes(listFrom(flow, first)) : [first];
      if (label && isOfParcels && first.id.length >= 6) labelledShapes.add(shapeOf(first.id));
      if (!isOfParcels) unlabelled.push(lists.length);
      lists.push({ start, end: ids.at(-1)!.end, ids, isOfParcels, labelStart: start - (label?.[0].length ?? 0) });
    }
    found = matchAt(START, text, Math.max(first?.end ?? 0, lists.at(-1)?.end ?? 0, start + found[0].length));
  }
  for (const at of unlabelled) {
    if (labelledShapes.has(shapeOf(lists[at].ids[0].id))) lists[at] = { ...lists[at], isOfParcels: true };
  }
  return lists;
}
