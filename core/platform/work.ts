import { setImmediate } from 'node:timers/promises';
import { TieoutError } from './errors.js';

export interface Progress {
  /** What is being done, for the user: "Reading parcels.csv". */
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

/** How long work reports progress and is cancelled. */
export interface Work {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

const SLICE_MS = 25;
let sliceStart = performance.now();

/** Call between chunks of long work: lets the process answer other requests, and throws if the work was cancelled. */
export async function checkpoint(work: Work, stage: string, done: number, total: number): Promise<void> {
  work.onProgress?.({ stage, done, total });
  if (performance.now() - sliceStart >= SLICE_MS) {
    await setImmediate();
    sliceStart = performance.now();
  }
  throwIfCancelled(work);
}

export function throwIfCancelled(work: Work): void {
  if (work.signal?.aborted) throw new TieoutError('cancelled', 'Cancelled. Nothing was written.');
}

const QUIET_MS = 300;

/** For two jobs that run at once and share one progress bar: the second is heard only while the first is silent. */
export function foregroundAndBackground({ signal, onProgress }: Work): [Work, Work] {
  let lastHeard = performance.now();
  const foreground = (progress: Progress): void => {
    lastHeard = performance.now();
    onProgress?.(progress);
  };
  const background = (progress: Progress): void => {
    if (performance.now() - lastHeard > QUIET_MS) onProgress?.(progress);
  };
  return [foreground, background].map((listener) => ({ signal, onProgress: onProgress && listener })) as [Work, Work];
}
