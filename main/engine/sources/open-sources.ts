// The sources that are on screen. Each is hashed as it is opened, and everything shown comes from those very bytes.
import { randomUUID } from 'node:crypto';
import type { ByteSource } from '../../../core/platform/byte-source.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { throwIfCancelled, type Work } from '../../../core/platform/work.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { EnclosedFiles } from '../../../core/verifier/records/enclosed-files.js';
import type { SourceColumns } from '../../../core/verifier/records/views.js';
import type { Engagement } from '../engagement.js';
import type { SealedReading } from './sealed-reading.js';
import { TableIndex } from './table-index.js';

const MOST_OPEN = 4;

export class OpenSource {
  /** New at each opening, so that the window never takes another bundle's bytes for these. */
  readonly handle = randomUUID();
  private readonly tables = new Map<string, Promise<TableIndex>>();

  /** `others` gives the further files of a format that has several. */
  constructor(
    readonly bytes: ByteSource,
    private readonly others: EnclosedFiles,
  ) {}

  table(columns: SourceColumns | null, recipe: SealedReading | null): Promise<TableIndex> {
    const key = JSON.stringify([columns, recipe]);
    const open = async (): Promise<TableIndex> =>
      TableIndex.open(this.bytes, columns, recipe, recipe ? await this.others.siblings(recipe.reader) : undefined);
    if (!this.tables.has(key)) this.tables.set(key, open());
    return this.tables.get(key)!;
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.tables.values(), async (opening) => (await opening).close()));
    this.others.close();
    this.bytes.close();
  }
}

type Opened = OpenSource | 'missing' | 'altered';

interface Opening {
  readonly result: Promise<Opened>;
  /** The request that is waiting now; an earlier one may have started the work and gone. */
  waiter: Work;
  close(): void;
}

const openings = new WeakMap<Examination, Map<string, Opening>>();

function startOpening({ evidence, sources, records }: Examination, address: string): Opening {
  const stop = new AbortController();
  const open = async (): Promise<Opened> => {
    const work: Work = { signal: stop.signal, onProgress: (progress) => opening.waiter.onProgress?.(progress) };
    const blob = await evidence.blobs.open(address, sources.get(address)?.name ?? address, work);
    const isWithheld = (other: string): boolean => records.withheld().some((each) => each.address === other);
    const others = new EnclosedFiles({ sources, blobs: evidence.blobs, isWithheld }, work);
    return blob.state === 'intact' ? new OpenSource(blob.bytes, others) : blob.state;
  };
  const opening: Opening = {
    result: Promise.resolve().then(open),
    waiter: {},
    close() {
      stop.abort();
      opening.result.then(
        (opened) => (opened instanceof OpenSource ? opened.close() : undefined),
        () => {},
      );
    },
  };
  return opening;
}

export async function openSource(engagement: Engagement, address: string, work: Work): Promise<Opened> {
  const { examination } = engagement;
  if (!openings.has(examination)) {
    const all = new Map<string, Opening>();
    openings.set(examination, all);
    engagement.onClose(() => all.forEach((opening) => opening.close()));
  }
  const recent = openings.get(examination)!;
  const opening = recent.get(address) ?? startOpening(examination, address);
  opening.waiter = work;
  recent.delete(address);
  recent.set(address, opening);
  for (const [oldest, unused] of [...recent].slice(0, -MOST_OPEN)) {
    recent.delete(oldest);
    unused.close();
  }
  const opened = await opening.result.catch((error: unknown) => {
    if (recent.get(address) === opening) recent.delete(address);
    throw error;
  });
  throwIfCancelled(work);
  return opened;
}

export async function requireSource(engagement: Engagement, address: string, work: Work): Promise<OpenSource> {
  const opened = await openSource(engagement, address, work);
  if (opened instanceof OpenSource) return opened;
  throw new TieoutError(`source-${opened}`, `This source is ${opened}.`, {
    remedy: 'Ask the analyst for the bundle again.',
    damaged: true,
  });
}
