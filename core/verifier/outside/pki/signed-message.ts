// CMS SignedData (RFC 5652) with one signer, which both a timestamp and a PDF's signature are. Whatever is malformed
// throws a plain Error.
import { constants, createHash, createVerify, hash, verify } from 'node:crypto';
import { ObjectIdentifier, OctetString, Sequence, UTCTime, type AsnType, type Primitive } from 'asn1js';
import { AlgorithmIdentifier, Certificate, ContentInfo, IssuerAndSerialNumber, SignedData } from 'pkijs';
import type { Attribute, SignerInfo } from 'pkijs';
import type { Doubt } from '../views.js';
import { hashNamed, sameBytes } from './asn1.js';
import { Cert, valueOf } from './certificate.js';

const MOST_CERTIFICATES = 50;
const RSA_PSS = '1.2.840.113549.1.1.10';
const KEY_IDENTIFIER = '2.5.29.14';
const ATTRIBUTE = {
  contentType: '1.2.840.113549.1.9.3',
  digest: '1.2.840.113549.1.9.4',
  time: '1.2.840.113549.1.9.5',
  certificate: '1.2.840.113549.1.9.16.2.12',
  certificateV2: '1.2.840.113549.1.9.16.2.47',
  timestamp: '1.2.840.113549.1.9.16.2.14',
};

function only(attributes: readonly Attribute[] | undefined, oid: string): AsnType | undefined {
  const values = (attributes ?? []).filter(({ type }) => type === oid).flatMap((each) => each.values);
  if (values.length > 1) throw new Error('An attribute is given twice.');
  return values[0];
}

const itemsOf = (value: AsnType): AsnType[] => (value as Sequence).valueBlock.value as AsnType[];

export class SignedMessage {
  readonly certificates: readonly Cert[];
  readonly contentType: string;
  /** Undefined if what was signed lies elsewhere. */
  readonly content: Uint8Array | undefined;
  /** Undefined if Tieout does not know it. */
  readonly hash: string | undefined;
  private readonly info: SignerInfo;

  constructor(schema: AsnType) {
    const { contentType, content } = new ContentInfo({ schema });
    if (contentType !== ContentInfo.SIGNED_DATA) throw new Error('It is not signed data.');
    const { signerInfos, certificates = [], encapContentInfo } = new SignedData({ schema: content });
    if (signerInfos.length !== 1) throw new Error('It has no signer, or several.');
    if (certificates.length > MOST_CERTIFICATES) throw new Error('It has too many certificates.');
    [this.info] = signerInfos;
    this.hash = hashNamed(this.info.digestAlgorithm.algorithmId);
    this.contentType = encapContentInfo.eContentType;
    this.content = encapContentInfo.eContent && new Uint8Array(encapContentInfo.eContent.getValue());
    this.certificates = certificates
      .filter((each) => each instanceof Certificate)
      .map((each) => new Cert(new Uint8Array(each.toSchema().toBER())));
  }

  get signature(): Uint8Array {
    return this.info.signature.valueBlock.valueHexView;
  }

  /** By the signer's own clock. */
  get claimedTime(): Date | undefined {
    const time = this.signed(ATTRIBUTE.time);
    return time instanceof UTCTime ? time.toDate() : undefined;
  }

  /** An authority's timestamp over `signature`. */
  get timestamp(): AsnType | undefined {
    return this.info.unsignedAttrs?.attributes.find(({ type }) => type === ATTRIBUTE.timestamp)?.values[0];
  }

  /** Whether the signature covers a hash of its own certificate (RFC 5035), so that no other can stand in for it. */
  get bindsCertificate(): boolean {
    return Boolean(this.signed(ATTRIBUTE.certificate) ?? this.signed(ATTRIBUTE.certificateV2));
  }

  signerAmong(others: readonly Cert[]): Cert | undefined {
    const { sid } = this.info;
    const named = [...this.certificates, ...others].filter((cert) => {
      const { issuer, serialNumber } = cert.fields;
      if (sid instanceof IssuerAndSerialNumber)
        return sid.serialNumber.isEqual(serialNumber) && sid.issuer.isEqual(issuer);
      const identifier = cert.extension(KEY_IDENTIFIER);
      const wanted: Primitive = sid.idBlock.isConstructed ? sid.valueBlock.value[0] : sid;
      const own = identifier && (valueOf(identifier) as OctetString).valueBlock.valueHexView;
      return own && sameBytes(own, wanted.valueBlock.valueHexView);
    });
    return named.find((cert) => this.isBoundTo(cert)) ?? named[0];
  }

  /** Why `signer` cannot be said to have signed these parts, end to end; undefined if it did. */
  doubtAbout(parts: readonly Uint8Array[], signer: Cert): Doubt | undefined {
    const { signedAttrs, digestAlgorithm } = this.info;
    if (!this.hash) return { code: 'unknown-method', name: digestAlgorithm.algorithmId };
    if (signedAttrs) {
      const [digest, type] = [this.signed(ATTRIBUTE.digest), this.signed(ATTRIBUTE.contentType)];
      if (!(digest instanceof OctetString && type instanceof ObjectIdentifier)) return { code: 'bad-signature' };
      if (type.getValue() !== this.contentType) return { code: 'bad-signature' };
      if (!sameBytes(digest.valueBlock.valueHexView, digestOf(this.hash, parts))) return { code: 'content-changed' };
    }
    const signed = signedAttrs ? [new Uint8Array(signedAttrs.encodedValue)] : parts;
    if (!this.verifies(signed, signer)) return { code: 'bad-signature' };
    return this.isBoundTo(signer) ? undefined : { code: 'other-certificate' };
  }

  private signed(oid: string): AsnType | undefined {
    return only(this.info.signedAttrs?.attributes, oid);
  }

  private verifies(parts: readonly Uint8Array[], { x509: { publicKey: key } }: Cert): boolean {
    if (key.asymmetricKeyType?.startsWith('ed')) return verify(null, Buffer.concat(parts), key, this.signature);
    const padding = this.info.signatureAlgorithm.algorithmId === RSA_PSS ? constants.RSA_PKCS1_PSS_PADDING : undefined;
    const verifier = createVerify(this.hash!);
    for (const part of parts) verifier.update(part);
    return verifier.verify({ key, padding }, this.signature);
  }

  private isBoundTo({ der }: Cert): boolean {
    const defaults = { [ATTRIBUTE.certificate]: 'sha1', [ATTRIBUTE.certificateV2]: 'sha256' };
    return Object.entries(defaults).every(([oid, usual]) => {
      const attribute = this.signed(oid);
      if (!attribute) return true;
      const [first, second] = itemsOf(itemsOf(itemsOf(attribute)[0])[0]);
      const isNamed = first instanceof Sequence;
      const name = isNamed ? hashNamed(new AlgorithmIdentifier({ schema: first }).algorithmId) : usual;
      const digest = (isNamed ? second : first) as OctetString;
      return name !== undefined && sameBytes(digest.valueBlock.valueHexView, hash(name, der, 'buffer'));
    });
  }
}

export function digestOf(name: string, parts: readonly Uint8Array[]): Buffer {
  return parts.reduce((digest, part) => digest.update(part), createHash(name)).digest();
}
