// The rezoning rule: the four conditions under which a passage verifies a parcel's zone. docs/documents.md states it.
import type { Change } from '../changes.js';
import { compareZones } from '../compare-zones.js';
import { keyOf } from '../ids.js';
import type { Span } from '../portable/document.js';
import { MAX_MENTIONS, type Prose } from '../prose.js';
import { remember } from '../remember.js';
import { isSubject, type MatterReading, type Mention, type Reading, type Tie } from '../ties.js';
import { AMENDED, EARLIER, MOTION, REVERSALS, SECTION, SETBACKS, TITLED } from '../vocabulary/acts.js';
import { ANOTHER_ACTION, DEFINES, VERB } from '../vocabulary/parcels.js';
import { ABOUT_A_PLAN, ADDS_LAYER, REZONES } from '../vocabulary/zones.js';
import { Afterthoughts, limitOnMatter, setbackIn } from './afterthoughts.js';
import { byOrdinance } from './by-ordinance.js';
import { byVote, isMotion } from './by-vote.js';
import { Footnotes } from './footnotes.js';
import { signIn, type Enactment, type Objection } from './objection.js';
import {
  givesOtherZone,
  headingsAside,
  qualifierOf,
  secondThoughtOn,
  secondThoughtsIn,
  twoAreasIn,
} from './qualifiers.js';
import { strangeClose, strangeOpening, strangeSection, strangeSequel } from './wording.js';

export interface Ruling {
  readonly tie: Tie;
  /** The statements that enact the change; empty if none does. */
  readonly enactedBy: readonly Reading[];
  /** Null if all four conditions hold. */
  readonly objection: Objection | null;
}

export class RezoningRule {
  private afterthoughts: Afterthoughts | undefined;
  private readonly enactments = new Map<Change, Enactment>();
  private readonly qualifiers = new Map<Change, Objection | undefined>();
  private readonly headings = new Map<MatterReading, Reading[]>();
  private readonly thoughts = new Map<MatterReading, Reading[]>();
  private readonly limits = new Map<MatterReading, Objection | undefined>();
  private readonly setbacks = new Map<MatterReading, Objection | undefined>();
  private readonly doubts = new Map<Reading, Objection | undefined>();
  private readonly openings = new Map<Reading, Objection | undefined>();
  private readonly sections = new Map<MatterReading, Objection | undefined>();
  private readonly signs = new Map<Reading, Objection | undefined>();
  private readonly sights = new Map<Reading, Objection | undefined>();

  private readonly footnotes: Footnotes;

  constructor(private readonly prose: Prose) {
    this.footnotes = new Footnotes(prose.flow);
  }

  /** One for each change that is tied to the parcel. `near` are mentions that may be of it too. */
  rulings(exact: readonly Mention[], near: readonly Mention[]): Ruling[] {
    const mentions = [...exact, ...near];
    const ties = mentions.flatMap((mention) => this.prose.tiesOf(mention));
    return ties
      .filter((tie) => exact.includes(tie.mention))
      .map((tie) => {
        const matter = this.prose.matterOf(tie.reading.statement);
        const enactment = this.enactment(tie);
        const setback = remember(this.setbacks, matter, () => setbackIn(matter));
        if (enactment.doubt) {
          const objection = tie.change.isOfPlan
            ? { doubt: 'plan' as const }
            : enactment.doubt === 'recital'
              ? enactment
              : (setback ?? enactment);
          return { tie, enactedBy: [], objection };
        }
        const objection =
          this.unseen([tie.mention.reading, tie.reading, ...enactment.by], tie) ??
          this.notWhole(tie, matter) ??
          setback ??
          this.qualified(tie, matter, enactment.by[0]) ??
          this.elsewhere(tie, matter, enactment.by) ??
          this.footnotes.objectionTo(tie.mention.named) ??
          this.footnotes.objectionTo(tie.change) ??
          twoAreasIn(
            [tie, ...mentions]
              .map(({ reading }) => reading)
              .filter(({ statement }) => statement.matter === matter.matter),
          ) ??
          this.contradicted(tie, mentions, ties) ??
          this.strange(tie, matter, enactment.isOrdinance && enactment.by[0]);
        return { tie, enactedBy: enactment.by, objection: objection ?? null };
      });
  }

  private enactment({ change, reading }: Tie): Enactment {
    return remember(this.enactments, change, () => {
      const { flow } = this.prose;
      const matter = this.prose.matterOf(reading.statement);
      const { enacting, number } = matter.matter;
      const isOrdinance =
        enacting !== null ||
        (number !== null && matter.readings.some(({ text }) => /\bhereby\b/i.test(text) || SECTION.test(text)));
      const isMoved = isMotion(reading) && MOTION.test(reading.text) && !/\bhereby\b/i.test(reading.text);
      return (isOrdinance && !isMoved ? byOrdinance : byVote)(flow, matter, reading, change);
    });
  }

  private qualified(tie: Tie, matter: MatterReading, act: Reading): Objection | undefined {
    const thoughts = remember(this.thoughts, matter, () => secondThoughtsIn(matter));
    return remember(this.qualifiers, tie.change, () => qualifierOf(tie, act) ?? secondThoughtOn(tie.change, thoughts));
  }

  private strange(tie: Tie, matter: MatterReading, section: Reading | undefined): Objection | undefined {
    return (
      (section &&
        remember(
          this.openings,
          section,
          () =>
            strangeOpening(section) ??
            strangeClose(section) ??
            remember(this.sections, matter, () => strangeSection(matter)),
        )) ??
      strangeSequel(this.prose.flow, tie)
    );
  }

  /** The first condition. What a PDF hides or strikes is known only roughly, and a tracked change is not settled. */
  private unseen(readings: readonly Reading[], { mention, change }: Tie): Objection | undefined {
    const { flow, document } = this.prose;
    const objectionTo = (at: Span, isEssential: boolean): Objection | undefined => {
      const marks = flow.marksOn(at);
      if (marks.includes('ocr')) return { doubt: 'ocr' };
      const isUnsettled = marks.some((mark) =>
        mark === 'unclear'
          ? isEssential
          : mark === 'inserted' ||
            mark === 'deleted' ||
            (mark !== 'note-mark' && (document.format === 'pdf' || (isEssential && mark === 'hidden'))),
      );
      return isUnsettled ? { doubt: 'not-visible' } : undefined;
    };
    const whole = readings.map((reading) =>
      remember(this.sights, reading, () => objectionTo(reading.statement, document.format === 'pdf')),
    );
    const decisive = readings.slice(2).map(({ statement: { start } }) => ({ start, end: start + 2 }));
    return [...whole, ...[mention.named, change, ...decisive].map((span) => objectionTo(span, true))].find(Boolean);
  }

  /** The third condition. */
  private notWhole({ mention, change, reading, isCertain }: Tie, matter: MatterReading): Objection | undefined {
    if (change.isOfPlan) return { doubt: 'plan' };
    if (!isSubject(mention.role))
      return { doubt: mention.role === 'partial' ? 'partial' : 'ambiguous', at: mention.reading.limit ?? undefined };
    const limit = remember(this.limits, matter, () => limitOnMatter(matter));
    if (reading !== mention.reading && reading.limit) return { doubt: 'partial', at: reading.limit };
    if (limit && mention.role !== 'whole') return limit;
    if (
      mention.reading.limit &&
      /^(?:except|less|exclu|sav|min|omit)/i.test(this.prose.flow.slice(mention.reading.limit))
    )
      return { doubt: 'partial', at: mention.reading.limit };
    if (
      change.to.isLayer ||
      (change.from.length === 0 &&
        ADDS_LAYER.test(reading.text.slice(0, change.end - reading.statement.start).slice(-300)))
    )
      return { doubt: 'overlay' };
    if (change.also.some((zone) => !zone.isLayer) || /districts|zones/i.test(this.prose.flow.slice(change.to)))
      return { doubt: 'several-zones' };
    const heading = remember(this.headings, matter, () => headingsAside(matter)).find(
      ({ statement }) => statement.exhibit === mention.reading.statement.exhibit && statement.end <= mention.list.start,
    );
    return isCertain && !heading ? undefined : { doubt: 'ambiguous', at: heading?.statement };
  }

  private elsewhere(
    { reading, mention }: Tie,
    matter: MatterReading,
    enacting: readonly Reading[],
  ): Objection | undefined {
    const afterthoughts = (this.afterthoughts ??= new Afterthoughts(this.prose.flow, this.prose.statements));
    const amendment = (): Objection | undefined => {
      const isVote = matter.matter.enacting === null;
      const amending = matter.readings.find(
        ({ text, statement }) =>
          isVote && statement.start > reading.statement.start && AMENDED.test(text) && !ANOTHER_ACTION.test(text),
      );
      return amending && { doubt: 'amended', at: amending.statement };
    };
    const objection = remember(this.doubts, reading, () => afterthoughts.about(matter, enacting) ?? amendment());
    if (objection) return objection;
    if (afterthoughts.notes(keyOf(mention.named.id))) return { doubt: 'annotated' };
    return this.prose.document.isIncomplete ? { doubt: 'no-text' } : undefined;
  }

  /** What else is said of this very parcel. */
  private contradicted(tie: Tie, mentions: readonly Mention[], ties: readonly Tie[]): Objection | undefined {
    const { statement } = tie.reading;
    if (mentions.length >= MAX_MENTIONS) return { doubt: 'ambiguous' };
    for (const { role, reading, named } of mentions) {
      const isOwn = reading.statement.matter === statement.matter;
      const isLater = reading.statement.start > statement.start;
      if (reading === tie.mention.reading && named === tie.mention.named) continue;
      const { text } = reading;
      const [leadIn] = text.split('\n', 1);
      const isOtherBusiness = reading.changes.length === 0 && !REZONES.test(leadIn) && ANOTHER_ACTION.test(leadIn);
      const isDivided = role === 'partial' && (reading.limit === null || !isOtherBusiness);
      if ((isOwn || isLater) && (role === 'excepted' || isDivided)) return { doubt: role, at: named };
      if (isOwn && role === 'boundary') return { doubt: role, at: named };
      if (reading.changes.length === 0 && !isOtherBusiness && !ABOUT_A_PLAN.test(text)) {
        const isOperative = isOwn && reading.statement.start > (statement.matter.enacting ?? 0);
        const isUnexplained = VERB.test(text) && !(isSubject(role) && DEFINES.test(text));
        if ((isOperative && isUnexplained) || (isLater && givesOtherZone(text, tie.change)))
          return { doubt: 'conflict', at: reading.statement };
      }
      const sign =
        isLater && !isOwn
          ? remember(this.signs, reading, () => signIn([...REVERSALS, ...SETBACKS], reading))
          : undefined;
      if (sign) return sign;
    }
    const rival = ties.find((other) => {
      if (other.change === tie.change || other.change.isOfPlan || other.change.to.isLayer) return false;
      const isEarlier = other.reading.statement.start < statement.start;
      if (compareZones(other.change.to, tie.change.to) !== 'other') {
        const matter = this.prose.matterOf(other.reading.statement);
        return !isEarlier && remember(this.setbacks, matter, () => setbackIn(matter)) !== undefined;
      }
      if (
        EARLIER.test(other.reading.text) &&
        (isEarlier || tie.change.from.some((zone) => compareZones(zone, other.change.to) === 'same'))
      )
        return false;
      // A body may grant another zone than was asked for; but a title that differs from its own section is a fault.
      const isRequest =
        isEarlier &&
        this.enactment(other).doubt !== undefined &&
        tie.reading === tie.mention.reading &&
        !TITLED.test(other.reading.text);
      return (
        !isRequest &&
        (other.isCertain ||
          other.reading === other.mention.reading ||
          tie.reading !== tie.mention.reading ||
          matterHasOneChange(other))
      );
    });
    return rival && { doubt: 'conflict', at: rival.reading.statement };
  }
}

const matterHasOneChange = ({ reading }: Tie): boolean => reading.changes.length === 1 && TITLED.test(reading.text);
