import type { Work } from '../../core/platform/work.js';
import type { Examination } from '../../core/verifier/examination.js';

/** A bundle that is being opened before it has been asked for. It is taken or dropped, once. */
export class Opening {
  private readonly stop = new AbortController();
  private readonly opened: Promise<Examination>;
  private waiter: Work = {};

  constructor(
    readonly path: string,
    open: (work: Work) => Promise<Examination>,
  ) {
    this.opened = open({ signal: this.stop.signal, onProgress: (progress) => this.waiter.onProgress?.(progress) });
    // A fault is reported to whoever takes it.
    this.opened.catch(() => {});
  }

  /** From now on `work` follows the progress, and can cancel. */
  take(work: Work): Promise<Examination> {
    this.waiter = work;
    const cancel = (): void => this.stop.abort();
    if (work.signal?.aborted) cancel();
    work.signal?.addEventListener('abort', cancel);
    return this.opened.finally(() => work.signal?.removeEventListener('abort', cancel));
  }

  async drop(): Promise<void> {
    this.stop.abort();
    await (await this.opened.catch(() => undefined))?.close();
  }
}
