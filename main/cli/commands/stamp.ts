import type { Command } from 'commander';
import type { ImportOptions } from '../../../core/author/import/importer.js';
import { asStampOptions } from '../../../core/author/import/options.js';
import { STAMP_OPTIONS, STAMP_OPTION_GROUPS } from '../../../core/author/portable/options.js';
import type { StampOptions } from '../../../core/author/records/stamp.js';
import { addOptionGroups } from '../import-flags.js';
import { reportStamp } from '../print-stamp.js';
import { terminalWork } from '../terminal.js';

type Flags = ImportOptions & { readonly dryRun?: boolean; readonly json?: boolean };

async function run(ledger: string, records: string, flags: Flags): Promise<void> {
  const { stamp } = await import('../../../core/author/records/stamp.js');
  const options = asStampOptions<StampOptions>(flags, STAMP_OPTIONS);
  reportStamp(await stamp(ledger, records, options, { ...terminalWork, dryRun: flags.dryRun }), flags);
}

export function register(program: Command): void {
  const command = program
    .command('stamp')
    .summary('stamp a table of records with lineage tokens')
    .description(
      'Stamp a table of records and enclose their sources. The ledger is created if need be; a repeat appends nothing.',
    )
    .argument('<ledger>', "the ledger's folder")
    .argument('<records>', 'a table: delimited text, xlsx, JSON, a layer of shapes, or a zip that holds one')
    .option('--dry-run', 'write nothing; show the first rows as they are read, the changes, and what would verify')
    .option('--json', 'print the result as JSON');
  addOptionGroups(command, STAMP_OPTION_GROUPS)
    .addHelpText(
      'after',
      `
Exits 3 if rows were quarantined; the others are stamped all the same.

Example:
  tieout stamp ledger rezoned.csv --source ordinance.pdf --source-id-column Parcel --source-raw-column "New zone" \\
    --transform zoning_extract@2.4.1/rezoning-pdf --mapping taxonomy.csv --origin "County clerk" --as-of 2026-06-16`,
    )
    .action(run);
}
