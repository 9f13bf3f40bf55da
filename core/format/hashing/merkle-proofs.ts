// Inclusion and consistency proofs in the RFC 6962 tree (sections 2.1.1 and 2.1.2). A proof is a list of subtree roots,
// nearest the leaves first. The functions that name its subtrees and those that check it follow the same descent.
import { nodeDigest, type Digest } from './merkle.js';

/** The leaves from `from` up to but not including `to`. */
export interface Subtree {
  readonly from: number;
  readonly to: number;
}

export interface TreeHead {
  readonly size: number;
  readonly root: Digest;
}

/** Where a subtree of two or more leaves divides: its left half is the largest power of two that is smaller than it. */
export function splitOf({ from, to }: Subtree): number {
  let left = 1;
  while (left * 2 < to - from) left *= 2;
  return from + left;
}

/** Descends toward a leaf until `isLast`, and gives where it stopped and the siblings it passed, the deepest first. */
function descend(leaf: number, size: number, isLast: (node: Subtree) => boolean): [Subtree, Subtree[]] {
  const siblings: Subtree[] = [];
  let node = { from: 0, to: size };
  while (!isLast(node)) {
    const split = splitOf(node);
    const [left, right] = [
      { from: node.from, to: split },
      { from: split, to: node.to },
    ];
    siblings.unshift(leaf < split ? right : left);
    node = leaf < split ? left : right;
  }
  return [node, siblings];
}

const isDigest = (digest: Digest): boolean => digest.length === 32;

/** The subtrees whose roots prove that a leaf is in a tree. Needs `0 <= index < size`. */
export function inclusionSubtrees(index: number, size: number): Subtree[] {
  return descend(index, size, ({ from, to }) => to - from === 1)[1];
}

export function checkInclusion(leaf: Digest, index: number, path: readonly Digest[], tree: TreeHead): boolean {
  if (![index, tree.size].every(Number.isSafeInteger) || index < 0 || index >= tree.size) return false;
  const siblings = inclusionSubtrees(index, tree.size);
  if (path.length !== siblings.length || ![leaf, ...path].every(isDigest)) return false;
  const hashWithSibling = (digest: Digest, { from }: Subtree, at: number): Digest =>
    from < index ? nodeDigest(path[at], digest) : nodeDigest(digest, path[at]);
  return siblings.reduce(hashWithSibling, leaf) === tree.root;
}

/** The subtrees whose roots prove that a tree begins with an earlier one. Needs `0 < earlierSize <= size`. */
export function consistencySubtrees(earlierSize: number, size: number): Subtree[] {
  const [last, siblings] = descend(earlierSize - 1, size, ({ to }) => to === earlierSize);
  return last.from === 0 ? siblings : [last, ...siblings];
}

export function checkConsistency(earlier: TreeHead, later: TreeHead, path: readonly Digest[]): boolean {
  if (![earlier.size, later.size].every(Number.isSafeInteger)) return false;
  if (earlier.size < 1 || earlier.size > later.size) return false;
  const subtrees = consistencySubtrees(earlier.size, later.size);
  if (path.length !== subtrees.length) return false;
  if (path.length === 0) return earlier.root === later.root;
  if (![earlier.root, ...path].every(isDigest)) return false;
  // An earlier tree that is itself a subtree of the later one is left out of the proof: its root is already known.
  let [earlierRoot, laterRoot] = [earlier.root, earlier.root];
  subtrees.forEach(({ to }, at) => {
    if (to === earlier.size) earlierRoot = laterRoot = path[at];
    else if (to > earlier.size) laterRoot = nodeDigest(laterRoot, path[at]);
    else [earlierRoot, laterRoot] = [nodeDigest(path[at], earlierRoot), nodeDigest(path[at], laterRoot)];
  });
  return earlierRoot === earlier.root && laterRoot === later.root;
}
