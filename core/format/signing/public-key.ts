// An Ed25519 public key as OpenSSH writes it (RFC 8709): the strings "ssh-ed25519" and the 32 bytes of the point.
import { hash } from 'node:crypto';
import { strings } from './wire.js';

export const KEY_TYPE = 'ssh-ed25519';

export interface PublicKey {
  /** `ssh-ed25519 AAAA…` */
  readonly publicKey: string;
  /** `SHA256:…`, as `ssh-keygen -l` prints it. */
  readonly fingerprint: string;
}

const FIELD_PRIME = 2n ** 255n - 19n;
const ORDER_EIGHT = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
/** The y coordinates of the eight points of small order. Under such a key, anyone can make a signature that checks. */
const SMALL_ORDER = [0n, 1n, FIELD_PRIME - 1n, ORDER_EIGHT, FIELD_PRIME - ORDER_EIGHT];

export function keyBlob(point: Uint8Array): Buffer {
  return strings(KEY_TYPE, point);
}

/** The point in a key's blob. Undefined for another type of key, a point of small order, or a second spelling. */
export function pointOf(blob: Buffer): Buffer | undefined {
  const point = blob.subarray(-32);
  if (!keyBlob(point).equals(blob)) return undefined;
  const y = BigInt.asUintN(255, BigInt(`0x${Buffer.from(point).reverse().toString('hex')}`));
  return y < FIELD_PRIME && !SMALL_ORDER.includes(y) ? point : undefined;
}

export function describeKey(blob: Buffer): PublicKey {
  return {
    publicKey: `${KEY_TYPE} ${blob.toString('base64')}`,
    fingerprint: `SHA256:${hash('sha256', blob, 'base64').replace(/=+$/, '')}`,
  };
}
