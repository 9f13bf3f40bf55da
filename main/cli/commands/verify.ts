import type { Command } from 'commander';
import type { Verification } from '../../../core/verifier/verify.js';
import { rootsOption, timestampOption, type OutsideFlags } from '../outside-flags.js';
import { printComparison } from '../print-comparison.js';
import { printReport, printReportJson } from '../print-report.js';
import { EXIT, collect, say, terminalWork } from '../terminal.js';

interface Flags extends OutsideFlags {
  readonly signers?: string;
  readonly since?: string;
  readonly sinceReview?: string[];
  readonly review?: string[];
  readonly all?: boolean;
  readonly json?: boolean;
}

const EXIT_CODES = { pass: EXIT.done, fail: EXIT.fail, incomplete: EXIT.incomplete } as const;

async function run(path: string, flags: Flags): Promise<void> {
  const { withVerification } = await import('../../../core/verifier/verify.js');
  const present = async ({ examination, view, since }: Verification): Promise<void> => {
    const summary = examination.summary(view);
    process.exitCode = EXIT_CODES[summary.verdict];
    if (flags.json) return printReportJson(summary, examination.findings(view), since);
    await printReport(path, summary, examination.findings(view), flags.all ?? false);
    if (since) printComparison(since);
    say('', summary.basis.text, `Verdict: ${summary.verdict.toUpperCase()}`);
  };
  const { signers, since, sinceReview: sinceReviews, review: reviews, timestamp: timestamps, roots } = flags;
  await withVerification(path, { signers, since, sinceReviews, reviews, timestamps, roots }, present, terminalWork);
}

export function register(program: Command): void {
  program
    .command('verify')
    .summary('check a bundle or a proof, offline')
    .description(
      'Check the files and the signature, recompute every token, and re-perform every value against its source.',
    )
    .argument('<bundle>', 'a bundle (folder or zip), or a proof')
    .option('--signers <file>', 'your own allowed_signers list; without it nothing can pass')
    .option('--review <file>', 'a review whose trusted conclusions settle open items; may be repeated', collect)
    .option('--since <bundle>', 'an earlier bundle: prove that the log was only appended to, and list what changed')
    .option('--since-review <file>', 'a review of that earlier bundle; may be repeated', collect)
    .addOption(timestampOption())
    .addOption(rootsOption())
    .option('--all', 'print every warning, not the first 50 of each sort')
    .option('--json', 'print the report as JSON, with every finding')
    .addHelpText(
      'after',
      '\nExits 0 for pass, 1 for fail, 3 for incomplete, 2 if it could not run.\n\nExample:\n  tieout verify june.zip --signers allowed_signers',
    )
    .action(run);
}
