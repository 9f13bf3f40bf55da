import { TieoutError } from '../../core/platform/errors.js';
import { throwIfCancelled, type Work } from '../../core/platform/work.js';
import type * as Verifier from '../../core/verifier/examination.js';
import type { AskHost } from './context.js';
import type * as Engagements from './engagement.js';
import type { Engagement } from './engagement.js';
import { IdentityStore } from './identity.js';
import { Opening } from './opening.js';
import { TrustStore } from './trust-store.js';

export const loadVerifier = (): Promise<[typeof Verifier, typeof Engagements]> =>
  Promise.all([import('../../core/verifier/examination.js'), import('./engagement.js')]);

/** What the engine holds for as long as it runs. */
export class Session {
  readonly identity: IdentityStore;
  readonly trust: TrustStore;
  current: Engagement | undefined;
  private ahead: Opening | undefined;

  constructor(
    readonly userData: string,
    readonly askHost: AskHost,
    /** Tells the window that what it shows is out of date. */
    readonly announce: () => void,
  ) {
    this.identity = new IdentityStore(userData, askHost);
    this.trust = new TrustStore(userData);
  }

  engagement(): Engagement {
    if (this.current) return this.current;
    throw new TieoutError('nothing-open', 'No bundle is open.', { remedy: 'Open one first.' });
  }

  openAhead(path: string): void {
    this.ahead ??= new Opening(path, async (work) => (await loadVerifier())[0].Examination.open(path, work));
  }

  async dropAhead(): Promise<void> {
    const { ahead } = this;
    this.ahead = undefined;
    await ahead?.drop();
  }

  /** What was open stays open if this fails. */
  async open(path: string, work: Work): Promise<Engagement> {
    const [{ Examination }, { Engagement }] = await loadVerifier();
    if (this.ahead?.path !== path) await this.dropAhead();
    const { ahead } = this;
    this.ahead = undefined;
    const opened = new Engagement(await (ahead?.take(work) ?? Examination.open(path, work)), this);
    try {
      throwIfCancelled(work);
      // Reads the user's trusted keys, which can fail.
      opened.view();
    } catch (error) {
      await opened.close();
      throw error;
    }
    const previous = this.current;
    this.current = opened;
    await previous?.close();
    return opened;
  }

  /** Call when the user's own key or the trusted keys change. */
  keysChanged(): void {
    if (this.current) this.current.reviewsChanged();
    else this.announce();
  }

  async close(): Promise<void> {
    const closing = this.current;
    this.current = undefined;
    await closing?.close();
  }
}
