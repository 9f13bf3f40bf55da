import { SEAL_NAMESPACE } from '../format/bundle/seal.js';
import type { ReceivedSeal } from '../format/bundle/seal.js';
import type { Finding } from '../format/portable/status.js';
import type { TrustList } from '../format/signing/trust-list.js';
import { quoted } from '../platform/portable/text.js';
import type { SealReport, SealStatus } from './report-types.js';

/** Rung 2. Only the auditor's own list makes a key trusted. */
export function judgeSeal(
  seal: ReceivedSeal | undefined,
  signers: TrustList | undefined,
): { report: SealReport; findings: Finding[] } {
  const content = seal?.content;
  const key = content && seal.signedBy;
  const names = (key && signers?.namesOf(key.publicKey, SEAL_NAMESPACE, content?.signer)) ?? [];
  const status: SealStatus = !key
    ? 'invalid'
    : !signers
      ? 'signer-unchecked'
      : names.length > 0
        ? 'trusted'
        : 'untrusted';
  const trustedAs = names.find((name) => name === content?.signer) ?? names[0] ?? null;
  const findings: Finding[] = [];
  if (status === 'untrusted') {
    const message = `The seal's key, ${key!.fingerprint}, is not on your list of signers.`;
    findings.push({ code: 'signer-untrusted', severity: 'error', message, path: 'seal.json.sig' });
  } else if (trustedAs !== null && trustedAs !== content!.signer && !/[*?]/.test(trustedAs)) {
    const message = `The seal calls its signer ${quoted(content!.signer)}; your list calls that key ${quoted(trustedAs)}.`;
    findings.push({ code: 'signer-name-differs', severity: 'warning', message, path: 'seal.json' });
  }
  const report = {
    status,
    digest: seal?.digest ?? null,
    fingerprint: key?.fingerprint ?? null,
    signer: content?.signer ?? null,
    trusted_as: trustedAs,
    public_key: key?.publicKey ?? null,
    ledger: content?.ledger ?? null,
    sealed_at: content?.sealed_at ?? null,
    log_size: content?.log.size ?? null,
  };
  return { report, findings };
}
