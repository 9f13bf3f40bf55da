// Cuts a document into matters (an ordinance, an agenda item, a notice), and those into statements.
import type { Flow, FlowBlock } from './flow.js';
import type { Span } from './portable/document.js';
import {
  ACT_HEADING,
  ACT_TITLE,
  ADOPTION,
  ENACTING_CLAUSE,
  ENACTS_ANEW,
  ITEM_HEADING,
  RECITAL,
  SECTION,
} from './vocabulary/acts.js';
import { COURSES, EXHIBIT } from './vocabulary/parcels.js';

/** A sentence; a lead-in with its list, table or description; or the lines of a form. */
export interface Statement extends Span {
  readonly matter: Matter;
  /** The letter of the exhibit that it stands in. */
  readonly exhibit: string | null;
}

export interface Matter extends Span {
  readonly statements: readonly Statement[];
  /** The number in its heading, if it is headed as an ordinance or a resolution. */
  readonly number: string | null;
  /** Where its enacting clause is. */
  readonly enacting: number | null;
}

interface OpenMatter extends Matter {
  end: number;
  enacting: number | null;
  readonly statements: (Statement & { end: number })[];
  exhibit: string | null;
  /** Within an act, numbered paragraphs are its own and not new business. */
  isInAct: boolean;
}

const SENTENCE_END = /[.?!]["')\]]* (?=["(]?[A-Z])/g;
const ABBREVIATION =
  /(?:^|[\s(.])(?:[A-Za-z]|nos?|ord|res|secs?|st|ave|blvd|rd|dr|ln|ct|hwy|mt|mr|mrs|ms|jr|sr|inc|co|corp|ltd|approx|vol|pg|ft|sq|dept|twp|jan|feb|aug|sept?|oct|nov|dec|vs?|pt|por|apn)$/i;
const NUMBERING = /^(?:(?:section|sec\.|item) )?\(?[\dIVXa-z.]{1,6}\)?$/i;
const ITEM_NUMBER =
  /^\t*\(?(?:\d{1,3}|[A-Za-z]|[IVXivx]{2,4}|\d{1,2}\.?[A-Za-z]|\d{1,2}(?:\.\d{1,2})+(?=\s[A-Z]))(?:[.)]|(?<=\.\d+))(?:\s|$)/;
const BULLET = /^(?:[•▪◦●○■*-]|o) /;
const FORM_LINE = /^\W*[A-Z][\w ./#'()]{1,32}:[ \t]\S/;
const UNFINISHED = /(?:[,;:&(-]|\b(?:and|or|of|the|to|from|by|as|nos?\.))$/i;
const ENDS_IN_STOP = /[.?!]["')\]]*$/;

function sentenceEnds(text: string): number[] {
  const ends: number[] = [];
  for (const { 0: stop, index } of text.matchAll(SENTENCE_END)) {
    const sentence = text.slice(Math.max(ends.at(-1) ?? 0, index - 14), index);
    const isNumber = index - (ends.at(-1) ?? 0) < 14 && NUMBERING.test(sentence);
    if (!isNumber && !ABBREVIATION.test(sentence)) ends.push(index + stop.length);
  }
  return ends;
}

class Outliner {
  readonly matters: OpenMatter[] = [];
  private before = '';
  private beforeKind: FlowBlock['kind'] = 'heading';
  /** A colon has opened a list that has not ended. */
  private isInList = false;

  add(block: FlowBlock, text: string): void {
    const head = text.slice(0, 200);
    const isListed = block.kind === 'item' || block.kind === 'row' || ITEM_NUMBER.test(head) || BULLET.test(head);
    const exhibit = text.length < 120 || /^\S+ \S+ ?[-:.]/.test(head) ? EXHIBIT.exec(head) : null;
    const opensExhibit = exhibit?.index === 0 && !/(?:in|on|as|see)$/i.test(this.before);
    const runsOn = !opensExhibit && this.runsOn(block, head, isListed);
    const matter = (runsOn ? undefined : this.newMatter(block, head)) ?? this.matters.at(-1)!;
    if (opensExhibit) matter.exhibit = exhibit[1].toUpperCase();
    this.isInList = runsOn && (this.isInList || this.before.endsWith(':'));

    const ends = (this.isInList && isListed) || block.kind === 'row' ? [] : sentenceEnds(text);
    [0, ...ends].forEach((from, at) => {
      const end = at < ends.length ? block.start + ends[at] - 1 : block.end;
      if (at === 0 && runsOn) matter.statements.at(-1)!.end = end;
      else matter.statements.push({ start: block.start + from, end, matter, exhibit: matter.exhibit });
    });
    const enacting = ENACTING_CLAUSE.exec(text);
    if (enacting) matter.enacting ??= block.start + enacting.index;
    if (enacting || opensExhibit || RECITAL.test(head)) matter.isInAct = matter.enacting !== null || !opensExhibit;
    else if (matter.exhibit === null && ADOPTION.test(head)) matter.isInAct = false;
    matter.end = block.end;
    // What an enacting clause introduces is sections, not a list.
    this.before = enacting && enacting.index > text.length - 200 ? '.' : text.slice(-300);
    this.beforeKind = block.kind;
  }

  private runsOn(block: FlowBlock, head: string, isListed: boolean): boolean {
    const { before } = this;
    if (this.matters.length === 0 || block.kind === 'heading' || RECITAL.test(head) || ENACTING_CLAUSE.test(head))
      return false;
    const isUnfinished = UNFINISHED.test(before);
    if (SECTION.test(head) || ACT_HEADING.test(head))
      return isUnfinished && /[a-z]$/i.test(before) && !/and$/i.test(before);
    if (ITEM_NUMBER.test(before) && before.length < 8) return true;
    if (
      (ITEM_NUMBER.test(head) && head.length < 8 && !before.endsWith(':')) ||
      ITEM_HEADING.test(head.replace(ITEM_NUMBER, ''))
    )
      return false;
    if (isListed && !this.isInList && !before.endsWith(':')) {
      return block.kind === 'row' && this.beforeKind === 'row' && !ITEM_NUMBER.test(head.replace(/^\d+\.?\t/, ''));
    }
    if (isUnfinished || /^[a-z]/.test(head) || COURSES.exec(head)?.index === 0) return !ADOPTION.test(head);
    if (FORM_LINE.test(head) && FORM_LINE.test(before)) return true;
    if (this.isInList) return isListed || /^(?:\w+\.? ){0,3}#?\d+[-. ]?\d{2}/.test(head);
    return block.followsAside && before.length > 50 && !ENDS_IN_STOP.test(before);
  }

  private newMatter(block: FlowBlock, head: string): OpenMatter | undefined {
    const current = this.matters.at(-1);
    const number = ACT_HEADING.exec(head)?.[1] ?? null;
    const isAnotherAct =
      number === null
        ? current?.enacting !== null && (ACT_TITLE.test(head) || ENACTS_ANEW.test(head))
        : number !== current?.number;
    const isJustHeaded = current !== undefined && current.number !== null && current.statements.length < 4;
    const isItem =
      ITEM_NUMBER.test(head) ||
      ITEM_HEADING.test(head) ||
      block.kind === 'item' ||
      (block.kind === 'heading' && !isJustHeaded && current?.enacting === null && !EXHIBIT.test(head));
    if (current && !isAnotherAct && (!isItem || current.isInAct)) return undefined;
    const matter = {
      start: block.start,
      end: block.end,
      statements: [],
      number,
      enacting: null,
      exhibit: null,
      isInAct: false,
    };
    this.matters.push(matter);
    return matter;
  }
}

export function outline(flow: Flow): Matter[] {
  const outliner = new Outliner();
  for (const block of flow.blocks) outliner.add(block, flow.slice(block));
  return outliner.matters;
}
