// Stamps a file of records against one source, a folder of sources, or itself.
import { statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { TieoutError } from '../../platform/errors.js';
import { realPath } from '../../platform/file-system.js';
import { quoted } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import { openTable } from '../../sources/open-table.js';
import { idAt, isBlank } from '../../sources/table/cells.js';
import { findColumn, listNames, requireColumn } from '../../sources/table/columns.js';
import { IdDamageWatch } from '../../sources/table/damaged-ids.js';
import type { Table } from '../../sources/table/table.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { PendingBatch } from './record-writer.js';
import { USUAL, resolveColumns, type WantedColumns } from './source-columns.js';
import type { StampSettings, Stamper } from './stamper.js';

export interface StampOptions extends StampSettings {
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
  readonly raw?: number;
  readonly value?: number;
  readonly source?: number;
  readonly page?: number;
}

function findLayout(table: Table, options: StampOptions, { mapping }: Stamper): Layout {
  const idNames = options.idColumns?.length ? options.idColumns : [USUAL.id];
  const ids = idNames.map((name) => requireColumn(table, name, '--id-column'));
  if (!mapping.mapper && options.valueColumn === undefined && findColumn(table, USUAL.value) === undefined) {
    throw new TieoutError(
      'missing-column',
      `Mapping ${mapping.version} has no table, and there is no column "${USUAL.value}" to give the values.`,
      {
        file: table.name,
        remedy: `Give the table with --mapping, or name one of ${listNames(table.columns)} with --value-column.`,
      },
    );
  }
  const hasSource = options.source !== undefined || options.sources !== undefined;
  const value =
    options.valueColumn === undefined
      ? findColumn(table, USUAL.value)
      : requireColumn(table, options.valueColumn, '--value-column');
  const canDoWithout =
    value !== undefined && (hasSource || options.sourceRawColumn !== undefined || mapping.mapper === 'identity');
  const raw =
    options.rawColumn !== undefined || !canDoWithout
      ? requireColumn(table, options.rawColumn ?? USUAL.raw, '--raw-column')
      : findColumn(table, USUAL.raw);
  const source = options.sources === undefined ? undefined : requireColumn(table, USUAL.source);
  return { ids, raw, value, source, page: hasSource ? findColumn(table, USUAL.page) : undefined };
}

function wantedColumns(
  table: Table,
  { ids, raw, value }: Layout,
  options: StampOptions,
  stamper: Stamper,
): WantedColumns {
  const ownRaw = raw === undefined ? [USUAL.raw, table.columns[value!]] : [table.columns[raw]];
  return {
    idColumns: options.sourceIdColumns?.length ? options.sourceIdColumns : ids.map((index) => table.columns[index]),
    rawColumns: options.sourceRawColumn === undefined ? ownRaw : [options.sourceRawColumn],
    sheet: options.sourceSheet,
    nulls: stamper.nulls,
  };
}

/** A cell of the records must not be able to pull in a file from elsewhere on the machine. */
function fileIn(folder: string, name: string): string | undefined {
  const spellings = [name, name.trim()].flatMap((text) => [text, text.normalize('NFC'), text.normalize('NFD')]);
  for (const spelling of name.includes('\0') ? [] : new Set(spellings)) {
    const path = isAbsolute(spelling) ? spelling : join(folder, spelling.replaceAll('\\', '/'));
    try {
      const inside = relative(realPath(folder), realPath(path));
      if (inside.split(sep)[0] !== '..' && !isAbsolute(inside) && statSync(path).isFile()) return path;
    } catch {
      // Not under this spelling.
    }
  }
  return undefined;
}

export function requireFolder(path: string): void {
  if (statSync(path).isDirectory()) return;
  throw new TieoutError('bad-option', '--sources needs a folder, and this is a file.', {
    file: path,
    remedy: 'Use --source for one file.',
  });
}

export async function stampTable(
  writer: LedgerWriter,
  stamper: Stamper,
  path: string,
  options: StampOptions,
): Promise<void> {
  if (options.source !== undefined && options.sources !== undefined) {
    throw new TieoutError('bad-option', '--source and --sources cannot go together.', { remedy: 'Give one of them.' });
  }
  if (options.sources !== undefined) requireFolder(options.sources);
  const { tally } = stamper.records;
  const { nulls } = stamper;
  const blob = await writer.stageFile(path);
  const named = [...(options.idColumns?.length ? options.idColumns : [USUAL.id]), options.rawColumn ?? USUAL.raw];
  const table = openTable(blob.open(), { sheet: options.sheet, expectColumns: named });
  const layout = findLayout(table, options, stamper);
  const wanted = wantedColumns(table, layout, options, stamper);
  stamper.input(blob);
  stamper.file = { name: blob.name, unit: table.lineUnit };

  const citeFile = async (file: string): Promise<PendingBatch> => {
    const source = await writer.stageFile(file);
    const bytes = source.open();
    const read = resolveColumns(bytes, wanted, tally);
    bytes.close();
    return stamper.cite(source, read);
  };
  const citeItself = (): Promise<PendingBatch> => {
    const name = (wantedName: string, flag: string): string => table.columns[requireColumn(table, wantedName, flag)];
    const raw =
      wanted.rawColumns.find((candidate) => findColumn(table, candidate) !== undefined) ?? wanted.rawColumns[0];
    const id_columns = wanted.idColumns.map((column) => name(column, '--source-id-column'));
    return stamper.cite(blob, {
      id_columns,
      raw_column: name(raw, '--source-raw-column'),
      sheet: table.sheet,
      nulls: [...nulls],
    });
  };
  const citeNamed = async (name: string): Promise<PendingBatch | string> => {
    if (isBlank(name, nulls)) return 'It names no source.';
    const file = fileIn(options.sources!, name);
    return file === undefined ? `Its source, ${quoted(name)}, is not in the folder of sources.` : citeFile(file);
  };
  const isOwnSource = options.source === undefined && options.sources === undefined;
  const only = isOwnSource
    ? await citeItself()
    : options.source === undefined
      ? undefined
      : await citeFile(options.source);
  const byName = new Map<string, PendingBatch | string>();

  const optional = [layout.raw, layout.value, layout.source, layout.page];
  const indexes = [...layout.ids, ...optional.filter((index) => index !== undefined)];
  const watch = new IdDamageWatch();
  for (const chunk of table.rows(indexes)) {
    const [raws, values, names, pages] = optional.map((index) =>
      index === undefined ? undefined : chunk.cells[indexes.indexOf(index)],
    );
    for (let row = 0; row < chunk.count; row++) {
      if (names && !byName.has(names[row])) byName.set(names[row], await citeNamed(names[row]));
      const id = idAt(chunk, row, layout.ids.length, nulls);
      const line = chunk.lines[row];
      const hint = isOwnSource ? line : pages && /^\d{1,9}$/.test(pages[row]) ? Number(pages[row]) : null;
      watch.see(id, line);
      stamper.add(only ?? byName.get(names![row])!, {
        id,
        raw: raws ? raws[row] : null,
        value: values ? values[row] : null,
        hint,
        line,
      });
    }
    await checkpoint(writer.work, `Stamping ${blob.name}`, chunk.progress, 1);
  }
  tally.warn(...table.warnings, ...watch.warnings(blob.name, table.lineUnit));
  if (tally.read === 0) tally.warn(`${blob.name} has no rows under its header.`);
}
