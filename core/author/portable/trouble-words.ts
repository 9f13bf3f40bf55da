// What the analyst's side refuses or warns of, as codes with facts, and the words for each. An option is named by the
// caller: the command line gives its flag, and the window the label of its field.
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import { PERIOD_OPTIONS, STAMP_OPTIONS, flagOf, keyOf } from './options.js';

/** `value` is a placeholder that only a command line shows. */
export type OptionNamer = (option: string, value?: string) => string;

export const asFlag: OptionNamer = (option, value) => (value ? `${flagOf(option)} ${value}` : flagOf(option));

/** For `tieout run`, which has flags for a few options, and reads the others from the job. */
export const asJobKey: OptionNamer = (option, value) => {
  const isIt = ({ name }: { name: string }): boolean => name === option;
  const known = PERIOD_OPTIONS.some(isIt) ? undefined : STAMP_OPTIONS.find(isIt);
  return known ? `the job's "${keyOf(known)}"` : asFlag(option, value);
};

/** For a form. `labels` are by option name; an option that has none is spelt out. */
export function asLabel(labels: Readonly<Record<string, string>>): OptionNamer {
  return (option) =>
    `“${Object.hasOwn(labels, option) ? labels[option] : flagOf(option).slice(2).replaceAll('-', ' ')}”`;
}

type Words = readonly [problem: string, remedy?: string];
type Option = { option: string };
type None = object;

const list = (names: readonly string[]): string => names.slice(0, 40).map(quoted).join(', ');
const either = (options: readonly string[], o: OptionNamer): string => options.map((each) => o(each)).join(' or ');

const OPTION_WORDS = {
  /** Words that name no option. */
  said: ({ problem, remedy }: { problem: string; remedy?: string }): Words => [problem, remedy],
  'option-blank': ({ option }: Option, o: OptionNamer): Words => [
    `${o(option)} is missing or blank, or holds a NUL.`,
    'Give it some text.',
  ],
  'needs-reason': ({ option }: Option, o: OptionNamer): Words => [`${o(option)} needs a reason.`],
  'not-a-date': ({ option, text }: Option & { text: string }, o: OptionNamer): Words => [
    `${o(option)} "${text}" is not a date.`,
    'Write it as 2026-06-16, or with a time as 2026-06-16T09:30:00Z.',
  ],
  'not-a-count': ({ option }: Option, o: OptionNamer): Words => [`${o(option)} needs a whole number.`],
  'not-a-choice': (
    { option, text, choices }: Option & { text: string; choices: readonly string[] },
    o: OptionNamer,
  ): Words => [`${o(option)} cannot be ${quoted(text)}.`, `Choose one of: ${choices.join(', ')}.`],
  'bad-value': ({ option, text, example }: Option & { text: string; example: string }, o: OptionNamer): Words => [
    `${o(option)} cannot be ${quoted(text)}.`,
    `Write it like ${example}.`,
  ],
  'options-clash': ({ option, other }: Option & { other: string }, o: OptionNamer): Words => [
    `${o(option)} and ${o(other)} cannot go together.`,
    'Give one of them.',
  ],
  'option-needs': ({ option, needs }: Option & { needs: readonly string[] }, o: OptionNamer): Words => [
    `${o(option)} needs ${either(needs, o)}.`,
  ],
  'one-for-each': ({ option, other }: Option & { other: string }, o: OptionNamer): Words => [
    `There must be one ${o(option)} for each ${o(other)}.`,
  ],
  'option-unused': ({ option, file }: Option & { file: string }, o: OptionNamer): Words => [
    `${o(option)} does not apply to ${file}, and was ignored.`,
  ],
  'stray-option': (
    { option, kind, known }: Option & { kind: string; known: readonly string[] },
    o: OptionNamer,
  ): Words => [
    `${o(option)} does not apply to ${kind}.`,
    known.length > 0 ? `It takes ${known.map((each) => o(each)).join(', ')}.` : 'It takes no options.',
  ],
  /** A reader's own problem, and the option that settles it. */
  unreadable: ({ problem, option }: Option & { problem: string }, o: OptionNamer): Words => [
    problem,
    `Name the right one with ${o(option)}.`,
  ],
  /** The same, with the reader's own remedy on both sides of the option. */
  misread: (
    { problem, before, option, after }: Option & { problem: string; before: string; after: string },
    o: OptionNamer,
  ): Words => [problem, before + o(option) + after],
  'not-a-folder': (_: None, o: OptionNamer): Words => [
    `${o('sources')} needs a folder, and this is a file.`,
    `Use ${o('source')} for one file.`,
  ],
  /** A sentence that names no option, then what to do, then the options that do it. */
  'use-option': (
    { problem, advice, options }: { problem: string; advice: string; options: readonly string[] },
    o: OptionNamer,
  ): Words => [problem, `${advice} ${either(options, o)}.`],
};

const MAPPING_WORDS = {
  'no-mapping': (_: None, o: OptionNamer): Words => [
    'No mapping was named.',
    `Give ${o('mapping', 'FILE')}, ${o('mappingVersion', 'V')}, or both; or ${o('identityMapping')} to take values as they stand.`,
  ],
  'two-mappings': (_: None, o: OptionNamer): Words => [
    `${o('identityMapping')} cannot go with another mapping.`,
    'Give one of them.',
  ],
  'mapping-conflict': ({ version }: { version: string }, o: OptionNamer): Words => [
    `Mapping version ${version} already names another table, or other columns.`,
    `One version names one table for ever: give this one a new ${o('mappingVersion')}.`,
  ],
  'mapping-damaged': ({ version, state }: { version: string; state: string }, o: OptionNamer): Words => [
    `The ledger's table of mapping ${version} is ${state}.`,
    `Give the table again with ${o('mapping')}.`,
  ],
  'no-values': ({ version, columns }: { version: string; columns: readonly string[] }, o: OptionNamer): Words => [
    `Mapping ${version} has no table, and there is no column "target_value" to give the values.`,
    `Give the table with ${o('mapping')}, or name one of ${list(columns)} with ${o('valueColumn')}.`,
  ],
  'no-mapping-table': ({ version }: { version: string }, o: OptionNamer): Words => [
    `Mapping ${version} has no table, so its records will need review.`,
    `Give it as ${o('mapping', `${version}=FILE`)}.`,
  ],
};

const RECORD_WORDS = {
  'pdf-headers': ({ columns }: { columns: readonly string[] }, o: OptionNamer): Words => [
    `A PDF verifies only under its table's own headers, which are taken to be ${list(columns)}.`,
    `Name others with ${o('sourceIdColumn')} and ${o('sourceRawColumn')}.`,
  ],
  'no-such-record': ({ id, dataset, field }: { id: string; dataset: string; field: string }, o: OptionNamer): Words => [
    `The ledger has no record ${quoted(id)} in ${dataset}.${field}.`,
    `Check the id, ${o('dataset')} and ${o('field')}.`,
  ],
  'none-named': ({ options }: { options: readonly string[] }, o: OptionNamer): Words => [
    'No records were named.',
    `Give ids, or ${either(options, o)}.`,
  ],
  'sources-lost': ({ count, example }: { count: number; example: string }, o: OptionNamer): Words => [
    `${plural(count, 'source was', 'sources were')} not found, such as ${example}.`,
    `Their records will fail until they are found (${o('sources')}) or declared lost (${o('irrecoverable', 'REASON')}).`,
  ],
  'source-gone': ({ count }: { count: number }, o: OptionNamer): Words => [
    `The source is gone for ${plural(count, 'record')}.`,
    `Declare that with ${o('irrecoverable', 'REASON')}.`,
  ],
  'export-refused': ({ refusals }: { refusals: readonly string[] }, o: OptionNamer): Words => [
    ['It cannot be exported as it is.', ...refusals].join('\n'),
    `Import a correction, or export with ${o('override', 'REASON')}; verification will still fail it.`,
  ],
};

const MONTH_WORDS = {
  'future-date': ({ date }: { date: string }, o: OptionNamer): Words => [
    `${o('asOf')} ${date} is in the future, and until then these values will outrank every later stamp.`,
    'Check the year.',
  ],
  'changes-most': ({ changed, of }: { changed: number; of: number }, o: OptionNamer): Words => [
    `This changes ${formatCount(changed)} of the ${plural(of, 'record')} that it shares with the ledger.`,
    `Check the file and its columns; another town's ids need a ${o('dataset')} of their own.`,
  ],
  'most-vanished': ({ vanished, kept }: { vanished: number; kept: number }): Words => [
    `The source has lost ${plural(vanished, 'record')}, and kept ${formatCount(kept)}.`,
    'Check that the file is whole.',
  ],
  outranked: ({ count, id, time }: { count: number; id: string; time: string }, o: OptionNamer): Words => [
    `${plural(count, 'row is', 'rows are')} outranked by a later row, and will not be current: ${id} has one of ${time}.`,
    `Give a later ${o('asOf')}, or void the run that is wrongly dated. A stamp with no date counts from when it was made.`,
  ],
  'not-retired': ({ count, id, time }: { count: number; id: string; time: string }, o: OptionNamer): Words => [
    `${plural(count, 'record has a later row, and stays', 'records have a later row, and stay')} in the population: ${id} has one of ${time}.`,
    `Give a later ${o('asOf')}, or void the run that is wrongly dated.`,
  ],
  mend: ({ option, steps, mended }: Option & { steps: readonly string[]; mended: number }, o: OptionNamer): Words => [
    `${option === 'idStep' ? plural(mended, 'id matches', 'ids match') : plural(mended, 'value matches', 'values match')} after ${steps.join(', then ')}.`,
    `If that is what the pipeline did, add ${steps.length === 1 ? 'it' : 'them'} with ${o(option)}.`,
  ],
};

type JobFile = { name: string; files: readonly string[] };

const JOB_WORDS = {
  'job-file-missing': ({ name, files }: JobFile, o: OptionNamer): Words => [
    `No file was found for ${quoted(name)}.${files.length > 0 ? ` Left over: ${list(files)}.` : ''}`,
    `Name it with ${o('file', quoted(`${name}=PATH`))}, or leave out its stamps with ${o('only')}.`,
  ],
  'job-file-unclear': ({ name, files }: JobFile, o: OptionNamer): Words => [
    `It is not plain which file stands for ${quoted(name)}: ${list(files)}.`,
    `Name it with ${o('file', quoted(`${name}=PATH`))}.`,
  ],
};

const WORDS = { ...OPTION_WORDS, ...MAPPING_WORDS, ...RECORD_WORDS, ...MONTH_WORDS, ...JOB_WORDS };

export type Trouble = {
  [Code in keyof typeof WORDS]: { readonly code: Code } & Readonly<Parameters<(typeof WORDS)[Code]>[0]>;
}[keyof typeof WORDS];

export function troubleWords(trouble: Trouble, namer: OptionNamer): Words {
  return (WORDS[trouble.code] as (facts: Trouble, namer: OptionNamer) => Words)(trouble, namer);
}

export function describeTrouble(trouble: Trouble, namer: OptionNamer = asFlag): string {
  return troubleWords(trouble, namer).filter(Boolean).join(' ');
}
