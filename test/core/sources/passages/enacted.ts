// Each of these enacts C-2 for the whole of 048-217-009, which was R-1.
import { ADOPTED, CARRIED, ID, REQUEST, REZONED, ending, minutes, ordinance, voted } from './drafting.js';

export const ENACTED = {
  'one sentence': ordinance(REZONED),
  capitals: ordinance(REZONED).toUpperCase(),
  'the new zone first': ordinance(`Parcel ${ID} is hereby rezoned to C-2 from R-1.`),
  'the id last': ordinance(`The zoning map is hereby amended from R-1 to C-2 for APN ${ID}.`),
  'names beside codes': ordinance(
    `APN ${ID} is hereby reclassified from Single-Family Residential (R-1) to General Commercial (C-2).`,
  ),
  'quoted codes': ordinance(
    `The zoning of PIN ${ID} is changed from “R-1” Single Family District to “C-2” General Business District.`,
  ),
  'be and the same is': ordinance(
    `That the zoning classification of Tax Map Parcel ${ID} be, and the same hereby is, changed from R-1 to C-2.`,
  ),
  'amended by changing': ordinance(
    `The Official Zoning Map is amended by changing the zoning of the property at 120 Main Street (Parcel No. ${ID}) from R-1 to C-2.`,
  ),
  'the council rezones': ordinance(
    `The City Council hereby rezones 2.5 acres at 120 Main Street, APN ${ID}, from R-1 to C-2.`,
  ),
  'shall be rezoned': ordinance(`The property known as parcel ${ID} shall be rezoned from R-1 to C-2.`),
  'removed and placed': ordinance(
    `Parcel ${ID} is hereby removed from the R-1 zoning district and placed in the C-2 zoning district.`,
  ),
  'presently zoned': ordinance(`Parcel ${ID}, presently zoned R-1, is hereby zoned C-2.`),
  'a place by streets': ordinance(
    `The property on the north side of Main Street, east of Oak Avenue, Tax Parcel ${ID}, is hereby rezoned from R-1 to C-2.`,
  ),
  'the subject property': ordinance([
    `The subject property is located at 120 Main Street and is identified as APN ${ID}.`,
    'The subject property is hereby rezoned from R-1 to C-2.',
  ]),
  'the id in a recital': ordinance('The Property is hereby rezoned from R-1 to C-2.', {
    recitals: [`the applicant owns 120 Main Street, APN ${ID} (the “Property”); and`],
  }),
  'the id in the title': ordinance('The above-described property is hereby rezoned from R-1 to C-2.', {
    title: `AN ORDINANCE REZONING 120 MAIN STREET (APN ${ID}) FROM R-1 TO C-2`,
  }),
  'a request in a recital': ordinance(REZONED, {
    recitals: [`the owner has applied to rezone parcel ${ID} from R-1 to C-2; and`],
  }),
  'a list under its lead-in': ordinance(
    `The following parcels are hereby rezoned from R-1 to C-2:\n(a) 048-217-001\n(b) ${ID}`,
  ),
  'a description under its lead-in': ordinance(
    `The following described property is hereby rezoned from R-1 to C-2:\nLot 4, Block 2, Oak Addition, according to the recorded plat.\nParcel ID: ${ID}`,
  ),
  'a table': ordinance(
    `The zoning map is hereby amended as follows:\nParcel | Existing Zoning | New Zoning\n048-217-001 | R-1 | C-1\n${ID} | R-1 | C-2`,
  ),
  'an exhibit that lists the parcels': ordinance(
    'The parcels listed in Exhibit A are hereby rezoned from R-1 to C-2.',
    { end: `${ADOPTED}\nEXHIBIT A\n048-217-001\n\n${ID}` },
  ),
  'an exhibit with a table': ordinance('The parcels in Exhibit A are hereby rezoned as shown there.', {
    end: `${ADOPTED}\nEXHIBIT A\nAPN | From | To\n048-217-001 | R-1 | C-1\n${ID} | R-1 | C-2`,
  }),
  'two exhibits with two zones': ordinance(
    [
      'The parcels in Exhibit A are hereby rezoned from R-1 to C-1.',
      'The parcels in Exhibit B are hereby rezoned from R-1 to C-2.',
    ],
    { end: `${ADOPTED}\nEXHIBIT A\nAPN 048-217-001\nEXHIBIT B\nAPN ${ID}` },
  ),
  'two parcels with two zones in a sentence': ordinance(
    `Parcel 048-217-001 is hereby rezoned from R-1 to C-1, and parcel ${ID} is hereby rezoned from R-1 to C-2.`,
  ),
  'another parcel excepted': ordinance(
    `Parcels 048-217-001 through 048-217-012, except parcel 048-217-010, are hereby rezoned from R-1 to C-2.`,
  ),
  'a plan amended beside it': ordinance([
    `The General Plan land use designation of parcel ${ID} is hereby changed from Low Density Residential to General Commercial.`,
    REZONED,
  ]),
  'an overlay kept': ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 and the Airport Overlay District.`),
  'an earlier rezoning recited': ordinance(REZONED, {
    recitals: [`in 1998 parcel ${ID} was rezoned from A-1 to R-1; and`],
  }),
  'the usual closing sections': ordinance([
    REZONED,
    'All ordinances or parts of ordinances in conflict herewith are hereby repealed.',
    'If any section or portion of this ordinance is held invalid, the remainder shall not be affected.',
    'The project is exempt from environmental review.',
    'Except as amended by this ordinance, the Zoning Code shall remain in full force and effect.',
    'Any person who violates this ordinance or fails to comply with it shall be fined.',
    'This ordinance shall take effect thirty days after its adoption and publication.',
  ]),
  'conditions of development': ordinance(
    `Parcel ${ID} is hereby rezoned from R-1 to C-2, subject to the following conditions:\n(a) A buffer shall be kept along the street.\n(b) Signs shall not exceed 20 feet in height.`,
  ),
  'introduced and then adopted': ending(
    'INTRODUCED on June 2, 2026, and PASSED AND ADOPTED on June 16, 2026, by the following vote:\nAYES: A, B, C\nNOES: None',
  ),
  'two readings': ending('PASSED on first reading June 2, 2026.\nPASSED AND ADOPTED on second reading June 16, 2026.'),
  'a clerk’s certificate': ending(
    'I certify that the foregoing ordinance was duly adopted by the City Council at a regular meeting held on June 16, 2026.',
  ),
  'lines for signatures': ending(
    `${ADOPTED}\n______________________\nMayor\nATTEST: ______________________\nCity Clerk`,
  ),
  'a date as a form': ending('Adopted: 06/16/2026'),
  'so ordained': ending('SO ORDAINED, this the 16th day of June, 2026.'),
  'a day before its month': ending('READ A THIRD TIME AND FINALLY PASSED on 16 June 2026.'),
  'an enacting clause without “be it”': ordinance(REZONED).replace(
    /NOW, THEREFORE.*/,
    'THE CITY COUNCIL OF THE CITY OF EXAMPLE DOES ORDAIN AS FOLLOWS:',
  ),
  'a gazette in which another ordinance is repealed and one is denied': [
    ordinance('Ordinance No. 2019-3 is hereby repealed.', { number: '2026-13' }),
    ordinance(REZONED),
    ordinance('The request to rezone parcel 048-300-001 from R-1 to C-1 is denied.', { number: '2026-15' }),
  ].join('\n'),

  'a motion on the request': voted(CARRIED),
  'a motion that states the change': minutes(
    `Councilmember A moved to adopt Ordinance 2026-14, rezoning parcel ${ID} from R-1 to C-2. Councilmember B seconded. Motion carried unanimously.`,
  ),
  'a hearing that is closed first': voted(
    'Councilmember A moved to close the public hearing. The motion carried 5-0.',
    CARRIED,
  ),
  'advice before the vote': voted('The Planning Commission recommended approval.', 'No one spoke against it.', CARRIED),
  'a roll call': voted(
    'Motion by A, seconded by B, to approve the request.',
    'Ayes: A, B, C, D. Nays: E.',
    'Motion carried.',
  ),
  'on motion of': minutes(
    `On motion of Supervisor A, seconded by Supervisor B, the Board voted 4-1 to approve the rezoning of Tax Map ${ID} from R-1 to C-2.`,
    { body: 'BOARD OF SUPERVISORS' },
  ),
  'a second reading': minutes([
    `Second reading of Ordinance 2026-14, rezoning parcel ${ID} from R-1 to C-2.`,
    'Councilmember A moved to adopt Ordinance 2026-14 on second reading. The motion passed 5-0.',
  ]),
  'another item denied': minutes([REQUEST, CARRIED], {
    later: [
      'Public hearing on a request to rezone parcel 048-300-001 from R-1 to C-1.\nCouncilmember A moved to deny the request. The motion carried 5-0.',
    ],
  }),
  'a variance beside it': voted(
    CARRIED,
    `Councilmember A moved to deny a variance for a sign on the front portion of the building. The motion carried 5-0.`,
  ),
};
