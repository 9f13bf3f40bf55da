import { describe, expect, it } from 'vitest';
import { ADOPTED, ordinance } from './drafting.js';
import { outcomeIn, passagesOf } from './read.js';

const rezoning = (land, options) => passagesOf(ordinance(`${land} are hereby rezoned from R-1 to C-2.`, options));
const lots = (...numbers) => numbers.map((lot) => `048-217-${String(lot).padStart(3, '0')}`);

describe('the ids that a passage names', () => {
  it.each([
    ['Parcels 048-217-009, 010 and -012', lots(9, 10, 12)],
    ['APNs 048-217-009, -010, & -012', lots(9, 10, 12)],
    ['Parcels 048-217-009 through 048-217-011', lots(9, 10, 11)],
    ['Parcels 048-217-009 thru -011, inclusive,', lots(9, 10, 11)],
    ['Parcels 048-217-009–011', lots(9, 10, 11)],
    ['Parcels 048-217-009, 011-013 and 015', [...lots(9), '048-011-013', '048-011-015']],
    ['Parcels 07-022-12, 25-27 and 59', ['07-022-12', '07-022-25', '07-022-26', '07-022-27', '07-022-59']],
    ['Parcels 048-217-\n009 and 048-\n217-010', lots(9, 10)],
    ['Parcels 048-217009 and 048-217-010', lots(9, 10)],
    ['Parcels 048‑217‑009 and 048–217–010', lots(9, 10)],
    ['Parcels 048-217-0\u00ad09 and\u00a0048-217-010', lots(9, 10)],
    ['Parcels 048-217-009¹ and 048-217-010*', lots(9, 10)],
    ['Parcels 57-1-2-31, 31A, & 31B', ['57-1-2-31', '57-1-2-31A', '57-1-2-31B']],
    ['Parcel 048-217-009, 100 and 120 Main Street,', lots(9)],
    ['Parcels 048-217-009 and 010, 120 acres in all,', lots(9, 10)],
  ])('in %j', async (land, ids) => {
    const passages = await rezoning(land);
    expect(passages.proposals().map(({ id }) => id)).toEqual(ids);
  });

  it.each([
    ['048 217 009', 'verified'],
    ['048217009', 'verified'],
    ['48-217-9', 'id-spelling'],
    ['048-217-011', 'not-found'],
    ['048-217-00', 'not-found'],
    ['217-009', 'not-found'],
  ])('a claim about %s is %s', async (id, outcome) => {
    expect(outcomeIn(await rezoning('Parcels 048-217-009, 010 and -012'), 'C-2', id)).toBe(outcome);
  });

  it.each([
    ['¹ The Assessor’s number for 12 Oak Street.', 'verified'],
    ['¹ Removed at the hearing.', 'annotated'],
    ['¹ Ask the Clerk.', 'annotated'],
  ])('a footnote that reads %j leaves it %s', async (note, outcome) => {
    const passages = await rezoning('Parcels 048-217-009¹ and 048-217-010', { end: `${ADOPTED}\n\n${note}` });
    expect(outcomeIn(passages)).toBe(outcome);
  });
});

describe('the match', () => {
  const AGENDA = 'Item 4. A request to rezone parcel 048-217-009 from R-1 to C-2.';
  it.each([
    [AGENDA, 'C-2', 'agrees'],
    [AGENDA, 'R-1', 'differs'],
    [AGENDA, 'R-3', 'differs'],
    ['APN: 048-217-009\nExisting zoning: R-1\nProposed zoning: C-2', 'C-2', 'agrees'],
    ['APN: 048-217-009\nExisting zoning: R-1\nProposed zoning: C-2', 'R-1', 'differs'],
    ['Parcel 048-217-009 is zoned R-1.', 'R-1', 'agrees'],
    ['Parcel 048-217-009 is zoned R-1.\n7. A request to rezone the site from R-1 to C-2.', 'R-1', 'mentioned'],
    ['Parcel 048-217-009 is assessed at $41,200.', '41,200', 'agrees'],
    ['Parcel 048-217-009 is vacant. Parcel 048-217-010 is zoned C-2.', 'C-2', 'mentioned'],
    ['Land adjoining parcel 048-217-009 is rezoned from R-1 to C-2.', 'C-2', 'mentioned'],
    ['Parcel 048-217-010 is rezoned from R-1 to C-2.', 'C-2', 'not-found'],
  ])('of %j with %s is %s', async (text, value, match) => {
    expect((await passagesOf(text)).grade({ id: '048-217-009', values: [value] }).match).toBe(match);
  });

  it('finds an id that is written as a block and a lot', async () => {
    const passages = await passagesOf('An ordinance to rezone Block 12, Lots 4 and 5 from R-1 to C-2.');
    const matches = ['12-4', '12-5', '12-6', '4-12'].map((id) => passages.grade({ id, values: ['C-2'] }).match);
    expect(matches).toEqual(['agrees', 'agrees', 'not-found', 'not-found']);
  });

  it('quotes the section and its page, and not the table of contents', async () => {
    const contents = 'CONTENTS\nRezoning of parcel 048-217-009 from R-1 to C-2 ........ 3';
    const passages = await passagesOf(
      `${contents}\fOther business.\f${ordinance('Parcel 048-217-009 is rezoned from R-1 to C-2.')}`,
    );
    expect(passages.grade({ id: '048-217-009', values: ['C-2'] })).toMatchObject({
      doubt: null,
      page: 3,
      quote: `Section 1. Parcel 048-217-009 is rezoned from R-1 to C-2. ${ADOPTED}`,
    });
  });
});
