// Imports a snapshot of the operational table. Each one replaces the one before, for its dataset and field.
import { sha256Hex } from '../../format/hashing/address.js';
import { parseBody } from '../../format/log/body.js';
import { voidOf } from '../../format/records/corrections.js';
import {
  LIVE_KIND,
  SNAPSHOT_KIND,
  quote,
  snapshotBody,
  unstorable,
  type SnapshotBody,
} from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { parseInstant } from '../../platform/portable/time.js';
import { checkpoint } from '../../platform/work.js';
import { DATABASE_NULLS, idAt, isBlank } from '../../sources/table/cells.js';
import { findColumn } from '../../sources/table/columns.js';
import { IdDamageWatch } from '../../sources/table/damaged-ids.js';
import type { Importer, ImportOptions, IngestResult } from '../import/importer.js';
import { listOption, textOption } from '../import/options.js';
import { voidedIn } from '../ledger/current-rows.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { READING_OPTIONS } from '../portable/options.js';
import { CUTOVER_OPTION, TABLE_OPTIONS } from './import-options.js';
import { RecordWriter } from './record-writer.js';
import { optionalDate, scopeOf, type RecordScope } from './scope.js';
import { InputFile, columnOf } from './input-file.js';
import { USUAL } from './readings/plan.js';
import { readingChoices } from './recipe-options.js';
import { settingsOf } from './supplied.js';

const TOKEN_COLUMN = 'lineage_id';
const TIME_COLUMN = 'last_updated';

function latestSnapshot(writer: LedgerWriter, { dataset, field }: RecordScope): SnapshotBody | undefined {
  const voided = voidedIn(writer);
  const snapshots = writer.index
    .ofKind(SNAPSHOT_KIND)
    .flatMap(({ seq, body }) => (voidOf(voided, seq) ? [] : parseBody(body, snapshotBody)));
  return snapshots.findLast((snapshot) => snapshot.dataset === dataset && snapshot.field === field);
}

async function importLiveValues(writer: LedgerWriter, path: string, options: ImportOptions): Promise<IngestResult> {
  const scope = scopeOf({ dataset: textOption(options, 'dataset'), field: textOption(options, 'field') });
  const earlier = latestSnapshot(writer, scope);
  const cutover = optionalDate('cutover', textOption(options, 'cutover')) ?? earlier?.cutover ?? null;
  const nulls = [...listOption(options, 'null'), DATABASE_NULLS[0]];
  const absent = [...nulls, ...DATABASE_NULLS];
  const records = new RecordWriter(writer, scope);
  const { tally } = records;

  const file = await InputFile.stage(writer, path);
  const { blob } = file;
  const settings = settingsOf(options);
  const choices = { ...readingChoices(settings, ''), ...readingChoices(settings, 'records') };
  const table = await file.table(
    { ...choices, sheet: textOption(options, 'sheet'), expectColumns: [TOKEN_COLUMN, scope.field] },
    'records',
  );
  const idNames = listOption(options, 'idColumn');
  const ids = (idNames.length > 0 ? idNames : [USUAL.id]).map((name) => columnOf(table, name, 'idColumn'));
  const usualValue = findColumn(table, scope.field) === undefined && findColumn(table, USUAL.value) !== undefined;
  const valueName = textOption(options, 'valueColumn') ?? (usualValue ? USUAL.value : scope.field);
  const timeColumn = findColumn(table, TIME_COLUMN);
  const tokenColumn = findColumn(table, TOKEN_COLUMN);
  const indexes = [...ids, columnOf(table, valueName, 'valueColumn')];
  if (tokenColumn !== undefined) indexes.push(tokenColumn);
  else tally.warn(`${blob.name} has no ${TOKEN_COLUMN} column, so each of its values counts as unstamped.`);
  if (timeColumn !== undefined) indexes.push(timeColumn);
  else if (cutover)
    tally.warn(`${blob.name} has no ${TIME_COLUMN} column, so no row can be placed before or after the cutover.`);

  const input_digest = sha256Hex(
    JSON.stringify([blob.address, table.sheet, indexes, nulls, ...Object.entries(choices)]),
  );
  const isRepeat = earlier?.input_digest === input_digest && earlier.cutover === cutover;
  const snapshot = isRepeat
    ? undefined
    : writer.append(SNAPSHOT_KIND, { ...scope, input_digest, cutover, recorded_at: writer.now });
  const watch = new IdDamageWatch();
  for (const chunk of table.rows(indexes)) {
    const values = chunk.cells[ids.length];
    const [tokens, times] = [tokenColumn, timeColumn].map((index) =>
      index === undefined ? undefined : chunk.cells[indexes.indexOf(index)],
    );
    for (let row = 0; row < chunk.count; row++) {
      const id = idAt(chunk, row, ids.length, nulls);
      const value = isBlank(values[row], nulls) ? '' : values[row];
      const token = !tokens || isBlank(tokens[row], absent) ? null : tokens[row];
      const updated = !times || isBlank(times[row], absent) ? null : parseInstant(times[row]);
      const place = (): string => `${table.lineUnit} ${chunk.lines[row]}`;
      watch.see(id, chunk.lines[row]);
      if (updated === undefined) {
        // Quarantining the row would take its value out of the comparison.
        throw new TieoutError('bad-time', `${TIME_COLUMN} is ${quoted(times![row])}, which is not a time.`, {
          file: path,
          place: place(),
          remedy: 'Export times as 2026-06-16 09:30:00+00; a form such as 01/02/2026 can be read in two ways.',
        });
      }
      if (id === '' || unstorable(id) || unstorable(value) || unstorable(token)) {
        const reason = id === '' ? 'Its id is blank.' : 'It holds a NUL or a broken character.';
        records.quarantine({ id, value, token, reason, file: blob.name, place: place() });
        continue;
      }
      tally.read++;
      tally[snapshot === undefined ? 'repeats' : 'accepted']++;
      if (snapshot !== undefined)
        writer.append(LIVE_KIND, `[${snapshot},${quote(id)},${quote(value)},${quote(token)},${quote(updated)}]`);
    }
    await checkpoint(writer.work, `Importing ${blob.name}`, chunk.progress, 1);
  }
  tally.warn(...table.warnings, ...watch.warnings(blob.name, table.lineUnit));
  return tally.result(
    [{ name: blob.name, version: blob.address }],
    [`${scope.dataset}.${scope.field} (live snapshot)`],
  );
}

export const liveValuesImporter: Importer = {
  name: 'live-values',
  title: 'Live values',
  help: "A snapshot of the operational table: parcel_id, the field's column (such as zoning_code) and, if it has them, lineage_id and last_updated.",
  options: [CUTOVER_OPTION, ...TABLE_OPTIONS, ...READING_OPTIONS],
  run: importLiveValues,
};
