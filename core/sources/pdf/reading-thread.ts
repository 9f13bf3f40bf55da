// Threads that read PDFs, and can be stopped whatever a PDF makes them do.
import type { Worker } from 'node:worker_threads';
import type { ByteSource } from '../../platform/byte-source.js';
import { errorCode } from '../../platform/errors.js';
import { startWorker } from '../../platform/threads.js';
import { throwIfCancelled, type Work } from '../../platform/work.js';
import type { PageContent, Purpose } from './content.js';
import { PDF_LIMITS } from './limits.js';
import type { PageReply, PageRequest } from './page-worker.js';

/** The PDF is at fault. The message is a sentence for the auditor. */
export class UnreadablePdf extends Error {}

export const TOO_SLOW = 'The PDF takes too long to read.';
export const TOO_LARGE = 'The PDF is too large to read.';

/** How long a thread is kept when it has nothing to do. */
const IDLE_SECONDS = { verifying: 10, viewing: 600 };

export interface PageRange {
  /** Shared between threads: the number of the next page to read. */
  readonly next: Int32Array;
  readonly last: number;
}

export function pageRange(first: number, last: number): PageRange {
  return { next: new Int32Array(new SharedArrayBuffer(4)).fill(first), last };
}

export function wholeFile(bytes: ByteSource): Uint8Array {
  if (bytes.size > PDF_LIMITS.fileBytes) throw new UnreadablePdf(TOO_LARGE);
  return bytes.read(0, bytes.size);
}

/** Takes one request at a time. It starts when it is needed, and again after it has been stopped. */
export class ReadingThread {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  hasDocument = false;

  constructor(private readonly purpose: Purpose) {}

  /** Returns the number of pages. */
  async open(file: Uint8Array, work: Work): Promise<number> {
    this.hasDocument = false;
    const bytes = new Uint8Array(file);
    const pageCount = await this.ask({ type: 'open', bytes, purpose: this.purpose }, work, () => {}, [bytes.buffer]);
    if (pageCount > PDF_LIMITS.pages) throw new UnreadablePdf(TOO_LARGE);
    this.hasDocument = true;
    return pageCount;
  }

  /** An error from `onPage` stops the reading. */
  async read(range: PageRange, work: Work, onPage: (page: PageContent) => void): Promise<void> {
    await this.ask({ type: 'read', ...range }, work, onPage);
  }

  close(): void {
    this.hasDocument = false;
    this.worker?.postMessage({ type: 'close' } satisfies PageRequest);
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    this.hasDocument = false;
    await worker?.terminate();
  }

  private start(): Worker {
    // A page's operators die with the page, so a larger young generation is faster, and costs memory twice over.
    const resourceLimits = { maxOldGenerationSizeMb: PDF_LIMITS.threadMegabytes, maxYoungGenerationSizeMb: 24 };
    const worker = startWorker('sources/pdf/page-worker', { resourceLimits });
    const forget = (): void => void (this.worker === worker && this.stop());
    return worker.on('error', forget).on('exit', forget);
  }

  private async ask(
    request: PageRequest,
    work: Work,
    onPage: (page: PageContent) => void,
    transfer: ArrayBuffer[] = [],
  ): Promise<number> {
    throwIfCancelled(work);
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= this.start());
    let resolve!: (pageCount: number) => void;
    let reject!: (error: unknown) => void;
    const answered = new Promise<number>((...settlers) => ([resolve, reject] = settlers));
    const fail = (error: unknown): void => {
      void this.stop();
      reject(error);
    };
    const guarded = (step: () => void): void => {
      try {
        step();
      } catch (error) {
        fail(error);
      }
    };

    // Ticks are counted, not time: a computer that slept, or a busy main thread, must not fail a good document.
    let ticks = 0;
    const ticker = setInterval(() => ++ticks > 10 && fail(new UnreadablePdf(TOO_SLOW)), PDF_LIMITS.stepSeconds * 100);
    const onAbort = (): void => guarded(() => throwIfCancelled(work));
    const onError = (error: Error): void =>
      fail(errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? new UnreadablePdf(TOO_LARGE) : error);
    const onMessage = (reply: PageReply): void => {
      ticks = 0;
      if (reply.type === 'page') guarded(() => onPage(reply.content));
      else if (reply.type === 'done') resolve(reply.pageCount);
      else if (reply.isEncrypted) reject(new UnreadablePdf('The PDF is encrypted, and needs a password.'));
      else reject(new UnreadablePdf('The PDF is damaged, and cannot be opened.'));
    };

    work.signal?.addEventListener('abort', onAbort);
    worker.on('message', onMessage).on('error', onError).postMessage(request, transfer);
    try {
      return await answered;
    } finally {
      clearInterval(ticker);
      work.signal?.removeEventListener('abort', onAbort);
      worker.off('message', onMessage).off('error', onError).unref();
      this.idleTimer = setTimeout(() => void this.stop(), IDLE_SECONDS[this.purpose] * 1000).unref();
    }
  }
}
