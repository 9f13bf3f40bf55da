// The words that an enacting sentence may use. One that is not here may limit the change, so a person must read it.
import { anyOf, either, wordSet } from './phrases.js';

/** In the opening of a section, up to where it describes the land. Names and numbers are allowed too. */
export const OPENING_WORDS =
  wordSet(`a an the that this these those said such its their s of for in on at to by as and with from upon under into so also further now therefore
  is are be being shall does do hereby herein hereto hereof thereof thereto hereinafter heretofore previously same there it they which has have been
  subject real certain following above below foregoing aforesaid all each both entire entirety whole approximately about more or less total totaling totalling
  property properties land lands parcel parcels tract tracts site lot lots premises area areas territory estate acre acres square feet foot vacant unimproved
  owned consisting containing comprising comprised listed identified designated shown depicted set forth attached made part incorporated reference bounded
  commonly generally legally particularly currently presently zoned classified exhibit attachment schedule table no nos number numbers
  zoning zone zones district districts classification classifications designation designations use height map maps sheet atlas official boundaries
  code ordinance ordinances resolution chapter title section article appendix municipal comprehensive unified development regulations laws
  city town village county township borough parish council board commission commissioners supervisors trustees corporate limits unincorporated
  ordained enacted resolved ordered ordains ordain amend amends amended amending amendment revise revised modified make making changes change changed changing
  rezone rezones rezoned rezoning re reclassify reclassifies reclassified reclassifying reclassification redesignate reflect show shows indicated specified stated remove removed removing place placed placing
  request application petition case file applicant owner owners approves approve approved adopts adopted grants granted
  pursuant accordance according based findings finding evidence provisions authority reasons accordingly consistent recommendation motion
  referred having bearing numbered assigned out established contained amendments requested proposed effective immediately new present existing
  one two three four five six seven eight nine ten`);

/** From here on, a sentence says where the land is, in words of its own. */
export const DESCRIBES_LAND = anyOf(
  `described, located, situated, lying, known as, as follows, to-? ?wit, fronting, (?:on|at) the \\w+ (?:side|corner) of(?! (?:the |said )?(?:subject|parcel|property|apn))`,
);

/** All that may come straight after the new zone, or after "is approved". */
export const FOLLOWS_THE_CHANGE = new RegExp(
  `^[\\s,"')-]*(?:$|[.;:(*†\\d]|${either(`and, or, with, while, subject, as, in, on, at, per, by, under, pursuant, according, consistent, including, which, being, from,
  for(?! (?:a )?(?:depth|distance|width|referral|review|processing)), to (?!(?:the|an?|its|within|\\d+)\\b)\\w+, so that,
  in order, allowing, located, situated, described, identified, known, totaling, affecting, approximately, the, a, an, all, those, that, certain,
  property, properties, lands?, parcels?, apns?, pin, tax, zoning, zone, district, use, is, are, be, was, seconded, second, carried, passed, motion, based,
  effective (?:immediately|(?:on |as of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\w+ \\d+)`)}(?!\\w))`,
  'i',
);

/** From here on, what follows the new zone gives its purpose, its terms or its place. */
export const GIVES_TERMS = anyOf(
  `subject to, to (?!(?:the|an?|its|within|\\d+)\\b)\\w+, so that, with, as (?:shown|depicted|described|set|indicated), for the purpose, consistent, totaling`,
);

/** All that may come straight after a parcel's id, where the change is still to come. */
export const FOLLOWS_THE_ID = new RegExp(
  `^[\\s,"*†‡)]*(?:$|[.;:(\\d-]|${either(`(?:is|are|be|shall|being)(?! (?:the|an?) (?!same)), and, from, to (?!the [a-z]+\\b(?! district| zon))\\w+, located, situated, lying, containing, consisting, comprising, comprised, totall?ing,
  which, that, more, commonly, also, known, owned, presently, currently, now, inclusive, as, in, of, on, at, with, by, for, having (?:an?|the), hereby, except, all, each, described, zoned, approximately, otherwise, s?he moved`)}(?!\\w))`,
  'i',
);
/** Another section may speak of the rezoning only to make a finding, set its terms or have it recorded. */
export const ORDINARY_SECTION =
  anyOf(`finds?, findings?, consisten\\w+, conform\\w+, environment\\w+, ceqa, exempt, public (?:interest|health|necessity|hearing), welfare, reasonable, compatible, detrimental,
  clerk, director, administrator, secretary, staff, maps?, atlas, subject to, conditions?, proffers?, effect, effective, incorporated, approved, adopted, described`);

/** Beside an id in a list, these name a part of it. */
export const SIDE_OF_PARCEL =
  /(?:^|[\t(,-] ?)(?:front|rear|back|(?:north|south)(?:east|west)?|east|west)(?:ern|erly)?(?: (?:lot|side|end|part|section|acres?|only))?(?=$|[\t),.;])/i;
/** The exhibit that follows is a map, whose labels may be the neighbours' too. */
export const PICTURED = anyOf(
  `(?:shown|depicted|outlined|shaded|illustrated|delineated) (?:\\w+ ){0,4}(?:exhibit|attachment|schedule|appendix)`,
);
