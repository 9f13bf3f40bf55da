// seal.json, format 1: strict UTF-8 JSON of at most 64 KiB, with exactly these keys. Digests are lower-case hex SHA-256.
//
//   {"format": 1, "ledger": "<its id>", "sealed_at": "2026-06-16T09:30:00.000Z", "signer": "ana@example.org",
//    "tagmanifest_sha256": "<digest>", "log": {"size": 12, "root": "<digest>"}}
//
// seal.json.sig is an OpenSSH signature of the file's bytes, in the namespace `tieout-seal`.
import { isUtf8 } from 'node:buffer';
import { TieoutError } from '../../platform/errors.js';
import { LIMITS } from '../../platform/limits.js';
import { sha256Hex } from '../hashing/address.js';
import { MalformedBody, count, filledText, instant, object, oneOf, parseStrictJson, text, when } from '../log/body.js';
import type { Finding } from '../portable/status.js';
import { checkSignature } from '../signing/sshsig.js';
import { SEAL, SIGNATURE, fileError } from './layout.js';
import { LINE_ENDINGS_HINT, otherLineEndings } from './line-endings.js';

export const SEAL_NAMESPACE = 'tieout-seal';

const digest = when<string>('a SHA-256 in hex', (value) => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value));
const sealShape = object({
  format: oneOf(1),
  ledger: filledText,
  sealed_at: instant,
  signer: text,
  tagmanifest_sha256: digest,
  log: object({ size: count, root: digest }),
});

export function sealBytes(seal: Seal): Buffer {
  return Buffer.from(`${JSON.stringify(sealShape(seal, 'the seal'), null, 2)}\n`);
}

function parseSeal(bytes: Uint8Array, isSigned: boolean): Seal {
  if (bytes.length > LIMITS.smallFileBytes) throw new MalformedBody('it is too large');
  if (!isUtf8(bytes)) throw new MalformedBody('it is not UTF-8');
  const value = parseStrictJson(Buffer.from(bytes).toString());
  const format = (value as { format?: unknown } | null)?.format;
  if (Number.isInteger(format) && format !== 1) {
    const doubt = isSigned ? '' : ' Its signature could not be confirmed either, so it may have been altered.';
    const problem = `This is sealed in format ${format}, and this version of Tieout reads only format 1.${doubt}`;
    throw new TieoutError('unknown-format', problem, { file: SEAL, remedy: 'Open it with a newer version of Tieout.' });
  }
  return sealShape(value, 'the seal');
}

function signatureFinding(bytes: Uint8Array, signature: string | undefined): Finding {
  if (signature === undefined) {
    return fileError('seal-signature-missing', SIGNATURE, 'is missing, so nobody vouches for the seal.');
  }
  if (otherLineEndings(bytes).some((other) => checkSignature(signature, SEAL_NAMESPACE, other))) {
    return fileError('seal-signature-invalid', SEAL, `is not what was signed. ${LINE_ENDINGS_HINT}`);
  }
  const predicate = `is not a good signature of ${SEAL}: one of the two was changed after sealing.`;
  return fileError('seal-signature-invalid', SIGNATURE, predicate);
}

/** Reads a seal and checks its signature against the bytes received. Throws only for a format that is not known. */
export function receiveSeal(
  bytes: Uint8Array,
  signature: string | undefined,
): { seal: ReceivedSeal; findings: Finding[] } {
  const signedBy = signature === undefined ? undefined : checkSignature(signature, SEAL_NAMESPACE, bytes);
  const findings = signedBy ? [] : [signatureFinding(bytes, signature)];
  let content: Seal | undefined;
  try {
    content = parseSeal(bytes, signedBy !== undefined);
  } catch (error) {
    if (!(error instanceof MalformedBody)) throw error;
    findings.push(fileError('seal-malformed', SEAL, `is not a seal: ${error.message}.`));
  }
  return { seal: { bytes, digest: sha256Hex(bytes), content, signature, signedBy }, findings };
}

/** The content of seal.json. */
export interface Seal {
  readonly format: 1;
  readonly ledger: string;
  readonly sealed_at: string;
  readonly signer: string;
  readonly tagmanifest_sha256: string;
  readonly log: { readonly size: number; readonly root: string };
}

/** A seal as it was received. Whether its key is trusted is decided later, against the auditor's own list. */
export interface ReceivedSeal {
  readonly bytes: Uint8Array;
  /** Hex SHA-256 of `bytes`. */
  readonly digest: string;
  /** Undefined if the bytes are not a seal. */
  readonly content: Seal | undefined;
  /** The armoured signature, if there is one. */
  readonly signature: string | undefined;
  /** Present only if the signature is good. `publicKey` is `ssh-ed25519 AAAA…`, `fingerprint` is `SHA256:…`. */
  readonly signedBy: { readonly publicKey: string; readonly fingerprint: string } | undefined;
}
