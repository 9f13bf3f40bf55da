import { InvalidArgumentError, type Command } from 'commander';
import { STATUSES, emptyCounts } from '../../../core/format/portable/status.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { formatCount, plural, quoted } from '../../../core/platform/portable/text.js';
import type { Examination } from '../../../core/verifier/examination.js';
import {
  VERDICT_LABELS,
  mappingLineSubject,
  omittedSubject,
  sourceSubject,
  verdictText,
} from '../../../core/verifier/portable/conclusions.js';
import type { ConclusionVerdict, EvidenceBox, Subject } from '../../../core/verifier/review/views.js';
import { wholeNumber } from '../numbers.js';
import { oneRecord } from '../one-record.js';
import { oneSource } from '../one-source.js';
import { LATE, addReviewActions, writingCommand, type WriteOptions } from '../review-actions.js';
import { EXIT, collect, columns, say, sayJson, terminalWork } from '../terminal.js';

const HELP = `
A review is one reviewer's signed, append-only file about one bundle. The first command that writes to it makes it.

Examples:
  tieout review groups june.zip
  tieout review sign-off june.zip mine.tieout-review --key auditor.key --id 048-217-009
  tieout review accept june.zip mine.tieout-review --key auditor.key --all --note "Agreed with the county."
  tieout review complete june.zip mine.tieout-review --key auditor.key
  tieout verify june.zip --signers allowed_signers --review mine.tieout-review`;

const VERDICTS: Readonly<Record<ConclusionVerdict, string>> = {
  'sign-off': 'sign off items that are verified or need review',
  accept: 'accept gaps (irrecoverable, quarantined or unstamped); needs --note',
  exception: 'raise an exception on anything; needs --note',
  withdraw: 'withdraw your conclusion on a subject',
};

interface ConcludeOptions extends WriteOptions {
  id?: string[];
  dataset?: string;
  field?: string;
  token?: string[];
  group?: Subject[];
  entry?: Subject[];
  omitted?: string[];
  source?: string[];
  mappingLine?: string[];
  verifiedOnly?: boolean;
  all?: boolean;
  box?: EvidenceBox;
}

function addGroup(text: string, earlier: Subject[] = []): Subject[] {
  const [, kind, key] = /^([^:]+):(.*)$/s.exec(text) ?? [];
  if (!kind) throw new InvalidArgumentError('Give KIND:KEY, as `tieout review groups` lists it.');
  return [...earlier, { type: 'group', kind, key }];
}

function addEntry(text: string, earlier: Subject[] = []): Subject[] {
  return [...earlier, { type: 'entry', seq: wholeNumber(text) }];
}

function parseBox(text: string): EvidenceBox {
  const [source, ...parts] = text.split(',');
  const [page, left, bottom, right, top] = parts.map(Number);
  if (parts.length !== 5 || !parts.every((part) => /^-?\d+(\.\d+)?$/.test(part))) {
    throw new InvalidArgumentError('Give ADDRESS,PAGE,LEFT,BOTTOM,RIGHT,TOP.');
  }
  return { source, page, box: [left, bottom, right, top] };
}

function omittedNamed({ records }: Examination, id: string, { dataset, field }: ConcludeOptions): Subject[] {
  const found = [...records.omitted()].filter(
    (each) => each.id === id && each.dataset === (dataset ?? each.dataset) && each.field === (field ?? each.field),
  );
  if (found.length > 0) return found.map(omittedSubject);
  throw new TieoutError('no-such-record', `${quoted(id)} is not an omitted id.`, {
    remedy: '`tieout verify` lists them.',
  });
}

function mappingLineNamed(text: string): Subject {
  const [, version, table = '1', line] = /^(.+):(?:(\d+)\.)?(\d+)$/s.exec(text) ?? [];
  if (version) return mappingLineSubject(version, Number(line), Number(table));
  throw new TieoutError('usage', `${quoted(text)} is not VERSION:LINE.`);
}

function namedSubjects(examination: Examination, options: ConcludeOptions): Subject[] {
  const { id = [], token = [], group = [], entry = [], omitted = [], source = [], mappingLine = [] } = options;
  const current = (each: string): number => examination.records.row(oneRecord(examination, each, options)).seq;
  return [
    ...id.map((each): Subject => ({ type: 'entry', seq: current(each) })),
    ...token.map((key): Subject => ({ type: 'group', kind: 'records', key })),
    ...group,
    ...entry,
    ...omitted.flatMap((each) => omittedNamed(examination, each, options)),
    ...source.map((each) => sourceSubject(oneSource(examination, each))),
    ...mappingLine.map(mappingLineNamed),
  ];
}

async function conclude(
  verdict: ConclusionVerdict,
  bundle: string,
  path: string,
  options: ConcludeOptions,
): Promise<void> {
  const { id, token, group, entry, omitted, source, mappingLine, all, note, box, late } = options;
  if (!(id ?? token ?? group ?? entry ?? omitted ?? source ?? mappingLine ?? all)) {
    throw new TieoutError('usage', 'Nothing is named to conclude on.', {
      remedy: 'Give --id, --token, --group or --entry.',
    });
  }
  const { describeHead, withReview } = await import('../reviewing.js');
  const { everythingFor } = await import('../../../core/audit/review/everything.js');
  const { requireSound } = await import('../../../core/verifier/examination.js');
  const { eachIn } = await import('../../../core/verifier/review/ranges.js');
  await withReview(bundle, path, options.key, (review, examination) => {
    const settles = verdict === 'sign-off' || verdict === 'accept';
    if (settles) requireSound(examination);
    const only = options.verifiedOnly ? 'verified' : undefined;
    const subjects = namedSubjects(examination, options)
      .map((subject): Subject => (only && subject.type === 'group' ? { ...subject, only } : subject))
      .concat(all && settles ? everythingFor(examination, verdict, only) : []);
    if (subjects.length === 0) return say(`There is nothing to ${verdict.replace('-', ' ')}.`);
    review.conclude({ verdict, subjects, note, box, lateReason: late });
    const { conclusions, digests } = review.checked!;
    const made = conclusions.map(({ view }) => view).filter(({ link }) => link === digests.length);
    const items = new Set(conclusions.slice(-made.length).flatMap(({ entries }) => [...eachIn(entries)])).size;
    const what = made.length > 1 ? `${formatCount(made.length)} subjects in bulk` : made[0].label;
    say(
      `${made.length > 1 ? VERDICT_LABELS[verdict] : verdictText(made[0])}: ${what}${items === 0 || verdict === 'withdraw' ? '' : ` (${plural(items, 'item')})`}.`,
      describeHead(review),
    );
  });
}

async function list(bundle: string, files: string[], options: { signers?: string; json?: boolean }): Promise<void> {
  const { describeFinding, withSettlement } = await import('../reviewing.js');
  const { printNotes, printReview } = await import('../print-review.js');
  await withSettlement(bundle, files, options.signers, ({ details, notes, findings }, { isSound }) => {
    if (!isSound || findings.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.fail;
    if (options.json) return sayJson({ reviews: details, review_notes: notes, findings });
    details.forEach(printReview);
    printNotes(notes);
    findings.forEach((finding) => say(describeFinding(finding)));
  });
}

async function listGroups(bundle: string, options: { json?: boolean }): Promise<void> {
  const { requireSound, withExamination } = await import('../../../core/verifier/examination.js');
  const { groupsOf } = await import('../../../core/verifier/review/groups.js');
  const { openMatters } = await import('../../../core/verifier/review/matters.js');
  const groups = await withExamination(
    bundle,
    (examination) => {
      requireSound(examination);
      return [
        ...groupsOf(examination).map(({ kind, group: { key, label, counts } }) => ({ kind, key, label, counts })),
        ...openMatters(examination).map(({ kind, key, label }) => ({ kind, key, label, counts: emptyCounts() })),
      ];
    },
    terminalWork,
  );
  if (options.json) return sayJson(groups);
  for (const { kind, key, label, counts } of groups) {
    const tally = STATUSES.filter((status) => counts[status] > 0).map((each) => `${formatCount(counts[each])} ${each}`);
    say(`${kind}:${key}`, ...columns([[label, tally.join(', ')]]));
  }
}

export function register(program: Command): void {
  const review = program
    .command('review')
    .description('make, list, countersign and complete signed conclusions about a bundle')
    .addHelpText('after', HELP);
  review
    .command('groups')
    .description('list the tokens and other groups that can be concluded on')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .option('--json', 'print JSON')
    .action(listGroups);
  for (const [verdict, description] of Object.entries(VERDICTS) as [ConclusionVerdict, string][]) {
    const command = writingCommand(review, verdict, description)
      .option('--id <ID>', 'a record (repeatable)', collect)
      .option('--dataset <D>', "the records' dataset, if an id is in several")
      .option('--field <F>', "the records' field, if an id has several")
      .option('--token <TOKEN>', 'the records that a lineage token stamps (repeatable)', collect)
      .option('--group <KIND:KEY>', 'a group of any kind of evidence (repeatable)', addGroup)
      .option('--entry <SEQ>', 'one item of any kind, by its position in the log (repeatable)', addEntry)
      .option('--omitted <ID>', 'an id that a source lists and the ledger lacks (repeatable)', collect)
      .option('--source <NAME>', 'an enclosed file, by name or address (repeatable)', collect)
      .option(
        '--mapping-line <VERSION:LINE>',
        'a line of a mapping table; VERSION:2.LINE in its second (repeatable)',
        collect,
      )
      .option('--box <BOX>', 'where the evidence is in a PDF: ADDRESS,PAGE,LEFT,BOTTOM,RIGHT,TOP', parseBox)
      .option(...LATE)
      .addHelpText('after', '\nSeveral subjects at once are recorded as a conclusion made in bulk.')
      .action((bundle: string, path: string, options: ConcludeOptions) => conclude(verdict, bundle, path, options));
    if (verdict === 'sign-off' || verdict === 'accept')
      command.option('--all', 'everything that can take this verdict');
    if (verdict === 'sign-off')
      command.option('--verified-only', 'of a token, a group or --all: leave out what needs review');
  }
  addReviewActions(review);
  writingCommand(review, 'countersign', "check another reviewer's file and sign its head in your own")
    .argument('<OTHER>', 'the review to countersign')
    .option(...LATE)
    .action(async (bundle: string, path: string, other: string, { key, note, late }: WriteOptions) => {
      const { describeHead, withReview } = await import('../reviewing.js');
      await withReview(bundle, path, key, (own) => {
        own.countersign(other, { note, lateReason: late });
        const { of } = own.checked!.countersignatures.at(-1)!;
        say(`Countersigned the review by ${of.reviewer} (${of.fingerprint}) at ${of.head}.`, describeHead(own));
      });
    });
  writingCommand(review, 'complete', 'lock your review, so that any later addition must give its reason').action(
    async (bundle: string, path: string, { key, note }: WriteOptions) => {
      const { describeHead, withReview } = await import('../reviewing.js');
      await withReview(bundle, path, key, (own) => {
        own.complete({ note });
        say('Completed.', describeHead(own));
      });
    },
  );
  review
    .command('list')
    .description('check reviews and print all that they say')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<REVIEW...>', 'review files')
    .option('--signers <FILE>', 'an allowed_signers file with the reviewers that you trust')
    .option('--json', 'print JSON')
    .action(list);
}
