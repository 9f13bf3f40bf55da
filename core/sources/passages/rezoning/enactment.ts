// The second condition: the document itself enacts the change, as an adopted ordinance or a final vote that carried.
import type { Change } from '../changes.js';
import type { Flow } from '../flow.js';
import { keyOf } from '../ids.js';
import type { Span } from '../portable/document.js';
import type { Doubt } from '../portable/doubts.js';
import type { MatterReading, Reading } from '../ties.js';
import * as acts from '../vocabulary/acts.js';
import { ANOTHER_ACTION, POINTS_TO_TABLE, EXHIBIT } from '../vocabulary/parcels.js';
import { allOf } from '../vocabulary/phrases.js';
import { ABOUT_A_PLAN, ABOUT_ZONING, CHANGES, REZONES } from '../vocabulary/zones.js';

export interface Objection {
  readonly doubt: Doubt;
  /** The words that raise it. */
  readonly at?: Span;
}

/** The statements that enact a change: the clause of adoption, or the motion and its result. */
export type Enactment = Objection | { readonly doubt?: undefined; readonly by: readonly Reading[] };

/** So much of a document's opening says what it is, and whose. */
export const OPENING = 700;
/** A result follows its motion within so many statements. */
const MAX_TO_RESULT = 8;

export const referencesIn = (text: string): string[] => allOf(acts.REFERENCE, text).map((found) => keyOf(found[1]));

export function signIn(
  signs: readonly (readonly [Doubt, RegExp])[],
  { text, statement }: Reading,
): Objection | undefined {
  const doubt = signs.find(([, pattern]) => pattern.test(text))?.[0];
  return doubt && { doubt, at: statement };
}

function countOf(votes: string): number {
  const figure = /^\W*(\d+)|\((\d+)\)/.exec(votes);
  if (figure) return Number(figure[1] ?? figure[2]);
  return /^\W*(?:none|$)/i.test(votes) ? 0 : votes.split(/[,;] (?:and )?(?=\w)| and /).length;
}

/** The figures outweigh the word "carried". */
function isOutvoted(text: string): boolean {
  const tally = acts.TALLY.exec(text);
  if (tally) return Number(tally[1] ?? tally[3]) <= Number(tally[2] ?? tally[4]);
  const counted = /(\d+) (?:ayes?|yeas?|yes|in favou?r)\W+(?:and |to )?(\d+) (?:noes|nays?|no|against|opposed)/i.exec(
    text,
  );
  if (counted) return Number(counted[1]) <= Number(counted[2]);
  const [ayes, noes] = [acts.AYES.exec(text), acts.NOES.exec(text)];
  return ayes !== null && noes !== null && countOf(noes[1]) > 0 && countOf(ayes[1]) <= countOf(noes[1]);
}

/** The words of a statement that lead up to a change: in a list, its lead-in and its own item. */
function leadOf({ text, statement }: Reading, change: Change): string {
  const before = text.slice(0, change.to.start - statement.start);
  return before.length < 4000 ? before : `${before.slice(0, 1000)}\n${before.slice(-600)}`;
}

function adoption(flow: Flow, { readings, matter }: MatterReading): Enactment {
  const blank = acts.BLANK.exec(flow.slice(matter));
  if (blank)
    return {
      doubt: 'draft',
      at: { start: matter.start + blank.index, end: matter.start + blank.index + blank[0].length },
    };
  const isClause = ({ text, statement }: Reading): boolean =>
    acts.ADOPTION.test(text) &&
    !acts.RECITAL.test(text) &&
    (!acts.SECTION.test(text) || statement.start < (matter.enacting ?? 0));
  let objection: Objection = { doubt: 'not-adopted' };
  for (const clause of readings.filter(isClause)) {
    const { start, end } = clause.statement;
    const words = clause.text.slice(acts.ADOPTION.exec(clause.text)!.index);
    const isOfAnother = referencesIn(words).some((number) => number !== keyOf(matter.number ?? number));
    const early =
      acts.FINAL_READING.test(words) ||
      /introduced\b.*\b(?:passed|adopted)\b(?!.*(?:first|publication))/is.test(clause.text)
        ? undefined
        : signIn(acts.EARLY_STAGES, clause);
    const byAdvisers = acts.ADVISORY_BODY.test(words)
      ? ({ doubt: 'recommended', at: clause.statement } as const)
      : undefined;
    if (early ?? byAdvisers) objection = (early ?? byAdvisers)!;
    else if (isOutvoted(flow.text.slice(start, Math.min(matter.end, end + 500))))
      return { doubt: 'motion-failed', at: clause.statement };
    else if (acts.DATE.test(words) && !isOfAnother && !acts.SUPPOSITION.test(words) && !acts.NEGATION.test(words))
      return { by: [clause] };
  }
  return objection;
}

function byOrdinance(flow: Flow, matter: MatterReading, reading: Reading, change: Change): Enactment {
  const { statement } = reading;
  const { enacting, start } = matter.matter;
  // A table or an exhibit is enacted by the section that points to it.
  const points = ({ text, statement: other }: Reading): boolean =>
    other.start < statement.start &&
    other.end > (enacting ?? 0) &&
    other.exhibit === null &&
    acts.OPERATIVE.test(text) &&
    ABOUT_ZONING.test(text) &&
    CHANGES.test(text) &&
    (statement.exhibit === null
      ? POINTS_TO_TABLE.test(text) && statement.start - other.end < 200
      : allOf(EXHIBIT, text).some((found) => found[1].toUpperCase() === statement.exhibit));
  const isOwn = statement.exhibit === null && acts.OPERATIVE.test(reading.text);
  const section = isOwn
    ? reading
    : change.idCell || statement.exhibit !== null
      ? matter.readings.findLast(points)
      : undefined;
  const lead = leadOf(reading, change) + (section && !isOwn ? section.text : '');
  if (acts.EARLIER.test(lead)) return { doubt: 'recital', at: statement };
  if (
    !section ||
    acts.RECITAL.test(section.text.slice(Math.max(0, (enacting ?? 0) - section.statement.start))) ||
    (section === reading && change.start < (enacting ?? 0))
  )
    return { doubt: 'proposed' };
  if (acts.NEGATION.test(lead)) return { doubt: 'denied', at: statement };
  if (
    acts.SUPPOSITION.test(lead) ||
    /\b(?:if|unless|until|once|when)\b/i.test(reading.text.slice(change.end - statement.start).split('\n')[0])
  )
    return { doubt: 'conditional', at: statement };
  const early = signIn(acts.EARLY_STAGES, section);
  if (early && !/hereby (?:re-?zoned|changed|amended)/i.test(section.text)) return early;
  const clause = enacting === null ? '' : flow.text.slice(Math.max(start, enacting - 80), enacting + 120);
  if (acts.ADVISORY_BODY.test(clause) && !acts.GOVERNING_BODY.test(clause.split(acts.ADVISORY_BODY)[0]))
    return { doubt: 'recommended' };
  const adopted = adoption(flow, matter);
  if (adopted.doubt !== 'not-adopted')
    return adopted.doubt ? adopted : { by: [...(isOwn ? [] : [section]), ...adopted.by] };
  // Minutes may set an ordinance out, and then record the vote on it.
  const vote = byVote(flow, matter, reading, change);
  return vote.doubt === 'proposed' ? adopted : vote;
}

function isMinutesOfGoverningBody(flow: Flow): Objection | undefined {
  const opening = flow.text.slice(0, OPENING);
  const [advisers, governors] = [acts.ADVISORY_BODY, acts.GOVERNING_BODY].map(
    (body) => body.exec(opening.replace(/council chambers?/gi, ''))?.index ?? Infinity,
  );
  if (advisers < governors || (advisers < Infinity && advisers - governors < 40)) return { doubt: 'recommended' };
  if (acts.NOT_MINUTES.test(opening.slice(0, 300)) || !acts.MINUTES.test(flow.text)) return { doubt: 'recital' };
  return acts.GOVERNING_BODY.test(flow.text) ? undefined : { doubt: 'proposed' };
}

const isMotion = ({ text }: Reading): boolean =>
  (acts.MOTION.test(text) || acts.CARRIED.test(text)) &&
  !(acts.PROCEDURE.test(text) && !acts.TO_APPROVE.test(text.replace(acts.CARRIED, '')));
const isOnlyResult = ({ text }: Reading): boolean =>
  !/\b(?:moved?|motion (?:was )?(?:made|by|to|of))\b/i.test(text) && !/\bto (?!\d)/i.test(text);

/** The motion that takes up a change which an item's heading states. */
function motionOn({ readings }: MatterReading, heading: Reading): Reading | undefined {
  const zonings = heading.changes.filter((change) => !change.isOfPlan);
  if (zonings.length > 1 && heading.text.includes('\n')) return undefined;
  const numbers = referencesIn(heading.text);
  let isProcedural = false;
  for (const reading of readings.slice(readings.findIndex(({ statement }) => statement === heading.statement) + 1)) {
    const { text, changes, roles } = reading;
    if (acts.PROCEDURE.test(text) && !isMotion(reading)) isProcedural = acts.MOTION.test(text);
    // A motion that states a change or names land speaks for itself, and so does the next request.
    if (changes.length > 0 ? isMotion(reading) || roles.size > 0 : roles.size > 0 && isMotion(reading))
      return undefined;
    if (!isMotion(reading) || (isProcedural && isOnlyResult(reading))) continue;
    const cited = referencesIn(text);
    const isCited = cited.some((number) => numbers.includes(number));
    const isOther =
      ANOTHER_ACTION.test(text) || ABOUT_A_PLAN.test(text) || (cited.length > 0 && numbers.length > 0 && !isCited);
    return !isOther && acts.TO_APPROVE.test(text) && (isCited || REZONES.test(text) || acts.THE_MATTER.test(text))
      ? reading
      : undefined;
  }
  return undefined;
}

function byVote(flow: Flow, matter: MatterReading, reading: Reading, change: Change): Enactment {
  const lead = leadOf(reading, change);
  if (acts.EARLIER.test(lead)) return { doubt: 'recital', at: reading.statement };
  const motion = isMotion(reading) ? reading : motionOn(matter, reading);
  const early = signIn(acts.EARLY_STAGES, reading) ?? (motion && signIn(acts.EARLY_STAGES, motion));
  if (!motion || !acts.TO_APPROVE.test(motion.text)) return early ?? { doubt: 'proposed' };
  if (
    early &&
    !(early.doubt === 'introduced' && acts.FINAL_READING.test(motion.text) && !/to (?:second|third)/i.test(motion.text))
  )
    return early;
  const moved = motion === reading ? lead : motion.text;
  if (acts.NEGATION.test(moved)) return { doubt: 'denied', at: motion.statement };
  if (acts.SUPPOSITION.test(moved)) return { doubt: 'proposed', at: motion.statement };
  if (acts.DATED_ACCOUNT.test(moved) || acts.EARLIER.test(moved) || /\bminutes\b/i.test(moved))
    return { doubt: 'recital', at: motion.statement };
  if (acts.ADVISORY_BODY.test(moved.replace(/as recommended by .*/i, '')))
    return { doubt: 'recommended', at: motion.statement };
  if (motion !== reading && acts.AMENDED.test(motion.text)) return { doubt: 'amended', at: motion.statement };
  const at = matter.readings.findIndex(({ statement }) => statement === motion.statement);
  const following = matter.readings.slice(at + 1, at + MAX_TO_RESULT);
  const result = acts.CARRIED.test(motion.text)
    ? motion
    : following.find((each) => acts.CARRIED.test(each.text) || (acts.MOTION.test(each.text) && !isOnlyResult(each)));
  if (!result || !acts.CARRIED.test(result.text) || (result !== motion && !isOnlyResult(result)))
    return { doubt: 'proposed', at: motion.statement };
  const next = following.find((each) => each.statement.start > result.statement.start && isMotion(each));
  const end = Math.min(next?.statement.start ?? matter.matter.end, result.statement.end + 300);
  if (isOutvoted(flow.text.slice(motion.statement.start, end))) return { doubt: 'motion-failed', at: result.statement };
  const stage =
    result === motion || acts.FINAL_READING.test(result.text) ? undefined : signIn(acts.EARLY_STAGES, result);
  return stage ?? isMinutesOfGoverningBody(flow) ?? { by: [...new Set([motion, result])] };
}

export function enactmentOf(flow: Flow, matter: MatterReading, reading: Reading, change: Change): Enactment {
  const { enacting, number } = matter.matter;
  const isOrdinance = enacting !== null || (number !== null && /\bhereby\b/i.test(flow.slice(matter.matter)));
  return (isOrdinance && !(isMotion(reading) && acts.MOTION.test(reading.text)) ? byOrdinance : byVote)(
    flow,
    matter,
    reading,
    change,
  );
}
