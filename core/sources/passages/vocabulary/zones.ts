// How documents name a zone, and a change from one to another.
import { anyOf, either, endingWith, wordSet } from './phrases.js';

/** Words that the names of zones are made of. */
export const ZONE_WORDS =
  wordSet(`residential residence residences commercial commerce industrial industry business retail office offices
  agricultural agriculture agri farm farming forest forestry rural urban suburban estate estates single one two three four multi multiple
  multifamily family dwelling apartment apartments townhouse townhome duplex mobile manufactured home housing low medium moderate high very
  density intensity light heavy general limited local neighborhood neighbourhood community regional central downtown highway corridor village town
  center centre core mixed use planned unit development manufacturing warehouse institutional public semi open space park parks recreation
  recreational conservation preservation transitional transition shopping service services professional research technology employment
  waterfront marine airport campus civic special conditional restricted primary transit oriented facilities facility resort res historic overlay`);

/** Even in small letters, one of these names a zone. */
export const CHIEF_ZONE_WORDS = wordSet(
  `residential commercial industrial agricultural agriculture business retail office family manufacturing mixed`,
);

/** They end a zone's name. */
export const STOP_WORDS =
  wordSet(`a an the and or to from for with without within in into on at by as of per under upon over subject pursuant
  is are was were be being been shall will would may that which who while so said all including located situated effective according
  allowing permitting consistent based except but if until unless only respectively hereby has have had approximately plus together no not
  providing provided containing after before when where this it its because since contingent conditioned carried passed failed`);

/** They follow a zone's name, and are no part of it. */
export const KIND_WORDS = wordSet(`district districts zone zones zoning classification designation category`);
export const USE_IS_PART_OF_NAME = /(?:mixed|multiple|multi|special|conditional|public|limited)[ -]use$/i;

export const QUALIFIES_CODE = anyOf(
  `conditional, conditioned, special use, qualified, provisional, modified, contract`,
);
/** A code that says so itself. */
export const SAYS_CONDITIONAL = /^C[UDZ]|[-/( ](?:C[UDZ]?|S|SU|Q)\)?$/;

/** A name that holds one of these is no zone's. */
export const NOT_A_ZONE =
  wordSet(`department director commission committee council board clerk staff map maps ordinance code plan section
  chapter article title street avenue road boulevard drive lane inc llc company corporation church school uses units standards
  regulations requirements exhibit parcel parcels apn pin property properties lot lots review meeting hearing permit`);

/** Districts that lie over a zone, or beside it, and are not the zone. */
export const SECOND_LAYER = anyOf(`overlay, combining, height, area districts?, sub-?district, flood ?(?:plain|way)`);
export const ADDS_LAYER = anyOf(`(?:add|adds|adding|apply|applies|applying|establish\\w*) … overlay`);

export const BEFORE_ZONE = new RegExp(
  `(?:[\\s:"']|${either(`the, an, a(?= +["'A-Za-z]), new, city, county, that of, be,
  (?:(?:zoning|zone|district|classification|designation) )+(?:of|known as|designated)?`)}(?![\\w-]))*`,
  'iy',
);

/** The zone that follows is the new one. */
export const NEW_ZONE =
  either(`to, into, →, ->, =>, (?:re-?|pre-?)zoned(?: as)?, (?:hereby(?: (?:is|are)¸?)?|be|now and hereafter) (?:zoned|classified|designated)(?: as)?,
  (?:reclassified|redesignated)(?: as)?, (?:placed|included|placing (?:it|them|the same)) (?:in|within),
  (?:new|proposed|requested|approved|adopted|amended) (?:zoning|zone)(?: district| classification| designation)?(?: is|:|\\t)`);
export const OLD_ZONE =
  either(`from, (?:currently|presently|now|formerly|previously) (?:zoned|classified|designated)(?: as)?,
  (?:existing|current|present|old|former|prior|previous) (?:zoning|zone)(?: district| classification| designation)?(?: is| of|:|\\t)`);
/** After these, "to" leads to a place or a comparison. */
export const NOT_A_CHANGE =
  endingWith(`adjacent, next, contiguous, similar, close, proximity, compared, subject, pursuant, prior, applicable,
  according, conform(?:s|ing)?, regard, respect, relat(?:ed|ing), opposed, opposition, limited, due, addition, as`);

export const CHANGES = anyOf(
  `(?:re-?|pre-?|up|down)?zon(?:e|es|ed|ing), reclassif\\w+, redesignat\\w+, chang\\w+, amend\\w+, classified, designated, placed`,
);
export const ABOUT_ZONING = anyOf(
  `(?:re-?|pre-?|up|down)?zon(?:e|es|ed|ing|ings), use(?:¸? (?:and )?(?:area|height)¸?)* districts?`,
);
export const REZONES =
  anyOf(`(?:re-?|pre-?|up|down)zon\\w+, reclassif\\w+, zon(?:e|ing) (?:map |district |boundary )?(?:change|amendment)s?, change (?:of|in) zon\\w+,
  (?:chang|amend)\\w+ (?:to |of )?(?:the )?(?:official )?(?:zon\\w+|use districts?), zon\\w+ … (?:changed|amended), hereby zoned`);
/** A plan's designation is not a zone, though the words are the same. */
export const ABOUT_A_PLAN =
  anyOf(`(?:comprehensive|general|master|area|community|land use) (?:development )?plan(?: map)?, future land use, flum,
  land[- ]use(?:/\\w+)? (?:map|designations?|diagram|classification|category|element|amendment)`);
export const ONLY_CITES_A_PLAN = endingWith(
  `(?:consistent|accord(?:ance)?|conform\\w+|compl\\w+|keeping|harmony|compatible) (?:with|to)(?: [\\w']+){0,5}`,
);

export const NEW_COLUMN = anyOf(`to, new, proposed, requested, adopted, approved, amended, rezoned, after`);
export const OLD_COLUMN = anyOf(`from, old, existing, current, present, former, prior, previous, before`);
export const ZONE_COLUMN = anyOf(`(?:re)?zon(?:e|ed|ing), district, classification, ^to$, ^from$`);
