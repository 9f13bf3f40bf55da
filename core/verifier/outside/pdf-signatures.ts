// The publishers' signatures on a bundle's PDFs. They are shown and never decide a record's status.
import { once } from 'node:events';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { startWorker } from '../../platform/threads.js';
import { checkpoint, throwIfCancelled, type Work } from '../../platform/work.js';
import { PDF_LIMITS } from '../../sources/pdf/limits.js';
import type { Examination } from '../examination.js';
import { blankSignature } from './blank-signature.js';
import type { Roots } from './pki/roots.js';
import type { PdfSignature, SignedSource } from './views.js';

async function signaturesIn(source: ByteSource, roots: Roots | undefined, work: Work): Promise<PdfSignature[]> {
  if (source.size > PDF_LIMITS.fileBytes) return [];
  const file = source.read(0, source.size);
  // A signature names its own place in the file, so it is never compressed. Most PDFs end here, with nothing loaded.
  if (!file.includes('/ByteRange')) return [];
  const bytes = new Uint8Array(file);
  const worker = startWorker('verifier/outside/signatures-worker', {
    workerData: { bytes, roots },
    transferList: [bytes.buffer],
    resourceLimits: { maxOldGenerationSizeMb: PDF_LIMITS.threadMegabytes },
  });
  const timer = setTimeout(() => void worker.terminate(), PDF_LIMITS.stepSeconds * 1000);
  try {
    const stopped = once(worker, 'exit').then(() => []);
    const [signatures] = await Promise.race([once(worker, 'message', { signal: work.signal }), stopped]);
    return signatures ?? [blankSignature('')];
  } catch {
    throwIfCancelled(work);
    return [blankSignature('')];
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}

/** The signatures that a PDF uses, oldest first; none if it is not signed. */
export async function checkPdfSignatures(path: string, roots?: Roots, work: Work = {}): Promise<PdfSignature[]> {
  const source = fileSource(path);
  return signaturesIn(source, roots, work).finally(() => source.close());
}

export async function checkSignedSources(
  { sources, evidence: { blobs } }: Examination,
  roots: Roots | undefined,
  work: Work,
): Promise<SignedSource[]> {
  const signed: SignedSource[] = [];
  let done = 0;
  for (const { address, name } of sources.values()) {
    await checkpoint(work, 'Looking for signed PDFs', done++, sources.size);
    if ((await blobs.check(address)).contentKind !== 'pdf') continue;
    const opened = await blobs.open(address, name, work);
    if (opened.state !== 'intact') continue;
    const signatures = await signaturesIn(opened.bytes, roots, work).finally(() => opened.bytes.close());
    if (signatures.length > 0) signed.push({ address, name, signatures });
  }
  return signed;
}
