import { Option, type Command } from 'commander';
import type { ListedRecord, RecordFormat, RecordQuery } from '../../../core/audit/records/list-records.js';
import { STATUSES } from '../../../core/format/portable/status.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { plural, visible } from '../../../core/platform/portable/text.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { listJson, writeLines } from '../long-output.js';
import { say, tell, terminalWork, writeOut } from '../terminal.js';

/** A longer cell pushes the rest of its own line along, and no other. */
const WIDEST_COLUMN = 40;

interface Flags extends Omit<RecordQuery, 'statuses'> {
  readonly status?: RecordQuery['statuses'];
  readonly format?: RecordFormat | 'table';
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly output?: string;
  readonly overwrite?: boolean;
}

const describeOcr = ({ match, page, quote }: Partial<ListedRecord>): string =>
  `By OCR, ${match}${page ? ` on page ${page}` : ''}${quote ? `: ${quote}` : '.'}`;

/** Goes through the records twice, so that none need be kept. */
function* tableLines(records: () => Iterable<ListedRecord>): Iterable<string> {
  const header = ['Dataset', 'Field', 'Id', 'Value', 'Status', 'Reason'];
  const cellsOf = ({ dataset, field, id, value, status, reason, ...found }: ListedRecord): string[] =>
    [dataset, field, id || '(blank id)', value ?? '', status, found.ocr ? describeOcr(found) : (reason ?? '')].map(
      visible,
    );
  const widths = header.map(({ length }) => length);
  let count = 0;
  for (const record of records()) {
    cellsOf(record).forEach(({ length }, at) => (widths[at] = Math.max(widths[at], Math.min(length, WIDEST_COLUMN))));
    count++;
  }
  const line = (cells: string[]): string =>
    `${cells
      .map((cell, at) => cell.padEnd(widths[at]))
      .join('  ')
      .trimEnd()}\n`;
  if (count > 0) yield line(header);
  for (const record of records()) yield line(cellsOf(record));
  yield `${plural(count, 'record')}.\n`;
}

async function readByOcr(examination: Examination): Promise<void> {
  const { readScans } = await import('../../../core/audit/pages/read-scans.js');
  for (const { name, unreadPages } of await readScans(examination, terminalWork)) {
    for (const page of unreadPages) tell(`OCR could not read page ${page} of ${visible(name)}.`);
  }
}

async function run(path: string, flags: Flags): Promise<void> {
  const { status: statuses, dataset, field, token, ocr, output, overwrite } = flags;
  const query = { statuses, dataset, field, token, ocr };
  const format = flags.json ? 'json' : flags.csv ? 'csv' : flags.format;
  const { recordsOf, renderRecords, writeRecords } = await import('../../../core/audit/records/list-records.js');
  if (output !== undefined) {
    if (format === 'table') throw new TieoutError('usage', '--output writes csv, xlsx or json, and not a table.');
    const count = await writeRecords(path, output, { ...query, format, overwrite, ...terminalWork });
    return say(`Wrote ${plural(count, 'record')} to ${output}.`);
  }
  if (format === 'xlsx')
    throw new TieoutError('usage', 'A workbook needs a file.', { remedy: 'Give --output FILE.xlsx.' });
  const { withExamination } = await import('../../../core/verifier/examination.js');
  await withExamination(
    path,
    async (examination) => {
      if (ocr) await readByOcr(examination);
      const records = (): Iterable<ListedRecord> => recordsOf(examination, query);
      if (format === 'csv') return renderRecords(records(), format, (text) => process.stdout.write(text), {});
      if (format !== 'json') return writeLines(tableLines(records));
      await writeLines(listJson(records(), ''));
      await writeOut('\n');
    },
    terminalWork,
  );
}

export function register(program: Command): void {
  const addStatuses = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(/\s*,\s*/)];
  program
    .command('records')
    .summary('list the records of a bundle or a ledger')
    .description('Verify a bundle or a ledger, and list its current records with the status of each.')
    .argument('<bundle|ledger>', "a bundle, a proof, or a ledger's folder")
    .option('--status <status>', `only ${STATUSES.join(', ')} or retired; may be repeated`, addStatuses)
    .option('--dataset <name>', 'only this dataset')
    .option('--field <name>', 'only this field')
    .option('--token <token>', 'only records that this token stamps')
    .option('--ocr', 'read scans by OCR, to find and grade their records; it never verifies')
    .addOption(
      new Option('--format <format>', "default: a table, or as --output's name ends").choices([
        'table',
        'csv',
        'xlsx',
        'json',
      ]),
    )
    .addOption(new Option('--json', 'as --format json').conflicts(['format', 'csv']))
    .addOption(new Option('--csv', 'as --format csv').conflicts('format'))
    .option('--output <file>', 'write to a .csv, .xlsx or .json file')
    .option('--overwrite', 'replace that file if it exists')
    .addHelpText(
      'after',
      '\nIt exits 0 whatever the statuses are; "verify" gives the verdict.\n\nExample:\n  tieout records june.zip --status failed,needs-review --output to-check.xlsx',
    )
    .action(run);
}
