// An RFC 3161 request. It holds a SHA-256 and a random number, so the authority learns nothing of the evidence.
import { hash, randomBytes } from 'node:crypto';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { readLink } from '../../format/review/link.js';
import { readReviewFile } from '../../format/review/read-file.js';
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError, explainError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import type { Evidence } from '../../verifier/evidence.js';
import { openEvidence } from '../../verifier/open/open.js';
import { refuseLedger } from '../../verifier/verify.js';
import { requireOutside } from '../outside.js';

const SHA_256 = '2.16.840.1.101.3.4.2.1';
const REVIEW_START = /^\{"format":\d+,"seal":"[0-9a-f]{64}","previous":/;

export interface TimestampRequest {
  readonly path: string;
  readonly of: 'seal' | 'review';
  /** The SHA-256 of seal.json, or of the review file as it stands. */
  readonly digest: string;
}

export interface RequestOptions extends Work {
  readonly overwrite?: boolean;
}

async function writeRequest(
  of: TimestampRequest['of'],
  stamped: Uint8Array,
  path: string,
  { overwrite }: RequestOptions,
): Promise<TimestampRequest> {
  const [asn1, pki] = await Promise.all([import('asn1js'), import('pkijs')]);
  const digest = hash('sha256', stamped, 'buffer');
  const request = new pki.TimeStampReq({
    version: 1,
    messageImprint: new pki.MessageImprint({
      hashAlgorithm: new pki.AlgorithmIdentifier({ algorithmId: SHA_256, algorithmParams: new asn1.Null() }),
      hashedMessage: new asn1.OctetString({ valueHex: digest }),
    }),
    // The leading 1 keeps the number positive and its encoding minimal.
    nonce: new asn1.Integer({ valueHex: Buffer.concat([Buffer.of(1), randomBytes(7)]) }),
    certReq: true,
  });
  try {
    writeFileSync(path, new Uint8Array(request.toSchema().toBER()), { flag: overwrite ? 'w' : 'wx' });
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
  return { path, of, digest: digest.toString('hex') };
}

export function requestForSeal(evidence: Evidence, target: string, options: RequestOptions): Promise<TimestampRequest> {
  const { seal, path: file } = evidence;
  if (!seal?.content || !seal.signedBy) {
    const remedy = 'Verify it to see every finding, and ask for it again.';
    throw new TieoutError('evidence-damaged', 'The seal is missing or not well signed.', {
      file,
      remedy,
      damaged: true,
    });
  }
  requireOutside(evidence, target);
  return writeRequest('seal', seal.bytes, target, options);
}

export function requestForReview(review: string, target: string, options: RequestOptions): Promise<TimestampRequest> {
  const bytes = readReviewFile(review);
  // A reply is matched to whole lines.
  const whole = bytes.subarray(0, bytes.lastIndexOf(10) + 1);
  try {
    readLink(whole.subarray(whole.lastIndexOf(10, -2) + 1, -1), review);
  } catch (cause) {
    if (cause instanceof TieoutError) throw cause;
    const remedy = 'Restore it from a copy.';
    throw new TieoutError('review-damaged', 'This review is damaged.', { file: review, remedy, damaged: true, cause });
  }
  return writeRequest('review', whole, target, options);
}

function isReview(path: string): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  const file = fileSource(path);
  try {
    return REVIEW_START.test(file.read(0, 200).toString('latin1'));
  } finally {
    file.close();
  }
}

/** Writes a request for the seal of a bundle or a proof, or for a review as it stands. */
export async function requestTimestamp(
  subject: string,
  target: string,
  options: RequestOptions = {},
): Promise<TimestampRequest> {
  if (isReview(subject)) return requestForReview(subject, target, options);
  refuseLedger(subject);
  const evidence = await openEvidence(subject, options);
  try {
    return await requestForSeal(evidence, target, options);
  } finally {
    await evidence.close();
  }
}
