import type { Examination } from '../../verifier/examination.js';
import type { LedgerWriter } from '../ledger/writer.js';

/** Verifies the ledger as this transaction sees it, with what it has appended so far. */
export async function examineLedger({
  log,
  blobs,
  work,
}: Pick<LedgerWriter, 'log' | 'blobs' | 'work'>): Promise<Examination> {
  // Loaded late: the examination knows every kind, and so every importer.
  const { Examination } = await import('../../verifier/examination.js');
  const examination = Examination.of({
    type: 'ledger',
    path: '',
    seal: undefined,
    log,
    blobs,
    checkIntact: async () => [],
    close: async () => {},
  });
  await examination.verify(work);
  return examination;
}
