import type { Command } from 'commander';
import type { Voided } from '../../../core/author/records/void.js';
import { formatCount, plural } from '../../../core/platform/portable/text.js';
import { formatInstant } from '../../../core/platform/portable/time.js';
import { wholeNumber } from '../numbers.js';
import { tellWarnings } from '../print-ingest.js';
import { columns, say, sayJson, terminalWork } from '../terminal.js';

const CHANGES_SHOWN = 10;
const INPUTS_SHOWN = 3;

interface Flags {
  readonly reason: string;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

function print({ runs, rows, restored, removed, changeList }: Voided, dryRun?: boolean): void {
  if (runs.length === 0) return say('Nothing was appended.');
  say(
    `Voided ${runs.length === 1 ? 'run' : 'runs'} ${runs.join(', ')}, taking back ${plural(rows, 'row')}.`,
    `Records: ${formatCount(restored)} back as they were, ${formatCount(removed)} out of the population.`,
    ...columns(
      changeList
        .slice(0, CHANGES_SHOWN)
        .map(({ id, field, before, after }) => [id, field, `${before ?? '(none)'} -> ${after ?? '(none)'}`]),
    ),
    ...(restored + removed > CHANGES_SHOWN ? [`  and ${formatCount(restored + removed - CHANGES_SHOWN)} more`] : []),
    dryRun
      ? 'This was a dry run: nothing was written.'
      : 'The auditor will see the reason, and must accept it. Its files are still sent, unless you "tieout withhold" them.',
  );
}

async function listRuns(ledger: string, { json }: Pick<Flags, 'json'>): Promise<void> {
  const { ledgerRuns } = await import('../../../core/author/records/runs.js');
  const runs = await ledgerRuns(ledger, terminalWork);
  if (json) return sayJson(runs);
  const rows = runs.map(({ run, command, recordedAt, asOf, inputs, read, voided }) => [
    String(run),
    command,
    formatInstant(recordedAt),
    asOf ?? '',
    formatCount(read),
    inputs.slice(0, INPUTS_SHOWN).join(', ') + (inputs.length > INPUTS_SHOWN ? ', ...' : ''),
    voided?.reason ?? '',
  ]);
  say(...columns([['Run', 'Command', 'Made', 'As of', 'Rows', 'Files', 'Voided because'], ...rows], ''));
}

export function register(program: Command): void {
  program
    .command('runs')
    .summary("list a ledger's stamps and imports")
    .description('List the stamps, imports and corrections of a ledger, with the numbers that "void" takes.')
    .argument('<ledger>', "the ledger's folder")
    .option('--json', 'print the result as JSON')
    .action(listRuns);

  program
    .command('void')
    .summary('take back a mistaken run, in the open')
    .description(
      'Take back a mistaken run. Its rows stay in the log and stop counting; the verdict is incomplete until a reviewer accepts the reason.',
    )
    .argument('<ledger>', "the ledger's folder")
    .argument('<run...>', 'its number, as "stamp" and "runs" give it', (text, earlier: number[] = []) => [
      ...earlier,
      wholeNumber(text),
    ])
    .requiredOption('--reason <text>', 'why; the auditor sees it')
    .option('--dry-run', 'write nothing; show what would change')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      '\nExample:\n  tieout void ledger 9421 --reason "Stamped the draft instead of the final list"',
    )
    .action(async (ledger: string, runs: number[], { reason, dryRun, json }: Flags) => {
      const { voidRun } = await import('../../../core/author/records/void.js');
      const result = await voidRun(ledger, runs, { reason }, { ...terminalWork, dryRun });
      tellWarnings(result.warnings);
      if (json) sayJson(result);
      else print(result, dryRun);
    });
}
