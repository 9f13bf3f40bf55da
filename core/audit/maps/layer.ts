// An enclosed layer, read for drawing as its recipe says. Nothing here decides a status.
import { PLAIN_RECIPE } from '../../format/records/recipe.js';
import type { SealedReader } from '../../format/records/reader.js';
import { TieoutError } from '../../platform/errors.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { parseCrs } from '../../sources/geometry/crs.js';
import { loadDistricts, statedCrs, type Districts } from '../../sources/overlay/layers.js';
import { RowRecipe } from '../../sources/recipe/row-recipe.js';
import { guessTable, openSealedTable } from '../../sources/registry.js';
import { requireColumn } from '../../sources/table/columns.js';
import type { Table } from '../../sources/table/table.js';
import type { Examination } from '../../verifier/examination.js';
import { EnclosedFiles, FileUnavailable } from '../../verifier/records/enclosed-files.js';
import type { LayerChoice } from './atlas.js';
import { OutlinePacker, frameAt } from './pack.js';
import type { Outlines } from '../portable/map-outlines.js';

export interface MapLayer {
  readonly parcels: Outlines;
  /** Each shape's id, as a record would have it. */
  readonly ids: readonly string[];
  readonly districts: Outlines;
  readonly codes: readonly string[];
  /** Whether its units are known to be metres. */
  readonly isToScale: boolean;
}

/** Undefined where a file is not there to read, or cannot be read: the records' own statuses say why. */
async function unlessUnreadable<T>(job: Promise<T>): Promise<T | undefined> {
  return job.catch((error: unknown) => {
    if (error instanceof FileUnavailable) return undefined;
    if (error instanceof TieoutError && error.code !== 'cancelled' && error.code !== 'io') return undefined;
    throw error;
  });
}

async function readLayer(
  files: EnclosedFiles,
  { address, view }: LayerChoice,
  work: Work,
): Promise<MapLayer | undefined> {
  const { recipe, columns } = view;
  const idNames = recipe?.id_columns ?? columns?.id_columns ?? [];
  const sealed = async (at: string, reader: SealedReader): Promise<Table> =>
    openSealedTable(await files.open(at), reader, await files.siblings(reader));
  const table = recipe
    ? await sealed(address, recipe.reader)
    : await guessTable(await files.open(address), { sheet: columns?.sheet ?? undefined, expectColumns: idNames });
  if (!table.geometry || idNames.length === 0) return undefined;
  const indexes = idNames.map((name) => requireColumn(table, name));
  const rows = new RowRecipe(recipe ?? { ...PLAIN_RECIPE, nulls: columns?.nulls ?? [] });
  const overlay = recipe?.overlay;
  const crs = parseCrs(statedCrs(table) ?? overlay?.source_crs ?? '');

  const ids: string[] = [];
  let parcels: OutlinePacker | undefined;
  for (const chunk of table.geometry.features(indexes)) {
    chunk.shapes.forEach((shape, at) => {
      if (shape.rings.length === 0) return;
      parcels ??= new OutlinePacker(frameAt(shape.rings[0][0], shape.rings[0][1], crs));
      parcels.add(shape);
      const id = rows.idAt(chunk, at, indexes.length);
      ids.push(typeof id === 'string' ? id : '');
    });
    await checkpoint(work, `Drawing ${table.name}`, chunk.progress, 1);
  }
  if (!parcels) return undefined;

  const readDistricts = async (): Promise<Districts | undefined> =>
    overlay ? loadDistricts(table, await sealed(overlay.address, overlay.reader), overlay, work) : undefined;
  const list = (await unlessUnreadable(readDistricts()))?.list ?? [];
  const districts = new OutlinePacker(parcels.frame);
  for (const district of list) districts.add(district);
  const codes = list.map(({ code }) => code);
  return { parcels: parcels.finish(), ids, districts: districts.finish(), codes, isToScale: crs !== undefined };
}

/** Undefined if the source holds no outline that can be drawn. */
export async function loadLayer(
  examination: Examination,
  choice: LayerChoice,
  work: Work,
): Promise<MapLayer | undefined> {
  const files = new EnclosedFiles(
    { sources: examination.sources, blobs: examination.evidence.blobs, isWithheld: () => false },
    work,
  );
  try {
    return await unlessUnreadable(readLayer(files, choice, work));
  } finally {
    files.close();
  }
}
