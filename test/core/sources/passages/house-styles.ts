// Each of these enacts C-2 for the whole of 048-217-009, in the manner of some clerk.
import { ADOPTED, ID, REQUEST, REZONED, ending, minutes, noted, ordinance, voted } from './drafting.js';

export const HOUSE_STYLES = [
  ending('First reading: May 26, 2026\nSecond reading: June 9, 2026\nAdopted: June 9, 2026'),
  ordinance(`APN ${ID} shall be, and hereby is, zoned C-2.`),
  voted('Motion to approve final reading by A, second by B. Vote: 7-0. Motion carried.'),
  ordinance(`The zoning district for Assessor Parcel No. ${ID} is changed from R-1 to C-2.`),
  ordinance(`The land described below is rezoned from R-1 to C-2.`, {
    end: `Assessor's Parcel Number: ${ID}\n${ADOPTED}`,
  }),
  ordinance(
    `The properties identified as APNs 048-217-008, 009 and -012, totaling approximately 7.5 acres, are hereby rezoned from the R-1 (Single-Family Residential) zoning district to the C-2 (General Commercial) zoning district.`,
  ),
  ordinance([
    `The real property that is the subject of this ordinance (the "subject property") is Assessor's Parcel Number ${ID}.`,
    `The subject property is rezoned from R-1 to C-2.`,
  ]),
  ordinance(`The City owns parcel ${ID}. Said parcel is hereby rezoned from R-1 to C-2.`),
  ordinance(
    `This ordinance concerns Assessor's Parcel Number ${ID}, at 12 Oak Street. The subject property is hereby rezoned from R-1 to C-2.`,
  ),
  ordinance(
    `The applicant owns Assessor's Parcel ${ID} at 12 Oak Street. The subject property is hereby rezoned from R-1 to C-2.`,
  ),
  ordinance(`Parcel ${ID} contains 2.4 acres and is vacant. The subject property is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID}, in its entirety, is hereby rezoned from R-1 to C-2.`),
  ordinance(`The zoning designation of parcel ${ID} is hereby amended from R-1 to C-2.`),
  ordinance(`The Zoning Map is amended to reflect the rezoning of parcel ${ID} from R-1 to C-2.`),
  ordinance(`The Council rezones parcel ${ID} from R-1 to C-2.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2, and the Zoning Map shall be amended accordingly.`),
  ordinance([
    REZONED,
    'The City Clerk is directed to amend the zoning map to reflect this rezoning once this ordinance is effective.',
  ]),
  ordinance([
    REZONED,
    'The Planning Director is hereby authorized and directed to make the necessary changes to the map.',
  ]),
  ordinance([REZONED, 'This ordinance shall take effect on the thirty-first (31st) day after its adoption.']),
  ordinance([
    REZONED,
    'This ordinance is effective 30 days after the date of its final adoption by the Board of Supervisors.',
  ]),
  ordinance([
    REZONED,
    'This ordinance, being necessary for the immediate preservation of the public peace, shall take effect at once.',
  ]),
  ordinance([
    REZONED,
    'A mitigated negative declaration is adopted. The project will not have a significant effect on the environment.',
  ]),
  ordinance(REZONED, {
    recitals: [
      'the owner of the adjacent parcel 048-217-010 objected; and',
      'the Council denied an earlier application in 2019; and',
    ],
  }),
  ordinance(REZONED, { recitals: [`the Planning Commission recommended denial of the request; and`] }),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to C-2. Parcel 048-217-010 is not rezoned and remains R-1.`),
  ordinance([REZONED, 'A portion of parcel 048-217-010 is hereby rezoned from R-1 to C-2.']),
  ordinance(`Parcel ${ID}, which adjoins parcel 048-217-010, is hereby rezoned from R-1 to C-2.`),
  ordinance(
    `Parcel ${ID}, located on the east side of Oak Street approximately 200 feet north of Main Street, is hereby rezoned from R-1 to C-2.`,
  ),
  ending('ADOPTED June 16, 2026. Vote: 5-0.'),
  ending('Enacted this 16th day of June, 2026.'),
  ending('Passed by the Council: June 16, 2026\nApproved by the Mayor: June 18, 2026'),
  ending('This ordinance was passed and adopted by the City Council on June 16, 2026 by a vote of 4 to 1.'),
  ending('The above ordinance was duly adopted June 16, 2026.'),
  ending('ADOPTED AND APPROVED this sixteenth day of June, 2026.'),
  ending(
    'INTRODUCED, PASSED AND ADOPTED at a regular meeting of the City Council held on the 16th day of June 2026 by the following vote, to wit:\nAYES: Councilmembers A, B, C\nNOES: None\nABSENT: None',
  ),
  ending('Introduced: June 2, 2026\nAdopted: June 16, 2026\nEffective: July 16, 2026'),
  noted('APPROVED AS TO FORM:\nCity Attorney\nPublished in the Example Times on June 20, 2026'),
  voted('Moved by Councilmember A, seconded by Councilmember B, that the rezoning be approved. Carried unanimously.'),
  voted('Motion: Councilmember A moved to adopt the ordinance. Second: Councilmember B. Vote: 5-0. Motion passed.'),
  voted('It was moved and seconded to adopt Ordinance 2026-14. Ayes: A, B, C. Noes: D. The motion carried.'),
  voted(
    'Councilmember A moved to adopt the ordinance rezoning the property. The motion passed by a vote of 4 to 1, with Councilmember E voting no.',
  ),
  voted('ACTION: Approved 5-0.'),
  minutes([
    `Councilmember A moved, seconded by Councilmember B, to adopt on second reading Ordinance No. 2026-14 rezoning Assessor's Parcel ${ID} from R-1 to C-2. The motion carried by the following vote: Ayes: A, B, C; Noes: None.`,
  ]),
  minutes([`The Council voted 5-0 to rezone parcel ${ID} from R-1 to C-2.`]),
  minutes([`The Council adopted Ordinance 2026-14, which rezones parcel ${ID} from R-1 to C-2, by a vote of 5-0.`]),
  `ORDINANCE NO. 1187
AN ORDINANCE OF THE CITY COUNCIL OF THE CITY OF EXAMPLE APPROVING ZONE CHANGE NO. 25-03 TO REZONE 4.2 ACRES LOCATED AT THE NORTHWEST CORNER OF MAIN STREET AND OAK AVENUE (APNs 048-217-009, -010) FROM R-1 (SINGLE-FAMILY RESIDENTIAL) TO C-2 (GENERAL COMMERCIAL)
WHEREAS, Oak Partners LLC ("Applicant") filed an application for a General Plan Amendment and Zone Change for property identified as Assessor's Parcel Numbers 048-217-009 and 048-217-010 ("Project Site"); and
WHEREAS, on April 8, 2026, the Planning Commission held a duly noticed public hearing, continued the item to April 22, and recommended that the City Council approve the Zone Change; and
WHEREAS, all persons wishing to speak in favor of or in opposition to the Project were heard.
NOW, THEREFORE, THE CITY COUNCIL OF THE CITY OF EXAMPLE DOES HEREBY ORDAIN AS FOLLOWS:
SECTION 1. Recitals. The above recitals are true and correct and are incorporated herein as part of this Ordinance.
SECTION 2. Findings. The proposed zone change is consistent with the General Plan and will not be detrimental to the public interest. The site is physically suitable, and the surrounding properties are zoned C-1 and R-1.
SECTION 3. Zoning Map Amendment. The Official Zoning Map of the City is hereby amended to change the zoning designation of the Project Site from R-1 (Single-Family Residential) to C-2 (General Commercial), as depicted in Exhibit "A" attached hereto.
SECTION 4. Severability. If any section, subsection, sentence, clause or phrase of this Ordinance is for any reason held invalid, such decision shall not affect the validity of the remaining portions. The City Council declares that it would have passed this Ordinance and each portion thereof irrespective of the fact that any one or more portions be declared invalid.
SECTION 5. Effective Date. This Ordinance shall take effect and be in full force thirty (30) days from and after its final passage, and the City Clerk shall cause it to be published once within fifteen days.
PASSED, APPROVED AND ADOPTED this 16th day of June, 2026.
STATE OF CALIFORNIA )
I, the City Clerk, do hereby certify that the foregoing Ordinance No. 1187 was introduced for first reading on June 2, 2026, and was duly adopted at a regular meeting held on June 16, 2026, by the following vote:
AYES: 4 Councilmembers: A, B, C, D
NOES: 1 Councilmembers: E
ABSENT: 0`,
  `ORDINANCE 26-07
AN ORDINANCE OF THE CITY OF EXAMPLE, FLORIDA, REZONING APPROXIMATELY 3.1 ACRES FROM R-1 TO C-2; REPEALING ALL ORDINANCES IN CONFLICT; AND PROVIDING AN EFFECTIVE DATE.
BE IT ORDAINED BY THE CITY COMMISSION OF THE CITY OF EXAMPLE, FLORIDA:
Section 1. The zoning classification of the property located at 120 Main Street, Parcel ID 048-217-009, more particularly described in Exhibit "A", is hereby changed from R-1 to C-2.
Section 2. Repealer. Any ordinance or part thereof in conflict is repealed.
Section 3. This Ordinance shall become effective as provided by general law.
FIRST READING: June 2, 2026
SECOND READING: June 16, 2026
DULY ENACTED this 16th day of June, 2026.
EXHIBIT "A"
LEGAL DESCRIPTION
Lot 7, Oak Farms, according to the plat thereof.`,
  `VILLAGE OF EXAMPLE
ORDINANCE NO. 2026-O-14
AN ORDINANCE REZONING CERTAIN PROPERTY (120 Main Street)
WHEREAS, the Petitioner is the owner of the property commonly known as 120 Main Street, P.I.N. 048-217-009 (the "Subject Property"); and
WHEREAS, the Subject Property is currently zoned R-1 Single Family Residence District;
NOW, THEREFORE, BE IT ORDAINED by the President and Board of Trustees of the Village of Example, as follows:
SECTION ONE: The foregoing recitals are incorporated.
SECTION TWO: The Subject Property is hereby rezoned from the R-1 Single Family Residence District to the C-2 General Commercial District.
SECTION THREE: This Ordinance shall be in full force and effect from and after its passage, approval and publication in pamphlet form as provided by law.
PASSED this 16th day of June, 2026, by a roll call vote as follows:
AYES: Trustees A, B, C and D
NAYS: None
APPROVED this 16th day of June, 2026.`,
  `AN ORDINANCE AMENDING THE ZONING MAP OF THE TOWN OF EXAMPLE
Ordinance No. 26-14
BE IT ORDAINED by the Town Council of the Town of Example:
Section 1. The Official Zoning Map is hereby amended by rezoning from R-1 (Residential) to C-2 (Commercial) the following property: 2.4 acres at 120 Main Street, further identified as County PIN 048-217-009.
Section 2. This ordinance shall be effective upon adoption.
Adopted this the 16th day of June, 2026.`,
  `ORDINANCE #2026-14
The Common Council of the City of Example do ordain as follows:
Section 1: That the zoning map is amended to rezone the following lands from R-1 Residential to C-2 Commercial: Tax Key No. 048-217-009.
Section 2: This ordinance shall take effect the day after publication.
Passed and adopted by the Common Council this 16th day of June 2026.`,
  `ORDINANCE NO. 2026-14
AN ORDINANCE OF THE CITY OF EXAMPLE, TEXAS, AMENDING THE COMPREHENSIVE ZONING ORDINANCE, AS HERETOFORE AMENDED; PROVIDING A REPEALING CLAUSE; PROVIDING A PENALTY.
BE IT ORDAINED BY THE CITY COUNCIL OF THE CITY OF EXAMPLE, TEXAS:
SECTION 1. That the Comprehensive Zoning Ordinance and Map, as previously amended, be and the same are hereby amended by changing the zoning of a 2.4 acre tract (Property ID 048-217-009) from "R-1" Single Family District to "C-2" General Commercial District.
SECTION 2. That the property shall be used only in the manner and for the purposes provided for by the Zoning Ordinance.
SECTION 3. This ordinance shall take effect immediately from and after its passage and the publication of the caption, as the law and charter in such cases provide.
DULY PASSED by the City Council of the City of Example, Texas, on the 16th day of June, 2026.`,
  `CITY OF EXAMPLE
Ordinance 2026-14
The City Council ordains:
1. Parcel 048-217-009 is rezoned from R-1 to C-2.
2. This ordinance takes effect on July 16, 2026.
Adopted by the City Council on June 16, 2026, by a vote of 5 to 0.`,
  `ORDINANCE NO. 2026-14
An ordinance rezoning certain property.
Section 1. Assessor's Parcel Number 048-217-009 is rezoned from R-1 to C-2.
Passed and adopted on June 16, 2026. Ayes: 5. Noes: 0.`,
  `ORDINANCE NO. 2026-14. BE IT ORDAINED by the City Council: Section 1. Parcel 048-217-009 is hereby rezoned from R-1 to C-2. PASSED AND ADOPTED this 16th day of June, 2026.`,
  ordinance(REZONED, {
    end: 'The foregoing ordinance was introduced on June 2, 2026 and adopted on June 16, 2026 by the following vote: Ayes 5, Noes 0.',
  }),
  ordinance(REZONED, {
    end: 'APPROVED AND ADOPTED by the Mayor and Council of the City of Example, Arizona, this 16th day of June, 2026.',
  }),
  ordinance(REZONED, {
    end: 'Adopted by the Board of Supervisors on June 16, 2026, by the following vote:\nAYES: 5\nNOES: 0\nABSENT: 0\nABSTAIN: 0',
  }),
  ordinance(REZONED, {
    end: 'PASSED AND ADOPTED by the City Council at a regular meeting, by the following vote:\nAYES: A, B, C\nNOES: None\nDated: June 16, 2026',
  }),
  ordinance(REZONED, {
    end: 'THE FOREGOING ORDINANCE was first read at a regular meeting on June 2, 2026, and was passed and adopted at a regular meeting on June 16, 2026.',
  }),
  ordinance(`The zoning map is hereby amended as follows:\nParcel: ${ID}\nCurrent zoning: R-1\nNew zoning: C-2`),
  ordinance(`The real property described as APN ${ID}, now zoned R-1, is rezoned C-2.`),
  ordinance(`A change of zone from R-1 to C-2 is hereby granted for parcel ${ID}.`),
  ordinance(`The City Council hereby approves Rezone No. 25-3, changing the zoning of APN ${ID} from R-1 to C-2.`),
  ordinance(
    'The property described in Exhibit A, attached hereto and made a part hereof, is hereby rezoned from R-1 to C-2.',
    {
      end: `${ADOPTED}\nMayor\nExhibit A\nParcels rezoned\nAPN | Address | Acres\n048-217-008 | 118 Main St | 1.2\n${ID} | 120 Main St | 2.4`,
    },
  ),
  ordinance('The parcels listed in Exhibit A are rezoned from R-1 to C-2.', {
    end: `${ADOPTED}\nExhibit A: List of Parcels\n1. 048-217-008\n2. ${ID}\n3. 048-217-010`,
  }),
  ordinance(`Parcel 048-217-001 is rezoned from R-1 to C-1 and parcel ${ID} from R-1 to C-2.`),
  ordinance(`The map is hereby amended to rezone APN ${ID} from R-1 to C-2 and APN 048-217-010 from R-1 to R-3.`),
  minutes([
    `Rezoning Case Z-26-4: Request by Oak LLC to rezone 2.4 acres at 120 Main Street (PIN ${ID}) from R-1 to C-2.`,
    `The Planner presented the request. She said the property is vacant, and that the adjoining land is zoned C-1. The Planning Board recommended approval by a vote of 6-1.`,
    `The Mayor opened the public hearing. A neighbor asked if a fence would be built. There being no further speakers, the hearing was closed.`,
    `Councilmember A made a motion to approve Rezoning Case Z-26-4 and adopt the consistency statement. Councilmember B seconded the motion, which passed unanimously.`,
  ]),
  minutes([
    `ORDINANCE NO. 2026-14 - Second reading and adoption of an ordinance rezoning APN ${ID} from R-1 to C-2.`,
    `MOTION: Moved by A, seconded by B, to adopt Ordinance No. 2026-14.`,
    `VOTE: Ayes: 5; Noes: 0. Motion carried.`,
  ]),
  minutes([`Motion by A, second by B, to rezone parcel ${ID} from R-1 to C-2. All ayes. Motion carried.`]),
  minutes([REQUEST, `A/B moved approval. Approved 5-0.`]),
  minutes([
    `Ordinance 2026-14, rezoning parcel ${ID} from R-1 to C-2, was adopted on second and final reading by a vote of 5-0.`,
  ]),
  `Example Town Council\nRegular Meeting, June 16, 2026\nPresent: A, B, C.\nCouncilmember A moved to approve the rezoning of APN ${ID} from R-1 to C-2. The motion carried, 3-0.`,
  minutes([
    REQUEST,
    'The Clerk read the ordinance. It had its first reading on June 2.',
    'Councilmember A moved to adopt the ordinance on final reading, seconded by B. Motion carried 5-0.',
  ]),
];
