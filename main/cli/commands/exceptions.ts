import type { Command } from 'commander';
import { plural } from '../../../core/platform/portable/text.js';
import { formatInstant } from '../../../core/platform/portable/time.js';
import { EXCEPTION_STATE_LABELS } from '../../../core/verifier/portable/conclusions.js';
import type { ReviewSettlement } from '../../../core/verifier/review/settle.js';
import type { ClientAnswer } from '../../../core/verifier/review/views.js';
import type { Verification } from '../../../core/verifier/verify.js';
import { addInHandFlags, verifyOptionsOf, type InHandFlags } from '../in-hand-flags.js';
import { wholeNumber } from '../numbers.js';
import { EXIT, say, sayJson, terminalWork } from '../terminal.js';

const HELP = `
Examples, for the auditor:
  tieout exceptions write june.zip june.tieout-exceptions --review mine.tieout-review
  tieout exceptions list july.zip --since june.zip --since-review mine.tieout-review
and for the analyst:
  tieout exceptions todo ledger june.tieout-exceptions
  tieout exceptions answer ledger june.tieout-exceptions 3 --answer "Rezoned in May." --by "Assessor's office"`;

const answerLines = (answers: readonly ClientAnswer[]): string[] =>
  answers.map(({ answer, by, at }) => `    The client's word (${by}, ${formatInstant(at)}): ${answer}`);

async function withRegister(
  bundle: string,
  flags: InHandFlags,
  job: (verification: Verification, settlement?: ReviewSettlement) => unknown,
): Promise<void> {
  const { withVerification } = await import('../../../core/verifier/verify.js');
  const { requireSound } = await import('../../../core/verifier/examination.js');
  const { requireReadable } = await import('../../../core/audit/review/register.js');
  const checked = (verification: Verification): unknown => {
    const settlement = verification.view.settlement as ReviewSettlement | undefined;
    requireSound(verification.examination);
    requireReadable([...(settlement?.findings ?? []), ...(verification.since?.findings ?? [])]);
    return job(verification, settlement);
  };
  await withVerification(bundle, verifyOptionsOf(flags), checked, terminalWork);
}

function list(bundle: string, flags: InHandFlags & { json?: boolean }): Promise<void> {
  return withRegister(bundle, flags, (_, settlement) => {
    const register = settlement?.register ?? [];
    if (settlement?.exceptions) process.exitCode = EXIT.incomplete;
    if (flags.json) return sayJson(register);
    for (const { number, label, state, reviewer, note, answers, resolution } of register) {
      say(`${number}. ${label}: ${EXCEPTION_STATE_LABELS[state]}`, `    ${reviewer}: ${note}`, ...answerLines(answers));
      if (resolution) say(`    ${resolution}`);
    }
    say(`${plural(register.length, 'exception')}, ${settlement?.exceptions ?? 0} standing.`);
  });
}

function write(bundle: string, target: string, flags: InHandFlags & { overwrite?: boolean }): Promise<void> {
  return withRegister(bundle, flags, async ({ examination }, settlement) => {
    const { writeRegister } = await import('../../../core/audit/review/register.js');
    await writeRegister(examination, settlement?.register ?? [], target, flags);
    say(`Wrote ${plural(settlement?.register.length ?? 0, 'exception')} to ${target}.`);
  });
}

async function todo(ledger: string, file: string, flags: { json?: boolean }): Promise<void> {
  const { exceptionsToDo } = await import('../../../core/author/exceptions/exceptions.js');
  const all = await exceptionsToDo(ledger, file, terminalWork);
  const left = all.filter(({ progress }) => progress === 'to-do').length;
  if (left > 0) process.exitCode = EXIT.incomplete;
  if (flags.json) return sayJson(all);
  for (const { number, about, progress, raised_by, note, current, answers } of all) {
    const now = current ? [`    In the ledger: ${current.value ?? 'no value'} (${current.status})`] : [];
    say(`${number}. ${about}: ${progress}`, `    ${raised_by}: ${note}`, ...now, ...answerLines(answers));
  }
  say(`${plural(all.length, 'exception')}, ${left} left to correct or answer.`);
}

export function register(program: Command): void {
  const exceptions = program
    .command('exceptions')
    .description('the exception register: list it, send it to the client, answer it')
    .addHelpText('after', HELP);
  const ofBundle = (name: string, description: string): Command =>
    addInHandFlags(
      exceptions.command(name).description(description).argument('<BUNDLE>', 'a bundle, as a folder or a zip'),
    );
  const ofLedger = (name: string, description: string): Command =>
    exceptions
      .command(name)
      .description(description)
      .argument('<LEDGER>', "the ledger's folder")
      .argument('<FILE>', "the auditor's .tieout-exceptions file");
  ofBundle('list', 'print the register; exits 3 while an exception stands').option('--json', 'print JSON').action(list);
  ofBundle('write', 'write the register for the client')
    .argument('<FILE>', "a .tieout-exceptions file for the analyst's Tieout, or an .xlsx workbook")
    .option('--overwrite', 'replace FILE if it exists')
    .action(write);
  ofLedger('todo', 'print what the auditor asks; exits 3 while some is neither corrected nor answered')
    .option('--json', 'print JSON')
    .action(todo);
  ofLedger('answer', 'put an answer in the ledger, to go with the next bundle')
    .argument('<NUMBER>', "the exception's number", wholeNumber)
    .requiredOption('--answer <TEXT>', 'what the auditor should know')
    .option('--by <NAME>', 'who answers (default: your login name)')
    .action(async (ledger: string, file: string, number: number, { answer, by }: { answer: string; by?: string }) => {
      const { answerExceptions } = await import('../../../core/author/exceptions/exceptions.js');
      await answerExceptions(ledger, file, [{ number, answer, by }], terminalWork);
      say(`Answered exception ${number}. Export a bundle to send the answer.`);
    });
}
