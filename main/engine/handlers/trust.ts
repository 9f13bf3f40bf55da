import type { trustRequests } from '../../ipc/contracts/trust.js';
import type { Handlers } from '../context.js';

export const handlers = {
  'trust.list': (_input, { session }) =>
    session.trust.entries().map((entry) => {
      const { id, name, role, addedAt } = entry;
      return { id, name, role, addedAt, fingerprint: entry.role === 'list' ? null : entry.fingerprint };
    }),
  'trust.add'({ name, publicKey, role }, { session }) {
    session.trust.addKey(name, publicKey, role);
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
