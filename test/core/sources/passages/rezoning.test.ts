import { describe, expect, it } from 'vitest';
import { DOUBTFUL } from './doubtful.js';
import { ID, ordinance } from './drafting.js';
import { ENACTED } from './enacted.js';
import { HOUSE_STYLES } from './house-styles.js';
import { LOOK_ALIKES } from './look-alikes.js';
import { outcomeIn, passagesOf } from './read.js';
import { RESERVATIONS } from './reservations.js';

describe('the rezoning rule', () => {
  it.each(Object.entries(ENACTED))('verifies the new zone, and no other, with %s', async (_, text) => {
    const passages = await passagesOf(text);
    expect(['C-2', 'R-1', 'C-20', 'C-1'].map((zone) => outcomeIn(passages, zone))).toEqual([
      'verified',
      ...Array(3).fill('failed'),
    ]);
  });

  it.each(Object.entries(DOUBTFUL))('neither verifies nor fails what is %s', async (doubt, texts) => {
    const all = await Promise.all(texts.map((text) => passagesOf(text)));
    expect(outcomeIn(all[0])).toBe(doubt);
    const settles = (passages) =>
      ['C-2', 'R-1'].some((zone) => /^(?:verified|failed)$/.test(outcomeIn(passages, zone)));
    expect(texts.filter((_, at) => settles(all[at]))).toEqual([]);
  });

  it.each([
    ['verifies every house style', HOUSE_STYLES, true],
    ['verifies no look-alike', LOOK_ALIKES, false],
    ['verifies nothing that has a reservation', RESERVATIONS, false],
  ])('%s', async (_, texts, verifies) => {
    const all = await Promise.all(texts.map((text) => passagesOf(text)));
    expect(texts.filter((_, at) => (outcomeIn(all[at]) === 'verified') !== verifies)).toEqual([]);
  });

  it.each([
    ['R-10', 'R-1', 'failed'],
    ['R-1', 'R-10', 'failed'],
    ['R-1', 'R1', 'verified'],
    ['R-1-5', 'R-15', 'failed'],
    ['R-1.5', 'R-1', 'failed'],
    ['R-1A', 'R-1', 'failed'],
    ['RM 15', 'RM', 'zone-spelling'],
    ['C-2(p)', 'C-2', 'zone-spelling'],
    ['C-2/PD', 'C-2', 'zone-spelling'],
    ['the Local Retail District', 'local retail', 'verified'],
    ['the Local Retail District', 'Retail', 'zone-spelling'],
    ['the Local Retail District', 'General Retail', 'failed'],
    ['the Local Retail District', 'LR', 'zone-spelling'],
    ['a Two-Family Residential District', 'Two-Family', 'zone-spelling'],
    ['Transitional Residential (TR)', 'TR', 'verified'],
    ['Transitional Residential (TR)', 'Transitional Residential', 'verified'],
  ])('takes a change to %s and a claim of %s as %s', async (zone, claim, outcome) => {
    const passages = await passagesOf(ordinance(`Parcel ${ID} is hereby rezoned from A-1 to ${zone}.`));
    expect(outcomeIn(passages, claim)).toBe(outcome);
  });
});
