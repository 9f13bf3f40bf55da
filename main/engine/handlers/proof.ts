import { disclosureOf } from '../../../core/audit/proof/disclosure.js';
import { requireProvable, writeProof } from '../../../core/audit/proof/write-proof.js';
import type { proofRequests } from '../../ipc/contracts/proof.js';
import type { Handlers } from '../context.js';

export const handlers = {
  'proof.disclosure'({ index }, { engagement }) {
    const { examination } = engagement();
    requireProvable(examination, index);
    return disclosureOf(examination, index);
  },
  'proof.save': ({ index, target }, { engagement, work }) =>
    writeProof(engagement().examination, index, target, { ...work, overwrite: true }),
} satisfies Handlers<typeof proofRequests>;
