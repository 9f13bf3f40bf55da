// Words that take something back from a change: in its own sentence, in the motion on it, or later in its matter.
import type { Change } from '../changes.js';
import { compareZones } from '../compare-zones.js';
import type { MatterReading, Reading, Tie } from '../ties.js';
import { RECITAL } from '../vocabulary/acts.js';
import * as forms from '../vocabulary/forms.js';
import { ACREAGE, ANOTHER_LAND, BOUNDARY, EXCEPT, LEFT_AS_IT_IS } from '../vocabulary/parcels.js';
import { allOf } from '../vocabulary/phrases.js';
import { zoneAt } from '../zones.js';
import { leadOf, type Objection } from './objection.js';

/** No longer than this, a statement may be a heading. */
const HEADING_CHARS = 80;
const KEEPS = /\b(?:re[mt]ain|stay|keep)/i;

/** Whether the words give the land a zone other than the new one. */
export function givesOtherZone(text: string, { to, from }: Change): boolean {
  return allOf(forms.GIVES_ZONE, text).some(({ 0: word, index }) => {
    const zone = zoneAt(text, index + word.length);
    if (!zone || zone.isLayer || compareZones(zone, to) === 'same') return false;
    if (from.some((old) => compareZones(zone, old) === 'same'))
      return KEEPS.test(text.slice(Math.max(0, index - 10), zone.start));
    if (zone.code === null)
      return /district|zone/i.test(text.slice(zone.start, zone.end)) && compareZones(zone, to) === 'other';
    return /^[A-Z]{1,3}-?\d{1,2}[A-Z]?$/.test(zone.code) && !forms.HIGHWAY.test(zone.code);
  });
}

/** From the new zone to the end of its line, or to where the next parcel's change begins. */
function tailOf({ text, statement, changes, pairs }: Reading, change: Change): string {
  const others = changes.at(-1) === change ? [] : [...pairs].filter(([, pair]) => pair.change !== change);
  const end = others.find(([list]) => list.labelStart >= change.end)?.[0].labelStart ?? statement.end;
  return text.slice(change.end - statement.start, end - statement.start).split('\n', 1)[0];
}

/** `act` is the section that enacts the change, or the motion. */
export function qualifierOf({ reading, change }: Tie, act: Reading): Objection | undefined {
  const tail = change.idCell ? '' : tailOf(reading, change);
  const motion = act.statement === reading.statement ? '' : act.text;
  const at = act.statement;
  if (forms.ON_CONDITION.test(`${leadOf(reading, change)} ${tail} ${motion}`)) return { doubt: 'conditional', at };
  const opening = act.text.slice(0, motion ? undefined : change.start - act.statement.start);
  if (forms.OPENS_WITH_LIMIT.test(opening) || forms.FOR_A_PURPOSE.test(opening)) return { doubt: 'ambiguous', at };
  if (act.changes.length === 0 && givesOtherZone(motion, change)) return { doubt: 'amended', at };
  if (forms.CONFINES.test(`${tail} ${motion}`)) return { doubt: 'partial', at };
  const isAlone = reading.changes.length === 1;
  return isAlone && givesOtherZone(tail, change) ? { doubt: 'several-zones', at: reading.statement } : undefined;
}

/** The statements that name no parcel, and may have second thoughts about its zone. */
export function secondThoughtsIn({ readings }: MatterReading): Reading[] {
  return readings.filter(
    ({ text, roles, changes }) =>
      roles.size + changes.length === 0 && !RECITAL.test(text) && forms.SECOND_THOUGHT.test(text),
  );
}

export function secondThoughtOn(change: Change, thoughts: readonly Reading[]): Objection | undefined {
  const found = thoughts.find(({ text }) => givesOtherZone(text, change));
  return found && { doubt: KEEPS.test(found.text) ? 'partial' : 'amended', at: found.statement };
}

/** The headings in exhibits under which the parcels are not those that are rezoned. */
export function headingsAside({ readings }: MatterReading): Reading[] {
  return readings.filter(
    ({ text, statement }) =>
      statement.exhibit !== null &&
      text.length < HEADING_CHARS &&
      [BOUNDARY, ANOTHER_LAND, EXCEPT, LEFT_AS_IT_IS].some((words) => words.test(text)),
  );
}

/** Two areas for one parcel, further apart than rounding puts them, suggest that only a part is rezoned. */
export function twoAreasIn(readings: readonly Reading[]): Objection | undefined {
  const idsIn = ({ roles }: Reading): number => [...roles.keys()].reduce((sum, { ids }) => sum + ids.length, 0);
  if (readings.some((reading) => reading.roles.size > 1 || idsIn(reading) > 1)) return undefined;
  const areas = readings.flatMap(({ text }) =>
    allOf(ACREAGE, text).map(([, acres]) => Number(acres.replaceAll(',', ''))),
  );
  return areas.length > 1 && Math.max(...areas) > 1.2 * Math.min(...areas) ? { doubt: 'partial' } : undefined;
}
