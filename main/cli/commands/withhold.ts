import { Option, type Command } from 'commander';
import { plural } from '../../../core/platform/portable/text.js';
import { tellWarnings } from '../print-ingest.js';
import { say, sayJson, terminalWork } from '../terminal.js';

interface Flags {
  readonly reason: string;
  readonly restore?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

async function run(ledger: string, source: string, { reason, restore, dryRun, json }: Flags): Promise<void> {
  const { restoreSource, withholdSource } = await import('../../../core/author/records/withhold.js');
  const write = { ...terminalWork, dryRun };
  const result = await (restore
    ? restoreSource(ledger, source, write)
    : withholdSource(ledger, source, { reason }, write));
  tellWarnings(result.warnings);
  if (json) return sayJson(result);
  say(
    ...result.sources.map(({ name, address }) => `${restore ? 'Restored' : 'Withheld'} ${name} (${address}).`),
    `${plural(result.records, 'record needs', 'records need')} review because a source is withheld.`,
    ...(dryRun ? ['This was a dry run: nothing was written.'] : []),
  );
}

export function register(program: Command): void {
  program
    .command('withhold')
    .summary('keep a source out of bundles, in the open')
    .description(
      'Keep a source that must not be sent out of every later bundle. Its address stays, and nothing that rests on it verifies.',
    )
    .argument('<ledger>', "the ledger's folder")
    .argument('<source>', 'its name, its address or the start of that, or the path of a copy')
    .option('--reason <text>', 'why; the auditor sees it, and must accept it')
    .addOption(new Option('--restore', 'let a withheld source into bundles again').conflicts('reason'))
    .option('--dry-run', 'write nothing')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nExample:\n  tieout withhold ledger owners.csv --reason "It holds owners' home addresses"`)
    .action(run);
}
