import type { Command } from 'commander';
import type { ImportOptions } from '../../../core/author/import/importer.js';
import { asStampOptions } from '../../../core/author/import/options.js';
import { BACKFILL_OPTIONS, BACKFILL_OPTION_GROUPS } from '../../../core/author/portable/options.js';
import type { BackfillOptions } from '../../../core/author/records/backfill.js';
import { MAPPING_OPTIONS, SOURCE_OPTIONS } from '../../../core/author/records/import-options.js';
import { addImportOption, addOptionGroups, addScopeOptions } from '../import-flags.js';
import { reportIngest } from '../print-ingest.js';
import { EXIT, collect, terminalWork } from '../terminal.js';

interface Output {
  readonly json?: boolean;
  readonly dryRun?: boolean;
}

function finish(command: Command, example: string): Command {
  return command
    .argument('<ledger>', "the ledger's folder")
    .option('--dry-run', 'write nothing')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nExample:\n  ${example}`);
}

function registerBackfill(program: Command): void {
  const command = program
    .command('backfill')
    .summary('derive records again under a new transform or recipe')
    .description(
      'Derive current records again from their archived sources, quarantined ones too, and stamp live values that never were. Old rows stay untouched.',
    );
  finish(command, 'tieout backfill ledger --transform zoning@2.0.0/load --mapping taxonomy-v2.csv');
  addOptionGroups(command, BACKFILL_OPTION_GROUPS).action(async (ledger: string, flags: ImportOptions & Output) => {
    const { backfill } = await import('../../../core/author/records/backfill.js');
    const options = asStampOptions<BackfillOptions>(flags, BACKFILL_OPTIONS);
    reportIngest(await backfill(ledger, options, { ...terminalWork, dryRun: flags.dryRun }), 'stamped', flags);
  });
}

function registerReconcile(program: Command): void {
  const command = program
    .command('reconcile')
    .summary('re-stamp live rows whose audit row was lost')
    .description(
      'Re-stamp, from the archived source, each live row whose token has no audit row and can be reproduced. Exits 3 if some cannot.',
    )
    .option('--transform <id>', 'a transform to try, besides those in the ledger; may be repeated', collect)
    .option('--partial <reason>', "why only some of a source's ids have rows");
  for (const option of [...SOURCE_OPTIONS, ...MAPPING_OPTIONS]) addImportOption(command, option);
  finish(addScopeOptions(command), 'tieout reconcile ledger --sources archive --source-raw-column zone').action(
    async (ledger: string, { json, dryRun, ...options }: ImportOptions & Output) => {
      const { reconcile } = await import('../../../core/author/records/reconcile.js');
      const result = await reconcile(ledger, options, { ...terminalWork, dryRun });
      reportIngest(result, 're-stamped', { json, dryRun });
      if (result.unreproduced > 0) process.exitCode = EXIT.incomplete;
    },
  );
}

export function register(program: Command): void {
  registerBackfill(program);
  registerReconcile(program);
}
