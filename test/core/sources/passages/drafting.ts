// Fictional ordinances and minutes, as plain text with a line for each paragraph.

export const ID = '048-217-009';
export const REZONED = `Parcel ${ID} is hereby rezoned from R-1 to C-2.`;
export const ADOPTED = 'PASSED AND ADOPTED this 16th day of June, 2026.';

export function ordinance(sections, { number = '2026-14', title = '', recitals = [], end = ADOPTED } = {}) {
  return [
    `ORDINANCE NO. ${number}`,
    title || 'AN ORDINANCE AMENDING THE OFFICIAL ZONING MAP OF THE CITY OF EXAMPLE',
    ...['the Planning Commission held a hearing and recommended approval;', ...recitals].map(
      (each) => `WHEREAS, ${each}`,
    ),
    'NOW, THEREFORE, BE IT ORDAINED by the City Council of the City of Example:',
    ...[sections].flat().map((section, at) => `Section ${at + 1}. ${section}`),
    end,
  ].join('\n');
}

export const REQUEST = `Public hearing on a request to rezone parcel ${ID} from R-1 to C-2.`;
export const CARRIED =
  'Councilmember A moved to approve the rezoning, seconded by Councilmember B. The motion carried 5-0.';

export function minutes(item, { body = 'CITY COUNCIL', later = [] } = {}) {
  return [
    `CITY OF EXAMPLE ${body}`,
    'MINUTES OF THE REGULAR MEETING OF JUNE 16, 2026',
    '1. The meeting was called to order at 7:00 p.m.',
    ...[[item].flat().join('\n'), ...later, 'The meeting was adjourned.'].map((each, at) => `${at + 2}. ${each}`),
  ].join('\n');
}

export const ending = (end) => ordinance(REZONED, { end });
export const followed = (section) => ordinance([REZONED, section]);
export const noted = (note) => ending(`${ADOPTED}\n${note}`);
export const voted = (...vote) => minutes([REQUEST, ...vote]);
