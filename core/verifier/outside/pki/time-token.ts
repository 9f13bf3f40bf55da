// An RFC 3161 timestamp: an authority's signature over a hash and a time.
import type { AsnType, Sequence } from 'asn1js';
import { PKIStatusInfo, TSTInfo, id_eContentType_TSTInfo } from 'pkijs';
import { TieoutError } from '../../../platform/errors.js';
import { readLimitedFile } from '../../../platform/limited-file.js';
import { quoted } from '../../../platform/portable/text.js';
import type { Doubt, TimeCheck } from '../views.js';
import { hashNamed, isWeakHash, parseAsn1 } from './asn1.js';
import { KEY_USAGE, type Cert } from './certificate.js';
import { certificatesOf, checkChain } from './chain.js';
import type { Roots } from './roots.js';
import { SignedMessage } from './signed-message.js';

/** Real replies are under 10 KiB. */
const MAX_REPLY_BYTES = 64 << 10;
const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';
const SIGNING = KEY_USAGE.signature | KEY_USAGE.nonRepudiation;

export interface TimeToken {
  /** What was stamped. The name is undefined for a hash that Tieout does not know. */
  readonly hash: string | undefined;
  readonly digest: Uint8Array;
  /** The last moment that the authority could have meant, in milliseconds since 1970. */
  readonly latest: number;
  /** All but whether `digest` is of the right thing. */
  readonly check: TimeCheck;
}

/** RFC 3161, 2.3: timestamping is its only purpose, and is marked critical. */
function isForTimestamping({ purposes, keyUsage = SIGNING }: Cert): boolean {
  const isSole = purposes?.isCritical === true && purposes.oids.join() === TIME_STAMPING;
  return isSole && keyUsage !== 0 && (keyUsage & ~SIGNING) === 0;
}

function judge(message: SignedMessage, info: TSTInfo, roots: Roots | undefined): TimeCheck {
  const signer = message.signerAmong(certificatesOf(roots));
  const facts = { time: info.genTime.toISOString(), authority: signer?.name ?? null, root: null };
  const invalid = (doubt: Doubt): TimeCheck => ({ ...facts, status: 'invalid', doubt });
  const { algorithmId } = info.messageImprint.hashAlgorithm;
  if (!hashNamed(algorithmId)) return invalid({ code: 'unknown-method', name: algorithmId });
  const weak = [hashNamed(algorithmId), message.hash].find(isWeakHash);
  if (weak) return invalid({ code: 'weak-hash', name: weak });
  if (!signer) return { ...facts, status: roots ? 'untrusted' : 'unchecked', doubt: { code: 'no-certificate' } };

  const doubt = message.doubtAbout([message.content!], signer);
  if (doubt) return invalid(doubt);
  if (!message.bindsCertificate) return invalid({ code: 'other-certificate' });
  if (!isForTimestamping(signer)) return invalid({ code: 'not-for-timestamping', name: signer.name });
  if (!signer.isValidAt(info.genTime)) return invalid({ code: 'certificate-out-of-date', name: signer.name });
  if (!roots) return { ...facts, status: 'unchecked', doubt: { code: 'no-roots' } };
  const chain = checkChain(signer, message.certificates, roots, info.genTime);
  if (chain.doubt) return { ...facts, status: 'untrusted', doubt: chain.doubt };
  return { ...facts, status: 'trusted', root: chain.root, doubt: null };
}

/** Throws a plain Error if it is malformed. */
export function checkTimeToken(schema: AsnType, roots: Roots | undefined): TimeToken {
  const message = new SignedMessage(schema);
  if (message.contentType !== id_eContentType_TSTInfo || !message.content) throw new Error('It holds no time.');
  const info = new TSTInfo({ schema: parseAsn1(message.content) });
  if (info.version !== 1 || info.extensions?.some(({ critical }) => critical))
    throw new Error('It is of a later sort.');
  const { seconds = 0, millis = 0 } = info.accuracy ?? {};
  return {
    hash: hashNamed(info.messageImprint.hashAlgorithm.algorithmId),
    digest: info.messageImprint.hashedMessage.valueBlock.valueHexView,
    // Most authorities drop the fraction of a second.
    latest: info.genTime.getTime() + (seconds + 1) * 1000 + millis,
    check: judge(message, info, roots),
  };
}

function tokenIn(reply: AsnType, file: string): AsnType {
  const [first, token] = (reply as Sequence).valueBlock.value as AsnType[];
  // A token that was saved without its envelope begins with an object identifier.
  if (!first.idBlock.isConstructed) return reply;
  const { status, statusStrings = [] } = new PKIStatusInfo({ schema: first });
  if (status <= 1) return token;
  const reasons = statusStrings.map((text) => ` It says ${quoted(text.getValue())}.`).join('');
  throw new TieoutError('timestamp-refused', `The authority refused the request, so this holds no time.${reasons}`, {
    file,
    remedy: 'Send the request again, or to another authority.',
  });
}

export function readTimeToken(file: string, roots: Roots | undefined): TimeToken {
  const bytes = readLimitedFile(file, MAX_REPLY_BYTES, 'A timestamp');
  try {
    return checkTimeToken(tokenIn(parseAsn1(bytes), file), roots);
  } catch (cause) {
    if (cause instanceof TieoutError) throw cause;
    throw new TieoutError('timestamp-malformed', 'This is not a timestamp reply (RFC 3161), or it is damaged.', {
      file,
      remedy: "Name the authority's reply (.tsr), not the request (.tsq) or a page of errors.",
      damaged: true,
      cause,
    });
  }
}
