import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import type { Progress } from '../../core/platform/work.js';
import {
  asRequestError,
  call,
  type CallOptions,
  type Input,
  type Output,
  type RequestError,
  type RequestName,
} from './call.js';
import { useRevision } from './revision.js';

export interface RequestState<Data> {
  /** While `loading`, this is the answer to the question before. */
  readonly data: Data | undefined;
  readonly error: RequestError | undefined;
  readonly loading: boolean;
  readonly progress: Progress | undefined;
  readonly reload: () => void;
}

/** Asks whenever the input changes, and, unless `live` is false, whenever the engagement does. Null asks nothing. */
export function useRequest<Name extends RequestName>(
  name: Name,
  input: Input<Name> | null,
  { live = true }: { live?: boolean } = {},
): RequestState<Output<Name>> {
  const revision = useRevision();
  const [attempt, setAttempt] = useState(0);
  const key = input === null ? null : JSON.stringify([name, input, live && revision, attempt]);
  const [settled, setSettled] = useState<{ key: string; data?: Output<Name>; error?: RequestError }>();
  const [progress, setProgress] = useState<Progress>();
  const ask = useEffectEvent((options: CallOptions) => call(name, input!, options));

  useEffect(() => {
    if (key === null) return setSettled(undefined);
    const controller = new AbortController();
    const { signal } = controller;
    setProgress(undefined);
    ask({ signal, onProgress: (next) => signal.aborted || setProgress(next) }).then(
      (data) => signal.aborted || setSettled({ key, data }),
      (error) => signal.aborted || setSettled({ key, error: asRequestError(error) }),
    );
    return () => controller.abort();
  }, [key]);

  const loading = key !== null && settled?.key !== key;
  return {
    data: key === null ? undefined : settled?.data,
    error: settled?.key === key ? settled.error : undefined,
    loading,
    progress: loading ? progress : undefined,
    reload: useCallback(() => setAttempt((count) => count + 1), []),
  };
}
