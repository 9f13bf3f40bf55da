// Checks PDFs' signatures, in a thread that can be stopped whatever a PDF or its ASN.1 makes it do.
import { parentPort, workerData } from 'node:worker_threads';
import { addedContent } from '../../sources/signatures/added-content.js';
import { SignedPdf, type SignatureField } from '../../sources/signatures/signed-pdf.js';
import { checkSignatureField, splitAtSignature } from './pki/pdf-signature.js';
import type { Roots } from './pki/roots.js';
import type { PdfSignature } from './views.js';

const roots = workerData as Roots | undefined;

async function check(bytes: Uint8Array, whole: SignedPdf, field: SignatureField): Promise<PdfSignature> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const split = splitAtSignature(file, field);
  if (!split || split.end === file.length) {
    return { ...checkSignatureField(field, split, roots), covers_whole_file: split !== undefined };
  }
  // A later revision can restate the field, with another name or time, so it is read as it was signed.
  const signed = await SignedPdf.open(bytes.subarray(0, split.end)).catch(() => undefined);
  const original = signed?.fields.find(({ range }) => range.join() === field.range.join());
  if (!signed || !original) return checkSignatureField(field, undefined, roots);
  const added = addedContent(await signed.outline(), await whole.outline(), file.length - split.end);
  return { ...checkSignatureField(original, split, roots), added };
}

async function checkAll(bytes: Uint8Array): Promise<PdfSignature[]> {
  const whole = await SignedPdf.open(bytes);
  const endOf = ({ range }: SignatureField): number => range[2] + range[3] || 0;
  const signatures: PdfSignature[] = [];
  for (const field of whole.fields.toSorted((a, b) => endOf(a) - endOf(b)))
    signatures.push(await check(bytes, whole, field));
  return signatures;
}

// pdf.js abandons promises when a document is broken.
process.on('unhandledRejection', () => {});

parentPort!.on('message', async (bytes: Uint8Array) =>
  parentPort!.postMessage(await checkAll(bytes).catch(() => null)),
);
