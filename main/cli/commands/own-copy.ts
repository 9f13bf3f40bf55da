import { Option, type Command } from 'commander';
import type { CopyRequest } from '../../../core/audit/own-copy/compare-copy.js';
import type { UnsignedComparison } from '../../../core/audit/own-copy/tally.js';
import { COPY_JUDGEMENTS, type CopyJudgement } from '../../../core/format/outside/own-copy.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { formatCount } from '../../../core/platform/portable/text.js';
import * as words from '../../../core/verifier/portable/copy-words.js';
import { wholeNumber } from '../numbers.js';
import { LATE } from '../review-actions.js';
import { EXIT, collect, columns, say, sayJson, terminalWork } from '../terminal.js';

const DIFFERENCES_SHOWN = 50;
const HELP = `
Without --review it only shows the result. Exits 0 if the two agree, and 3 if there is something to judge.

Examples:
  tieout own-copy source june.zip from-county.csv
  tieout own-copy population june.zip tax-roll.xlsx --id-column APN --id-step remove:-
  tieout own-copy mapping june.zip approved.csv --review mine.tieout-review --key auditor.key --origin "Board minutes"
  tieout own-copy judge june.zip mine.tieout-review --key auditor.key --line 3 --as explained --note "Rezoned in July."`;

interface Flags {
  readonly of?: string;
  readonly idColumn?: string[];
  readonly idStep?: string[];
  readonly review?: string;
  readonly key?: string;
  readonly origin?: string;
  readonly note?: string;
  readonly late?: string;
  readonly all?: boolean;
  readonly json?: boolean;
}

function print(comparison: UnsignedComparison, line: number | null, flags: Flags): void {
  const { of, differences, method, copy } = comparison;
  if (!words.agrees(comparison)) process.exitCode = EXIT.incomplete;
  if (flags.json) return sayJson({ ...comparison, line });
  say(words.resultText(comparison), method, `The copy is ${copy.address}.`);
  const shown = flags.all ? differences : differences.slice(0, DIFFERENCES_SHOWN);
  const rows = shown.map((each) => words.differenceCells(each).map(String));
  if (rows.length > 0) for (const row of ['', ...columns([words.differenceColumns(of), ...rows])]) say(row);
  const more = differences.length - shown.length;
  if (more > 0) say(`  and ${formatCount(more)} more; --all or --json lists every one.`);
  if (line === null) return say('', 'Nothing was recorded. To sign this in, add --review, --key and --origin.');
  say('', `Signed into ${flags.review} as line ${line}. The copy is kept in ${flags.review}.copies.`);
  if (!words.agrees(comparison)) say(`Say what you make of it with: tieout own-copy judge … --line ${line}`);
}

async function compare(of: CopyRequest['of'], bundle: string, path: string, flags: Flags): Promise<void> {
  const { review: reviewPath, key, origin, note, late: lateReason } = flags;
  if ([reviewPath, key, origin, note, lateReason].some(Boolean) && !(reviewPath && key && origin?.trim())) {
    throw new TieoutError('usage', 'Signing a comparison needs --review, --key and --origin together.');
  }
  const { compareOwnCopy } = await import('../../../core/audit/own-copy/compare-copy.js');
  const request = { ...flags, of, sealed: flags.of, idColumns: flags.idColumn, idSteps: flags.idStep };
  if (!reviewPath) {
    const { withExamination } = await import('../../../core/verifier/examination.js');
    const comparison = await withExamination(
      bundle,
      (each) => compareOwnCopy(each, path, request, terminalWork),
      terminalWork,
    );
    return print(comparison, null, flags);
  }
  const { signOwnCopy } = await import('../../../core/audit/own-copy/sign-copy.js');
  const { withReview } = await import('../reviewing.js');
  await withReview(bundle, reviewPath, key!, async (review, examination) => {
    const comparison = await compareOwnCopy(examination, path, request, terminalWork);
    print(
      comparison,
      await signOwnCopy(review, path, comparison, { origin: origin!, note, lateReason }, terminalWork),
      flags,
    );
  });
}

async function judge(bundle: string, path: string, flags: Flags & { line: number; as: CopyJudgement }): Promise<void> {
  const { judgeOwnCopy } = await import('../../../core/audit/own-copy/sign-copy.js');
  const { describeHead, withReview } = await import('../reviewing.js');
  await withReview(bundle, path, flags.key!, (review) => {
    judgeOwnCopy(review, flags.line, flags.as, { note: flags.note, lateReason: flags.late });
    say(`${words.JUDGEMENT_LABELS[flags.as]}: the comparison at line ${flags.line}.`, describeHead(review));
  });
}

function comparing(parent: Command, of: CopyRequest['of'], description: string): Command {
  return parent
    .command(of)
    .description(description)
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<FILE>', 'the file that you got yourself')
    .option('--review <FILE>', 'sign the result into your review, and keep the copy beside it')
    .option('--key <KEY>', 'your private key')
    .option('--origin <TEXT>', 'where and how you got the file')
    .option('--note <TEXT>', 'what you found')
    .option(...LATE)
    .option('--all', `print every difference, not the first ${DIFFERENCES_SHOWN}`)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', HELP)
    .action((bundle: string, path: string, flags: Flags) => compare(of, bundle, path, flags));
}

const readingTable = (command: Command): Command =>
  command
    .option('--sheet <NAME>', "the workbook's sheet")
    .option('--member <NAME>', 'the file to read inside a zip')
    .option('--encoding <LABEL>', "the text's encoding, if it is guessed wrongly")
    .option('--separator <C>', "the columns' separator, if it is guessed wrongly")
    .option('--header-row <N>', 'the line that names the columns', wholeNumber);

export function register(program: Command): void {
  const parent = program
    .command('own-copy')
    .description('compare a source, the population or the mapping with a file that you got yourself')
    .addHelpText('after', HELP);
  const which = ['--of <NAME|ADDRESS>', 'the sealed file that it is a copy of, if there are several'] as const;
  comparing(parent, 'source', "re-perform a source's records on your own copy of it").option(...which);
  readingTable(comparing(parent, 'population', 'reconcile the records with an independent list of ids, both ways'))
    .option('--id-column <NAME>', "the list's id column; several are joined by a hyphen", collect)
    .option('--id-step <STEP>', "a step that makes the list's ids into the ledger's; may be repeated", collect)
    .option('--loose', 'match ids whatever their case, punctuation and leading zeros')
    .option('--dataset <D>', 'the dataset, if there are several')
    .option('--field <F>', 'the field, if there are several');
  readingTable(comparing(parent, 'mapping', 'compare the sealed mapping with the approved table, line by line'))
    .option(...which)
    .option('--raw-column <NAME>', "the approved table's codes")
    .option('--target-column <NAME>', 'what they map to');
  parent
    .command('judge')
    .description('say what you make of a comparison; one that differs holds back "pass" until you do')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<REVIEW>', 'your review file')
    .requiredOption('--key <KEY>', 'your private key')
    .requiredOption('--line <N>', "the comparison's line in the review", wholeNumber)
    .addOption(
      new Option('--as <JUDGEMENT>', 'an exception goes on holding it back')
        .choices(COPY_JUDGEMENTS)
        .makeOptionMandatory(),
    )
    .requiredOption('--note <TEXT>', 'why')
    .option(...LATE)
    .action(judge);
}
