import { fromBER, type AsnType } from 'asn1js';

/** A signature may carry a revocation list, with a few nodes for each certificate on it. */
const LIMITS = { maxDepth: 40, maxNodes: 200_000 };

/** Throws a plain Error, as pkijs does, if the bytes are not one value. Zeros may pad it, as they do in a PDF. */
export function parseAsn1(bytes: Uint8Array): AsnType {
  const { offset, result } = fromBER(bytes, LIMITS);
  if (offset < 0) throw new Error(result.error);
  if (bytes.subarray(offset).some((byte) => byte !== 0)) throw new Error('Other bytes follow the value.');
  return result;
}

const HASHES = new Map([
  ['1.2.840.113549.2.5', 'md5'],
  ['1.3.14.3.2.26', 'sha1'],
  ['2.16.840.1.101.3.4.2.4', 'sha224'],
  ['2.16.840.1.101.3.4.2.1', 'sha256'],
  ['2.16.840.1.101.3.4.2.2', 'sha384'],
  ['2.16.840.1.101.3.4.2.3', 'sha512'],
  ['2.16.840.1.101.3.4.2.8', 'sha3-256'],
  ['2.16.840.1.101.3.4.2.9', 'sha3-384'],
  ['2.16.840.1.101.3.4.2.10', 'sha3-512'],
]);

/** Node's name for a hash. */
export const hashNamed = (oid: string): string | undefined => HASHES.get(oid);

/** Two different files with the same such hash can be made. */
export const isWeakHash = (name: string | undefined): boolean => name === 'md5' || name === 'sha1';

export const sameBytes = (one: Uint8Array, other: Uint8Array): boolean => Buffer.compare(one, other) === 0;
