// How documents name a parcel, and say that it is, or is not, their subject.
import { anyOf, either, endingWith, startingWith, wordSet } from './phrases.js';

const ID_NAMES =
  either(`parcels?(?:\\(s\\))?, a\\.?p\\.?n, p\\.?p\\.?n, p\\.?i\\.?[nd], g?pin, tm[skp], tax ?maps?, tax (?:id|key|lot|account),
  folio, bbl, sbl, pcn, strap, sidwell, property (?:id|identification|index), map and (?:lot|parcel), assessor'?s?`);
const ID_OWNERS = either(`the, tax, map, permanent, county'?s?, city, assessor'?s?, auditor'?s?, following`);
const NUMBERS = either(`nos?, numbers?, ids?, identification, identifiers?, index, control, reference, code`);
const LABEL = `(?<!\\w)(?:${ID_OWNERS} ){0,4}${ID_NAMES}\\.?(?:'?s|\\(s\\))?(?: ?${NUMBERS}\\.?(?:\\(s\\))?){0,3}`;

/** Stands straight before an id. */
export const ID_LABEL = new RegExp(`${LABEL}(?: (?:is|are))?[\\s:#()"*•-]*(?:\\w{1,2}[.)]\\s)?$`, 'i');
export const ID_COLUMN = new RegExp(`${LABEL}(?!\\w)`, 'i');
/** Stands straight before a number that is no parcel's. */
export const OTHER_LABEL = new RegExp(
  `(?<![\\w-])${either(`ord(?:inance)?s?, res(?:olution)?s?, sections?, secs?, chapter, code, statutes?, case, file, docket, petition,
  application, permit, project, bill, item, volume, book, pages?, instrument, document, fund, contract, phone, fax, §`)}\\.?(?: ?${NUMBERS}\\.?)?[ :#]*$`,
  'i',
);

/** What may follow a shortened id. Any other word makes it a number of something else: "010 Main Street". */
export const AFTER_SHORT_ID =
  wordSet(`and or from to through thru is are be shall was were will hereby located situated at in on as of
  for with which that subject totaling totalling containing consisting comprising inclusive respectively being except excepting less but`);

const STREET = either(
  `street, st, avenue, ave, road, rd, boulevard, blvd, drive, dr, lane, ln, highway, way, court, place, parkway, alley`,
);
const SIDE = '(?:north|south|east|west|front|rear|back)(?:east|west)?(?:ern|erly)?(?:most)?';

export const ADDRESS = new RegExp(`(?<![\\w-])(\\d{1,6}) (?:[A-Z][\\w.]* ){1,3}${STREET}\\b`, 'i');

export const PART =
  anyOf(`portions?, parts? of, in part, partial(?:ly)?, p/o, pt\\.? of, por\\.? of, \\((?:part|ptn?\\.?|por\\.?)\\), ptn, (?<=\\d )of (?:the |its )?[\\d.]+ acres, (?<=\\t)part(?=\\t|\\n|$),
  acres\\t[^\\n]*(?:acres|area) (?:rezoned|affected|to be rezoned), (?:acres?|feet) of (?:the|said|this) (?:subject )?(?:property|parcel|site), (?:split|carved|created|divided|subdivided)(?: off)? (?:from|out of), parent (?:tract|parcel), acres? (?:of it|thereof), remainder of, balance of, half, (?:third|quarter|percent|%) of (?:the |said )?(?:subject )?(?:parcel|property|site|lot), split[- ]zon\\w+, strip of,
  ${SIDE} (?:[\\w.¸()-]+ ){1,4}(?:feet|ft\\.?|acres?)(?= of| thereof| only|[¸.;)]), [nsew] ?1/2 of, to a depth of,
  (?:acres?|square feet) (?:out )?(?:of|from|within) (?:an? |the )?(?:larger|total|existing|parent|[\\d.¸]+), (?:acres?|feet)\\)? (?:out )?of(?= (?:tax |assessor'?s? )?(?:parcel|apn|pin|map)),
  (?:lying|that lies|which lies) (?:${SIDE} of|within \\d+|outside), frontage only`);
/** Begins where PART does, and shows that it is not part of a parcel that is meant. */
export const PART_OF_SOMETHING_ELSE = new RegExp(
  `^(?:portions?|parts?) (?:of )?(?:the |said |this |any )?${either(`(?:[a-z][\\w.]* )(?:[\\w.]+ ){0,2}${STREET}, rights?-of-way, original,
  building, structure, fa[cç]ade, roof, wall, fence, sidewalk, cost, section, township, ordinance, code, zoning (?:map|ordinance|code), record, minutes, meeting, hearing, application, motion, thereof is, hereof,
  (?:[ns][ew]|${SIDE}) ?(?:1/4|¼|quarter)`)}(?!\\w)`,
  'i',
);
export const NOT_A_PART_AFTER = endingWith(`as(?: a)?, made(?: a)?, any, other, remaining, one-?, and a`);
export const ACREAGE = /(?<![\d.,/])(\d[\d,]*(?:\.\d+)?|\.\d+)(?:\)| ?\+\/-| ?±)?[ -]acres?\b/i;
export const WHOLE = endingWith(`all of, the whole of, the entirety of, the entire`);

export const EXCEPT =
  anyOf(`except(?:ing|ed)?, exclud(?:e|es|ed|ing), exclusive of, with the exception of, other than, but not,
  not including, (?<!more or |or |not? )less(?! than), save(?= and| for| the| that), omit(?:s|ted|ting)?, minus`);
/** Before an id, they take it out of what is done. */
export const TAKEN_OUT =
  endingWith(`not(?: \\w+){0,2}, nor, neither, remov(?:e|es|ing), delet(?:e|es|ing), strik(?:e|ing), withdr[ae]w(?:s|ing)?, drop(?:s|ped|ping)?, removed, deleted, exempt(?:s|ing)?,
  instead of, rather than, in (?:place|lieu) of, formerly(?: known as)?`);
/** After an id, they leave it as it was. */
export const LEFT_AS_IT_IS =
  anyOf(`remains?, remaining, retains?, stays?, keeps?, continues? to be, unchanged, unaffected, no change, not, never,
  excluded, excepted, omitted, exempt(?:ed)?, dropped, withdrawn, removed(?! from [^.;]{1,60}(?:district|zone)\\W+and\\W*$), deleted, stricken, denied`);
/** All that may stand between a word such as "except" and the id that it governs. */
export const FILLER =
  /^(?:\W|\b(?:of|for|the|that|those|therefrom|and|except|following|certain|real|property|land|lot|known|identified|described|as|a)\b)*$/i;

export const BOUNDARY =
  anyOf(`adjacent, adjoin(?:s|ing)?, abut(?:s|ting)?, contiguous (?:to|with), neighbou?r(?:s|ing|hood of)?, surrounding, nearby,
  border(?:s|ed|ing)?, across from, opposite, next to, bounded (?:on|by|to), within \\d+ feet,
  (?:${SIDE}|lines?|corner|boundary|edge|side) of (?:[\\w.'&]+ ){0,5}(?:parcels?|property|lands?|lot|tract|apn|pin|p\\.?p\\.?n)`);
/** After one of those, a street says where the land is, and no longer that it is a neighbour. */
export const BY_A_STREET = new RegExp(`\\b${STREET}\\b(?![^]*\\b(?:parcel|property|land|lot|tract)\\b)`, 'i');
export const BEYOND = endingWith(
  `(?:${SIDE}|lines?|corner|boundary|edge|side|vicinity) of(?: said)?, near, between, along, behind, beside`,
);
/** Straight after an id, it says which side of the parcel is meant, unless a street says where the parcel is. */
export const ONE_SIDE = new RegExp(`^\\W*(?:lying |being )?${SIDE} of\\b(?![^;]{0,40}\\b${STREET}\\b)`, 'i');
/** Whatever else is "on" a parcel may be only a part of it. */
export const LIES_ON = endingWith(
  `(?:located|situated|shown|identified|zoning|zone|district|classification|designation|hearing|action|request|rezoning|variance|[a-z]{1,3}-\\d\\w?)[¸)"]* (?:on|at)(?: the)?`,
);
/** Whose number it is: "Example County PIN", "City of Example tax map". */
export const NAMES_COUNTY = /(?:now or formerly )?(?:[A-Z][a-z.]+ ){1,2}$/;
export const NAMES_TOWN = /(?:City|Town|County) of (?:[A-Z][a-z.]+ ){1,2}$/;
export const ZONING_BUSINESS = anyOf(
  `(?:re-?|pre-?)?zon\\w+, districts?, classification, designation, map, request, application, petition, hearing, ordinance, permit`,
);
export const COURSES = anyOf(`thence, (?:beginning|commencing) (?:at|on|in)`);
/** Within a description by courses, this still names the land itself. */
export const LAND_REZONED = anyOf(`(?:parcels?|lands?|property) (?:proposed for|to be|being|hereby) rezon\\w+`);

/** The words that may lead straight into the subject's id. */
export const LEADS_TO_SUBJECT =
  endingWith(`as, as being, being, on, for, at, that, and, with, having, bearing, including, namely, to-? ?wit, is, are,
  (?:identified|described|designated|known) (?:by|under), (?:re-?|pre-?|up|down)?zon(?:e|es|ed|ing), reclassif(?:y|ies|ying), chang(?:e|es|ing),
  ${STREET}, (?:exhibit|attachment|schedule) \\w{1,2}, acres?, property, properties, land, lands, site, both, each of, all, numbered, assigned, owns?, concerns, involves, covers, affects, includes, comprises, affecting, covering, concerning, regarding, comprising,
  (?:re-?zon(?:e|ing)|zoning|zone|classifications?|designations?|districts?|reclassification|change|amendment|map|all|whole|entirety|consisting|consists|comprised|composed|owners?) of,
  (?:applies|applied|relates|pertains|pertaining|assigned|respect) to`);
/** The sentence says which land the matter is about. */
export const DEFINES =
  anyOf(`subject (?:property|properties|parcels?|site|land), the "?(?:property|site|premises)"?, following,
  (?:known|described|identified|designated) (?:as|by|in), re-?zon\\w+, zon(?:e|ing) change, map amendment, (?:real property|land) (?:located|situated)`);
/** After "the owner of" one parcel, it brings in other land. */
export const OTHER_LAND = anyOf(
  `(?:the|an?) (?:\\w+ )?(?:lot|land|property|parcel|tract|site|alley) (?:at|on|located|known|lying|described)`,
);
export const NAMES_LAND = anyOf(`(?:land|lands|premises|property|parcels?) (?:known|located|identified|described)`);
/** The sentence is about land that another sentence names. */
export const REFERS_BACK =
  anyOf(`(?:subject|said|the|this|that|these|those|such|aforesaid|above|described|certain) (?:real |subject )?"?(?:property|properties|parcels?|site|lands?|premises|tracts?|territory|area),
  the same, (?:described|identified|listed|shown|depicted) (?:above|below|herein|in|on), it is`);
/** With no more said of it, this is the land of the sentence before. */
export const LAND_JUST_NAMED = anyOf(
  `(?:subject|said|this|that|these|such|the) (?:real )?(?:property|properties|parcels?|site|lands?)(?=¸? (?:is|are|be|shall|from)\\b)`,
);
export const ANOTHER_LAND = anyOf(
  `also owns?, other (?:property|parcels?|land), another, separate, not(?:ice|ified) … (?:owners?|mailed), mailing list, owners? within, owners notified, protest\\w*, object(?:ed|ions?), opposition`,
);
export const ANOTHER_ACTION = anyOf(
  `variances?, permit, special exception, vacat\\w+, easement, sale, sell, purchase, lease, convey\\w*, subdivi(?:de|sion plat), plat approval, certificate of \\w+, architectural review`,
);
export const VERB = anyOf(`is, are, was, were, shall, will, has, have, had, remains?`);
export const NEW_CLAUSE =
  /(?:[,;] (?:and|but|while|whereas)|\b(?:and|but|while)) (?:the|that|all|an?|those|lots?|tracts?|blocks?|propert\w+|lands?)\b(?! same)/i;
export const TAKEN_BACK = anyOf(`removed, deleted, dropped, stricken, not (?:included|rezoned), remains?, only`);
export const FOOTNOTE = startingWith(`(?<=[*†‡])\\w+, notes?(?=:), only`);
export const OF_THE_LAND =
  /^\w+(?: of)? (?:the|said|this|that|each) (?:subject )?(?:property|parcel|site|land|premises)|^\w+ only/i;

export const EXHIBIT = /\b(?:exhibit|attachment|schedule|appendix|annex) "?([A-Z](?:-?\d)?|\d{1,2}|[IVX]{2,4})\b/i;
export const POINTS_TO_TABLE = anyOf(
  `table, below, following, follows, listed, exhibit, schedule, attachment, appendix`,
);

/** The source of an expression for an id whose two numbers each have their own label. */
export function blockAndLot(...numbers: [block: string, lot: string]): string {
  const [block, lot] = numbers.map((number) => number.replace('.', '\\.'));
  const [ofBlock, ofLot] = [
    '(?:tax )?(?:map|block)(?: no\\.)?',
    '(?:parcel|lot)s?(?: nos?\\.)?(?: [\\d.]+,?(?: and)?){0,20}',
  ];
  return `(?:${ofBlock} ${block},? ${ofLot} ${lot}|${ofLot} ${lot},? (?:(?:as \\w+ )?(?:on|of|in) )?${ofBlock} ${block})`;
}
