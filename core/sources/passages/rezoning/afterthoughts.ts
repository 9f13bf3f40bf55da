// The fourth condition: nothing else in the document casts doubt on a change.
import { Flow } from '../flow.js';
import { findIdLists } from '../id-lists.js';
import { keyOf } from '../ids.js';
import type { Matter, Statement } from '../outline.js';
import type { Doubt } from '../portable/doubts.js';
import { overlapping } from '../portable/places.js';
import type { MatterReading, Reading } from '../ties.js';
import * as acts from '../vocabulary/acts.js';
import * as forms from '../vocabulary/forms.js';
import { EXCEPT, FOOTNOTE, OF_THE_LAND, PART, TAKEN_BACK } from '../vocabulary/parcels.js';
import { allOf } from '../vocabulary/phrases.js';
import { ABOUT_ZONING, REZONES } from '../vocabulary/zones.js';
import { OPENING, isOutvoted, referencesIn, signIn, type Objection } from './objection.js';

interface Reversal {
  readonly doubt: Doubt;
  readonly statement: Statement;
  readonly text: string;
  readonly numbers: readonly string[];
}

const isBoilerplate = (text: string): boolean =>
  acts.BOILERPLATE.test(text) && !/\bvetoed|this ordinance (?:is|was)|this rezoning/i.test(text);
function hasFiguresOf({ number }: Matter, text: string): boolean {
  const [own, written] = [number ?? '', text].map((each): string[] => each.match(/\d+/g) ?? []);
  return own.length > 1 && own.every((figures) => written.includes(figures));
}
const isAct = ({ enacting }: Matter): boolean => enacting !== null;

/** A word that limits the land, in a statement that is about the change and names no parcel. */
export function limitOnMatter({ readings }: MatterReading): Objection | undefined {
  const limiting = readings.find(({ limit, roles, text, changes, statement }) => {
    if (roles.size > 0 || isBoilerplate(text)) return false;
    if (
      forms.CONFINES_THE_CHANGE.test(text) &&
      (acts.THIS_ACT.test(text.replace(acts.SECTION, '')) || ABOUT_ZONING.test(text))
    )
      return true;
    if (!limit) return false;
    const words = text.slice(limit.start - statement.start);
    return (
      changes.length > 0 ||
      REZONES.test(text) ||
      FOOTNOTE.test(text) ||
      OF_THE_LAND.test(words) ||
      statement.exhibit !== null ||
      /^\W*(?:less|save|except|exclud)/i.test(text)
    );
  });
  return limiting && { doubt: 'partial', at: limiting.statement };
}

const hedges = (text: string): boolean =>
  text.split('\n').some((line) => forms.THE_REZONING.test(line) && forms.HEDGE.test(line));

function waitsOnEvent(text: string): boolean {
  const effect = forms.TAKES_EFFECT.exec(text);
  if (!effect) return false;
  const after = text.slice(effect.index + effect[0].length);
  const words =
    after
      .split(forms.THEN_PUBLISHED)[0]
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words.some((word) => !forms.TIME_WORDS.has(word)) || /\b(?:only|unless|until|if)\b/i.test(text);
}

/** What the matter itself says against its change. */
export function setbackIn({ readings, matter }: MatterReading): Objection | undefined {
  for (const reading of readings) {
    const { text, statement } = reading;
    if (isBoilerplate(text) || (isAct(matter) && acts.RECITAL.test(text))) continue;
    const own = REZONES.test(text) ? text : text.replace(acts.DENIES_ANOTHER_ACTION, '');
    const setback = signIn(acts.SETBACKS, { ...reading, text: own });
    if (setback) return setback;
    if (acts.CONDITIONAL.test(text) || waitsOnEvent(text)) return { doubt: 'conditional', at: statement };
    if (isAct(matter) && statement.start > matter.enacting! && reading.changes.length === 0 && hedges(text))
      return { doubt: 'conditional', at: statement };
    if (!isAct(matter) && /\bvote was\b/i.test(text) && isOutvoted(text))
      return { doubt: 'motion-failed', at: statement };
    if (forms.UNSETTLED_STATUS.test(text)) return { doubt: 'not-adopted', at: statement };
    if (acts.STILL_TO_COME.test(text)) return { doubt: 'introduced', at: statement };
  }
  return undefined;
}

export class Afterthoughts {
  private readonly reversals: Reversal[];
  private readonly asides: Flow;
  private readonly noted: ReadonlySet<string>;
  private readonly citing = new Map<string, Statement[]>();

  constructor(
    private readonly flow: Flow,
    private readonly statements: readonly Statement[],
  ) {
    this.asides = new Flow(flow.document, 'asides');
    this.noted = new Set(findIdLists(this.asides).flatMap(({ ids }) => ids.map(({ id }) => keyOf(id))));
    this.reversals = statements.flatMap((statement) => {
      const text = flow.slice(statement);
      const numbers = referencesIn(text);
      for (const number of numbers) {
        if (!this.citing.has(number)) this.citing.set(number, []);
        this.citing.get(number)!.push(statement);
      }
      const doubt = acts.REVERSALS.find(([, pattern]) => pattern.test(text))?.[0];
      return doubt && !isBoilerplate(text) ? [{ doubt, statement, text, numbers }] : [];
    });
  }

  /** Whether a note or a comment names the id with this key. */
  notes(key: string): boolean {
    return this.noted.has(key);
  }

  about(matter: MatterReading, enacting: readonly Reading[]): Objection | undefined {
    const own = matter.matter;
    const titles = isAct(own) ? [] : [...enacting, ...matter.readings.filter(({ changes }) => changes.length > 0)];
    const numbers = [
      ...(own.number === null ? [] : [keyOf(own.number)]),
      ...titles.flatMap(({ text }) => referencesIn(text)),
      // Minutes go back to an item by its number.
      ...(isAct(own) ? [] : (/^(?:item )?\(?(\d\w{0,2})\b/i.exec(matter.readings[0].text)?.slice(1).map(keyOf) ?? [])),
    ];
    return (
      this.draft(own) ??
      this.earlyStage(matter, enacting) ??
      this.reversal(own, numbers) ??
      this.laterSetback(own, numbers) ??
      this.postscript(matter, enacting) ??
      this.aside()
    );
  }

  private draft(matter: Matter): Objection | undefined {
    const { flow } = this;
    const isLabel = (text: string): boolean => text.length < 90 && acts.DRAFT.test(text);
    const heads = [0, matter.start].flatMap((start) =>
      overlapping(flow.blocks, { start: Math.max(0, start - 40), end: Math.min(start + OPENING, matter.end) }),
    );
    const label = [
      ...heads,
      ...overlapping(flow.blocks, matter).filter((block) => /^\W*draft\b/i.test(flow.slice(block))),
    ].find((block) => isLabel(flow.slice(block)));
    if (label) return { doubt: 'draft', at: label };
    const cover = flow.text.slice(0, Math.min(OPENING, matter.start));
    const above = flow.text.slice(Math.max(0, matter.start - 300), matter.start);
    const isFirst = !this.statements.some((each) => each.matter.start < matter.start && isAct(each.matter));
    const isOffered =
      acts.PACKET.test(cover) || (isFirst && forms.COVERING_WORDS.test(above) && !forms.VOUCHES.test(above));
    if (isAct(matter) && ((isOffered && !acts.MINUTES.test(cover)) || forms.UNSETTLED_STATUS.test(cover)))
      return { doubt: 'draft' };
    return this.asides.text.split('\n').some((text) => isLabel(text) || /d ?r ?a ?f ?t\b/i.test(text))
      ? { doubt: 'draft' }
      : undefined;
  }

  /** Minutes may say only in a heading above the item that its ordinances are read for the first time. */
  private earlyStage({ matter, readings }: MatterReading, enacting: readonly Reading[]): Objection | undefined {
    if (enacting.some(({ text }) => acts.FINAL_READING.test(text) || (isAct(matter) && acts.ADOPTION.test(text))))
      return undefined;
    const before = overlapping(this.statements, { start: Math.max(0, matter.start - 6000), end: matter.start });
    const headings = before.filter(({ start, end }) => end - start < 70);
    const staged = [...headings, ...readings.map(({ statement }) => statement)].findLast((each) => {
      const text = this.flow.slice(each);
      return (
        acts.FINAL_READING.test(text) ||
        /(?:first|1st) (?:reading|consideration)|introduction of ordinances/i.test(text)
      );
    });
    return staged && !acts.FINAL_READING.test(this.flow.slice(staged))
      ? { doubt: 'introduced', at: staged }
      : undefined;
  }

  private reversal(own: Matter, numbers: readonly string[]): Objection | undefined {
    const found = this.reversals.find(({ statement, text, numbers: cited }) => {
      if (cited.some((number) => numbers.includes(number))) return true;
      if (statement.matter === own)
        return (
          !(isAct(own) && acts.RECITAL.test(text)) &&
          (cited.length === 0 || acts.THIS_ACT.test(text.replace(acts.SECTION, '').replace(acts.REFERENCE, '')))
        );
      // Another act may name this one by its subject, or write its number otherwise.
      if (isAct(statement.matter) && (acts.CITES_AN_ACT.test(text) ? hasFiguresOf(own, text) : REZONES.test(text)))
        return true;
      if (isAct(statement.matter) || (statement.start < own.start && statement.start > OPENING)) return false;
      const isOfAnother = statement.matter.number !== null || (cited.length > 0 && numbers.length > 0);
      return !isOfAnother && (acts.SAME_BUSINESS.test(text) || text.length < 60) && this.isUnclaimed(own, statement);
    });
    return found && { doubt: found.doubt, at: found.statement };
  }

  /** In a gazette, words that cite no number belong to the acts that stand nearer to them. */
  private isUnclaimed(own: Matter, statement: Statement): boolean {
    const span = { start: Math.min(own.end, statement.start), end: Math.max(own.start, statement.start) };
    return (
      new Set(
        overlapping(this.statements, span).flatMap(({ matter }) => (matter !== own && isAct(matter) ? [matter] : [])),
      ).size < 2
    );
  }

  private laterSetback(own: Matter, numbers: readonly string[]): Objection | undefined {
    for (const statement of numbers.flatMap((number) => this.citing.get(number) ?? [])) {
      if (statement.start < own.end) continue;
      const text = this.flow.slice(statement);
      const doubt =
        acts.SETBACKS.find(([, pattern]) => pattern.test(text))?.[0] ??
        (/\bamend/i.test(text) && isAct(statement.matter) && statement.matter.number !== own.number
          ? 'amended'
          : undefined);
      if (doubt) return { doubt, at: statement };
    }
    return undefined;
  }

  /** What is written under an adopted ordinance, and is no formality, may be its fate. */
  private postscript({ readings, matter }: MatterReading, enacting: readonly Reading[]): Objection | undefined {
    const adopted = enacting.at(-1)!.statement;
    if (adopted.start < (matter.enacting ?? Infinity)) return undefined;
    const note = readings.find(
      ({ text, statement }) =>
        statement.start > adopted.start &&
        statement.start < adopted.end + OPENING &&
        statement.exhibit === null &&
        (acts.NEGATION.test(text) ||
          ((acts.THIS_ACT.test(text) || forms.PAST_EVENT.test(text)) &&
            !forms.FORMALITY.test(text) &&
            !forms.TAKES_EFFECT.test(text))),
    );
    return note && { doubt: 'annotated', at: note.statement };
  }

  private aside(): Objection | undefined {
    const { text } = this.asides;
    const signs = [...acts.REVERSALS, ...acts.SETBACKS.filter(([doubt]) => doubt !== 'continued')].map(
      ([, pattern]) => pattern,
    );
    return [...signs, PART, EXCEPT, TAKEN_BACK, acts.CONDITIONAL].some((pattern) => allOf(pattern, text).length > 0)
      ? { doubt: 'annotated' }
      : undefined;
  }
}
