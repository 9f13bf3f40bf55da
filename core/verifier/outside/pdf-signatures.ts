// The publishers' signatures on a bundle's PDFs. They are shown and never decide a record's status.
import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { startWorker } from '../../platform/threads.js';
import { checkpoint, throwIfCancelled, type Work } from '../../platform/work.js';
import { PDF_LIMITS } from '../../sources/pdf/limits.js';
import type { Examination } from '../examination.js';
import { blankSignature } from './blank-signature.js';
import type { Roots } from './pki/roots.js';
import type { PdfSignature, SignedSource } from './views.js';

/** One thread serves file after file, since starting it costs more than most checks. */
class SignatureChecker {
  private worker?: Worker;

  constructor(
    private readonly roots: Roots | undefined,
    private readonly work: Work,
  ) {}

  /** Closes `source`. */
  async check(source: ByteSource): Promise<PdfSignature[]> {
    try {
      const file = source.size > PDF_LIMITS.fileBytes ? undefined : source.read(0, source.size);
      // A signature names its own place in the file, so it is never compressed. Most PDFs end here, with nothing loaded.
      return file?.includes('/ByteRange') ? await this.ask(new Uint8Array(file)) : [];
    } finally {
      source.close();
    }
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }

  private async ask(bytes: Uint8Array<ArrayBuffer>): Promise<PdfSignature[]> {
    const worker = (this.worker ??= startWorker('verifier/outside/signatures-worker', {
      workerData: this.roots,
      resourceLimits: { maxOldGenerationSizeMb: PDF_LIMITS.threadMegabytes },
    }));
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), PDF_LIMITS.stepSeconds * 1000);
    const signal = AbortSignal.any([late.signal, ...(this.work.signal ? [this.work.signal] : [])]);
    try {
      worker.postMessage(bytes, [bytes.buffer]);
      const [signatures] = await once(worker, 'message', { signal });
      return signatures ?? [blankSignature('')];
    } catch {
      await this.stop();
      throwIfCancelled(this.work);
      return [blankSignature('')];
    } finally {
      clearTimeout(timer);
    }
  }
}

/** The signatures that a PDF uses, oldest first; none if it is not signed. */
export async function checkPdfSignatures(path: string, roots?: Roots, work: Work = {}): Promise<PdfSignature[]> {
  const checker = new SignatureChecker(roots, work);
  return checker.check(fileSource(path)).finally(() => checker.stop());
}

export async function checkSignedSources(
  { sources, evidence: { blobs } }: Examination,
  roots: Roots | undefined,
  work: Work,
): Promise<SignedSource[]> {
  const checker = new SignatureChecker(roots, work);
  const signed: SignedSource[] = [];
  let done = 0;
  try {
    for (const { address, name } of sources.values()) {
      await checkpoint(work, 'Looking for signed PDFs', done++, sources.size);
      if (!(await blobs.check(address)).contentKind.endsWith('pdf')) continue;
      const opened = await blobs.open(address, name, work);
      const signatures = opened.state === 'intact' ? await checker.check(opened.bytes) : [];
      if (signatures.length > 0) signed.push({ address, name, signatures });
    }
  } finally {
    await checker.stop();
  }
  return signed;
}
