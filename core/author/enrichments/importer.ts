import { readFileSync } from 'node:fs';
import { MAX_TEXT_BYTES } from '../../format/enrichments/hashes.js';
import { TieoutError } from '../../platform/errors.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { openTable } from '../../sources/open-table.js';
import { findColumn } from '../../sources/table/columns.js';
import { IdDamageWatch } from '../../sources/table/damaged-ids.js';
import { forEachNamedRow } from '../../sources/table/named-rows.js';
import { textForms } from '../../verifier/enrichments/texts.js';
import { filesUnder } from '../import/folder-files.js';
import type { Importer, ImportOptions, IngestResult } from '../import/importer.js';
import { flagOption, textOption } from '../import/options.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { ALL_COLUMNS, COLUMNS, NAME_COLUMNS, toCells } from './parse-row.js';
import { EnrichmentRecorder, type TextFinder } from './recorder.js';

const TEXT_COLUMNS: readonly string[] = ['InputText', 'OutputText'];

async function indexTexts(folder: string, work: Work): Promise<TextFinder> {
  const files = filesUnder(folder, MAX_TEXT_BYTES);
  const paths = new Map<string, string>();
  for (const [done, path] of files.entries()) {
    for (const [hash, { exact }] of textForms(readFileSync(path))) if (exact) paths.set(hash, path);
    await checkpoint(work, 'Looking for texts', done, files.length);
  }
  return (hash) => (paths.has(hash) ? textForms(readFileSync(paths.get(hash)!)).get(hash)?.bytes : undefined);
}

/** sqlcmd underlines its header. */
const isUnderline = (values: readonly string[]): boolean => COLUMNS.required.every((_, at) => /^-+$/.test(values[at]));

async function run(writer: LedgerWriter, path: string, options: ImportOptions): Promise<IngestResult> {
  const blob = await writer.stageFile(path);
  const table = openTable(blob.open(), { sheet: textOption(options, 'sheet'), expectColumns: ALL_COLUMNS });
  const hasText = TEXT_COLUMNS.some((column) => findColumn(table, column) !== undefined);
  const includeText = flagOption(options, 'includeText');
  if (includeText && !hasText) {
    throw new TieoutError('missing-column', 'There is no column "InputText" or "OutputText" to include.', {
      file: path,
      remedy: 'Add them, or give a folder of text files (--texts).',
    });
  }
  const folder = textOption(options, 'texts');
  const find = folder === undefined ? undefined : await indexTexts(folder, writer.work);
  const recorder = await EnrichmentRecorder.open(writer, { find, origin: textOption(options, 'origin') });

  const { tally } = recorder;
  const watch = new IdDamageWatch();
  let padded: string | undefined;
  await forEachNamedRow(table, COLUMNS, writer.work, (values, line) => {
    if (tally.read === 0 && isUnderline(values)) return;
    const cells = toCells(includeText ? values : values.with(-1, '').with(-2, ''));
    const column = padded ? undefined : NAME_COLUMNS.find((name) => cells[name] !== cells[name].trim());
    if (column) padded = `${table.lineUnit} ${line}: ${column}`;
    watch.see(cells.SourceRecordId, line);
    recorder.add(cells, () => ({ file: blob.name, place: `${table.lineUnit} ${line}` }));
  });

  recorder.warnOfPersonalData();
  tally.warn(...table.warnings, ...watch.warnings(blob.name, table.lineUnit));
  if (padded) {
    tally.warn(
      `${blob.name}, ${padded} has spaces around it. Ids are kept as written; sqlcmd needs -W to leave them off.`,
    );
  }
  const absent = COLUMNS.optional.filter(
    (name) => !TEXT_COLUMNS.includes(name) && findColumn(table, name) === undefined,
  );
  if (absent.length > 0) tally.warn(`${blob.name} has no column ${absent.join(', ')}; these are stored as null.`);
  if (hasText && !includeText)
    tally.warn({
      code: 'use-option',
      problem: 'InputText and OutputText were left out.',
      advice: 'Enclose them with',
      options: ['includeText'],
    });
  return tally.result([{ name: blob.name, version: blob.address }], ['enrichments']);
}

export const enrichmentsImporter: Importer = {
  name: 'enrichments',
  title: 'AI enrichment',
  help:
    `A table, as SQL Server exports it, with the columns ${COLUMNS.required.join(', ')}; and InputHash, OutputHash, ` +
    'ResultSummary, TokensUsed and ErrorMessage, which may be NULL.',
  options: [
    {
      name: 'includeText',
      type: 'flag',
      label: 'Enclose the input and output text',
      help: 'enclose the columns InputText and OutputText, so that the hashes are recomputed',
    },
    {
      name: 'texts',
      type: 'folder',
      label: 'Folder of texts',
      help: "enclose the files in this folder that have a row's input or output hash",
    },
    { name: 'origin', type: 'text', label: 'Origin', help: 'where the enclosed texts came from' },
    { name: 'sheet', type: 'text', label: 'Sheet', help: 'the sheet to read, in a workbook' },
  ],
  run,
};
