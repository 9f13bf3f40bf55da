// Reads a source just as its recipe says; with no recipe, as release 1 did.
import type { Work } from '../../platform/work.js';
import { findColumn } from '../../sources/table/columns.js';
import type { Reading } from './completeness.js';
import type { EnclosedFiles } from './enclosed-files.js';
import type { Judge } from './judge.js';
import { openAsRead } from './open-source.js';
import type { Reader } from './readings/reading.js';
import { ROW, type RowStore } from './row-store.js';
import type { SourceRows } from './source-rows.js';
import { DocumentTestimony, TableTestimony, type Testimony } from './testimony.js';
import type { RecipeEffects } from './views.js';

export interface SourceInHand {
  readonly store: RowStore;
  /** Filled by each reading in turn. */
  readonly rows: SourceRows;
  readonly files: EnclosedFiles;
  /** What the readings of this source have made for each other. */
  readonly shared: Map<string, Promise<unknown>>;
  readonly work: Work;
}

export interface Heard {
  readonly testimony: Testimony;
  readonly effects: RecipeEffects;
  readonly warnings: readonly string[];
  readonly isTable: boolean;
  readonly header?: string;
}

/** Undefined if the table lacks a column. */
export async function readTable(
  reading: Reading,
  judge: Judge,
  { store, rows, files, work }: SourceInHand,
): Promise<Heard | undefined> {
  const [columns, { recipe: parsed, scope }] = [reading.columns!, reading.latest];
  const recipe = parsed?.body;
  const names = [...columns.id_columns, columns.raw_column, ...(recipe?.key_columns ?? [])];
  const table = await openAsRead(files, reading.source.address, recipe ?? null, columns);
  const indexes = names.map((name) => findColumn(table, name)).filter((index) => index !== undefined);
  if (indexes.length < names.length) return undefined;
  await rows.readTable(table, indexes, columns.id_columns.length, judge, scope, work);
  const { idChanges, rawChanges, nullIds, nullValues } = rows;
  const erased = { erasedIds: rows.erasedIds.ofIds(() => rows.firstIds()), erasedCodes: rows.erasedCodes.ofCodes() };
  const { lineUnit: unit, unread, continuation, warnings } = table;
  return {
    testimony: new TableTestimony(store, rows, unread),
    effects: { unit, rows: rows.rows, idChanges, rawChanges, nullIds, nullValues, ...erased, unread, continuation },
    warnings,
    isTable: true,
    header: /json/.test(table.format) ? JSON.stringify(names) : undefined,
  };
}

function* idsOf(store: RowStore, { batches }: Reading): Iterable<string> {
  for (const { runs } of batches) {
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run]; row < runs[run + 1]; row++) {
        if (store.type.get(row) === ROW.value) yield store.ids.text(store.record.get(row));
      }
    }
  }
}

export async function readDocument(
  reader: Reader,
  reading: Reading,
  judge: Judge,
  inHand: SourceInHand,
): Promise<Heard> {
  const { store, rows, files, shared, work } = inHand;
  const { source, columns, latest } = reading;
  const read = await reader({
    source,
    bytes: await files.open(source.address),
    recipe: latest.recipe?.body ?? null,
    columns,
    rows: judge.recipe,
    ids: () => idsOf(store, reading),
    open: (address) => files.open(address),
    siblings: (sealed) => files.siblings(sealed),
    once<T>(key: string, make: () => Promise<T>): Promise<T> {
      if (!shared.has(key)) shared.set(key, make());
      return shared.get(key) as Promise<T>;
    },
    work,
  });
  const { unit, listed, unread = [], warnings = [], reply } = read;
  if (listed) rows.readList(listed, judge, latest.scope);
  const uncounted = { idChanges: [], rawChanges: [], nullIds: 0, nullValues: 0, erasedIds: null };
  const erasedCodes = listed ? rows.erasedCodes.ofCodes() : null;
  return {
    testimony: new DocumentTestimony(store, read, rows),
    effects: {
      unit,
      rows: listed ? rows.rows : null,
      ...uncounted,
      erasedCodes,
      unread,
      continuation: reply?.continuation ?? null,
    },
    warnings,
    isTable: false,
    header: reply?.header,
  };
}
