import { clearException } from '../../../core/audit/review/actions.js';
import { requireReadable, writeRegister } from '../../../core/audit/review/register.js';
import { rowOf } from '../../../core/verifier/compare/carry.js';
import { stands } from '../../../core/verifier/review/exceptions.js';
import type { exceptionsRequests } from '../../ipc/contracts/exceptions.js';
import type { Handlers } from '../context.js';
import { signInto } from '../own-review.js';

export const handlers = {
  'exceptions.list'(_, { engagement }) {
    const { records } = engagement().examination;
    const mine = engagement().ownExceptionIds();
    return (engagement().view().settlement?.register ?? []).map(({ entries, ...each }) => ({
      ...each,
      index: (each.record && rowOf(records, each.record, entries[0]?.[0]))?.index,
      canClear: stands(each) && (each.carried || mine.has(each.id)),
    }));
  },
  'exceptions.clear': ({ engagement, number, ...remarks }, context) =>
    signInto(engagement, context, (own, settlement) => clearException(own, settlement, number, remarks)),
  async 'exceptions.save'({ target, format }, { engagement, work }) {
    const { findings, register } = engagement().view().settlement!;
    requireReadable(findings);
    await writeRegister(engagement().examination, register, target, { format, overwrite: true, ...work });
    return true;
  },
} satisfies Handlers<typeof exceptionsRequests>;
