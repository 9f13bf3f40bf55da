// The forms of words that enact a rezoning, and the words that qualify one. A sentence in no listed form enacts nothing.
import { anyOf, either, startingWith, wordSet } from './phrases.js';

const ADVERBS =
  '(?:¸? (?:hereby|hereafter|accordingly|officially|formally|duly|now|further|also|each|all|both|and|the same|it|they|is|are|be))*¸?';

/** "The parcel is hereby rezoned", "the Council rezones". */
export const REZONES_IT =
  anyOf(`(?:is|are|(?<!(?:to|not|can|may|must|will) )be)${ADVERBS} (?:(?:re-?|pre-?|up|down)?zoned|reclassified|redesignated|changed|classified|designated|placed|removed from|transferred from),
  (?:re-?|pre-?)zones, reclassifies, hereby (?:changes?|re-?zone|reclassify|zones?)`);
/** "The map is amended by changing". */
export const AMENDS_MAP = new RegExp(
  `${either(`(?:is|are|be)${ADVERBS} (?:amended|revised|modified), amends, hereby amend`)}\\b[^;]{0,200}?${either(
    `\\b(?:by|to|and) (?:\\w+ly )?(?:chang|re-?zon|reclassif|reflect|show|(?:re)?designat|remov|plac|zon|classif)\\w*, \\bfrom\\b,
    \\bas (?:follows|shown|set)\\b, \\b(?:so|such) that\\b, :`,
  )}`,
  'i',
);
/** Before those, it makes them somebody's wish. */
export const ASKS = anyOf(
  `(?:request|ask|petition|propos|recommend|seek|urg|desir|suggest)\\w* (?:\\w+ ){0,3}that, whether, (?:authoriz|direct|instruct)\\w* to, (?:is|are|ought) to be`,
);

export const APPROVES = anyOf(
  `approv(?:e|es|ed|al|ing), adopt(?:s|ed|ion|ing)?, pass(?:es|ed|age)?, enact(?:s|ed)?, grant(?:s|ed)?`,
);
const THE_CHANGE =
  either(`ordinance, ord\\., resolution, (?:council )?bill, by-?law, local law, request, application, petition, item, case, docket, (?:third|final) reading,
  re-?zon(?:e|ing), reclassification, zon(?:e|ing) (?:map |district )?(?:change|amendment), change (?:of|in|to) (?:the )?zon\\w+, (?:map )?amendment,
  (?:re?z|z[cm]?a?)[- ]?\\d[\\w-]*`);
const MODIFIERS = `(?:(?!(?:of|for|to|on|in|with|that|and|from|by)\\b)[\\w.'-]+ ){0,4}?`;
/** Straight after a word of approval, or at the start of a sentence, it names the change itself. */
export const NAMES_THE_CHANGE = new RegExp(
  `^(?:[\\s,]|\\d+ ?- ?\\d+\\b|(?:unanimously|of|that|with (?:\\w+ )?conditions|on (?:second|third|final)(?: and final)? reading)\\b)*${MODIFIERS}${THE_CHANGE}(?!\\w)`,
  'i',
);
/** Straight after a word of approval, it leaves only the item in hand to be approved. */
export const NAMES_NOTHING =
  /^(?:,? (?:as (?:presented|submitted|read|requested|recommended)|seconded|on (?:second|third|final))|,? (?:\d+ ?(?:-|to) ?\d+|unanimously)\W*$|[.;]|$)/i;
export const IS_APPROVED = anyOf(`(?:is|are|be)${ADVERBS} (?:approved|granted|adopted|enacted)`);
/** What a body approves on the way to a rezoning, or because of one. */
export const SIDE_BUSINESS =
  anyOf(`fees?, refund, waiver of, declaration, environmental, statement, findings, report, study, agreement, contract, continuance, deferral,
  postponement, extension, withdrawal, hearing, application to the(?! city council), notice, agenda, minutes, conditions of, (?:site|development|concept) plan for, plat for,
  support\\w*, oppos(?:e|es|ing), protest\\w*, to apply, for processing, appeal`);
export const AGAINST = anyOf(`against, refus\\w+, dismiss\\w+`);
/** A body that follows its advisers still decides for itself. */
export const FOLLOWS_ADVICE =
  /\b(?:accept|uphold|follow|concur with) the (?:[\w' ]{0,40} )?recommendation(?: of the [\w& ]{0,50}?)?,? (?:to|and) (?=approve|adopt)|\bas recommended by (?:the )?(?:staff|[\w& ]{0,40}?(?:commission|board))/gi;

/** In the enacting sentence, these make the change wait on something, or end. */
export const ON_CONDITION =
  anyOf(`if, unless, until, once, when(?:ever)?, pending, provided(?! (?:by|in|for|herein|below)), (?:so|as) long as, at such time, temporar\\w+, interim, pre-?zon\\w+,
  (?<!based |shown |made |designated |indicated |outlined )upon(?! (?:an? |the |its )?(?:\\w+ )?(?:motion|recommendation|application|petition|request|review|consideration|findings?|evidence|roll|vote|passage|adoption|map)),
  (?:after|following|on) (?:the |its )?(?:annexation|completion|recording|payment|execution|sale|owner|applicant),
  for (?:a (?:period|term)|[\\w() -]{1,16} (?:years?|months|days)), subject to … (?:approval|consent|annexation|receipt|completion|payment|certification)`);
/** After the new zone, these confine it to some of the land. */
export const CONFINES = anyOf(
  `only, solely, but(?! subject| not limited), where(?:ver)?, insofar, as to(?! form), to the extent`,
);
/** Elsewhere in the matter, so do these. */
export const CONFINES_THE_CHANGE =
  anyOf(`(?:appl(?:y|ies)|extends?|affects?|covers?) (?:only|solely), only (?:appl(?:y|ies)|affects?|covers?), only … be rezoned, not (?:apply|extend) to,
  (?:re-?zoning|change|amendment|ordinance) (?:is|shall be) (?:limited|confined|restricted) to, (?:is|are|be) not (?:re-?zoned|included), not be (?:re-?zoned|included),
  (?:retain|keep)s? (?:its|their|the) (?:\\w+ )?zoning`);
/** A zone that follows one of these is given to the land, or left to it. */
export const GIVES_ZONE = anyOf(
  `and, or, (?<=(?:remains?|stays?) )in, as, to, is, be, of, for, accept\\w*, read, remains?, retains?, stays?, keeps?, zoned`,
);
export const SECOND_THOUGHT = anyOf(
  `remains?, retains?, stays?, keeps?, accept\\w*, agree[ds]?, amend\\w+, revis\\w+, modif\\w+, correct\\w+, reduc\\w+, notwithstanding, however`,
);
export const HIGHWAY = /^(?:I|US|SR|SH|CR|FM)-?\d{2,}$/;

export const TAKES_EFFECT = anyOf(
  `takes? effect, (?:be|is|becomes?) (?:fully )?(?:effective|operative), (?:be|is) in (?:full )?(?:force|effect), effective date of this \\w+ (?:is|shall be)`,
);
/** It ends what a sentence says about taking effect. */
export const THEN_PUBLISHED =
  /;|\band,? (?:shall|before|prior|within|the (?:city |town |county )?clerk|a summary)\b|\b(?:published|posted|newspaper)\b/i;
/** All the words in which a plain date of effect is given. Any other may name an event. */
export const TIME_WORDS =
  wordSet(`a an the its it this that and or of on upon at in from after following with by to as be is shall will take takes effect effective
  force full immediately forthwith day days date month months week weeks time period earliest first next calendar thereafter hereof thereof therefrom
  passage passing adoption enactment approval publication posting filing signature signing reading second third final due proper legal lawful
  government later once supervisors trustees aldermen general pamphlet form caption such cases provide provides applicable
  law laws charter statute statutes code section provided required allowed permitted prescribed specified according accordance pursuant manner
  mayor council board commission commissioners city town village county clerk secretary department state office ordinance expiration midnight
  one two three five seven eight ten fourteen fifteen twenty thirty sixty ninety thirtieth st nd rd th m p
  january february march april may june july august september october november december`);

/** After the clause of adoption, a statement about the ordinance is a clerk's formality only if it has one of these. */
export const FORMALITY =
  anyOf(`certif\\w+, attest\\w*, publish\\w+, posted, introduced, passed, adopted, approved, presented, effective, filed, recorded, signed, dated,
  read, moved, seconded, enacted, ordained, submitted, prepared, reviewed, sponsored, authenticated, subscribed, witness\\w*, voted, excused, abstained, united`);
export const PAST_EVENT = startingWith(`(?:[\\w' ]{0,12}note: )?[a-z]{3,}ed (?:by|on|to|in|with)`);

export const REMARK_COLUMN = anyOf(
  `action, status, decision, result, outcome, vote, notes?, remarks?, comments?, extent, approved\\??$`,
);
export const NO_REMARK = /^(?:|-|approved|adopted|granted|yes|all|whole|entire(?: parcel)?|none|n\/a)$/i;

/** A sentence that opens with a preposition or a conjunction is limited by it, unless it only gives a ground. */
export const OPENS_WITH_LIMIT = new RegExp(
  `^(?:(?:section|sec\\.) ?\\w+\\W+|\\(?\\w{1,2}[.)] )?(?:that,? )?${either(`for(?! the (?:foregoing |above )?reasons), during, while, whilst, within, without, absent,
  in (?:case|the case|the event|the alternative|respect|regard), with (?:respect|regard), as (?:to|regards|an alternative), alternatively, either, at the (?:option|election)`)}(?!\\w)`,
  'i',
);
export const FOR_A_PURPOSE = anyOf(`only, solely, for (?:\\w+ ){1,3}purposes¸`);
/** Another section hedges the change if it has one of each. */
export const THE_REZONING = anyOf(
  `(?:this|the|said|such) (?:re-?zoning|zon(?:e|ing) (?:change|map)|change (?:of|in) zon\\w+|reclassification|map(?: amendment)?|new zon\\w+), (?<!^)section (?:1|I|one)(?![\\w-]|\\.\\d)`,
);
export const HEDGE = anyOf(
  `if, unless, until, when, should, no (?:force|effect), deleted, stricken, undo\\w*, not be (?:changed|amended|made), depend\\w+`,
);
export const TO_BE_ADOPTED = anyOf(
  `(?:to|shall|will|may|would|must) be (?:\\w+ly )?(?:passed|adopted|enacted|approved|introduced), not (?:\\w+ )?(?:passed|adopted)`,
);
/** Above an ordinance, these show that somebody is quoting or offering it. */
export const COVERING_WORDS = anyOf(
  `dear, I, we, you, your, our, reads, would, propos\\w+, suggest\\w+, model, submitted for, (?:to|from|re|subject)(?=:)`,
);
export const VOUCHES = anyOf(`certif\\w+, passed, adopted, enacted`);
export const UNSETTLED_STATUS = anyOf(`status:\\s*(?!passed|adopted|enacted|approved|signed|effective)\\w+`);

/** A footnote to an id is harmless only if it describes the parcel. */
export const DESCRIBES_PARCEL = anyOf(
  `assessor\\w*, address, known as, owne[rd]\\w*, recorded, deed, source, tax roll, numbers?, located, acres?, street, avenue, road`,
);
export const IS_SECOND_READING = anyOf(`(?:second|2nd) reading`);
export const HAS_THIRD_READING = anyOf(`(?:third|3rd) (?:and final )?reading`);
/** Between a request and a motion, these bring in other business. */
export const TURNS_TO_ANOTHER = anyOf(
  `^next¸, (?:took|taken) up, turn(?:ed|ing) to, (?:next|second|another|separate) (?:item|request|case|application|petition)`,
);
