import type { trustRequests } from '../../ipc/contracts/trust.js';
import type { Handlers } from '../context.js';

export const handlers = {
  'trust.list': (_input, { session }) =>
    session.trust.entries().map((entry) => {
      const { id, name, role, addedAt } = entry;
      const key = entry.role === 'list' ? undefined : entry;
      return { id, name, role, addedAt, fingerprint: key?.fingerprint ?? null, comparison: key?.comparison };
    }),
  'trust.add'({ name, publicKey, role, comparison }, { session }) {
    session.trust.addKey(name, publicKey, role, comparison);
    session.keysChanged();
    return true;
  },
  'trust.remove'({ id }, { session }) {
    session.trust.remove(id);
    session.keysChanged();
    return true;
  },
  'trust.load'({ file }, { session }) {
    session.trust.addList(file, session.current?.examination.evidence.seal?.digest ?? null);
    session.keysChanged();
    return true;
  },
} satisfies Handlers<typeof trustRequests>;
