import type { Command } from 'commander';
import type { ExtractOptions, ExtractedRecord } from '../../../core/author/extract/extraction.js';
import type { ImportOptions } from '../../../core/author/import/importer.js';
import { asStampOptions } from '../../../core/author/import/options.js';
import { STAMP_OPTIONS } from '../../../core/author/portable/options.js';
import { addOptionGroups } from '../import-flags.js';
import { EXIT, sayJson, tell, terminalWork, writeOut } from '../terminal.js';

type Flags = ImportOptions & { readonly json?: boolean };

const NAMES = ['read', 'encoding', 'sourcePages', 'sourceIdColumn', 'sourceRawColumn', 'tableCaption', 'tableBox'];
const HELP: Readonly<Record<string, string>> = {
  read: 'table, passage or rezoning (default: rezoning)',
  sourceIdColumn: "the column of ids in a PDF's table; empty for a first column with no header",
  sourceRawColumn: "the column of values in a PDF's table",
};
const OPTIONS = STAMP_OPTIONS.filter(({ name }) => NAMES.includes(name)).map((option) => ({
  ...option,
  help: HELP[option.name] ?? option.help,
}));
/** The first three are those that `stamp` looks for. */
const COLUMNS = ['parcel_id', 'raw_value', 'page', 'previous_value', 'status', 'reason', 'quote'];

async function printCsv(records: readonly ExtractedRecord[]): Promise<void> {
  const { writeCsv } = await import('../../../core/audit/workpaper/spreadsheet/csv.js');
  const rows = records.map(({ id, value, page, previous = null, status, reason, quote = null }) => [
    ...[id, value, page],
    ...[previous, status, reason, quote],
  ]);
  const columns = COLUMNS.map((name) => ({ name, width: 0 }));
  let csv = '';
  await writeCsv(
    { title: 'Records', columns, expectedRows: rows.length, rows: () => rows },
    (text) => (csv += text),
    {},
  );
  await writeOut(csv);
}

async function run(document: string, flags: Flags): Promise<void> {
  const { openExtraction } = await import('../../../core/author/extract/extraction.js');
  const extraction = await openExtraction(document, asStampOptions<ExtractOptions>(flags, OPTIONS), terminalWork);
  const records = extraction.proposals();
  if (flags.json) sayJson(records.map(({ spans: _, ...record }) => record));
  else await printCsv(records);

  const verified = records.filter(({ status }) => status === 'verified').length;
  if (records.length > 0) tell(`Found ${records.length}; ${verified} would verify with --read ${extraction.read}.`);
  else tell('No parcel is tied to a new zone. To take a table from a PDF, give --read table.');
  if (extraction.prose?.isIncomplete) tell('Some or all of the document has no text, as a scan has none.');
  if (records.length === 0) process.exitCode = EXIT.incomplete;
}

export function register(program: Command): void {
  const command = program
    .command('extract')
    .summary('take records from a document, ready to stamp')
    .description('Print the parcels that a document gives a new zone, or the rows of a table in a PDF, as CSV.')
    .argument('<document>', 'a PDF, a Word file, a web page or plain text')
    .option('--json', 'print the records as JSON');
  addOptionGroups(command, { Reading: OPTIONS })
    .addHelpText(
      'after',
      `
Read the records that need review before you stamp them: a change may be only proposed. Exits 3 if there are no records.

Example:
  tieout extract ordinance.pdf > rezoned.csv
  tieout stamp ledger rezoned.csv --source ordinance.pdf --read rezoning --transform extract@1.0.0/rezonings --identity-mapping`,
    )
    .action(run);
}
