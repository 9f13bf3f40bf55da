// Imports the seven audit columns that a Python or Postgres pipeline wrote. Nothing is repaired: a token that does not
// recompute is stored as it is, for verification to fail.
import { unstorable } from '../../format/records/entries.js';
import { BLANK_VALUE } from '../../format/records/recipe.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { parseInstant } from '../../platform/portable/time.js';
import { checkpoint } from '../../platform/work.js';
import { DATABASE_NULLS, idAt, isBlank } from '../../sources/table/cells.js';
import { findColumn, requireColumn } from '../../sources/table/columns.js';
import { IdDamageWatch } from '../../sources/table/damaged-ids.js';
import type { Importer, ImportOptions, IngestResult } from '../import/importer.js';
import { listOption, textOption } from '../import/options.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { declareLostSources } from './declarations.js';
import { AUDIT_OPTIONS, MAPPING_OPTIONS, SOURCE_OPTIONS, TABLE_OPTIONS } from './import-options.js';
import { RecordWriter, type PendingBatch } from './record-writer.js';
import { optionalDate, optionalText, scopeOf } from './scope.js';
import { InputFile, columnOf, warningsInRole } from './input-file.js';
import { USUAL } from './readings/plan.js';
import { readingChoices } from './recipe-options.js';
import { SuppliedSources, encloseMappings, settingsOf } from './supplied.js';

const TOKEN_COLUMNS = ['lineage_id', 'source_address', 'transform_id', 'mapping_version'];
const TIME_COLUMN = 'recorded_at';

function refusal(
  id: string,
  value: string,
  raw: string | null,
  timeText: string,
  time: string | undefined,
  nulls: readonly string[],
): string | undefined {
  if (id === '') return 'Its id is blank.';
  if (unstorable(id) || unstorable(value) || unstorable(raw)) return 'It holds a NUL or a broken character.';
  if (isBlank(value, nulls)) return 'Its value is blank.';
  return time ? undefined : `Its ${TIME_COLUMN}, ${quoted(timeText)}, is not a time such as 2026-06-16 09:30:00+00.`;
}

async function importAuditRows(writer: LedgerWriter, path: string, options: ImportOptions): Promise<IngestResult> {
  const scope = scopeOf({ dataset: textOption(options, 'dataset'), field: textOption(options, 'field') });
  const shared = {
    partial: optionalText('partial', textOption(options, 'partial')),
    as_of: optionalDate('asOf', textOption(options, 'asOf')),
    via: 'import' as const,
  };
  const lossReason = optionalText('irrecoverable', textOption(options, 'irrecoverable'));
  const nulls = [...listOption(options, 'null'), DATABASE_NULLS[0]];
  const records = new RecordWriter(writer, scope);
  const { tally } = records;

  const file = await InputFile.stage(writer, path);
  const { blob } = file;
  const choices = { ...readingChoices(settingsOf(options), 'records'), sheet: textOption(options, 'sheet') };
  const table = await file.table({ ...choices, expectColumns: TOKEN_COLUMNS }, 'records');
  const idNames = listOption(options, 'idColumn');
  const ids = (idNames.length > 0 ? idNames : [USUAL.id]).map((name) => columnOf(table, name, 'idColumn'));
  const valueColumn = columnOf(table, textOption(options, 'valueColumn') ?? USUAL.value, 'valueColumn');
  const rawColumn = findColumn(table, textOption(options, 'rawColumn') ?? USUAL.raw);
  const others = [TIME_COLUMN, ...TOKEN_COLUMNS].map((name) => requireColumn(table, name));

  const versionsInFile = (): Set<string> => {
    const found = new Set<string>();
    for (const { cells } of table.rows(others.slice(-1))) for (const cell of cells[0]) if (cell !== '') found.add(cell);
    return found;
  };
  const mappings = await encloseMappings(writer, options, tally, versionsInFile);
  const sources = new SuppliedSources(
    writer,
    options,
    records,
    ids.map((index) => table.columns[index]),
    mappings,
  );
  const { rules } = sources;

  const batches = new Map<string, PendingBatch | string>();
  const versions = new Set<string>();
  const batchOf = async (inputs: readonly string[]): Promise<PendingBatch | string> => {
    const missing = TOKEN_COLUMNS.filter(
      (_, at) => isBlank(inputs[at], [...nulls, ...DATABASE_NULLS]) || unstorable(inputs[at]),
    );
    if (missing.length > 0) return `It has no ${missing.join(' and no ')}.`;
    const [token, source_address, transform_id, mapping_version] = inputs;
    versions.add(mapping_version);
    const reading = (await sources.enclose(source_address, mapping_version)) ?? { read: null, recipe: null };
    return records.batch({ ...shared, token, source_address, transform_id, mapping_version, ...reading });
  };

  const watch = new IdDamageWatch();
  let inputs: string[] = [];
  let batch: PendingBatch | string = '';
  for (const chunk of table.rows([...ids, valueColumn, ...others, ...(rawColumn === undefined ? [] : [rawColumn])])) {
    const [values, times, tokens, addresses, transforms, mappingVersions, raws] = chunk.cells.slice(ids.length);
    for (let row = 0; row < chunk.count; row++) {
      if (
        tokens[row] !== inputs[0] ||
        addresses[row] !== inputs[1] ||
        transforms[row] !== inputs[2] ||
        mappingVersions[row] !== inputs[3]
      ) {
        inputs = [tokens[row], addresses[row], transforms[row], mappingVersions[row]];
        const key = JSON.stringify(inputs);
        // Parsed back, so that the batch does not keep the file's whole chunk alive through slices of it.
        if (!batches.has(key)) batches.set(key, await batchOf(JSON.parse(key) as string[]));
        batch = batches.get(key)!;
      }
      const id = idAt(chunk, row, ids.length, nulls);
      const value = rules.keep_blank && isBlank(values[row], nulls) ? BLANK_VALUE : values[row];
      const raw = raws && !isBlank(raws[row], nulls) ? raws[row] : null;
      const time = parseInstant(times[row]);
      watch.see(id, chunk.lines[row]);
      const reason = typeof batch === 'string' ? batch : refusal(id, value, raw, times[row], time, nulls);
      if (reason === undefined) records.value(batch as PendingBatch, id, value, raw, null, time!);
      else {
        const where = { file: blob.name, place: `${table.lineUnit} ${chunk.lines[row]}` };
        // With no legible time of its own, it must not borrow the batch's, or its mended row would look older.
        const dated = time && { time: shared.as_of ?? time, batch: typeof batch === 'string' ? undefined : batch };
        records.quarantine({ id, value, raw, reason, token: tokens[row] || null, ...where, ...dated });
      }
    }
    await checkpoint(writer.work, `Importing ${blob.name}`, chunk.progress, 1);
  }

  tally.warn(...warningsInRole(table.warnings, 'records'), ...watch.warnings(blob.name, table.lineUnit));
  for (const version of versions)
    if (!(await sources.mapping(version)).tables) tally.warn({ code: 'no-mapping-table', version });
  for (const { version } of mappings) if (!versions.has(version)) tally.warn(`No row uses mapping ${version}.`);
  const lost = [...sources.found].flatMap(([address, found]) => (found ? [] : address));
  if (lost.length > 0 && lossReason) {
    const declared = plural(
      await declareLostSources(writer, scope, lossReason, new Set(lost)),
      'record was',
      'records were',
    );
    tally.warn(
      `${plural(lost.length, 'source was', 'sources were')} not found, such as ${lost[0]}. ${declared} declared irrecoverable.`,
    );
  } else if (lost.length > 0) tally.warn({ code: 'sources-lost', count: lost.length, example: lost[0] });
  const read = [
    { name: blob.name, version: blob.address },
    ...sources.inputs(),
    ...mappings.flatMap(({ inputs }) => inputs),
  ];
  return tally.result(read, [`${scope.dataset}.${scope.field}`]);
}

export const auditRowsImporter: Importer = {
  name: 'audit-rows',
  title: 'Audit rows',
  help: 'The audit table of a pipeline that already stamps: lineage_id, parcel_id, target_value, source_address, transform_id, mapping_version and recorded_at.',
  options: [...SOURCE_OPTIONS, ...MAPPING_OPTIONS, ...AUDIT_OPTIONS, ...TABLE_OPTIONS],
  run: importAuditRows,
};
