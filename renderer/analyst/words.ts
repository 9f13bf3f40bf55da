// Errors and doubts come as codes with facts. Here they are worded for a form, where an option is a field.
import { STAMP_OPTIONS } from '../../core/author/portable/options.js';
import { asLabel, describeTrouble, type Trouble } from '../../core/author/portable/trouble-words.js';
import type { Failure } from '../../main/ipc/messages.js';
import { RequestError } from '../bridge/call.js';
import type { Action } from '../bridge/use-action.js';
import { capitalised } from '../ui/capitalised.js';

/** By option name, in camel case. */
export type FieldLabels = Readonly<Record<string, string>>;

const OWN_LABELS = {
  sheet: 'Sheet',
  idColumn: 'Id column',
  rawColumn: 'Raw code column',
  valueColumn: 'Final value column',
  source: 'Source document',
  sources: 'Folder of sources',
  sourceSheet: 'Sheet of the source',
  sourceIdColumn: 'Id column in the source',
  sourceRawColumn: 'Raw code column in the source',
  mapping: 'Mapping table',
  mappingSheet: 'Sheet of the mapping',
  mappingRawColumn: 'From raw code',
  mappingTargetColumn: 'To final value',
  mappingVersion: 'Mapping version',
  identityMapping: 'Take the codes as they stand',
  keyColumn: 'Also match this column',
  mappingKeyColumn: 'With the mapping’s column',
  districts: 'Map of districts',
  districtColumn: 'Column of zone codes',
  districtsSheet: 'Layer of districts',
  idStep: 'Steps on ids',
  rawStep: 'Steps on codes',
  severalValues: 'A record may have several values',
  keepBlank: 'A blank code is a value',
  transform: 'Transform',
  origin: 'Origin of the source',
  retrievedAt: 'Retrieved on',
  retrievedBy: 'Retrieved by',
  asOf: 'In effect from',
  partial: 'Why only part of the source',
  retireVanished: 'Why they are retired',
  dataset: 'Dataset',
  field: 'Field',
  null: 'Texts that mean blank',
} as const;

export const LABELS: typeof OWN_LABELS & FieldLabels = {
  ...Object.fromEntries(STAMP_OPTIONS.map(({ name, label }) => [name, label])),
  ...OWN_LABELS,
};

export const HOW_READ = 'Change how it is read';

/** For the readers' errors that a choice on the form settles. */
const REMEDIES: FieldLabels = {
  encoding: `Choose its encoding under “${HOW_READ}”, or save it as UTF-8 (“CSV UTF-8” in Excel).`,
  'ambiguous-table': `Give its separator under “${HOW_READ}”.`,
  'crs-missing': 'Get it again from its publisher with that, or enter its coordinate system on the form.',
  'several-members': 'Choose the file to read.',
  'several-sheets': 'Choose the one to read.',
};

export const troubleText = (trouble: Trouble, labels: FieldLabels = LABELS): string =>
  describeTrouble(trouble, asLabel(labels));

export function failureText({ code, message, facts }: Failure, labels: FieldLabels = LABELS): string {
  if (!facts || !(facts.trouble || Object.hasOwn(REMEDIES, code))) return message;
  const where = [facts.file, facts.place].filter(Boolean).join(', ');
  const what = facts.trouble ? troubleText(facts.trouble, labels) : `${facts.problem} ${REMEDIES[code]}`;
  return where ? `${where}: ${what}` : what;
}

/** The same action or request, with its error in the form's words. */
export function worded<State extends Pick<Action, 'error'>>(state: State, labels: FieldLabels = LABELS): State {
  const { error } = state;
  return error ? { ...state, error: new RequestError(error.code, failureText(error, labels)) } : state;
}

/** A phrase as a sentence of its own. */
export function asSentence(phrase: string): string {
  return capitalised(phrase) + (phrase.endsWith('.') ? '' : '.');
}
