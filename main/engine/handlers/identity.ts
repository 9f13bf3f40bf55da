import { allowedSignersLine } from '../../../core/format/signing/trust-list.js';
import type { identityRequests } from '../../ipc/contracts/identity.js';
import type { Handlers } from '../context.js';

export const handlers = {
  async 'identity.state'(_input, { session }) {
    const me = session.identity.current();
    return {
      identity: me && { ...me, allowedSignersLine: allowedSignersLine(me.name, me.publicKey) },
      needsPassphrase: session.identity.needsPassphrase(),
    };
  },
  // Asked only when a key is about to be made: on macOS, touching the key store can raise a prompt.
  'identity.hasKeyStore': (_input, { session }) => session.askHost('canProtect'),
  async 'identity.create'({ name, passphrase, keyFile }, { session }) {
    await session.identity.create(name, passphrase, keyFile);
    session.keysChanged();
    return true;
  },
  async 'identity.unlock'({ passphrase }, { session }) {
    await session.identity.unlock(passphrase);
    return true;
  },
  'identity.retire'(_input, { session }) {
    const me = session.identity.current();
    if (me) {
      // What the user signed with it goes on counting.
      session.trust.addKey(me.name, me.publicKey, 'reviewer');
      session.identity.retire();
      session.keysChanged();
    }
    return true;
  },
} satisfies Handlers<typeof identityRequests>;
