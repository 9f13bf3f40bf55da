import { Option, type Command } from 'commander';
import type { TenantEnrichments } from '../../../core/audit/enrichments/query.js';
import type { CheckedEnrichment } from '../../../core/format/enrichments/views.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { formatCount, plural, quoted } from '../../../core/platform/portable/text.js';
import { formatInstant } from '../../../core/platform/portable/time.js';
import {
  USAGE_COLUMNS,
  describeMatch,
  describeWindow,
  usageCells,
} from '../../../core/verifier/portable/enrichment-words.js';
import { listJson, writeLines } from '../long-output.js';
import { EXIT, columns, say, sayJson, tell, terminalWork, writeOut } from '../terminal.js';

/** A longer list is printed as several tables, so that it is never held whole. */
const ROWS_PER_TABLE = 2000;

interface Options {
  readonly tenant: string;
  readonly record?: string;
  readonly model?: string;
  readonly usage?: boolean;
  readonly checkText?: string;
  readonly type?: string;
  readonly table?: string;
  readonly days?: number;
  readonly from?: string;
  readonly to?: string;
  readonly csv?: string;
  readonly json?: boolean;
}

function sayTable(heading: string, header: readonly string[], rows: readonly (readonly string[])[]): void {
  say(heading);
  if (rows.length > 0) for (const line of ['', ...columns([header, ...rows])]) say(line);
}

function historyCells(row: CheckedEnrichment): string[] {
  return [
    formatInstant(row.ProcessedAt),
    row.SourceTable,
    row.EnrichmentType,
    row.ModelId,
    row.TokensUsed === null ? '' : formatCount(row.TokensUsed),
    row.Status === 'needs-review' ? 'claimed' : row.Status,
    row.IsSuccess ? (row.ResultSummary ?? '') : `Unsuccessful: ${row.ErrorMessage ?? 'no error was recorded'}`,
  ];
}

function showHistory(enrichments: TenantEnrichments, record: string, options: Options): void {
  const rows = enrichments.history(record, options);
  if (options.json) return sayJson(rows);
  const header = ['Processed', 'Table', 'Type', 'Model', 'Tokens', 'Status', 'Result'];
  sayTable(`Record ${record} has ${plural(rows.length, 'enrichment')}.`, header, rows.map(historyCells));
}

async function showRecords(enrichments: TenantEnrichments, model: string, options: Options): Promise<void> {
  const records = enrichments.eachRecord(model, options);
  const heading = `${model} enriched ${plural(records.count, 'record')} successfully.`;
  if (options.csv !== undefined) {
    const { saveRecords } = await import('../../../core/audit/enrichments/save-records.js');
    await saveRecords(options.csv, records, { replace: false }, terminalWork);
  }
  if (options.json) return writeLines(listJson(records, '')).then(() => say(''));
  if (options.csv !== undefined) return say(`${heading} They are listed in ${options.csv}.`);
  say(heading);
  const rows: string[][] = [];
  const writeTable = (): Promise<void> =>
    writeOut(`\n${columns([['Table', 'Record', 'Data source'], ...rows.splice(0)]).join('\n')}\n`);
  for (const { SourceTable, SourceRecordId, DatasourceId } of records) {
    if (rows.push([SourceTable, SourceRecordId, DatasourceId]) === ROWS_PER_TABLE) await writeTable();
  }
  if (rows.length > 0) await writeTable();
}

function showUsage(enrichments: TenantEnrichments, options: Options): void {
  const usage = enrichments.usage(options, options);
  if (options.json) return sayJson(usage.rows);
  const heading = `${describeWindow(usage)}${usage.rows.length > 0 ? '' : ': none'}.`;
  sayTable(heading, USAGE_COLUMNS, usage.rows.map(usageCells));
}

async function checkText(enrichments: TenantEnrichments, file: string, options: Options): Promise<void> {
  const { readHeldText } = await import('../../../core/verifier/enrichments/texts.js');
  const matches = await enrichments.matchText(readHeldText(file), options, terminalWork);
  process.exitCode = matches.some((match) => match.Exact) ? EXIT.done : matches.length ? EXIT.incomplete : EXIT.fail;
  if (options.json) return sayJson(matches);
  if (matches.length === 0) return say(`${file} has none of these rows' input or output hashes.`);
  const rows = matches.map((row) => [
    formatInstant(row.ProcessedAt),
    row.SourceRecordId,
    row.ModelId,
    describeMatch(row),
  ]);
  sayTable(
    `${file} matches ${plural(matches.length, 'hash', 'hashes')}.`,
    ['Processed', 'Record', 'Model', 'Check'],
    rows,
  );
}

/** The one question that the options ask. --record or --model narrows --check-text. */
function chooseQuestion(options: Options): (enrichments: TenantEnrichments) => void | Promise<void> {
  const { record, model, usage, checkText: file } = options;
  const refuse = (problem: string): TieoutError => new TieoutError('bad-option', problem);
  if (!usage && (options.days ?? options.from ?? options.to) !== undefined) {
    throw refuse('--days, --from and --to go with --usage.');
  }
  if (options.csv !== undefined && model === undefined) throw refuse('--csv goes with --model.');
  if (file !== undefined) return (enrichments) => checkText(enrichments, file, options);
  if (usage) return (enrichments) => showUsage(enrichments, options);
  if (record !== undefined) return (enrichments) => showHistory(enrichments, record, options);
  if (model !== undefined) return (enrichments) => showRecords(enrichments, model, options);
  throw refuse('Ask a question: give --record ID, --model M, --usage or --check-text FILE.');
}

export function register(program: Command): void {
  const only = (flags: string, help: string, ...others: string[]): Option => new Option(flags, help).conflicts(others);
  program
    .command('enrichments')
    .summary("query one tenant's AI-enrichment lineage")
    .description("Show a record's history, the records that a model version enriched, or usage, within one tenant.")
    .argument('<bundle|ledger>')
    .requiredOption('--tenant <id>', 'the TenantId')
    .addOption(only('--record <id>', "a record's full history, newest first", 'model', 'usage'))
    .addOption(only('--model <id>', 'the distinct records that this model version enriched successfully', 'usage'))
    .addOption(only('--usage', 'count, tokens, first and last run, by model and type', 'checkText'))
    .addOption(only('--check-text <file>', 'the rows that have this text as their input or output', 'csv'))
    .option('--type <type>', 'only this EnrichmentType')
    .option('--table <name>', 'only this SourceTable')
    .addOption(only('--days <n>', 'with --usage: the length of the window (default: 30)', 'from').argParser(Number))
    .option('--from <date>', 'with --usage: its start')
    .option('--to <date>', 'with --usage: its end (default: the seal, or now in a ledger)')
    .option('--csv <file>', 'with --model: save the records for re-processing')
    .option('--json', 'print the rows as JSON')
    .addHelpText(
      'after',
      '\nExamples:\n  tieout enrichments bundle --tenant planning --record 048-217-009' +
        '\n  tieout enrichments ledger --tenant planning --model landuse-1.3 --csv redo.csv',
    )
    .action(async (path: string, options: Options) => {
      const ask = chooseQuestion(options);
      const { queryEnrichments } = await import('../../../core/audit/enrichments/query.js');
      const job = (enrichments: TenantEnrichments): void | Promise<void> => {
        if (enrichments.isEmpty) tell(`The tenant ${quoted(options.tenant)} has no enrichments here.`);
        return ask(enrichments);
      };
      await queryEnrichments(path, options.tenant, job, terminalWork);
    });
}
