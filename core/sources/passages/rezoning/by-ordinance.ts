// The second condition, for an ordinance: a section enacts the change, and a dated clause says that it was adopted.
import type { Change } from '../changes.js';
import type { Flow } from '../flow.js';
import { keyOf } from '../ids.js';
import { remember } from '../remember.js';
import type { MatterReading, Reading } from '../ties.js';
import * as acts from '../vocabulary/acts.js';
import * as forms from '../vocabulary/forms.js';
import { EXHIBIT, POINTS_TO_TABLE, VERB } from '../vocabulary/parcels.js';
import { allOf } from '../vocabulary/phrases.js';
import { FOLLOWS_THE_CHANGE } from '../vocabulary/plain-words.js';
import { ABOUT_ZONING } from '../vocabulary/zones.js';
import { byVote } from './by-vote.js';
import {
  approvesChange,
  isOutvoted,
  leadOf,
  referencesIn,
  signIn,
  type Enactment,
  type Objection,
} from './objection.js';

/** An exhibit may hold thousands of changes, which one clause adopts. */
const adoptions = new WeakMap<MatterReading, Enactment>();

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
  // The clause that closes an ordinance outranks a line under its heading.
  const clauses = readings.filter(isClause);
  const closing = clauses.filter(({ statement }) => statement.start > (matter.enacting ?? 0));
  for (const clause of closing.length > 0 ? closing : clauses) {
    const { start, end } = clause.statement;
    const words = clause.text.slice(acts.ADOPTION.exec(clause.text)!.index);
    const isOfAnother = referencesIn(words).some((number) => number !== keyOf(matter.number ?? number));
    const early =
      acts.FINAL_READING.test(words) ||
      acts.ADOPTED_AFTER_READINGS.test(clause.text) ||
      /introduced\b.*\b(?:passed|adopted)\b(?!.*(?:first|publication))/is.test(clause.text)
        ? undefined
        : signIn(acts.EARLY_STAGES, clause);
    const byAdvisers = acts.ADVISORY_BODY.test(words)
      ? ({ doubt: 'recommended', at: clause.statement } as const)
      : undefined;
    const awaitsThird =
      forms.IS_SECOND_READING.test(words) &&
      !forms.HAS_THIRD_READING.test(words.split('\n')[0].split(/\d{4}/)[0]) &&
      forms.HAS_THIRD_READING.test(flow.slice(matter));
    if (forms.TO_BE_ADOPTED.test(clause.text)) return { doubt: 'draft', at: clause.statement };
    if (awaitsThird) objection = { doubt: 'introduced', at: clause.statement };
    else if (early ?? byAdvisers) objection = (early ?? byAdvisers)!;
    else if (isOutvoted(flow.text.slice(start, Math.min(matter.end, end + 500))))
      return { doubt: 'motion-failed', at: clause.statement };
    else if (acts.DATE.test(words) && !isOfAnother && !acts.SUPPOSITION.test(words) && !acts.NEGATION.test(words))
      return { by: [clause] };
  }
  return objection;
}

/** `lead` is the sentence as far as the new zone, and `tail` the rest of it. */
function isOperative(lead: string, tail: string): boolean {
  const sentence = lead.slice(Math.max(0, lead.search(acts.ENACTING_CLAUSE)));
  const verb = forms.REZONES_IT.exec(sentence) ?? forms.AMENDS_MAP.exec(sentence);
  if (verb) return !forms.ASKS.test(sentence.slice(0, verb.index + 6));
  if (/\b(?:hereby|approves|adopts|grants)\b/i.test(sentence) && approvesChange(sentence, true)) return true;
  const subject = sentence.replace(/^.*\bthat (?=the\b)|^(?:section|sec\.)? ?\w{1,5}[.:)] /i, '');
  const approval = forms.IS_APPROVED.exec(tail);
  const isItsVerb = approval !== null && !VERB.test(tail.slice(0, approval.index).replace(/\bwhich \w+/gi, ''));
  return (
    isItsVerb &&
    FOLLOWS_THE_CHANGE.test(tail.slice(approval.index + approval[0].length)) &&
    forms.NAMES_THE_CHANGE.test(subject) &&
    !forms.SIDE_BUSINESS.test(subject)
  );
}

/** The section that enacts a change: its own statement, or else the one that points to its table or its exhibit. */
function sectionOf({ readings, matter }: MatterReading, reading: Reading, change: Change): Reading | undefined {
  const { statement, text } = reading;
  const enacting = matter.enacting ?? 0;
  if (change.start < enacting) return undefined;
  if (statement.exhibit === null && isOperative(leadOf(reading, change), text.slice(change.end - statement.start)))
    return reading;
  if (!change.idCell && statement.exhibit === null) return undefined;
  const points = ({ text: words, statement: other }: Reading): boolean =>
    statement.exhibit === null
      ? POINTS_TO_TABLE.test(words) && statement.start - other.end < 200
      : allOf(EXHIBIT, words).some((found) => found[1].toUpperCase() === statement.exhibit);
  return readings.find(
    (other) =>
      other.statement.start < statement.start &&
      other.statement.end > enacting &&
      other.statement.exhibit === null &&
      other.roles.size === 0 &&
      points(other) &&
      ABOUT_ZONING.test(other.text) &&
      isOperative(other.text, other.text),
  );
}

function isByAdvisers({ readings, matter: { enacting } }: MatterReading): boolean {
  if (enacting === null) return false;
  const { text, statement } = readings.find((each) => each.statement.end > enacting)!;
  const at = enacting - statement.start;
  const words =
    text
      .slice(Math.max(0, at - 80), at)
      .split(/\n|therefore/i)
      .at(-1) + text.slice(at, at + 120);
  return acts.ADVISORY_BODY.test(words) && !acts.GOVERNING_BODY.test(words.split(acts.ADVISORY_BODY)[0]);
}

export function byOrdinance(flow: Flow, matter: MatterReading, reading: Reading, change: Change): Enactment {
  const { statement } = reading;
  const section = sectionOf(matter, reading, change);
  const lead = leadOf(reading, change) + (section && section !== reading ? section.text : '');
  const isQuoted = /(?:^|[\s:])"[^"]*\b(?:is|are|be)\b[^"]*$/.test(leadOf(reading, change));
  if (acts.EARLIER.test(lead) || isQuoted) return { doubt: 'recital', at: statement };
  const enacting = matter.matter.enacting ?? 0;
  if (!section || acts.RECITAL.test(section.text.slice(Math.max(0, enacting - section.statement.start))))
    return { doubt: 'proposed' };
  if (acts.NEGATION.test(lead)) return { doubt: 'denied', at: statement };
  if (acts.SUPPOSITION.test(lead)) return { doubt: 'conditional', at: statement };
  const early = signIn(acts.EARLY_STAGES, section);
  if (early && !/hereby (?:re-?zoned|changed|amended)/i.test(section.text)) return early;
  if (isByAdvisers(matter)) return { doubt: 'recommended' };
  const adopted = remember(adoptions, matter, () => adoption(flow, matter));
  if (adopted.doubt !== 'not-adopted')
    return adopted.doubt ? adopted : { by: [section, ...adopted.by], isOrdinance: true };
  // Minutes may set an ordinance out, and then record the vote on it.
  const vote = byVote(flow, matter, reading, change);
  return vote.doubt === 'proposed' ? adopted : vote;
}
