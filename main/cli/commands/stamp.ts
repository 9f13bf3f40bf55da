import type { Command } from 'commander';
import type { StampOptions } from '../../../core/author/records/stamp.js';
import { formatCount } from '../../../core/platform/portable/text.js';
import { addMappingOptions, addScopeOptions } from '../import-flags.js';
import { describeCounts } from '../print-counts.js';
import { reportIngest } from '../print-ingest.js';
import { collect, say, terminalWork } from '../terminal.js';

interface Flags extends Omit<StampOptions, 'idColumns' | 'sourceIdColumns' | 'nulls'> {
  readonly idColumn?: string[];
  readonly sourceIdColumn?: string[];
  readonly null?: string[];
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

const TOKENS_SHOWN = 5;

async function run(ledger: string, records: string, flags: Flags): Promise<void> {
  const { stamp } = await import('../../../core/author/records/stamp.js');
  const { idColumn: idColumns, sourceIdColumn: sourceIdColumns, null: nulls, dryRun, json, ...others } = flags;
  const result = await stamp(
    ledger,
    records,
    { ...others, idColumns, sourceIdColumns, nulls },
    { ...terminalWork, dryRun },
  );
  reportIngest(result, 'stamped', flags);
  if (json) return;
  const { tokens, preview } = result;
  for (const token of tokens.slice(0, TOKENS_SHOWN)) say(`Token ${token}`);
  if (tokens.length > TOKENS_SHOWN) say(`and ${formatCount(tokens.length - TOKENS_SHOWN)} more tokens`);
  if (preview)
    say(`The ledger's records would be ${describeCounts(preview.counts)}; ${formatCount(preview.omitted)} omitted.`);
}

export function register(program: Command): void {
  const command = program
    .command('stamp')
    .summary('stamp a table of records with lineage tokens')
    .description(
      'Stamp a table of records and enclose their sources. The ledger is created if need be; a repeat appends nothing.',
    )
    .argument('<ledger>', "the ledger's folder")
    .argument('<records>', 'a table: CSV, TSV, xlsx, JSON, JSON Lines or GeoJSON')
    .requiredOption('--transform <id>', 'the code that made the values, as package@version/step');
  addMappingOptions(command)
    .option('--source <file>', 'the source of all the records (default: the records themselves)')
    .option('--sources <dir>', 'a folder of sources; the column "source" names each row\'s file')
    .option('--origin <text>', 'where the source came from: a URL, an office, a request number')
    .option('--retrieved-at <date>', 'when the source was fetched (default: now)')
    .option('--retrieved-by <name>', 'who fetched it (default: your login name)')
    .option('--as-of <date>', 'the date from which the values hold (default: now)')
    .option('--partial <reason>', "why only some of the source's ids are stamped");
  addScopeOptions(command)
    .option('--null <text>', 'text that counts as blank, such as NA; may be repeated', collect)
    .option('--sheet <name>', 'the sheet to read, in a workbook')
    .option('--id-column <name>', 'the column of ids (default: parcel_id); several join with "-"', collect)
    .option('--raw-column <name>', 'the column of raw codes (default: raw_value)')
    .option(
      '--value-column <name>',
      "the pipeline's values, stored as claimed (default: target_value, if there is one)",
    )
    .option('--source-sheet <name>', 'the sheet to read, in a source that is a workbook')
    .option('--source-id-column <name>', "the source's column of ids (default: as in the records)", collect)
    .option('--source-raw-column <name>', "the source's column of raw codes (default: as in the records)")
    .option('--dry-run', 'write nothing, and say what verification would find')
    .option('--json', 'print the result as JSON')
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
