import { splitOf, type Subtree } from '../../format/hashing/merkle-proofs.js';
import { nodeDigest, type Digest } from '../../format/hashing/merkle.js';
import { logRoot } from '../../format/log/tree.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Evidence } from '../evidence.js';

/** Entries hashed between checkpoints. */
const SLICE = 4096;

/** Gives the roots of a log's subtrees. It remembers them, so that any number of paths cost about one pass. */
export function subtreeRoots(evidence: Evidence, work: Work): (subtrees: readonly Subtree[]) => Promise<Digest[]> {
  const { log } = evidence;
  const known = new Map<string, Digest>();
  let hashed = 0;

  async function compute({ from, to }: Subtree): Promise<Digest> {
    if (to - from > SLICE) {
      const split = splitOf({ from, to });
      return nodeDigest(await rootOf({ from, to: split }), await rootOf({ from: split, to }));
    }
    await checkpoint(work, 'Hashing the log', Math.min(hashed, log.size), log.size);
    hashed += to - from;
    return logRoot(log, from, to);
  }

  async function rootOf(subtree: Subtree): Promise<Digest> {
    const key = `${subtree.from}-${subtree.to}`;
    if (!known.has(key)) known.set(key, evidence.knownRoot?.(subtree) ?? (await compute(subtree)));
    return known.get(key)!;
  }

  return async (subtrees) => {
    const roots: Digest[] = [];
    for (const subtree of subtrees) roots.push(await rootOf(subtree));
    return roots;
  };
}
