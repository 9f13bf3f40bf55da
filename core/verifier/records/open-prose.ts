// A row's source of prose, opened again just as the verifier read it, for a viewer.
import type { Work } from '../../platform/work.js';
import type { ProseDocument } from '../../sources/passages/portable/document.js';
import type { Evidence } from '../evidence.js';
import { EnclosedFiles, type Enclosures } from './enclosed-files.js';
import type { RecordBook, StoredRow } from './views.js';

/** Null if the row's source is not read as prose. Throws FileUnavailable if it is missing, altered or withheld. */
export async function openSourceProse(
  { evidence, sources, records }: { evidence: Evidence; sources: Enclosures['sources']; records: RecordBook },
  row: Pick<StoredRow, 'source_address' | 'recipe'>,
  work: Work = {},
): Promise<ProseDocument | null> {
  const recipe = row.recipe?.recipe;
  if (recipe?.read !== 'passage' && recipe?.read !== 'rezoning') return null;
  const { openProse } = await import('../../sources/passages/registry.js');
  const isWithheld = (address: string): boolean => records.withheld().some((each) => each.address === address);
  const files = new EnclosedFiles({ sources, blobs: evidence.blobs, isWithheld }, work);
  try {
    return await openProse(await files.open(row.source_address ?? ''), recipe.reader, work);
  } finally {
    files.close();
  }
}
