import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { refuseInsideBundle } from '../../../core/format/ledger/database.js';
import { sealedReader } from '../../../core/format/records/reader.js';
import type { ByteSource } from '../../../core/platform/byte-source.js';
import { markAsFromOutside, moveFile } from '../../../core/platform/file-system.js';
import { makeScratch } from '../../../core/platform/scratch.js';
import { checkpoint, type Work } from '../../../core/platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../../core/sources/format.js';
import type { Input } from '../../ipc/contract.js';
import type { viewersRequests } from '../../ipc/contracts/viewers.js';
import type { Context, Handlers } from '../context.js';
import { OpenSource, openSource, requireSource } from '../sources/open-sources.js';
import { sealedReadingOf } from '../sources/sealed-reading.js';
import type { TableIndex } from '../sources/table-index.js';

const COPY_SIZE = 1 << 22;

const sourceAt = (address: string, { engagement, work }: Context): Promise<OpenSource> =>
  requireSource(engagement(), address, work);

async function tableAt(
  { address, columns, recipe }: Omit<Input<'viewers.extent'>, 'id'>,
  context: Context,
): Promise<TableIndex> {
  if (recipe) sealedReader(recipe.reader, 'reader');
  return (await sourceAt(address, context)).table(columns, recipe);
}

async function saveCopy(bytes: ByteSource, target: string, work: Work): Promise<void> {
  refuseInsideBundle(target);
  const scratch = makeScratch(dirname(target), '.tieout-copy-');
  try {
    const partial = join(scratch.path, 'copy');
    const file = await open(partial, 'wx');
    try {
      for (let position = 0; position < bytes.size; position += COPY_SIZE) {
        await checkpoint(work, `Saving ${basename(target)}`, position, bytes.size);
        await file.appendFile(bytes.read(position, COPY_SIZE));
      }
    } finally {
      await file.close();
    }
    markAsFromOutside(partial);
    moveFile(partial, target);
  } finally {
    scratch.remove();
  }
}

export const handlers = {
  async 'viewers.open'({ address }, { engagement, work }) {
    const withheld = engagement()
      .examination.records.withheld()
      .find((each) => each.address === address);
    if (withheld) return { state: 'withheld' as const, reason: withheld.reason };
    const opened = await openSource(engagement(), address, work);
    if (!(opened instanceof OpenSource)) return { state: opened, reason: undefined };
    const { handle, bytes } = opened;
    return {
      state: 'intact' as const,
      handle,
      size: bytes.size,
      format: detectFormat(bytes.name, bytes.read(0, HEAD_BYTES)),
    };
  },
  // Copied, since a view would carry the whole of its buffer to the window.
  'viewers.read': async ({ address, position, length }, context) =>
    new Uint8Array((await sourceAt(address, context)).bytes.read(position, length)),
  async 'viewers.save'({ address, target }, context) {
    await saveCopy((await sourceAt(address, context)).bytes, target, context.work);
  },
  async 'viewers.highlights'({ address, columns, ...request }, context) {
    const { findHighlights } = await import('../../../core/sources/pdf/highlight.js');
    const named = columns && { idColumns: columns.id_columns, rawColumn: columns.raw_column };
    return findHighlights((await sourceAt(address, context)).bytes, { ...request, columns: named }, context.work);
  },
  'viewers.recipe': ({ address, columns }, { engagement }) =>
    sealedReadingOf(engagement().examination.records, address, columns),
  /** With no sealed reader, only a web page or a Word document is prose; for anything else this gives null. */
  async 'viewers.prose'({ address, reader }, context) {
    const { guessProseReader, openProse } = await import('../../../core/sources/passages/registry.js');
    const { bytes } = await sourceAt(address, context);
    if (reader) return openProse(bytes, sealedReader(reader, 'reader'), context.work);
    const guessed = guessProseReader(bytes);
    return guessed?.format === 'html' || guessed?.format === 'docx' ? openProse(bytes, guessed, context.work) : null;
  },
  async 'viewers.table'(request, context) {
    const index = await tableAt(request, context);
    const opensAt = await index.locate(request.id, request.line, context.work, request.sheet);
    return { ...index.heading, opensAt, rowsSoFar: index.rowCount };
  },
  'viewers.extent': async (request, context) => (await tableAt(request, context)).extent(request.id, context.work),
  'viewers.rows': async (request, context) =>
    (await tableAt(request, context)).rows(request.offset, request.limit, context.work),
  'viewers.rowAt': async (request, context) =>
    (await tableAt(request, context)).rowAt(request.line, context.work, request.sheet),
} satisfies Handlers<typeof viewersRequests>;
