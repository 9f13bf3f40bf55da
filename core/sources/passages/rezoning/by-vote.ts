// The second condition, for minutes: the governing body moved the change, and its final vote carried.
import type { Change } from '../changes.js';
import type { Flow } from '../flow.js';
import type { MatterReading, Reading } from '../ties.js';
import * as acts from '../vocabulary/acts.js';
import * as forms from '../vocabulary/forms.js';
import { ANOTHER_ACTION } from '../vocabulary/parcels.js';
import { ABOUT_A_PLAN, REZONES } from '../vocabulary/zones.js';
import {
  OPENING,
  approvesChange,
  isOutvoted,
  leadOf,
  referencesIn,
  signIn,
  type Enactment,
  type Objection,
} from './objection.js';

/** A result follows its motion within so many statements. */
const MAX_TO_RESULT = 8;

function isMinutesOfGoverningBody(flow: Flow, motion: Reading): Objection | undefined {
  const opening = flow.text.slice(0, OPENING);
  const [advisers, governors] = [acts.ADVISORY_BODY, acts.GOVERNING_BODY].map(
    (body) => body.exec(opening.replace(/council chambers?/gi, ''))?.index ?? Infinity,
  );
  if (advisers < governors || (advisers < Infinity && advisers - governors < 40)) return { doubt: 'recommended' };
  if (acts.WORK_SESSION.test(opening.slice(0, 120))) return { doubt: 'proposed' };
  if (acts.NOT_MINUTES.test(opening.slice(0, 300)) || !acts.MINUTES.test(flow.text)) return { doubt: 'recital' };
  return acts.GOVERNING_BODY.test(`${opening} ${motion.text}`) ? undefined : { doubt: 'proposed' };
}

export const isMotion = ({ text }: Reading): boolean =>
  (acts.MOTION.test(text) || acts.CARRIED.test(text)) &&
  !(acts.PROCEDURE.test(text) && !acts.TO_APPROVE.test(text.replace(acts.CARRIED, '')));
const isOnlyResult = ({ text }: Reading): boolean =>
  !/\b(?:moved?|motion (?:was )?(?:made|by|to|of))\b/i.test(text) && !/\bto (?!\d)/i.test(text);

/** The motion that takes up a change which an item's heading states. */
function motionOn({ readings }: MatterReading, heading: Reading): Reading | undefined {
  const zonings = heading.changes.filter((change) => !change.isOfPlan);
  if (zonings.length > 1 && heading.text.includes('\n')) return undefined;
  const numbers = referencesIn(heading.text);
  const isSeveral = zonings.length > 1;
  let isProcedural = false;
  for (const reading of readings.slice(readings.findIndex(({ statement }) => statement === heading.statement) + 1)) {
    const { text, changes, roles } = reading;
    if (acts.PROCEDURE.test(text) && !isMotion(reading)) isProcedural = acts.MOTION.test(text);
    // A motion that states a change or names land speaks for itself, and so does the next request.
    if (changes.length > 0 ? isMotion(reading) || roles.size > 0 : roles.size > 0 && isMotion(reading))
      return undefined;
    if (forms.TURNS_TO_ANOTHER.test(text)) return undefined;
    if (!isMotion(reading) || (isProcedural && isOnlyResult(reading))) continue;
    const cited = referencesIn(text);
    const isCited = cited.some((number) => numbers.includes(number));
    const isOther =
      (isSeveral && !isCited && !/\bordinance\b/i.test(text)) ||
      ANOTHER_ACTION.test(text) ||
      ABOUT_A_PLAN.test(text) ||
      (cited.length > 0 && numbers.length > 0 && !isCited);
    return !isOther && acts.TO_APPROVE.test(text) && (isCited || REZONES.test(text) || acts.THE_MATTER.test(text))
      ? reading
      : undefined;
  }
  return undefined;
}

export function byVote(flow: Flow, matter: MatterReading, reading: Reading, change: Change): Enactment {
  const lead = leadOf(reading, change);
  if (acts.EARLIER.test(lead)) return { doubt: 'recital', at: reading.statement };
  const motion = isMotion(reading) ? reading : motionOn(matter, reading);
  const stageOf = (each: Reading): Objection | undefined =>
    signIn(acts.EARLY_STAGES, { ...each, text: each.text.replace(forms.FOLLOWS_ADVICE, '') });
  const early = stageOf(reading) ?? (motion && stageOf(motion));
  if (!motion || !acts.TO_APPROVE.test(motion.text)) return early ?? { doubt: 'proposed' };
  if (
    early &&
    !(early.doubt === 'introduced' && acts.FINAL_READING.test(motion.text) && !/to (?:second|third)/i.test(motion.text))
  )
    return early;
  const moved = (motion === reading ? lead : motion.text).replace(forms.FOLLOWS_ADVICE, '');
  if (acts.NEGATION.test(moved) || forms.AGAINST.test(moved.replace(/\bagainst(?=[,.;)])/gi, '')))
    return { doubt: 'denied', at: motion.statement };
  if (acts.SUPPOSITION.test(moved)) return { doubt: 'proposed', at: motion.statement };
  if (acts.DATED_ACCOUNT.test(moved) || acts.EARLIER.test(moved) || /\bminutes\b/i.test(moved))
    return { doubt: 'recital', at: motion.statement };
  if (acts.ADVISORY_BODY.test(moved)) return { doubt: 'recommended', at: motion.statement };
  if (!approvesChange(moved, motion === reading) && !acts.MOVES_THE_CHANGE.test(motion.text))
    return { doubt: 'proposed', at: motion.statement };
  if (motion !== reading && acts.AMENDED.test(motion.text)) return { doubt: 'amended', at: motion.statement };
  const at = matter.readings.findIndex(({ statement }) => statement === motion.statement);
  const following = matter.readings.slice(at + 1, at + MAX_TO_RESULT);
  const result = acts.CARRIED.test(motion.text)
    ? motion
    : following.find((each) => acts.CARRIED.test(each.text) || (acts.MOTION.test(each.text) && !isOnlyResult(each)));
  if (!result || !acts.CARRIED.test(result.text) || (result !== motion && !isOnlyResult(result)))
    return { doubt: 'proposed', at: motion.statement };
  const isInterrupted = following.some(
    ({ text, statement }) => statement.start < result.statement.start && acts.PROCEDURE.test(text),
  );
  if (isInterrupted) return { doubt: 'proposed', at: motion.statement };
  const said = `${reading.text} ${motion.text}`;
  if (
    forms.IS_SECOND_READING.test(said) &&
    !/\bfinal\b|\bthird\b/i.test(said) &&
    forms.HAS_THIRD_READING.test(flow.text)
  )
    return { doubt: 'introduced', at: motion.statement };
  const next = following.find((each) => each.statement.start > result.statement.start && isMotion(each));
  const end = Math.min(next?.statement.start ?? matter.matter.end, result.statement.end + 300);
  if (isOutvoted(flow.text.slice(motion.statement.start, end))) return { doubt: 'motion-failed', at: result.statement };
  const stage =
    result === motion || acts.FINAL_READING.test(result.text) ? undefined : signIn(acts.EARLY_STAGES, result);
  return stage ?? isMinutesOfGoverningBody(flow, motion) ?? { by: [...new Set([motion, result])] };
}
