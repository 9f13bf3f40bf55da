// What part each list of ids plays in its statement: the subject, a boundary, an exception, or land that is divided.
import type { Change } from './changes.js';
import type { Flow } from './flow.js';
import type { IdList } from './id-lists.js';
import type { Span } from './portable/document.js';
import { countWhile, overlapping } from './portable/places.js';
import * as words from './vocabulary/parcels.js';
import { allOf } from './vocabulary/phrases.js';
import { REZONES } from './vocabulary/zones.js';

/** `whole` is a subject that is expressly all of the parcel. */
export type Role = 'subject' | 'whole' | 'partial' | 'excepted' | 'boundary' | 'ambiguous';

export interface Roles {
  /** One for each list. */
  readonly roles: readonly Role[];
  /** A word such as "portion" or "except" that governs no list, and so may limit any land that the statement is about. */
  readonly limit: Span | null;
}

const REACH = 250;

interface Limit extends Span {
  readonly role: 'partial' | 'excepted';
}

function limitsIn(flow: Flow, statement: Span): Limit[] {
  const text = flow.slice(statement);
  const isOfLand = ({ index }: RegExpExecArray): boolean =>
    !words.PART_OF_SOMETHING_ELSE.test(text.slice(index, index + 80)) &&
    !words.NOT_A_PART_AFTER.test(text.slice(Math.max(0, index - 12), index));
  const as =
    (role: Limit['role']) =>
    ({ 0: found, index }: RegExpExecArray): Limit => ({
      role,
      start: statement.start + index,
      end: statement.start + index + found.length,
    });
  return [
    ...allOf(words.PART, text).filter(isOfLand).map(as('partial')),
    ...allOf(words.EXCEPT, text).map(as('excepted')),
  ];
}

function roleByWords(lead: string, label: string, trail: string): Role | undefined {
  const clause = lead.slice(Math.max(lead.lastIndexOf(';'), lead.trimEnd().lastIndexOf('\n')) + 1);
  const leadIn = /\bfollowing\b[^:]*:\W*$/i.exec(lead)?.[0] ?? '';
  if (
    words.TAKEN_OUT.test(lead) ||
    (words.LEFT_AS_IT_IS.test(leadIn) && !REZONES.test(leadIn) && !/\bplaced\b/i.test(leadIn))
  )
    return 'excepted';
  const beside = allOf(words.BOUNDARY, clause + label).at(-1);
  const place = beside ? clause.slice(beside.index + beside[0].length) : '';
  const isNeighbour =
    beside && (!words.BY_A_STREET.test(place) || /^ (?:propert|parcel|land|lot|tract|owner)/i.test(place));
  if (words.BEYOND.test(lead) || isNeighbour) return 'boundary';
  if (words.LEFT_AS_IT_IS.test(trail)) return 'excepted';
  if (words.ONE_SIDE.test(trail)) return 'partial';
  if (beside && (words.ADDRESS.test(place) || /(?:parcel|property|land|lot|tract)s?$/i.test(beside[0])))
    return 'ambiguous';
  if (words.WHOLE.test(lead)) return 'whole';
  if (words.ANOTHER_LAND.test(clause)) return 'ambiguous';
  if (/\bowners? of\W*$/i.test(lead) && words.OTHER_LAND.test(trail)) return 'ambiguous';
  // "The sewer rate for parcel 9" is not its zone.
  if (/\bfor (?:the )?$/i.test(lead) && !words.ZONING_BUSINESS.test(lead)) return 'ambiguous';
  if (/\b(?:on|at) (?:the )?$/i.test(lead) && !words.LIES_ON.test(lead)) return 'ambiguous';
  const bare = /^county/i.test(label) ? lead.replace(words.NAMES_COUNTY, '') : lead.replace(words.NAMES_TOWN, '');
  // A label with a colon is a form's own, whatever stands before it.
  return /[\p{L}\d] ?$/u.test(bare) && !words.LEADS_TO_SUBJECT.test(bare) && !label.includes(':')
    ? 'ambiguous'
    : undefined;
}

export function rolesIn(flow: Flow, statement: Span, lists: readonly IdList[], changes: readonly Change[]): Roles {
  const { text } = flow;
  const governed = new Map<IdList, Role>();
  const beside = new Map<IdList, Role>();
  let limit: Span | null = null;
  for (const each of limitsIn(flow, statement)) {
    const at = countWhile(lists, (list) => list.start < each.start);
    const [before, after] = [lists[at - 1], lists[at]];
    const [line] = overlapping(flow.blocks, each);
    const inLine = line.start > statement.start && line.kind !== 'paragraph' ? overlapping(lists, line) : [];
    if (before && /^ ?\(/.test(text.slice(before.end, before.end + 2)) && each.start - before.end < 6)
      beside.set(before, 'partial');
    else if (
      after &&
      after.start - each.end < REACH &&
      words.FILLER.test(text.slice(each.end, after.labelStart)) &&
      (inLine.length === 0 || inLine.includes(after))
    ) {
      if (!governed.has(after)) governed.set(after, each.role);
    } else if (inLine.length > 0) for (const list of inLine) beside.set(list, 'partial');
    else limit ??= each;
  }

  const courses = words.COURSES.exec(flow.slice(statement));
  let carried: Role | undefined;
  const roles = lists.map((list, at): Role => {
    const previousEnd = lists[at - 1]?.end ?? statement.start;
    const next = countWhile(changes, (change) => change.start < list.end);
    const lastChangeEnd = changes[next - 1]?.end ?? 0;
    if (lastChangeEnd > previousEnd) carried = undefined;
    const lead = text.slice(Math.max(previousEnd, list.labelStart - REACH), list.labelStart);
    const trailEnd = Math.min(
      list.end + REACH,
      statement.end,
      lists[at + 1]?.labelStart ?? Infinity,
      changes[next]?.start ?? Infinity,
    );
    const trail = text.slice(list.end, trailEnd).split(/\n|subject to|, but /i)[0];
    const isInCourses =
      courses !== null && statement.start + courses.index < list.start && !words.LAND_REZONED.test(lead);
    const own = isInCourses
      ? 'boundary'
      : (governed.get(list) ?? roleByWords(lead, text.slice(list.labelStart, list.start), trail));
    const role = own === 'whole' && carried !== 'partial' ? (carried ?? own) : (own ?? carried ?? 'subject');
    // What is said before one list may go for those that follow it; what is said after it does not.
    if (own && !words.LEFT_AS_IT_IS.test(trail))
      carried = own === 'whole' ? (role === 'whole' ? undefined : carried) : own;
    if (role !== 'subject' && role !== 'whole') return role;
    return beside.get(list) ?? (limit && role === 'subject' ? 'partial' : role);
  });
  return { roles, limit };
}
