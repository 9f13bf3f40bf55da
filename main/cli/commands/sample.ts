import { Option, type Command } from 'commander';
import { STATUSES } from '../../../core/format/portable/status.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { quoted } from '../../../core/platform/portable/text.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { selectionText } from '../../../core/verifier/portable/sample-words.js';
import type { RecordRow } from '../../../core/verifier/records/views.js';
import type { LimitRequest, SizeRequest } from '../../../core/verifier/sampling/attributes.js';
import { STRATIFIERS, type DrawRequest, type SamplePlan } from '../../../core/verifier/sampling/views.js';
import { percentage, wholeNumber } from '../numbers.js';
import { oneRecord } from '../one-record.js';
import { oneSource } from '../one-source.js';
import { addNumberedAction } from '../review-actions.js';
import { EXIT, collect, columns, say, sayJson, tell, terminalWork } from '../terminal.js';

const SIZE_HELP = `
Binomial, as in the AICPA's tables; hypergeometric if a population is given.

Example:
  tieout sample size --confidence 95 --tolerable 5 --expected 1     prints 93`;

const LIMIT_HELP = `
Example:
  tieout sample limit --confidence 95 --size 100 --deviations 1     prints 4.7`;

const DRAW_HELP = `
The seal's digest and the seed determine the sample, so anyone can draw it again. Choose the seed after the bundle has
arrived. With --review and --key the draw is logged, with its plan if the three rates are given.

Examples:
  tieout sample draw june.zip --size 60 --seed "dice 4 1 6 6 2"
  tieout sample draw june.zip --size 93 --seed 80417 --confidence 95 --tolerable 5 --expected 1 \\
      --review mine.tieout-review --key auditor.key`;

const EVALUATE_HELP = `
A drawn record is clean only if a trusted reviewer signed it off itself. Exceptions, failures and gaps are deviations.
Exits 1 if a sample exceeds its tolerable rate or a review is damaged, and 3 if records are left to review.

Example:
  tieout sample evaluate june.zip mine.tieout-review --signers allowed_signers`;

interface DrawOptions extends Omit<DrawRequest, 'changedSince'>, Partial<SamplePlan> {
  changedSince?: string;
  keyItem?: string[];
  review?: string;
  key?: string;
  note?: string;
  late?: string;
}

function misused(problem: string): TieoutError {
  return new TieoutError('usage', problem, { remedy: 'See `tieout sample draw --help`.' });
}

function planFrom({ confidence, tolerable, expected, finite }: DrawOptions): SamplePlan | undefined {
  if ([confidence, tolerable, expected, finite].every((given) => given === undefined)) return undefined;
  if (confidence === undefined || tolerable === undefined || expected === undefined) {
    throw misused('A plan needs --confidence, --tolerable and --expected together.');
  }
  return { confidence, tolerable, expected, finite: !!finite };
}

/** An id alone does not say which record was drawn, where there are several datasets or fields. */
function printDrawn(drawn: readonly RecordRow[]): void {
  drawn.forEach(({ id }) => say(id));
  if (drawn.every(({ dataset, field }) => dataset === drawn[0].dataset && field === drawn[0].field)) return;
  tell('These records are of several datasets or fields. To draw from one, give --dataset and --field.');
  columns(drawn.map(({ id, dataset, field }) => [id, dataset, field])).forEach((line) => tell(line));
}

async function requestFrom(examination: Examination, options: DrawOptions): Promise<DrawRequest> {
  const { source, changedSince: earlier, keyItem = [] } = options;
  const request = {
    ...options,
    source: source && oneSource(examination, source),
    keyEntries: keyItem.map((id) => examination.records.row(oneRecord(examination, id, options)).seq),
    changedSince: undefined,
  };
  if (earlier === undefined) return request;
  const { compareWithEarlier } = await import('../../../core/verifier/compare/compare.js');
  const { changedSince } = await import('../../../core/audit/sampling/changed-since.js');
  return { ...request, changedSince: changedSince(await compareWithEarlier(examination, earlier, {}, terminalWork)) };
}

async function draw(bundle: string, options: DrawOptions): Promise<void> {
  const { review: path, key, note, late } = options;
  const plan = planFrom(options);
  if (path === undefined) {
    if ([key, plan, note, late].some((given) => given !== undefined)) throw misused('Logging a draw needs --review.');
    const { withExamination } = await import('../../../core/verifier/examination.js');
    const { drawSample } = await import('../../../core/verifier/sampling/draw.js');
    const { keyItems, records } = await withExamination(
      bundle,
      async (examination) => drawSample(examination, await requestFrom(examination, options)),
      terminalWork,
    );
    return printDrawn([...keyItems, ...records]);
  }
  if (key === undefined) throw misused('Logging a draw needs --key.');
  const { describeHead, withReview } = await import('../reviewing.js');
  await withReview(bundle, path, key, async (review, examination) => {
    const { records } = examination;
    const { entries, design } = review.logDraw({
      ...(await requestFrom(examination, options)),
      plan,
      note,
      lateReason: late,
    });
    printDrawn([...(design?.keyEntries ?? []), ...entries].map((seq) => records.row(records.recordAt(seq)!)));
    tell(`Logged. ${describeHead(review)}`);
  });
}

async function evaluate(bundle: string, files: string[], options: { signers?: string; json?: boolean }): Promise<void> {
  const { describeFinding, withSettlement } = await import('../reviewing.js');
  const { evaluateSample } = await import('../../../core/audit/sampling/evaluate.js');
  const { requireSound } = await import('../../../core/verifier/examination.js');
  await withSettlement(bundle, files, options.signers, (settlement, examination) => {
    requireSound(examination);
    const { findings } = settlement;
    const samples = settlement.samples.map(({ number, draw: logged }) => ({
      number,
      draw: logged,
      evaluation: evaluateSample(examination, logged, settlement),
    }));
    const any = (conclusion: string): boolean => samples.some(({ evaluation }) => evaluation.conclusion === conclusion);
    if (any('exceeds-tolerance') || findings.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.fail;
    else if (any('unfinished') || samples.every(({ draw: logged }) => logged.abandoned))
      process.exitCode = EXIT.incomplete;
    if (options.json) return sayJson({ samples, findings });
    if (samples.length === 0) say('No sample is logged.');
    for (const { number, draw: logged, evaluation } of samples) {
      const open = evaluation.items.filter(({ outcome }) => outcome !== 'clean');
      say(
        `Sample ${number}: ${selectionText(logged)}, by ${logged.reviewer} with the seed ${quoted(logged.seed)}`,
        `  ${evaluation.statement}`,
      );
      columns(open.map(({ id, outcome, reason }) => [id, outcome, reason])).forEach((line) => say(line));
    }
    findings.forEach((finding) => say(describeFinding(finding)));
  });
}

export function register(program: Command): void {
  const sample = program.command('sample').description('size, draw and evaluate an attribute sample');
  sample
    .command('size')
    .description('print how many records to examine')
    .requiredOption('--confidence <PCT>', 'the confidence level', percentage)
    .requiredOption('--tolerable <PCT>', 'the highest deviation rate that you would accept', percentage)
    .requiredOption('--expected <PCT>', 'the deviation rate that you expect', percentage)
    .option('--population <N>', 'how many records there are', wholeNumber)
    .addHelpText('after', SIZE_HELP)
    .action(async (options: SizeRequest) => {
      const { sampleSize } = await import('../../../core/verifier/sampling/attributes.js');
      say(String(sampleSize(options)));
    });
  sample
    .command('limit')
    .description('print the upper deviation limit, in percent')
    .requiredOption('--confidence <PCT>', 'the confidence level', percentage)
    .requiredOption('--size <N>', 'how many records were examined', wholeNumber)
    .requiredOption('--deviations <K>', 'how many of them deviated', wholeNumber)
    .option('--population <N>', 'how many records there are', wholeNumber)
    .addHelpText('after', LIMIT_HELP)
    .action(async (options: LimitRequest) => {
      const { upperDeviationLimit } = await import('../../../core/verifier/sampling/attributes.js');
      say(upperDeviationLimit(options).toFixed(1));
    });
  sample
    .command('draw')
    .description('print a sample of the records, one id a line')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .requiredOption('--size <N>', 'how many records to draw', wholeNumber)
    .requiredOption('--seed <TEXT>', 'any text that the analyst could not have known')
    .option('--dataset <D>', 'draw only from this dataset')
    .option('--field <F>', 'draw only from this field')
    .addOption(new Option('--status <STATUS>', 'draw only from the records with this status').choices(STATUSES))
    .option('--source <NAME>', 'draw only from the records of this source, by name or address')
    .option('--changed-since <BUNDLE>', 'draw only from the records that are new or have another value since')
    .addOption(
      new Option('--stratify <BY>', 'draw from each stratum in proportion, and at least one').choices(STRATIFIERS),
    )
    .option('--key-item <ID>', 'a record to test for certain, beside those drawn (repeatable)', collect)
    .option('--review <FILE>', 'log the draw in this review')
    .option('--key <KEY>', "the reviewer's private key")
    .option('--confidence <PCT>', 'the plan: its confidence level', percentage)
    .option('--tolerable <PCT>', 'the plan: its tolerable rate', percentage)
    .option('--expected <PCT>', 'the plan: its expected rate', percentage)
    .option('--finite', 'the plan allows for the size of the population')
    .option('--note <TEXT>', 'a note to keep with the draw')
    .option('--late <REASON>', 'why it is added to a completed review')
    .addHelpText('after', DRAW_HELP)
    .action(draw);
  addNumberedAction(
    sample,
    'abandon',
    'set a sample of yours aside; --note gives the reason, which is reported',
    'abandonSample',
    (number) => `Abandoned sample ${number}.`,
  );
  sample
    .command('evaluate')
    .description('conclude on the samples that reviews have logged')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<REVIEW...>', 'review files')
    .option('--signers <FILE>', 'an allowed_signers file with the reviewers that you trust')
    .option('--json', 'print JSON')
    .addHelpText('after', EVALUATE_HELP)
    .action(evaluate);
}
