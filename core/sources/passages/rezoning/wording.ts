// Whether an enacting sentence keeps to the words that are known to add nothing to the change.
import type { Flow } from '../flow.js';
import { overlapping } from '../portable/places.js';
import type { MatterReading, Reading, Tie } from '../ties.js';
import { ENACTING_CLAUSE } from '../vocabulary/acts.js';
import {
  DESCRIBES_LAND,
  FOLLOWS_THE_CHANGE,
  FOLLOWS_THE_ID,
  GIVES_TERMS,
  OPENING_WORDS,
  ORDINARY_SECTION,
  SIDE_OF_PARCEL,
} from '../vocabulary/plain-words.js';
import { THE_REZONING } from '../vocabulary/forms.js';
import type { Objection } from './objection.js';

/** A word with a capital is a name, except at the start. Text that is all in capitals cannot be judged so. */
function hasStrangeWord(words: string): boolean {
  const sentence = words
    .replace(/\([^()]*\)?/g, '')
    .replace(/^(?:(?:section|sec\.) ?\w+\W+|\(?\w{1,2}[.)] )?(?:[A-Z][\w ]{0,40}: )?/i, '');
  const opensWithName = /^[A-Z]\S* [A-Z\d]|^[A-Z]{2}/.test(sentence);
  const plain = opensWithName ? sentence : sentence.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
  return (plain.match(/(?<![\w.'])[a-z]+(?!\w)/g) ?? []).some((word) => !OPENING_WORDS.has(word));
}

/** Of an ordinance's section: from its start to the first parcel, zone or description of land. */
export function strangeOpening({ text, statement, roles, changes }: Reading): Objection | undefined {
  const firsts = [[...roles.keys()][0]?.labelStart, changes[0]?.from[0]?.start, changes[0]?.start, statement.end];
  const end = Math.min(...firsts.filter((start) => start !== undefined)) - statement.start;
  const opening = text.slice(Math.max(0, text.search(ENACTING_CLAUSE)), end).split('\n', 1)[0];
  return hasStrangeWord(opening.split(DESCRIBES_LAND, 1)[0]) ? { doubt: 'wording', at: statement } : undefined;
}

/** Of an ordinance's section: from the new zone to its terms, where the sentence has only one change. */
export function strangeClose({ text, statement, changes }: Reading): Objection | undefined {
  if (changes.length !== 1 || changes[0].idCell) return undefined;
  const end = Math.max(changes[0].end, ...changes[0].from.map((zone) => zone.end)) - statement.start;
  const [close] = text.slice(end).split('\n', 1)[0].split(GIVES_TERMS, 1)[0].split(DESCRIBES_LAND, 1);
  return hasStrangeWord(`and${close}`) ? { doubt: 'wording', at: statement } : undefined;
}

/** Another section that speaks of the rezoning, and does none of the ordinary things. */
export function strangeSection({ readings, matter }: MatterReading): Objection | undefined {
  const found = readings.find(
    ({ text, statement, changes, roles }) =>
      statement.start > (matter.enacting ?? Infinity) &&
      statement.exhibit === null &&
      changes.length + roles.size === 0 &&
      THE_REZONING.test(text) &&
      !ORDINARY_SECTION.test(text),
  );
  return found && { doubt: 'wording', at: found.statement };
}

/** What stands straight after the new zone, and beside the id where it has a line of its own. */
export function strangeSequel(flow: Flow, { change, reading, mention }: Tie): Objection | undefined {
  const end = Math.max(change.end, ...change.from.map((zone) => zone.end));
  const sequel = flow.text.slice(end, Math.min(end + 80, reading.statement.end)).split('\n', 1)[0];
  if (!change.idCell && !FOLLOWS_THE_CHANGE.test(sequel)) return { doubt: 'wording', at: reading.statement };
  const afterId = flow.text
    .slice(mention.list.end, Math.min(mention.list.end + 80, reading.statement.end))
    .split(/[\n\t]/, 1)[0];
  const isBeforeChange = mention.reading === reading && mention.list.end < change.start;
  if (isBeforeChange && !FOLLOWS_THE_ID.test(afterId) && !/^[\s,]*[A-Z][a-z]/.test(afterId))
    return { doubt: 'wording', at: reading.statement };
  const [line] = overlapping(flow.blocks, mention.named);
  const beside = flow.text.slice(mention.named.end, Math.min(line.end, mention.named.end + 200));
  return SIDE_OF_PARCEL.test(beside) ? { doubt: 'partial', at: mention.named } : undefined;
}
