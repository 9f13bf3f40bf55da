import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { refuseInsideBundle } from '../../../core/format/ledger/database.js';
import type { ByteSource } from '../../../core/platform/byte-source.js';
import { markAsFromOutside, moveFile } from '../../../core/platform/file-system.js';
import { makeScratch } from '../../../core/platform/scratch.js';
import { checkpoint, type Work } from '../../../core/platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../../core/sources/format.js';
import type { viewersRequests } from '../../ipc/contracts/viewers.js';
import type { Context, Handlers } from '../context.js';
import { OpenSource, openSource, requireSource } from '../sources/open-sources.js';

const COPY_SIZE = 1 << 22;

const sourceAt = (address: string, { engagement, work }: Context): Promise<OpenSource> =>
  requireSource(engagement(), address, work);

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
    const opened = await openSource(engagement(), address, work);
    if (!(opened instanceof OpenSource)) return { state: opened };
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
  async 'viewers.table'({ address, columns, id, line }, context) {
    const index = (await sourceAt(address, context)).table(columns);
    const opensAt = await index.locate(id, line, context.work);
    return { ...index.heading, opensAt, rowsSoFar: index.rowCount };
  },
  'viewers.extent': async ({ address, columns, id }, context) =>
    (await sourceAt(address, context)).table(columns).extent(id, context.work),
  'viewers.rows': async ({ address, columns, offset, limit }, context) =>
    (await sourceAt(address, context)).table(columns).rows(offset, limit, context.work),
  'viewers.rowAt': async ({ address, columns, line }, context) =>
    (await sourceAt(address, context)).table(columns).rowAt(line, context.work),
} satisfies Handlers<typeof viewersRequests>;
