// The verifier, run again with the auditor's copy standing where a source did. So every reading is covered, by the very
// code that judged the bundle. Only the outcomes of its records mean anything.
import { parseBody } from '../../format/log/body.js';
import { entriesOf, type LogReader } from '../../format/log/log.js';
import type { Source } from '../../format/log/shared-entries.js';
import type { SealedReader } from '../../format/records/reader.js';
import { RECIPE_KIND, recipeBody, type Recipe } from '../../format/records/recipe.js';
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { HEAD_BYTES, contentKindOf } from '../../sources/format.js';
import { guessTable } from '../../sources/registry.js';
import type { BlobReader } from '../../verifier/blobs.js';
import { Examination } from '../../verifier/examination.js';
import { withParts, type StandIns } from './copy-parts.js';

/** Recipes to follow in place of the sealed ones, by their positions in the log. */
export type Refitted = ReadonlyMap<number, Recipe>;

function withCopy(blobs: BlobReader, standIns: StandIns): BlobReader {
  return {
    addresses: () => blobs.addresses(),
    async check(wanted) {
      if (!standIns.has(wanted)) return blobs.check(wanted);
      return withParts(standIns.get(wanted)!, async ({ bytes }) => ({
        state: 'intact',
        size: bytes.size,
        contentKind: contentKindOf(bytes.read(0, HEAD_BYTES)),
      }));
    },
    open: async (wanted, name, work) =>
      standIns.has(wanted)
        ? { state: 'intact', bytes: fileSource(standIns.get(wanted)!, name) }
        : blobs.open(wanted, name, work),
  };
}

function withRecipes(log: LogReader, recipes: Refitted): LogReader {
  return {
    size: log.size,
    entry: (seq) => log.entry(seq),
    *chunks(query) {
      for (const chunk of log.chunks(query)) {
        yield chunk.map((entry) =>
          recipes.has(entry.seq) ? { ...entry, body: JSON.stringify(recipes.get(entry.seq)) } : entry,
        );
      }
    },
  };
}

async function guessReader(
  path: string,
  { id_columns: ids, raw_column: raw }: Recipe,
): Promise<SealedReader | undefined> {
  const bytes = fileSource(path);
  try {
    return (await guessTable(bytes, { expectColumns: [...ids, raw ?? ''] })).reader;
  } catch (error) {
    if (error instanceof TieoutError && error.code !== 'io') return undefined;
    throw error;
  } finally {
    bytes.close();
  }
}

/**
 * The recipes of a table, with the format, encoding and header row that the copy has. An analyst who saved the file
 * again changed those, and must not escape the comparison by it. Empty if that alters nothing.
 */
export async function refitRecipes(
  { evidence: { log }, records }: Examination,
  source: Source,
  path: string,
): Promise<Refitted> {
  const refitted = new Map<number, Recipe>();
  const isRead = records
    .tokens()
    .some(
      ({ sourceAddress, recipes }) => sourceAddress === source.address && recipes.every(({ isUnknown }) => !isUnknown),
    );
  for (const { seq, body } of isRead ? entriesOf(log, { kinds: [RECIPE_KIND] }) : []) {
    if (JSON.parse(log.entry(seq - 1)!.body).source_address !== source.address) continue;
    const recipe = parseBody(body, recipeBody);
    const reader = recipe.read === 'table' && recipe.reader.format !== 'pdf' && (await guessReader(path, recipe));
    if (reader && JSON.stringify(reader) !== JSON.stringify(recipe.reader)) refitted.set(seq, { ...recipe, reader });
  }
  return refitted;
}

export async function examineWithCopy(
  { evidence }: Examination,
  standIns: StandIns,
  recipes: Refitted,
  work: Work,
): Promise<Examination> {
  const examination = Examination.of({
    type: evidence.type,
    path: evidence.path,
    seal: evidence.seal,
    log: withRecipes(evidence.log, recipes),
    blobs: withCopy(evidence.blobs, standIns),
    checkIntact: async () => [],
    close: async () => {},
  });
  await examination.verify(work);
  return examination;
}
