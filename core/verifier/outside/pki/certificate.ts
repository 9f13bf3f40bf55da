// One X.509 certificate. Node checks its signature; pkijs reads the extensions that Node does not show.
import { X509Certificate } from 'node:crypto';
import type { BitString } from 'asn1js';
import { BasicConstraints, Certificate, ExtKeyUsage, type Extension } from 'pkijs';
import { parseAsn1 } from './asn1.js';

const EXTENSION = {
  keyUsage: '2.5.29.15',
  alternativeName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  nameConstraints: '2.5.29.30',
  policies: '2.5.29.32',
  purposes: '2.5.29.37',
};
/** Any policy is accepted, and no name is matched, so those two say nothing that could be overlooked. */
const UNDERSTOOD = new Set(Object.values(EXTENSION).filter((oid) => oid !== EXTENSION.nameConstraints));

export const KEY_USAGE = { signature: 0x80, nonRepudiation: 0x40, certificates: 0x04 } as const;

export class Cert {
  readonly x509: X509Certificate;
  readonly fields: Certificate;

  constructor(readonly der: Uint8Array) {
    this.x509 = new X509Certificate(der);
    this.fields = new Certificate({ schema: parseAsn1(der) });
  }

  /** For people: "Superintendent of Documents, United States Government Printing Office". */
  get name(): string {
    return nameOf(this.fields.subject);
  }

  get issuerName(): string {
    return nameOf(this.fields.issuer);
  }

  /** The first byte of its key usage; undefined if that is not restricted. */
  get keyUsage(): number | undefined {
    const bits = this.extension(EXTENSION.keyUsage);
    return bits && ((valueOf(bits) as BitString).valueBlock.valueHexView[0] ?? 0);
  }

  /** Its extended key usage; undefined if that is not restricted. */
  get purposes(): { readonly oids: readonly string[]; readonly isCritical: boolean } | undefined {
    const found = this.extension(EXTENSION.purposes);
    return found && { oids: new ExtKeyUsage({ schema: valueOf(found) }).keyPurposes, isCritical: found.critical };
  }

  /** How many authorities may stand between it and a signer; -1 if it is no authority. */
  get authoritiesAllowed(): number {
    const found = this.extension(EXTENSION.basicConstraints);
    // Roots older than extensions are authorities by being on the auditor's list.
    if (!found) return this.fields.version === 0 && this.isIssuedBy(this) ? Infinity : -1;
    const { cA, pathLenConstraint } = new BasicConstraints({ schema: valueOf(found) });
    if (!cA || !((this.keyUsage ?? KEY_USAGE.certificates) & KEY_USAGE.certificates)) return -1;
    return typeof pathLenConstraint === 'number' ? pathLenConstraint : Infinity;
  }

  get hasUncheckedConstraint(): boolean {
    return (this.fields.extensions ?? []).some(
      ({ extnID, critical }) => extnID === EXTENSION.nameConstraints || (critical && !UNDERSTOOD.has(extnID)),
    );
  }

  get hasWeakKey(): boolean {
    return (this.x509.publicKey.asymmetricKeyDetails?.modulusLength ?? Infinity) < 2048;
  }

  isValidAt(time: Date): boolean {
    return this.fields.notBefore.value <= time && time <= this.fields.notAfter.value;
  }

  isIssuedBy(issuer: Cert): boolean {
    return this.fields.issuer.isEqual(issuer.fields.subject) && this.x509.verify(issuer.x509.publicKey);
  }

  extension(oid: string): Extension | undefined {
    return this.fields.extensions?.find(({ extnID }) => extnID === oid);
  }
}

export const valueOf = ({ extnValue }: Extension): ReturnType<typeof parseAsn1> =>
  parseAsn1(extnValue.valueBlock.valueHexView);

function nameOf({ typesAndValues }: Certificate['subject']): string {
  const part = (oid: string): string | undefined =>
    typesAndValues.findLast(({ type }) => type === oid)?.value.valueBlock.value;
  const [common, organisation, unit] = ['2.5.4.3', '2.5.4.10', '2.5.4.11'].map(part);
  const parts = [common ?? unit, organisation].filter((each) => typeof each === 'string');
  return [...new Set(parts)].join(', ') || '(no name)';
}
