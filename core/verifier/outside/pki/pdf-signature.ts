// One signature field of a PDF (ISO 32000, 12.8), judged against the file's own bytes.
import type { SignatureField } from '../../../sources/signatures/signed-pdf.js';
import { blankSignature } from '../blank-signature.js';
import type { PdfSignature } from '../views.js';
import { isWeakHash, parseAsn1, sameBytes } from './asn1.js';
import { KEY_USAGE, type Cert } from './certificate.js';
import { certificatesOf, checkChain } from './chain.js';
import type { Roots } from './roots.js';
import { SignedMessage, digestOf } from './signed-message.js';
import { checkTimeToken, type TimeToken } from './time-token.js';

/** Room for the revocation lists that some signers enclose. */
const MAX_SIGNATURE_BYTES = 8 << 20;
const DETACHED = ['adbe.pkcs7.detached', 'ETSI.CAdES.detached'];
/** Web servers, logging in, code, timestamps and revocation answers: anyone can get a certificate for some of these. */
const OTHER_PURPOSES = /^1\.3\.6\.1\.5\.5\.7\.3\.[12389]$/;

type Judged = Partial<PdfSignature>;

interface Split {
  readonly parts: readonly Uint8Array[];
  readonly signature: Uint8Array;
  readonly end: number;
}

/** The signed bytes must start the file, and leave out nothing but the digits of this very signature. */
export function splitAtSignature(file: Buffer, { range, contents }: SignatureField): Split | undefined {
  if (range.length !== 4 || !range.every((number) => Number.isSafeInteger(number) && number >= 0)) return undefined;
  const [start, gapStart, gapEnd, length] = range;
  if (start !== 0 || gapStart >= gapEnd || gapEnd + length > file.length) return undefined;
  const gap = file.toString('latin1', gapStart, gapEnd);
  if (!gap.startsWith('<') || !gap.endsWith('>') || /[^0-9a-f\t\n\r ]/i.test(gap.slice(1, -1))) return undefined;
  const signature = Buffer.from(gap.slice(1, -1).replace(/\s/g, ''), 'hex');
  if (contents && !sameBytes(contents, signature)) return undefined;
  const end = gapEnd + length;
  return { parts: [file.subarray(0, gapStart), file.subarray(gapEnd, end)], signature, end };
}

const isOver = ({ hash, digest }: TimeToken, parts: readonly Uint8Array[]): boolean =>
  hash !== undefined && sameBytes(digestOf(hash, parts), digest);

function isForDocuments({ keyUsage, purposes }: Cert): boolean {
  const signs = keyUsage === undefined || (keyUsage & (KEY_USAGE.signature | KEY_USAGE.nonRepudiation)) !== 0;
  return signs && !purposes?.oids.every((oid) => OTHER_PURPOSES.test(oid));
}

/** Anyone can attach a timestamp to a signature, so one that does not hold is passed over. */
function independentTime({ timestamp, signature }: SignedMessage, roots: Roots | undefined): Date | undefined {
  try {
    const token = timestamp && checkTimeToken(timestamp, roots);
    return token?.check.status === 'trusted' && isOver(token, [signature]) ? new Date(token.check.time) : undefined;
  } catch {
    return undefined;
  }
}

function judgeTimestamp({ signature, parts }: Split, roots: Roots | undefined): Judged {
  const token = checkTimeToken(parseAsn1(signature), roots);
  const { status, doubt, authority, root, time } = token.check;
  const facts = { type: 'timestamp', signer: authority, signed_at: time, hash: token.hash ?? null } as const;
  if (!isOver(token, parts)) return { ...facts, status: 'invalid', holds: false, doubt: { code: 'content-changed' } };
  const holds = authority === null ? null : status !== 'invalid';
  return { ...facts, status, doubt, root, holds, time_is_independent: status === 'trusted' };
}

function judgeSignature(field: SignatureField, { signature, parts }: Split, roots: Roots | undefined): Judged {
  const message = new SignedMessage(parseAsn1(signature));
  const signer = message.signerAmong(certificatesOf(roots));
  if (!signer) return { doubt: { code: 'no-certificate' } };
  const stamped = independentTime(message, roots);
  const time = stamped ?? message.claimedTime ?? (field.time === null ? undefined : new Date(field.time));
  const facts = {
    signer: signer.name,
    signed_at: time?.toISOString() ?? null,
    time_is_independent: stamped !== undefined,
    certificate_expires: signer.fields.notAfter.value.toISOString(),
    hash: message.hash ?? null,
  };
  // The oldest method signs a SHA-1 of the file, which the signature encloses.
  const enclosed = DETACHED.includes(field.method) ? undefined : (message.content ?? new Uint8Array());
  const broken =
    enclosed && !sameBytes(enclosed, digestOf('sha1', parts))
      ? ({ code: 'content-changed' } as const)
      : message.doubtAbout(enclosed ? [enclosed] : parts, signer);
  if (broken?.code === 'unknown-method') return { ...facts, doubt: broken };
  if (broken) return { ...facts, status: 'invalid', holds: false, doubt: broken };

  const held = { ...facts, holds: true, status: 'untrusted' } as const;
  const hash = enclosed ? 'sha1' : message.hash;
  if (isWeakHash(hash)) return { ...held, doubt: { code: 'weak-hash', name: hash } };
  if (!isForDocuments(signer)) return { ...held, doubt: { code: 'not-for-documents', name: signer.name } };
  if (!roots) return { ...held, status: 'unchecked', doubt: { code: 'no-roots' } };
  const chain = checkChain(signer, message.certificates, roots, time ?? new Date());
  return chain.doubt ? { ...held, doubt: chain.doubt } : { ...held, status: 'trusted', root: chain.root, doubt: null };
}

function judge(field: SignatureField, split: Split | undefined, roots: Roots | undefined): Judged {
  if (!split) return { status: 'invalid', holds: false, doubt: { code: 'bad-range' } };
  const isTimestamp = field.method === 'ETSI.RFC3161';
  if (!isTimestamp && ![...DETACHED, 'adbe.pkcs7.sha1'].includes(field.method)) {
    return { doubt: { code: 'unknown-method', name: field.method } };
  }
  const malformed: Judged = { status: 'invalid', holds: false, doubt: { code: 'malformed' } };
  if (split.signature.length > MAX_SIGNATURE_BYTES) return malformed;
  try {
    return isTimestamp ? judgeTimestamp(split, roots) : judgeSignature(field, split, roots);
  } catch {
    return malformed;
  }
}

export function checkSignatureField(
  field: SignatureField,
  split: Split | undefined,
  roots: Roots | undefined,
): PdfSignature {
  return { ...blankSignature(field.name), ...judge(field, split, roots) };
}
