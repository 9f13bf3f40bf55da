import { isLedger } from '../ledger/database.js';
import { openLedger } from '../ledger/ledger.js';
import { isProof, openProof } from '../proof/open-proof.js';
import type { Work } from '../work.js';
import type { Evidence } from './evidence.js';
import { openBundle } from './open-bundle.js';

/** Opens a bundle (folder or zip), a proof or a ledger. Nothing is verified yet. */
export async function openEvidence(path: string, work: Work = {}): Promise<Evidence> {
  if (isLedger(path)) return openLedger(path, work);
  return isProof(path) ? openProof(path, work) : openBundle(path, work);
}
