import { createContext, useCallback, useContext, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { useCommands } from '../app/commands.js';
import { call, type Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { IdentityDialog } from './identity-dialog.js';
import { SetUpDialog } from './set-up-dialog.js';
import { UnlockDialog } from './unlock-dialog.js';

export type Identity = NonNullable<Output<'identity.state'>['identity']>;

interface IdentityControls {
  readonly identity: Identity | null;
  /** Sets the user's key up, or unlocks it, if need be. False if they would rather not. */
  readonly ensureIdentity: () => Promise<boolean>;
  readonly showIdentity: () => void;
}

interface Question {
  readonly ask: 'set-up' | 'unlock' | 'details';
  readonly answer: (isReady: boolean) => void;
}

const IdentityContext = createContext<IdentityControls | null>(null);

export function useIdentity(): IdentityControls {
  return useContext(IdentityContext)!;
}

export function IdentityProvider({ children }: { children: ReactNode }): ReactElement {
  const identity = useRequest('identity.state', {}).data?.identity ?? null;
  const [question, setQuestion] = useState<Question>();

  const ensureIdentity = useCallback(async (): Promise<boolean> => {
    const state = await call('identity.state', {});
    if (state.identity && !state.needsPassphrase) return true;
    return new Promise((answer) => setQuestion({ ask: state.identity ? 'unlock' : 'set-up', answer }));
  }, []);
  const controls = useMemo(
    () => ({
      identity,
      ensureIdentity,
      showIdentity: () => setQuestion({ ask: identity ? 'details' : 'set-up', answer: () => {} }),
    }),
    [identity, ensureIdentity],
  );
  useCommands({ identity: controls.showIdentity });

  const turnTo = (ask: Question['ask']) => () => setQuestion({ ...question!, ask });
  const finish = (isReady: boolean): void => {
    question?.answer(isReady);
    setQuestion(undefined);
  };
  return (
    <IdentityContext value={controls}>
      {children}
      {question?.ask === 'set-up' && <SetUpDialog onDone={finish} />}
      {question?.ask === 'unlock' && (
        <UnlockDialog identity={identity} onDone={finish} onForgotten={turnTo('details')} />
      )}
      {question?.ask === 'details' && identity && (
        <IdentityDialog identity={identity} onClose={() => finish(false)} onRetired={turnTo('set-up')} />
      )}
    </IdentityContext>
  );
}
