import type { Command } from 'commander';
import type { Declared, IrrecoverableOptions, RetireOptions } from '../../../core/author/records/declare.js';
import { plural } from '../../../core/platform/portable/text.js';
import { addScopeOptions } from '../import-flags.js';
import { wholeNumber } from '../numbers.js';
import { tellWarnings } from '../print-ingest.js';
import { say, sayJson, terminalWork } from '../terminal.js';

const load = (): Promise<typeof import('../../../core/author/records/declare.js')> =>
  import('../../../core/author/records/declare.js');

interface Output {
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

function report(result: Declared, outcome: string, { dryRun, json }: Output): void {
  const { declared, already, outranked, run, warnings } = result;
  tellWarnings(warnings);
  if (json) return sayJson(result);
  say(
    `${plural(declared, 'record was', 'records were')} ${outcome}.`,
    ...(already > 0 ? [`${plural(already, 'was', 'were')} so already.`] : []),
    ...(outranked > 0 ? [`${plural(outranked, 'stays', 'stay')} in the population, outranked by a later row.`] : []),
    ...(run === null ? [] : [`This is run ${run}; "tieout void" takes a run back.`]),
    ...(dryRun ? ['This was a dry run: nothing was written.'] : []),
  );
}

function declaration(program: Command, name: string, summary: string): Command {
  const command = program
    .command(name)
    .summary(summary)
    .argument('<ledger>', "the ledger's folder")
    .argument('[ids...]', "the records' ids")
    .requiredOption('--reason <text>', 'why; the auditor sees it')
    .option('--dry-run', 'write nothing')
    .option('--json', 'print the result as JSON');
  return addScopeOptions(command);
}

export function register(program: Command): void {
  declaration(program, 'irrecoverable', "declare that records' sources were never archived")
    .description("Declare that records' sources were never archived. They count as gaps; no other failure is cleared.")
    .option('--missing-sources', 'every imported row whose source was not found')
    .option('--unstamped', 'every live value that has no token')
    .addHelpText(
      'after',
      '\nExample:\n  tieout irrecoverable ledger --unstamped --reason "Loaded in 2019, before sources were archived"',
    )
    .action(async (ledger: string, ids: string[], { dryRun, json, ...flags }: IrrecoverableOptions & Output) => {
      const result = await (await load()).declareIrrecoverable(ledger, { ...flags, ids }, { ...terminalWork, dryRun });
      report(result, 'declared irrecoverable', { dryRun, json });
    });

  const addEntry = (text: string, earlier: number[] = []): number[] => [...earlier, wholeNumber(text)];
  declaration(program, 'retire', 'take records out of the population')
    .description('Take records out of the population, as when parcels are merged. Their history stays.')
    .option(
      '--entry <position>',
      'a quarantined row with a blank id, by its entry in "status"; may be repeated',
      addEntry,
    )
    .option('--as-of <date>', 'the date of the retirement (default: now)')
    .addHelpText('after', '\nExample:\n  tieout retire ledger 048-217-011 --reason "Merged into 048-217-010"')
    .action(async (ledger: string, ids: string[], given: RetireOptions & Output & { entry?: number[] }) => {
      const { entry: entries, dryRun, json, ...flags } = given;
      const result = await (await load()).retire(ledger, { ...flags, ids, entries }, { ...terminalWork, dryRun });
      report(result, 'retired', { dryRun, json });
    });
}
