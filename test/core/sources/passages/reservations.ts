// Each of these seems to rezone 048-217-009 to C-2, with a reservation in words that no list would think of.
import { CARRIED, ID, followed, minutes, ordinance, voted } from './drafting.js';

export const RESERVATIONS = [
  followed('This ordinance has no force unless the State certifies it.'),
  ordinance(`The following land is hereby rezoned from R-1 to C-2:\nLot 4, to be split from\nParcel No. ${ID}`),
  ordinance('The Property is hereby rezoned from R-1 to C-2.', {
    recitals: [`Oak LLC owns APN ${ID} and will develop two acres of it (the "Property");`],
  }),
  ordinance(`Approximately 2.5 acres (APN ${ID}) are hereby rezoned from R-1 to C-2.`, {
    recitals: [`APN ${ID} contains 40 acres;`],
  }),
  followed('Construction shall start within a year, failing which the former zoning applies again.'),
  followed('The change in Section 1 is advisory.'),
  followed('This rezoning covers the land west of the creek.'),
  followed('The creek corridor stays in the R-1 district.'),
  followed('Implementation of this ordinance is suspended.'),
  followed('This ordinance is of no effect without the written consent of the owner.'),
  followed('The owner has thirty days to accept this ordinance, or it is cancelled.'),
  followed('The zone change will be complete upon filing of the plat.'),
  followed('This ordinance is an interim measure.'),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 and the rear lot to Open Space.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 in the area shown on the plan as Phase 1.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 on its western side.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 for the front 200 feet.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 as soon as the road is paved.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2 on the date that the plat is recorded.`),
  ordinance(`Parcel ${ID}, apart from the pond, is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID}, to the creek, is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID}'s frontage is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID} keeps R-1 and its neighbor is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID} having been sold, Lot 7 is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID} is the site of the school, whose annex is hereby rezoned from R-1 to C-2.`),
  ordinance(`The land described as the wooded area on parcel ${ID} is hereby rezoned from R-1 to C-2.`),
  ordinance(`The land located within the floodway on parcel ${ID} is hereby rezoned from R-1 to C-2.`),
  ordinance(`THE UPLAND ON PARCEL ${ID} IS HEREBY REZONED FROM R-1 TO C-2.`),
  ordinance(`Lot 2 on parcel ${ID} is hereby rezoned from R-1 to C-2.`),
  ordinance(`Two acres on parcel ${ID} are hereby rezoned from R-1 to C-2.`),
  voted(CARRIED, 'The Attorney advised that four votes were required, and the Mayor declared the ordinance lost.'),
  voted(CARRIED, 'The ordinance will be considered again on July 7.'),
  voted(CARRIED, 'This was the first of two required votes.'),
  voted('The applicant reduced the request to the front two acres.', CARRIED),
  voted('Staff said only the corner of the site is to be rezoned.', CARRIED),
  voted(
    'Councilmember A moved to approve the rezoning. After discussion she took back her motion. The motion to recess carried 5-0.',
  ),
  voted('Councilmember A moved to approve the rezoning in concept. The motion carried 5-0.'),
  voted('Councilmember A moved to approve the rezoning for advertisement. The motion carried 5-0.'),
  voted('Councilmember A moved to approve the rezoning for transmittal to the State. The motion carried 5-0.'),
  minutes([
    `Councilmember A moved to approve the rezoning of the upland on parcel ${ID} from R-1 to C-2. Motion carried 5-0.`,
  ]),
  minutes([
    `The Clerk reported that the County Board voted 5-0 to approve the rezoning of parcel ${ID} from R-1 to C-2.`,
  ]),
  minutes([`A neighbor recalled that the Council voted 5-0 to rezone parcel ${ID} from R-1 to C-2.`]),
  minutes([
    `Councilmember A moved to adopt a resolution of support for the rezoning of parcel ${ID} from R-1 to C-2. Motion carried 5-0.`,
  ]),
  minutes([
    `Councilmember A moved to approve the City's application to the County to rezone parcel ${ID} from R-1 to C-2. Motion carried 5-0.`,
  ]),
  minutes([
    `Councilmember A moved to approve a resolution fixing July 7 for the hearing to rezone parcel ${ID} from R-1 to C-2. Motion carried 5-0.`,
  ]),
];
