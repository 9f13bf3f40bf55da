import type { z } from 'zod';
import type { Signer } from '../../core/format/signing/keys.js';
import type { Work } from '../../core/platform/work.js';
import type { Host } from '../ipc/messages.js';
import type { Engagement } from './engagement.js';
import type { Session } from './session.js';

export type AskHost = <Method extends keyof Host>(
  method: Method,
  argument?: string,
) => Promise<ReturnType<Host[Method]>>;

/** What a handler is given beside its input. */
export interface Context {
  /** This request's progress and cancellation. */
  readonly work: Work;
  /** The folder in which the app keeps this user's things. */
  readonly userData: string;
  readonly session: Session;
  /** The open bundle. Throws if there is none. */
  readonly engagement: () => Engagement;
  /** The user's own key. Throws if it has not been set up or unlocked. */
  readonly signer: () => Promise<Signer>;
}

export type Handlers<Requests extends Record<string, z.ZodType>> = {
  readonly [Name in keyof Requests]: (input: z.output<Requests[Name]>, context: Context) => unknown;
};
