import type { Progress } from '../../core/platform/work.js';
import type { Input, RequestName } from '../../main/ipc/contract.js';
import type { Bridge, FailureFacts, WindowEvent } from '../../main/ipc/messages.js';
import type { Output } from '../../main/ipc/outputs.js';

export type { Input, Output, RequestName };

export const bridge = (window as unknown as { tieout: Bridge }).tieout;

export class RequestError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly facts?: FailureFacts,
  ) {
    super(message);
  }
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

const listeners = new Set<(event: WindowEvent) => void>();
const watchers = new Map<number, CallOptions['onProgress']>();
// Counting from the clock keeps a reloaded page from reusing the ids of requests that are still running.
let lastId = Date.now() * 1000;

bridge.listen((event) => {
  if (event.type === 'progress') watchers.get(event.id)?.(event.progress);
  else for (const listener of [...listeners]) listener(event);
});

/** Returns the function that stops listening. */
export function onWindowEvent(listener: (event: WindowEvent) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export async function call<Name extends RequestName>(
  name: Name,
  input: Input<Name>,
  { signal, onProgress }: CallOptions = {},
): Promise<Output<Name>> {
  if (signal?.aborted) throw new RequestError('cancelled', 'Cancelled.');
  const id = ++lastId;
  const cancel = (): void => bridge.cancel(id);
  signal?.addEventListener('abort', cancel);
  watchers.set(id, onProgress);
  try {
    const reply = await bridge.request(id, name, input);
    if (!reply.ok) throw new RequestError(reply.code, reply.message, reply.facts);
    return reply.value as Output<Name>;
  } finally {
    watchers.delete(id);
    signal?.removeEventListener('abort', cancel);
  }
}

export function asRequestError(error: unknown): RequestError {
  if (error instanceof RequestError) return error;
  return new RequestError('internal', error instanceof Error ? error.message : String(error));
}
