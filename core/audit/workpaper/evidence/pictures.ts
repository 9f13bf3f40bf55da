// Pictures of the evidence, from the very bytes that were hashed. Each source is opened once.
import type { ByteSource } from '../../../platform/byte-source.js';
import { TieoutError } from '../../../platform/errors.js';
import { groupBy } from '../../../platform/portable/group-by.js';
import { throwIfCancelled, type Work } from '../../../platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../../sources/format.js';
import { openTable } from '../../../sources/open-table.js';
import type { Examination } from '../../../verifier/examination.js';
import type { Block } from '../blocks.js';
import type { Spot } from './spot.js';
import { tablePictures } from './table-picture.js';

async function* picturesIn(bytes: ByteSource, spots: readonly Spot[], work: Work): AsyncIterable<[Spot, Block[]]> {
  if (detectFormat(bytes.name, bytes.read(0, HEAD_BYTES)) === 'pdf') {
    const { pagePicture } = await import('./page-picture.js');
    for (const spot of spots) {
      const blocks = await pagePicture(bytes, spot, work);
      if (blocks) yield [spot, blocks];
    }
    return;
  }
  const located = spots.filter(({ columns, place }) => columns && place?.confirmed && place.unit !== 'page');
  for (const alike of groupBy(located, ({ columns }) => JSON.stringify(columns)).values()) {
    const { id_columns, raw_column, sheet } = alike[0].columns!;
    yield* await tablePictures(
      openTable(bytes, { sheet: sheet ?? undefined, expectColumns: [...id_columns, raw_column] }),
      alike,
      work,
    );
  }
}

/** A spot has no picture if its source is altered, cannot be read, or does not show it. */
export async function picturesOf(
  { evidence }: Examination,
  spots: readonly Spot[],
  work: Work,
): Promise<Map<Spot, Block[]>> {
  const pictures = new Map<Spot, Block[]>();
  for (const [address, ofSource] of groupBy(spots, ({ source }) => source.address)) {
    const opened = await evidence.blobs.open(address, ofSource[0].source.name, work);
    if (opened.state !== 'intact') continue;
    try {
      for await (const [spot, blocks] of picturesIn(opened.bytes, ofSource, work)) pictures.set(spot, blocks);
    } catch (error) {
      throwIfCancelled(work);
      if (!(error instanceof TieoutError)) throw error;
    } finally {
      opened.bytes.close();
    }
  }
  return pictures;
}
