// How documents show that a body acted, did not, or undid what it had done.
import type { Doubt } from '../portable/doubts.js';
import { anyOf, either, startingWith } from './phrases.js';

const ACT = either(`ordinance, ord\\., resolution, res\\., (?:council )?bill, by-?law, local law`);
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';

export const ACT_HEADING = new RegExp(
  `^(?:(?:proposed|draft|amended|substitute|emergency|zoning) )?${ACT} ?(?:no\\.?|number|#)?[ :]*([\\w./-]*[\\d_][\\w/-]*(?:\\.\\d+)?)(?:[.:,]? ?(?:$|-|\\(|an? (?:\\w+ )?${ACT}|by ))`,
  'i',
);
export const ACT_TITLE = startingWith(`an? (?:emergency )?${ACT}, (?:${ACT}|proclamation) [a-z]+ing`);
/** An ordinance's title, which may follow its number on one line. */
export const TITLED = /^(?:\W*ord[^\n]{0,24}?\d\W+|\W*)an? (?:emergency )?ordinance/i;
export const ITEM_HEADING =
  startingWith(`public hearing(?: on| and| for| to| regarding|(?=:| -)), (?:city of [\\w ]+ )?notice of, (?:agenda )?item (?:no\\.? ?|#)?\\d+\\w?,
  (?:zoning |rezoning )?(?:case|petition|docket) (?:no\\.? ?|#)?[a-z-]*\\d[\\w-]*(?=:| -|$), consideration o[fn], (?:new|old|unfinished|other) business`);
/** The number by which an ordinance or a case is cited. */
export const REFERENCE = new RegExp(
  `(?<!\\w)(?:${ACT}|case|petition|application|docket|file|item|rezoning|request)s? ?(?:nos?\\.?|numbers?|#)?[ :]*((?:[a-z]{1,4}[ -]?)?\\d[\\w/-]*(?:\\.\\d+)?)`,
  'i',
);

export const CITES_AN_ACT = new RegExp(`\\b${ACT}s? ?(?:nos?\\.?|numbers?|#)? ?[a-z-]*\\d`, 'i');

export const ENACTING_CLAUSE =
  anyOf(`be it (?:\\w+ ){0,2}(?:ordained|enacted|resolved), (?:does|do) (?:hereby )?(?:ordain|enact|resolve), (?:hereby )?(?:ordains|enacts),
  it is (?:hereby |therefore )*(?:ordained|enacted|ordered), ordained (?:and enacted )?by the … (?:that|as follows)`);
export const ENACTS_ANEW = startingWith(`(?:now¸? therefore¸? )?be it (?:ordained|enacted|resolved) by`);
export const RECITAL = startingWith(`whereas, background, history`);
export const SECTION = /^(?:section|sec\.|article|§) ?\w{1,5}\b/i;
export const EARLIER =
  anyOf(`(?:was|were|had been|has been|have been) (?:\\w+ly |last |first )?(?:re-?zoned|zoned|changed|reclassified|amended),
  previously(?! amended), originally, formerly (?:re)?zoned, (?:prior|earlier|previous) (?:rezoning|ordinance|action|meeting), last (?:year|month|week|meeting),
  in (?:${MONTH} (?:of )?)?(?:19|20)\\d\\d(?![\\w-]), which (?:rezoned|changed), years? ago`);
export const DATED_ACCOUNT = new RegExp(
  `(?<!\\w)(?:on|at (?:its|the|their)) ${MONTH} \\d|\\bat (?:its|their) (?:\\w+ )?meeting|\\b(?:mon|tues|wednes|thurs|fri|satur)day\\b|\\bstraw\\b|\\b(?:reported|said|stated|noted|recalled|explained|announced|advised|reminded) (?:that|the)\\b`,
  'i',
);
export const NEGATION = anyOf(
  `cannot, not(?! limited| less| more| to exceed| present| voting), never, neither, nothing, no (?:parcel|property|land|part), declin\\w+, refus\\w+`,
);
export const SUPPOSITION = anyOf(
  `if, unless, should, would, could, might, may be, will be, in the event, (?:intent|intention) to, initiat\\w+`,
);

export const DATE = new RegExp(
  `${MONTH} \\d{1,2}(?:st|nd|rd|th)?,? ?\\d{4}|(?:\\d{1,2} ?(?:st|nd|rd|th)?|[a-z-]+(?:st|nd|rd|th))_* (?:day )?(?:of )?_*${MONTH}_*,? (?:a\\.?d\\.?,? )?\\d{4}|\\d{1,2}/\\d{1,2}/\\d{2,4}|\\d{4}-\\d\\d-\\d\\d`,
  'i',
);
const DONE = '(?:passed|adopted|enacted|ordained)';
export const ADOPTION = new RegExp(
  `^\\W*(?:(?:duly|finally|regularly|and|read|a (?:second|third) time|introduced|approved|done|signed|so|date|presented|considered|second reading|third reading|final reading)\\W+){0,6}(?:${DONE}|(?:date of )?(?:final passage|adoption)(?: date)?:)|(?:foregoing|this|above|said) ${ACT}[^;]{0,200}?\\b(?:was|is)(?: \\w+,?){0,4} ${DONE}|\\b(?:and|thereafter|finally) (?:was )?(?:duly |finally )?(?:passed and adopted|adopted (?:on|at|this|by))`,
  'im',
);
export const BLANK = new RegExp(
  either(`(?:_{2,}|\\.{4,}|\\[ *\\]|\\bxx+|\\btbd)(?:st|nd|rd|th)?¸? ?(?:day\\b|(?:19|20)\\d\\d), day of ?(?:_{2,}(?![_ ]*[a-z])|¸), ${MONTH} ?_{2,}(?![_ ]*\\d), \\b20\\d?_+(?!\\d),
  \\bthis day of, \\[(?:date|insert|month|day|vote|number)[^\\]]*\\], (?:ordinance|resolution) (?:no\\.?|number) ?[\\d-]*(?:_{2,}|xx+)(?![_ ]*\\d),
  \\b(?:ayes?|yeas?|passed|adopted|vote of):? ?_{2,}(?![_ ]*[\\dx]), \\b(?:ayes|yeas):\\s*(?:council ?members?:?\\s*)?(?:noes|nays|$)`),
  'i',
);
export const DRAFT = anyOf(
  `draft, unapproved, unofficial, not yet (?:adopted|approved), for discussion, sample, specimen, template, proposed ${ACT}`,
);

export const GOVERNING_BODY =
  anyOf(`council, councils?(?:m[ae]n|wom[ae]n|members?|l?ors?), board of (?:county )?(?:supervisors|commissioners|aldermen|trustees|directors|selectmen|mayor),
  (?:city|county|town|village) (?:commission(?:ers)?|board), township board, commissioners'? court, fiscal court, alder(?:man|men|person), mayor, town meeting`);
export const ADVISORY_BODY =
  anyOf(`plan(?:ning)? (?:(?:and|&) (?:zoning|development) )?(?:advisory )?(?:commission|board), zoning (?:commission|board), p ?& ?z,
  committee, subcommittee, board of (?:zoning )?(?:adjustment|appeals), hearing (?:examiner|officer), advisory, association, (?:neighbou?rhood|community) (?:council|board)`);
export const MINUTES = anyOf(
  `minutes(?! show), proceedings, journal, actions? (?:of|taken|summary), call(?:ed)? (?:[\\w ]{0,30} )?to order, roll call, seconded, adjourned, present(?=:)`,
);
/** A document that opens so puts an ordinance before a body, whatever date its closing clause already bears. */
export const PACKET = anyOf(
  `agenda(?! item| no), staff report, memorandum, notice of (?:a )?(?:public )?hearing, will consider, recommend\\w* that`,
);
export const NOT_MINUTES = anyOf(
  `staff report, memorandum, agenda (?:report|item summary|bill), notice of, press release, newsletter`,
);

/** A meeting whose title says that it decides nothing. */
export const WORK_SESSION = /^(?!.*\b(?:regular|special)\b).*\b(?:work ?shop|(?:work|study) session)\b/im;

export const MOTION = anyOf(`moved?, moves, motion(?:ed)?, voted`);
export const TO_APPROVE = anyOf(
  `approv(?:e|es|ed|al|ing), adopt(?:s|ed|ion|ing)?, pass(?:ed|age)?, enact(?:ed)?, grant(?:ed)?, to re-?zone, be rezoned`,
);
/** A motion in which the change comes before its approval, or which has no word of approval. */
export const MOVES_THE_CHANGE =
  anyOf(`(?:moved?|motion|voted)(?:(?! to )[^;]){0,120} to re-?zone, that (?:the |said )?(?:ordinance|rezoning|request|application|petition)(?: no\\.)?(?: [\\w-]*\\d[\\w-]*)? be (?:approved|adopted|passed|granted),
  ^(?:\\w{1,2}\\W+)?ord(?:inance|\\.)[^;]{0,400} was (?:adopted|approved|passed)(?: on \\w+(?: and final)? reading)?¸? (?:unanimously|by an? (?:[\\w-]+ ){0,2}vote(?: of \\d+ ?(?:-|to) ?\\d+)?)(?=\\W*$),
  moved that (?:the )?(?:property|parcels?|land) … be rezoned`);
export const PROCEDURE = anyOf(
  `(?:open|clos|reopen)\\w* (?:the )?(?:public )?(?:hearing|comment), suspend\\w* the rules, waiv\\w+ (?:the |further |full )*reading, recess, (?:call\\w*|previous) (?:for )?(?:the )?question`,
);
/** What a motion approves, if it names no rezoning. */
export const THE_MATTER = new RegExp(
  `(?:approv|adopt|pass|enact|grant)\\w*(?: of)?(?: (?:the |this |said )?(?:proposed )?(?:${ACT}|request|application|petition|item|case)(?= ?[.,;#(]|$| (?:as|nos?\\.|number|and|on|with|subject|seconded|based|by an?|by title|which|\\S*\\d))|,? (?:as (?:presented|submitted|read)|seconded|(?:on|the) (?:second|third|final)|(?:third|final) reading)|,? (?:\\d+ ?(?:-|to) ?\\d+|unanimously)\\W*$|[.;]|$)`,
  'i',
);
export const CARRIED =
  anyOf(`(?:motion|vote|which|it|ordinance)(?: \\w+){0,3} (?:carried|carries|passed|passes|prevailed|approved|adopted), ^\\W*(?:carried|passed),
  (?:carried|passed|approved|adopted)[¸ (]+(?:unanimous(?:ly)?|(?:by|on|with) (?:an? |the )?(?:[\\w-]+ ){0,3}vote|\\d+ ?(?:-|to) ?\\d+), and (?:\\w+ly )?carried,
  unanimously (?:\\(\\d+-\\d+\\) )?(?:carried|passed|approved|adopted), adopted on \\w+(?: and final)? reading¸? by, voted (?:unanimously|\\d+ ?(?:-|to) ?\\d+), all (?:members )?(?:voted|voting) (?:aye|yes|in favou?r),
  (?:council|board) (?:adopted|approved|passed) [^;]{0,300} by a (?:vote of \\d+|\\d+-\\d+ vote|unanimous vote), vote was unanimous, (?:result|action): (?:approved|adopted|passed)`);
export const TALLY =
  /(?:vote[ds]?(?: of| was)?|carried|passed|approved|adopted|failed)[:, (]+(\d{1,2}) ?(?:-|to) ?(\d{1,2})(?![\d/])|\b(\d{1,2})-(\d{1,2})(?:-\d)? vote/i;
export const AYES =
  /\b(?:ayes?|yeas?|yes|in favou?r)\b ?(?::\n|[:-]? ?)\(?([^\n]*?)(?=\b(?:noes|nays?|no:|opposed|against)|\n|$)/i;
export const NOES =
  /\b(?:noes|nays?|no(?=:)|opposed(?=:)|against(?=:))\b ?[:-]? ?\(?([^\n]*?)(?=\b(?:absent|abstain|abstention|excused)|\n|$)/i;

export const FINAL_READING =
  anyOf(`(?:second|2nd|third|3rd|final) (?:and final )?(?:reading|passage), final (?:adoption|consideration), first and (?:second|final|only),
  waiv\\w+ (?:the )?second`);
/** A form's lines: "First reading: May 26", "Adopted: June 9". */
export const ADOPTED_AFTER_READINGS =
  /(?:first|1st) reading:[^\n]*\d\n(?:[^\n]*\n){0,3}(?:adopted|enacted|passed and adopted):(?![^\n]*reading)/i;
export const AMENDED =
  anyOf(`as (?:amended|modified|revised), with (?:the |an? )?(?:following )?(?:amendments?|changes?|modifications?), substitute motion,
  (?:motion|moved) to amend(?! the (?:official )?zoning), friendly amendment, (?:reduced|narrowed|scaled back|amended|revised|modified) (?:the|his|her|their|its) (?:request|application|petition), instead, rather than, in lieu of`);

type Signs = readonly (readonly [Doubt, RegExp])[];

/** Anywhere in the matter, these show that it was not carried through. */
export const SETBACKS: Signs = [
  [
    'denied',
    anyOf(
      `den(?:y|ies|ied|ial|ying), reject(?:s|ed|ing)?, disapprov\\w+, (?:not|never) (?:be |been )?(?:approved|adopted|passed|granted|enacted), turned down, (?:is|are|was|be) (?:hereby )?(?:refused|dismissed)`,
    ),
  ],
  [
    'motion-failed',
    anyOf(
      `failed(?! to (?:appear|comply)), (?:motion|ordinance) (?:fails|lost|dies), died, defeated, did not (?:pass|carry), not carried, not seconded, no second, lack of (?:a )?(?:second|quorum|majority), tie vote, fell short, super-?majority, (?:insufficient|not enough) votes`,
    ),
  ],
  ['withdrawn', anyOf(`withdr[ae]w(?:n|s|al)?, pulled from`)],
  [
    'continued',
    anyOf(`tabled, to table, continuance, deferral, postponement, (?:laid|lay) (?:over|on the table), (?:deferred|postponed|continued)(?! from| on (?:next )?page| use| public hearing|\\)), to (?:defer|postpone),
    to continue (?:the|this) (?:public|hearing|item|matter|case|request|application|rezoning|ordinance), held (?:over|in committee), no (?:action|vote) (?:was )?taken, took no action, remand\\w*,
    (?:^|re-|be |to )refer(?:red)? (?:back|to|the), referred back, sent back`),
  ],
];

/** In the sentence that states a change, or in its vote, these show that it is not the last word. */
export const EARLY_STAGES: Signs = [
  [
    'recommended',
    anyOf(`recommend(?:s|ed|ing)?(?<!as recommended), recommendation(?= of approval|:| to| that), forward\\w*`),
  ],
  [
    'introduced',
    anyOf(`(?:first|1st) (?:reading|consideration), second consideration, introduc(?:e|ed|es|tion|ing), for publication, to print, in (?:concept|principle), for (?:advertis\\w+|transmittal|review|referral), to (?:its |a )?(?:second|third) reading, first of \\w+ readings,
    (?:preliminar|tentative|provisional)\\w* approv\\w+, approv\\w+ in (?:concept|principle)`),
  ],
  [
    'proposed',
    anyOf(`(?:set|sets|setting|schedul\\w+|call\\w*) (?:for )?(?:an? |the )?(?:date|public hearing|hearing), (?:direct|instruct|authoriz)\\w+ (?:the )?(?:staff|\\w+ (?:attorney|manager)),
    to (?:prepare|draft|study|consider|advertise|transmit), (?:suggested|sample|proposed|possible|alternative|recommended) (?:motions?|actions?), I move`),
  ],
];
export const STILL_TO_COME =
  anyOf(`(?:second|third|final) (?:and final )?(?:reading|vote|adoption|passage) … (?:will|scheduled|set for|to be held|to follow|is required|next),
  (?:will|must|scheduled|set|return\\w*) … (?:second|third|final) (?:and final )?(?:reading|vote|adoption),
  (?:considered|heard|read|voted on) again, first of \\w+ (?:required )?(?:votes|readings), (?:returns?|go(?:es)?|comes? back|brought back|sent|forwarded) … for (?:final )?(?:adoption|action|approval|decision|passage|ratification)`);

export const CONDITIONAL =
  anyOf(`contingent, conditioned (?:up)?on, on (?:the )?condition that, (?:not|only) (?:take effect|become effective|be effective|effective|in force),
  (?:take effect|effective|in force) only, provided(?:¸ however¸)? that … (?:records?|executes?|obtains?|pays?|dedicates?|conveys?),
  (?:take effect|effective)(?: immediately)? (?:up)?(?:on|when|after|once|if) … (?:annex\\w*|recordation|recording|execution|closing|conveyance|purchase|plat|agreement|amendment|certification|voters|election|payment|completion|records?),
  subject to (?:the )?(?:final )?(?:annexation|voter|referendum|ratification|execution|recording|recordation|approval (?:of|by) the (?:voters|state|county|coastal)),
  submitted to (?:a vote|the (?:qualified )?(?:electors|voters)), (?:return|restored|back) to (?:its|their|the) (?:former|prior|previous|original), of no (?:further )?(?:force|effect),
  in (?:full )?(?:effect|force)(?: and effect)? (?:for|until|through), reverts?, reversion, (?:has|have) no force, this ordinance … (?:unless|until), (?:former|prior|previous) zoning (?:applies|shall|will), (?:interim|temporary) (?:measure|ordinance|zoning), (?:ordinance|rezoning|zoning|approval|amendment|change) … (?:expires?|expired|lapses?|lapsed|sunsets?|terminates?), (?:be|becomes?) (?:null and )?void`);

/** Wherever they stand, these undo a change if they are about it. */
export const REVERSALS: Signs = [
  ['vetoed', anyOf(`veto(?:ed|es)?, returned unsigned, returned … (?:with objections|without (?:approval|signature))`)],
  ['reconsidered', anyOf(`reconsider(?:ed|ation)?`)],
  [
    'repealed',
    anyOf(`repeal(?:s|ed|ing)?, rescind(?:s|ed|ing)?, rescission, revok(?:e|ed|es|ing), annul(?:led|s)?, nullif(?:y|ied|ies), overturned, invalidated, set aside, superseded, out of order, re-?count, re-?vote, revers\\w+ (?:its|the|their) (?:\\w+ )?(?:decision|vote|action|approval), struck down, quashed,
    (?:is|was|been) (?:hereby )?(?:reversed|cancell?ed), (?:rezoning|ordinance|approval) … (?:is|was) (?:hereby )?(?:vacated|suspended),
    (?:was|is|been) (?:hereby )?(?:declared |held |ruled )?(?:null and )?(?:void|voided), ^\\W*void\\W*$, (?:was|been) (?:declared|held|ruled) invalid, stayed, enjoined, referendum, has (?:expired|lapsed)`),
  ],
  [
    'amended',
    anyOf(
      `corrected to, correction, erratum, scrivener'?s error, should (?:read|have read|have been), in error, amended by ${ACT}`,
    ),
  ],
];
/** The clauses that nearly every ordinance has. */
export const BOILERPLATE =
  anyOf(`conflict\\w*, inconsistent, contrary, severab\\w+, if any (?:section|part|provision|portion|clause), should any, providing (?:for )?(?:an? )?repeal\\w*,
  subject to (?:a )?referendum, correction of scrivener'?s, (?:may|authorized to) … correct\\w*, ^\\W*(?:section \\w+\\W+)?repeal\\W*$`);
/** The refusal of a lesser request that was heard with the rezoning. */
export const DENIES_ANOTHER_ACTION =
  /\bden(?:y|ied|ial of) (?:an?|the) (?:\w+ ){0,2}(?:variances?|variation|permit|exception|waiver)\b(?!,| and\b)/gi;
export const THIS_ACT = anyOf(
  `(?:this|the|said|foregoing|above|that) (?:${ACT}|rezoning|zone change|amendment|vote|motion|approval|action|decision), section \\w{1,2}(?![\\w-]|\\.\\d)`,
);
export const SAME_BUSINESS = anyOf(
  `(?:re-?)?zon\\w+, (?:this|the|said|foregoing|above|that|previous|earlier|its) (?:${ACT}|vote|motion|approval|action|decision|item), vetoed`,
);
