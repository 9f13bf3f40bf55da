// The RFC 6962 tree over the log. A leaf is SHA-256(0x00 ‖ salt ‖ kind ‖ 0x00 ‖ body), a node SHA-256(0x01 ‖ left ‖ right).
import { hash } from 'node:crypto';

/** A digest as 32 latin1 characters: `crypto.hash` makes these several times faster than Buffers. */
export type Digest = string;

const node = Buffer.alloc(65, 1);

export function digestOf(bytes: Uint8Array): Digest {
  return hash('sha256', bytes, 'binary');
}

export function nodeDigest(left: Digest, right: Digest): Digest {
  for (let at = 0; at < 32; at++) {
    node[1 + at] = left.charCodeAt(at);
    node[33 + at] = right.charCodeAt(at);
  }
  return digestOf(node);
}

export function leafDigest(data: Uint8Array): Digest {
  return digestOf(Buffer.concat([Buffer.of(0), data]));
}

export function entryDigest(entry: { salt: Uint8Array; kind: string; body: string }): Digest {
  return leafDigest(Buffer.concat([entry.salt, Buffer.from(`${entry.kind}\0${entry.body}`)]));
}

export const digestToHex = (digest: Digest): string => Buffer.from(digest, 'latin1').toString('hex');
export const digestFromHex = (hex: string): Digest => Buffer.from(hex, 'hex').toString('latin1');

/** Builds a root from left to right in logarithmic memory, from leaves or from the roots of equal, aligned subtrees. */
export class MerkleBuilder {
  private readonly stack: Digest[] = [];
  private count = 0;

  add(digest: Digest): void {
    let merged = digest;
    for (let bits = this.count++; bits & 1; bits >>>= 1) merged = nodeDigest(this.stack.pop()!, merged);
    this.stack.push(merged);
  }

  root(): Digest {
    if (this.count === 0) return digestOf(new Uint8Array());
    return this.stack.reduceRight((right, left) => nodeDigest(left, right));
  }
}
