import { describe, expect, it } from 'vitest';
import {
  checkConsistency,
  checkInclusion,
  consistencySubtrees,
  inclusionSubtrees,
} from '../../../../core/format/hashing/merkle-proofs.js';
import { MerkleBuilder, leafDigest } from '../../../../core/format/hashing/merkle.js';

const MOST = 19;
const leaves = Array.from({ length: MOST }, (_, at) => leafDigest(Buffer.of(at)));
const wrong = leafDigest(Buffer.from('wrong'));

function rootOf({ from, to }) {
  const tree = new MerkleBuilder();
  leaves.slice(from, to).forEach((leaf) => tree.add(leaf));
  return tree.root();
}
const head = (size) => ({ size, root: rootOf({ from: 0, to: size }) });
const spoilt = (path) => [[...path, wrong], ...path.flatMap((_, at) => [path.with(at, wrong), path.toSpliced(at, 1)])];

describe.each(leaves.map((_, at) => at + 1))('a tree of %i leaves', (size) => {
  it('proves each leaf, and nothing else', () => {
    for (let index = 0; index < size; index++) {
      const path = inclusionSubtrees(index, size).map(rootOf);
      expect(checkInclusion(leaves[index], index, path, head(size))).toBe(true);
      expect(checkInclusion(wrong, index, path, head(size))).toBe(false);
      expect(checkInclusion(leaves[index], index + 1, path, head(size))).toBe(false);
      for (const bad of spoilt(path)) expect(checkInclusion(leaves[index], index, bad, head(size))).toBe(false);
    }
  });

  it('proves each earlier tree, and no other', () => {
    for (let earlier = 1; earlier <= size; earlier++) {
      const path = consistencySubtrees(earlier, size).map(rootOf);
      expect(checkConsistency(head(earlier), head(size), path)).toBe(true);
      expect(checkConsistency({ size: earlier, root: wrong }, head(size), path)).toBe(false);
      expect(checkConsistency(head(earlier), { size, root: wrong }, path)).toBe(false);
      for (const bad of spoilt(path)) expect(checkConsistency(head(earlier), head(size), bad)).toBe(false);
    }
  });
});
