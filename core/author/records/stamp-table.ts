// Stamps a file of records against one source, a folder of sources, or itself.
import { quoted } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import { describeRefusal } from '../../sources/portable/step-words.js';
import { idAt, isBlank } from '../../sources/table/cells.js';
import { findColumn } from '../../sources/table/columns.js';
import { IdDamageWatch } from '../../sources/table/damaged-ids.js';
import type { Table, TableChoices } from '../../sources/table/table.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { refusal } from '../refusal.js';
import { InputFile, columnOf, rowsInRole, warningsInRole } from './input-file.js';
import { planOverlay, workOutZones, type WorkedOut } from './readings/overlay.js';
import { USUAL, type PlanRequest } from './readings/plan.js';
import { planTable } from './readings/table.js';
import { readingChoices, type ReadingOptionsOf } from './recipe-options.js';
import type { PendingBatch } from './record-writer.js';
import { fileIn, requireFolder } from './source-folder.js';
import type { PlacedClaim, StampSettings, Stamper } from './stamper.js';

export interface StampOptions extends StampSettings, ReadingOptionsOf<'records'> {
  /** The source of all the records. With neither this nor `sources`, the records are their own source. */
  readonly source?: string;
  /** A folder; the records' `source` column names each row's file in it. */
  readonly sources?: string;
  readonly sheet?: string;
  /** Several join with "-". */
  readonly idColumns?: readonly string[];
  readonly rawColumn?: string;
  /** The pipeline's own result, stored as claimed. Without it, the value is the mapping's result. */
  readonly valueColumn?: string;
}

interface Layout {
  readonly ids: number[];
  readonly keys: number[];
  readonly raw?: number;
  readonly value?: number;
  readonly source?: number;
  readonly page?: number;
}

const hasSource = ({ source, sources }: StampOptions): boolean => source !== undefined || sources !== undefined;

function findLayout(table: Table, idNames: readonly string[], options: StampOptions, { mapping }: Stamper): Layout {
  const ids = idNames.map((name) => columnOf(table, name, 'idColumn'));
  const value =
    options.valueColumn === undefined
      ? findColumn(table, USUAL.value)
      : columnOf(table, options.valueColumn, 'valueColumn');
  if (!mapping.tables && value === undefined)
    throw refusal(
      'missing-column',
      { code: 'no-values', version: mapping.version, columns: table.columns },
      { file: table.name },
    );
  const canDoWithout =
    mapping.overlay !== null ||
    (value !== undefined &&
      (hasSource(options) || options.sourceRawColumn !== undefined || mapping.tables?.length === 0));
  const raw =
    options.rawColumn !== undefined || !canDoWithout
      ? columnOf(table, options.rawColumn ?? USUAL.raw, 'rawColumn')
      : findColumn(table, USUAL.raw);
  const { keyColumns = [] } = options;
  const needsKeys = value === undefined || keyColumns.every((name) => findColumn(table, name) !== undefined);
  const keys = needsKeys ? keyColumns.map((name) => columnOf(table, name, 'keyColumn')) : [];
  const source = options.sources === undefined ? undefined : columnOf(table, USUAL.source, 'idColumn');
  return { ids, keys, raw, value, source, page: hasSource(options) ? findColumn(table, USUAL.page) : undefined };
}

function wantedColumns(
  { columns }: Table,
  { ids, raw, value }: Layout,
  options: StampOptions,
): Pick<PlanRequest, 'idColumns' | 'rawColumns'> {
  const ownRaw = raw !== undefined ? [columns[raw]] : value === undefined ? [USUAL.raw] : [USUAL.raw, columns[value]];
  return {
    idColumns: options.sourceIdColumns?.length ? options.sourceIdColumns : ids.map((index) => columns[index]),
    rawColumns: options.sourceRawColumn === undefined ? ownRaw : [options.sourceRawColumn],
  };
}

function recordsChoices(options: StampOptions, isSameFile: boolean): TableChoices {
  const own = { ...readingChoices(options, 'records'), sheet: options.sheet };
  if (!isSameFile || (hasSource(options) && options.sheet !== undefined && options.sheet !== options.sourceSheet))
    return own;
  return { ...readingChoices(options, ''), ...own, sheet: options.sheet ?? options.sourceSheet };
}

function checkOptions(options: StampOptions): void {
  if (options.source !== undefined && options.sources !== undefined)
    throw refusal('bad-option', { code: 'options-clash', option: 'source', other: 'sources' });
  if (options.sources !== undefined) requireFolder(options.sources);
  if (!hasSource(options) && (options.read === 'passage' || options.read === 'rezoning'))
    throw refusal('bad-option', { code: 'option-needs', option: 'read', needs: ['source', 'sources'] });
}

/** Gives each parcel that claims no zone the one that the districts give it. */
function zoneAdder(writer: LedgerWriter, stamper: Stamper): (batch: PendingBatch, claim: PlacedClaim) => Promise<void> {
  const zones = new Map<PendingBatch, Map<string, WorkedOut>>();
  stamper.takeCellsAsWritten();
  return async (batch, claim) => {
    const { source_address, recipe } = batch.fields;
    if (!zones.has(batch)) zones.set(batch, await workOutZones(writer, source_address, recipe!, stamper.settler.rows));
    const zone =
      claim.id === ''
        ? { codes: [''] }
        : (zones.get(batch)!.get(claim.id) ?? { refused: "It is not in the parcels' layer." });
    if ('refused' in zone) stamper.refuse(batch, claim, zone.refused);
    else for (const raw of zone.codes) stamper.add(batch, { ...claim, raw });
  };
}

/** Gives whether the file is its own source, and claims nothing that the recipe did not itself work out. */
async function stampTable(
  writer: LedgerWriter,
  stamper: Stamper,
  path: string,
  options: StampOptions,
): Promise<boolean> {
  const { tally } = stamper.records;
  const { nulls } = stamper.rules;
  const file = await InputFile.stage(writer, path);
  const { name, address } = file.blob;
  const separate = options.source === undefined ? undefined : await InputFile.stage(writer, options.source);
  const isSameFile = !hasSource(options) || separate?.blob.address === address;
  const idNames = options.idColumns?.length ? options.idColumns : [USUAL.id];
  const expectColumns = [...idNames, options.rawColumn ?? USUAL.raw];
  const role = isSameFile ? '' : 'records';
  const table = await file.table({ ...recordsChoices(options, isSameFile), expectColumns }, role, 'sheet');
  const layout = findLayout(table, idNames, options, stamper);
  const wanted = wantedColumns(table, layout, options);
  stamper.input([{ name, version: address }]);
  stamper.file = { name, unit: table.lineUnit };

  const cite = (source: InputFile): Promise<PendingBatch> => stamper.citeSeparate(stamper.request(source, wanted));
  const citeItself = async (): Promise<PendingBatch> => {
    const request = stamper.request(file, wanted);
    const asRecords = { ...request, options: { ...options, sourceSheet: table.sheet ?? undefined } };
    return stamper.cite(
      file,
      stamper.mapping.overlay ? await planOverlay(asRecords, stamper.mapping.overlay) : await planTable(request, table),
    );
  };
  const citeNamed = async (cell: string): Promise<PendingBatch | string> => {
    if (isBlank(cell, nulls)) return 'It names no source.';
    const found = fileIn(options.sources!, cell);
    return found === undefined
      ? `Its source, ${quoted(cell)}, is not in the folder of sources.`
      : cite(await InputFile.stage(writer, found));
  };
  const only = separate ? await cite(separate) : hasSource(options) ? undefined : await citeItself();
  const byName = new Map<string, PendingBatch | string>();

  // Cells that are the source's own go through the steps; a separate pipeline's have been through them.
  const recipe = isSameFile ? only!.fields.recipe : null;
  const isColumn = (index: number | undefined, column: string | null | undefined): boolean =>
    index !== undefined && table.columns[index] === column;
  const ownsIds =
    recipe?.id_columns.length === layout.ids.length &&
    layout.ids.every((index, at) => isColumn(index, recipe.id_columns[at]));
  const valueIsCell =
    layout.raw === undefined && isColumn(layout.value, recipe?.raw_column) && stamper.rules.raw_steps.length > 0;
  const [rawAt, valueAt] = valueIsCell ? [layout.value] : [layout.raw, layout.value];
  const ownsCodes = isColumn(rawAt, recipe?.raw_column);
  if (ownsCodes) stamper.takeCellsAsWritten();
  const addZone =
    stamper.mapping.overlay && rawAt === undefined && valueAt === undefined ? zoneAdder(writer, stamper) : undefined;

  const optional = [rawAt, valueAt, layout.source, layout.page];
  const indexes = [...layout.ids, ...layout.keys, ...optional.filter((index) => index !== undefined)];
  const parts = layout.ids.length;
  const watch = new IdDamageWatch();
  const { rows } = stamper.settler;
  let count = 0;
  for (const chunk of rowsInRole(table, indexes, role)) {
    const [raws, values, names, pages] = optional.map((index) =>
      index === undefined ? undefined : chunk.cells[indexes.indexOf(index)],
    );
    const keyCells = layout.keys.length > 0 ? chunk.cells.slice(parts, parts + layout.keys.length) : undefined;
    for (let row = 0; row < chunk.count; row++) {
      if (names && !byName.has(names[row])) byName.set(names[row], await citeNamed(names[row]));
      const batch = only ?? byName.get(names![row])!;
      const id = ownsIds ? rows.idAt(chunk, row, parts) : idAt(chunk, row, parts, nulls);
      const line = chunk.lines[row];
      const claim = {
        id: typeof id === 'string' ? id : idAt(chunk, row, parts, nulls),
        raw: raws ? raws[row] : null,
        value: values ? values[row] : null,
        keys: keyCells?.map((column) => column[row]),
        hint: !hasSource(options) ? line : pages && /^\d{1,9}$/.test(pages[row]) ? Number(pages[row]) : null,
        line,
      };
      watch.see(claim.id, line);
      if (raws && !isBlank(raws[row], nulls)) watch.seeValue(raws[row], line);
      if (typeof batch === 'string') stamper.refuse(undefined, claim, batch);
      else if (typeof id !== 'string') stamper.refuse(batch, claim, describeRefusal(id));
      else if (addZone) await addZone(batch, claim);
      else stamper.add(batch, claim);
    }
    count += chunk.count;
    await checkpoint(writer.work, `Stamping ${name}`, chunk.progress, 1);
  }
  tally.warn(...warningsInRole(table.warnings, role), ...watch.warnings(name, table.lineUnit));
  if (count === 0) tally.warn(`${name} has no rows under its header.`);
  const isOwn = !hasSource(options) && ownsIds && ownsCodes && valueAt === undefined;
  return isOwn && recipe.read === 'table' && table.warnings.length === 0;
}

/** Several files are the pages of one table. */
export async function stampTables(
  writer: LedgerWriter,
  stamper: Stamper,
  paths: readonly string[],
  options: StampOptions,
): Promise<void> {
  checkOptions(options);
  if (paths.length === 0) throw refusal('bad-option', { code: 'option-blank', option: 'records' });
  let areOwn = true;
  for (const path of paths) areOwn = (await stampTable(writer, stamper, path, options)) && areOwn;
  stamper.finish();
  const { tally, rows } = stamper.records;
  // A repeat may be two ids that steps or joining made into one.
  const mayMerge = ((options.idColumns?.length ?? 1) > 1 || stamper.rules.id_steps.length > 0) && tally.repeats > 0;
  stamper.isSelfEvident = areOwn && !mayMerge && !rows.hasRivals;
}
