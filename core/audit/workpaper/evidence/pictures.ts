// Pictures of the evidence, from the very bytes that were hashed. Each source is opened once.
import { TieoutError } from '../../../platform/errors.js';
import { groupBy } from '../../../platform/portable/group-by.js';
import { throwIfCancelled, type Work } from '../../../platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../../sources/format.js';
import type { Examination } from '../../../verifier/examination.js';
import { EnclosedFiles, FileUnavailable } from '../../../verifier/records/enclosed-files.js';
import { openAsRead } from '../../../verifier/records/open-source.js';
import type { Block } from '../blocks.js';
import type { Spot } from './spot.js';
import { tablePictures } from './table-picture.js';

async function* picturesIn(files: EnclosedFiles, spots: readonly Spot[], work: Work): AsyncIterable<[Spot, Block[]]> {
  const { address } = spots[0].source;
  const bytes = await files.open(address);
  if (detectFormat(bytes.name, bytes.read(0, HEAD_BYTES)) === 'pdf') {
    const { pagePicture } = await import('./page-picture.js');
    for (const spot of spots) {
      const blocks = await pagePicture(bytes, spot, work);
      if (blocks) yield [spot, blocks];
    }
    return;
  }
  const located = spots.filter(({ columns, place }) => columns && place?.confirmed && place.unit !== 'page');
  for (const alike of groupBy(located, ({ columns, recipe }) => JSON.stringify([columns, recipe?.reader])).values())
    yield* await tablePictures(await openAsRead(files, address, alike[0].recipe, alike[0].columns), alike, work);
}

/** A spot has no picture if its source is altered, cannot be read, or does not show it. */
export async function picturesOf(
  { evidence, sources, records }: Examination,
  spots: readonly Spot[],
  work: Work,
): Promise<Map<Spot, Block[]>> {
  const pictures = new Map<Spot, Block[]>();
  const isWithheld = (address: string): boolean => records.withheld().some((each) => each.address === address);
  for (const ofSource of groupBy(spots, ({ source }) => source.address).values()) {
    const files = new EnclosedFiles({ sources, blobs: evidence.blobs, isWithheld }, work);
    try {
      for await (const [spot, blocks] of picturesIn(files, ofSource, work)) pictures.set(spot, blocks);
    } catch (error) {
      throwIfCancelled(work);
      if (!(error instanceof TieoutError || error instanceof FileUnavailable)) throw error;
    } finally {
      files.close();
    }
  }
  return pictures;
}
