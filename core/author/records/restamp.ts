// Stamps chosen records again from a source that is already in the ledger.
import { PLAIN_RECIPE, type Recipe } from '../../format/records/recipe.js';
import { IntColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { plural } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../sources/format.js';
import { openTable } from '../../sources/open-table.js';
import type { RowRecipe } from '../../sources/recipe/row-recipe.js';
import { openSealedTable } from '../../sources/registry.js';
import type { Table } from '../../sources/table/table.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { ClaimSettler, type Claim } from './claims.js';
import type { ChosenMapping } from './enclose-mapping.js';
import { EnclosedFiles } from './enclosed.js';
import { columnOf } from './input-file.js';
import { withReading } from './read-again.js';
import { workOutZones } from './readings/overlay.js';
import type { BatchFields, RecordWriter } from './record-writer.js';

type HintedClaim = Claim & { readonly hint: number | null };

export interface Restamp {
  readonly fields: BatchFields;
  readonly mapping: ChosenMapping;
  readonly ids: readonly string[];
  /**
   * What to store for `ids[at]`, as a claim, where no machine can read the source or no table gives the value.
   * Undefined leaves the record as it is.
   */
  fallback(at: number): HintedClaim | undefined;
  /** Records that the source lacks are expected, and no cause for a warning. */
  readonly isSearch?: boolean;
}

type Found = (id: string, claim: HintedClaim) => void;
type Columns = Pick<Recipe, 'id_columns' | 'raw_column' | 'key_columns'>;

async function readTable(
  writer: LedgerWriter,
  table: Table,
  columns: Columns,
  rows: RowRecipe,
  found: Found,
): Promise<void> {
  const parts = columns.id_columns.length;
  const names = [...columns.id_columns, columns.raw_column!, ...columns.key_columns];
  for (const chunk of table.rows(names.map((name) => columnOf(table, name, 'sourceRawColumn')))) {
    const keyCells = columns.key_columns.length > 0 ? chunk.cells.slice(parts + 1) : undefined;
    for (let row = 0; row < chunk.count; row++) {
      const id = rows.idAt(chunk, row, parts);
      if (typeof id === 'string')
        found(id, {
          raw: chunk.cells[parts][row],
          value: null,
          keys: keyCells?.map((column) => column[row]),
          hint: chunk.lines[row],
        });
    }
    await checkpoint(writer.work, `Reading ${table.name}`, chunk.progress, 1);
  }
}

/** Gives whether the source is a table, in which an id that was not found is absent. */
function readSource(writer: LedgerWriter, { fields, ids }: Restamp, rows: RowRecipe, found: Found): Promise<boolean> {
  const { recipe, read, source_address: address } = fields;
  return EnclosedFiles.with(writer, async ({ open, siblings }) => {
    const bytes = await open(address);
    const format = recipe?.reader.format ?? (read ? detectFormat(bytes.name, bytes.read(0, HEAD_BYTES)) : 'other');
    if (recipe?.read === 'overlay') {
      for (const [id, zone] of await workOutZones(writer, address, recipe, rows))
        for (const raw of 'codes' in zone ? zone.codes : []) found(id, { raw, value: null, hint: null });
    } else if (format === 'pdf' && (recipe?.read ?? 'table') === 'table') {
      const columns = recipe ? { ...recipe, raw_column: recipe.raw_column!, sheet: null } : read;
      await withReading(writer, address, { recipe, columns, rows, ids: () => ids }, (reading) => {
        for (const id of ids) {
          const judged = reading.judge({ id, value: '', raw: null, codes: () => [], accepts: () => true });
          if (judged.status === 'says')
            for (const raw of [judged.said].flat()) found(id, { raw, value: null, hint: judged.place ?? null });
        }
      });
    } else if (recipe?.read === 'table') {
      await readTable(
        writer,
        await openSealedTable(bytes, recipe.reader, await siblings(recipe.reader)),
        recipe,
        rows,
        found,
      );
      return true;
    } else if (!recipe && read && format !== 'other') {
      const table = openTable(bytes, {
        sheet: read.sheet ?? undefined,
        expectColumns: [...read.id_columns, read.raw_column],
      });
      await readTable(writer, table, { ...read, key_columns: [] }, rows, found);
      return true;
    }
    return false;
  });
}

/** Gives the positions in `ids` of the records that it stamped or quarantined. */
export async function restamp(writer: LedgerWriter, records: RecordWriter, job: Restamp): Promise<number[]> {
  const { fields, mapping } = job;
  const { name } = writer.source(fields.source_address)!;
  const rules = fields.recipe ?? { ...PLAIN_RECIPE, nulls: fields.read?.nulls ?? [] };
  // What was stored before has been through the steps already.
  const [ofCells, ofStored] = [true, false].map((isAsWritten) => new ClaimSettler(rules, mapping, () => isAsWritten));
  const batch = await records.batch(fields);
  const ids = new StringTable();
  for (const id of job.ids) ids.intern(id);
  const done = new IntColumn();
  const store = (item: number, claims: readonly HintedClaim[], settler: ClaimSettler): void => {
    const [id, [claim]] = [job.ids[item], claims];
    const settled = rules.several_values ? settler.settleAll(claims) : settler.settle(claim);
    done.set(item, 1);
    if (settled.refused === undefined) records.value(batch, id, settled.value, settled.raw, claim.hint, null);
    else records.quarantine({ id, ...claim, batch, reason: settled.refused, file: name, place: `the row of ${id}` });
  };
  const gathered = new Map<number, HintedClaim[]>();
  const isTable = await readSource(writer, job, ofCells.rows, (id, cell) => {
    const item = ids.find(id);
    if (item < 0) return;
    const claim = mapping.tables ? cell : { ...cell, value: job.fallback(item)?.value ?? null };
    if (!rules.several_values) store(item, [claim], ofCells);
    else if (!gathered.get(item)?.push(claim)) gathered.set(item, [claim]);
  });
  for (const [item, claims] of gathered) store(item, claims, ofCells);

  const left = job.ids.flatMap((_, item) => (done.get(item) ? [] : item));
  for (const item of isTable || job.isSearch ? [] : left) {
    const claim = job.fallback(item);
    if (claim) store(item, [claim], ofStored);
  }
  if (isTable && left.length > 0 && !job.isSearch)
    records.tally.warn(
      `${name} lacks ${plural(left.length, 'id')}, such as ${job.ids[left[0]]}; those were left as they are.`,
    );
  return job.ids.flatMap((_, item) => (done.get(item) ? item : []));
}
