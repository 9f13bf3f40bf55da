import { isLedger } from '../../format/ledger/database.js';
import type { Work } from '../../platform/work.js';
import type { Evidence } from '../evidence.js';
import { isProof, openProof } from '../proof/open-proof.js';
import { openBundle } from './open-bundle.js';
import { openLedger } from './open-ledger.js';

/** Opens a bundle (folder or zip), a proof or a ledger. Nothing is verified yet. */
export async function openEvidence(path: string, work: Work = {}): Promise<Evidence> {
  if (isLedger(path)) return openLedger(path, work);
  return isProof(path) ? openProof(path, work) : openBundle(path, work);
}
