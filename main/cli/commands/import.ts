import type { Command } from 'commander';
import type { Importer, ImportOptions } from '../../../core/author/import/importer.js';
import { flagOf } from '../../../core/author/import/options.js';
import { IMPORTERS } from '../../../core/author/import/registry.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { addImportOption, describeOption, flagWithValue } from '../import-flags.js';
import { reportIngest } from '../print-ingest.js';
import { columns, terminalWork } from '../terminal.js';

function helpOn({ name, help, options }: Importer): string {
  const rows = options.map((option) => [flagWithValue(option), describeOption(option)]);
  return ['', `${name}: ${help}`, ...columns(rows)].join('\n');
}

/** Unwraps the options that this importer takes only once. */
function optionsFor(kind: string, flags: ImportOptions): ImportOptions {
  const once = IMPORTERS.find(({ name }) => name === kind)?.options.filter(({ repeatable }) => !repeatable) ?? [];
  const options = { ...flags };
  for (const { name } of once) {
    const given = flags[name];
    if (typeof given !== 'object') continue;
    if (given.length > 1) throw new TieoutError('bad-option', `${flagOf(name)} can be given only once for ${kind}.`);
    options[name] = given[0];
  }
  return options;
}

async function run(
  ledger: string,
  kind: string,
  file: string,
  flags: ImportOptions & { json?: boolean; dryRun?: boolean },
): Promise<void> {
  const { importFile } = await import('../../../core/author/import/ingest.js');
  const { json, dryRun, ...others } = flags;
  const result = await importFile(ledger, kind, file, optionsFor(kind, others), { ...terminalWork, dryRun });
  reportIngest(result, 'imported', { json, dryRun });
}

export function register(program: Command): void {
  const command = program
    .command('import')
    .summary('take in what a pipeline already wrote')
    .description(
      'Store what a pipeline wrote, as claimed, repairing nothing. The ledger is created if need be; a repeat appends nothing.',
    )
    .argument('<ledger>', "the ledger's folder")
    .argument('<kind>', IMPORTERS.map(({ name }) => name).join(', '))
    .argument('<file>', "the pipeline's export")
    .option('--dry-run', 'write nothing')
    .option('--json', 'print the result as JSON');
  const shown = command.options.length;
  const byName = new Map(IMPORTERS.flatMap(({ options }) => options.map((option) => [option.name, option] as const)));
  for (const option of byName.values()) addImportOption(command, option);
  for (const option of command.options.slice(shown)) option.hideHelp();
  command
    .addHelpText(
      'after',
      `${IMPORTERS.map(helpOn).join('\n')}

Exits 3 if rows were quarantined.

Example:
  tieout import ledger audit-rows audit.csv --sources archive --source-raw-column zone \\
    --mapping taxonomy@2026-06-01=taxonomy.csv`,
    )
    .action(run);
}
