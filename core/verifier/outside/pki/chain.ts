// Whether a signer's certificate leads to one of the auditor's roots, as things stood at a given time (RFC 5280, 6.1).
// Revocation cannot be looked up offline, and is not checked.
import type { Doubt } from '../views.js';
import { sameBytes } from './asn1.js';
import { Cert } from './certificate.js';
import type { Roots } from './roots.js';

const LONGEST_CHAIN = 8;
/** Certificates that issue one another could otherwise be tried in every order. */
const MOST_STEPS = 200;

const SIGNED_WITH_MD = /^1\.2\.840\.113549\.1\.1\.[234]$/;
const SIGNED_WITH_SHA1 =
  /^(1\.2\.840\.113549\.1\.1\.5|1\.3\.14\.3\.2\.29|1\.2\.840\.10045\.4\.1|1\.2\.840\.10040\.4\.3)$/;
/** Authorities signed certificates with SHA-1 until its first collision, which was in this year. */
const SHA1_BROKEN = new Date('2017-01-01T00:00:00Z');

export type ChainCheck = { readonly root: string; readonly doubt?: undefined } | { readonly doubt: Doubt };

const parsed = new WeakMap<Roots, Cert[]>();

export function certificatesOf(roots: Roots | undefined): Cert[] {
  if (roots && !parsed.has(roots))
    parsed.set(
      roots,
      roots.map((der) => new Cert(der)),
    );
  return roots ? parsed.get(roots)! : [];
}

function isWeaklySigned({ fields }: Cert, time: Date): boolean {
  const { algorithmId } = fields.signatureAlgorithm;
  return SIGNED_WITH_MD.test(algorithmId) || (SIGNED_WITH_SHA1.test(algorithmId) && time >= SHA1_BROKEN);
}

/** `chain` runs from the signer to the root, whose own signature proves nothing and so may be weak. */
function doubtIn(chain: readonly Cert[], time: Date): Doubt | undefined {
  for (const [at, cert] of chain.entries()) {
    const { name } = cert;
    if (!cert.isValidAt(time)) return { code: 'certificate-out-of-date', name };
    if (at > 0 && cert.authoritiesAllowed < at - 1) return { code: 'not-an-authority', name };
    if (cert.hasUncheckedConstraint) return { code: 'constraint-unchecked', name };
    if (cert.hasWeakKey || (at < chain.length - 1 && isWeaklySigned(cert, time))) {
      return { code: 'weak-certificate', name };
    }
  }
  return undefined;
}

export function checkChain(signer: Cert, enclosed: readonly Cert[], roots: Roots, time: Date): ChainCheck {
  const listed = certificatesOf(roots);
  const isAmong = (certs: readonly Cert[], cert: Cert): boolean => certs.some(({ der }) => sameBytes(der, cert.der));
  const pool = [...listed, ...enclosed.filter((cert) => !isAmong(listed, cert))];
  const chains = [[signer]];
  let doubt: Doubt | undefined;
  for (let step = 0; step < Math.min(chains.length, MOST_STEPS); step++) {
    const chain = chains[step];
    const top = chain.at(-1)!;
    if (isAmong(listed, top) && top.isIssuedBy(top)) {
      const found = doubtIn(chain, time);
      if (!found) return { root: top.name };
      doubt ??= found;
    } else if (chain.length < LONGEST_CHAIN && chains.length < MOST_STEPS) {
      const issuers = pool.filter((cert) => !isAmong(chain, cert) && top.isIssuedBy(cert));
      chains.push(...issuers.map((issuer) => [...chain, issuer]));
    }
  }
  return { doubt: doubt ?? { code: 'root-not-listed', name: chains.at(-1)!.at(-1)!.issuerName } };
}
