import { InvalidArgumentError, type Command } from 'commander';
import type { JobOptions, JobResult } from '../../../core/author/jobs/run-job.js';
import { PERIOD_OPTIONS } from '../../../core/author/portable/options.js';
import { asJobKey, describeTrouble } from '../../../core/author/portable/trouble-words.js';
import { addOptions } from '../import-flags.js';
import { printIngest, tellWarnings } from '../print-ingest.js';
import { printPreview, printSample, printStamped } from '../print-stamp.js';
import { EXIT, collect, columns, say, sayJson, terminalWork } from '../terminal.js';

interface Flags extends Omit<JobOptions, 'files' | 'assign'> {
  readonly file?: Record<string, string[]>;
  readonly schema?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

function addFile(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, name, path] = /^(.+?)=(.+)$/s.exec(text) ?? [];
  if (!path) throw new InvalidArgumentError('Write it as NAME=PATH, with the name that the job has for the file.');
  return { ...earlier, [name]: [...(Object.hasOwn(earlier, name) ? earlier[name] : []), path] };
}

function print({ inputs, stamps, preview }: JobResult, dryRun?: boolean): void {
  say('Files:', ...columns(inputs.map(({ role, name, paths }) => [role, name, paths.join(', ')])));
  for (const stamp of stamps) {
    say('', `== ${stamp.name}`);
    if (stamp.sample) printSample(stamp.sample);
    printIngest(stamp, 'stamped', asJobKey);
    printStamped(stamp);
  }
  if (preview) printPreview(preview);
  if (dryRun) say('This was a dry run: nothing was written.');
}

async function run(job: string | undefined, given: string[], flags: Flags, command: Command): Promise<void> {
  const { file: assign, schema, dryRun, json, ...options } = flags;
  if (schema) return sayJson((await import('../../../core/author/jobs/job-file.js')).jobSchema());
  if (job === undefined) return command.error("error: missing required argument 'job'");
  const { runJob } = await import('../../../core/author/jobs/run-job.js');
  const { isLedger } = await import('../../../core/format/ledger/database.js');
  // Every other command takes its ledger as an argument.
  const ledger = options.ledger ?? given.find(isLedger);
  const files = given.filter((path) => path !== ledger);
  const result = await runJob(job, { ...options, ledger, files, assign }, { ...terminalWork, dryRun });
  process.exitCode = result.quarantined > 0 ? EXIT.incomplete : EXIT.done;
  tellWarnings(result.warnings);
  for (const { name, notices } of result.stamps)
    tellWarnings(notices.map((notice) => `${name}: ${describeTrouble(notice, asJobKey)}`));
  if (json) sayJson(result);
  else print(result, dryRun);
}

export function register(program: Command): void {
  const command = program
    .command('run')
    .summary("repeat a saved job on this period's files")
    .description(
      'Run the stamps of a job, all or none. If a file no longer fits, it says where, and writes nothing. "stamp --save-job" makes a job.',
    )
    .usage('[options] <job> [files...]')
    .argument('[job]', "the job's file")
    .argument('[files...]', "this period's files, or a folder of them (default: those that the job names)")
    .option('--ledger <dir>', 'the ledger (default: the one that the job names)')
    .option('--file <name=path>', 'read PATH where the job names NAME; may be repeated', addFile)
    .option('--only <name>', 'run only this stamp; may be repeated', collect);
  addOptions(command, PERIOD_OPTIONS)
    .option('--dry-run', 'write nothing; show the first rows as they are read, the changes, and what would verify')
    .option('--json', 'print the result as JSON')
    .option('--schema', "print the JSON Schema of a job's file")
    .addHelpText(
      'after',
      '\nExits 3 if rows were quarantined.\n\nExample:\n  tieout run zoning.tieout-job.json parcels-2026-07.csv --as-of 2026-07-01 --dry-run',
    )
    .action(run);
}
