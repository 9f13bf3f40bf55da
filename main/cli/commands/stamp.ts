import type { Command } from 'commander';
import type { ImportOptions } from '../../../core/author/import/importer.js';
import { asStampOptions } from '../../../core/author/import/options.js';
import { STAMP_OPTIONS, STAMP_OPTION_GROUPS } from '../../../core/author/portable/options.js';
import type { StampOptions } from '../../../core/author/records/stamp.js';
import { addOptionGroups } from '../import-flags.js';
import { reportStamp } from '../print-stamp.js';
import { tell, terminalWork } from '../terminal.js';

type Flags = ImportOptions & { readonly dryRun?: boolean; readonly json?: boolean; readonly saveJob?: string };

async function run(ledger: string, files: string[], flags: Flags): Promise<void> {
  const { stamp } = await import('../../../core/author/records/stamp.js');
  const { dryRun, saveJob: job } = flags;
  const options = asStampOptions<StampOptions>(flags, STAMP_OPTIONS);
  const records = files.length === 1 ? files[0] : files;
  const jobs = job === undefined ? undefined : await import('../../../core/author/jobs/job-file.js');
  // Tried first, since a command that could not run must have written nothing.
  jobs?.withStamp(job!, { ledger, records, options });
  reportStamp(await stamp(ledger, records, options, { ...terminalWork, dryRun }), flags);
  if (jobs) tell(`Saved as "${jobs.saveJob(job!, { ledger, records, options })}" in ${job}; "tieout run" repeats it.`);
}

export function register(program: Command): void {
  const command = program
    .command('stamp')
    .summary('stamp a table of records with lineage tokens')
    .description(
      'Stamp a table of records and enclose their sources. The ledger is created if need be; a repeat appends nothing.',
    )
    .argument('<ledger>', "the ledger's folder")
    .argument(
      '<records...>',
      'a table (delimited text, xlsx, JSON, a layer of shapes, a zip that holds one), or the pages of one download',
    )
    .option('--save-job <file>', 'add this stamp to a job, for "tieout run"; it is saved after a dry run too')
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
