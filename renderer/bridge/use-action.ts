import { useMemo, useRef, useState } from 'react';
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

interface ActionState {
  readonly busy: boolean;
  readonly progress?: Progress;
  readonly error?: RequestError;
}

interface ActionControls {
  /** Undefined if it failed (see `error`) or was cancelled. */
  readonly run: <Name extends RequestName>(name: Name, input: Input<Name>) => Promise<Output<Name> | undefined>;
  /** The same for a job of several steps, which passes `options` to each call. */
  readonly attempt: <T>(job: (options: CallOptions) => Promise<T>) => Promise<T | undefined>;
  readonly cancel: () => void;
  readonly reset: () => void;
}

export type Action = ActionState & ActionControls;

/** Something that the user sets going: its progress, its cancellation and its failure. */
export function useAction(): Action {
  const [state, setState] = useState<ActionState>({ busy: false });
  const latest = useRef<AbortController>(undefined);
  const controls = useMemo((): ActionControls => {
    const attempt: ActionControls['attempt'] = async (job) => {
      const controller = (latest.current = new AbortController());
      const show = (next: ActionState): void => void (latest.current === controller && setState(next));
      show({ busy: true });
      try {
        const result = await job({
          signal: controller.signal,
          onProgress: (progress) => show({ busy: true, progress }),
        });
        show({ busy: false });
        return result;
      } catch (thrown) {
        const error = asRequestError(thrown);
        show({ busy: false, error: error.code === 'cancelled' ? undefined : error });
        return undefined;
      }
    };
    return {
      attempt,
      run: (name, input) => attempt((options) => call(name, input, options)),
      cancel: () => latest.current?.abort(),
      reset: () => setState(({ busy }) => ({ busy })),
    };
  }, []);
  return { ...state, ...controls };
}
