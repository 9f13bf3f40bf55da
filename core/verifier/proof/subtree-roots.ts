import { splitOf, type Subtree } from '../../format/hashing/merkle-proofs.js';
import { nodeDigest, type Digest } from '../../format/hashing/merkle.js';
import { leafDigests, logRoot } from '../../format/log/tree.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Evidence } from '../evidence.js';

/** Entries hashed between checkpoints. A power of two, so that a smaller subtree lies within one slice. */
const SLICE = 4096;

/** Gives the roots of a log's subtrees. It remembers them, so that the paths of ascending entries cost about one pass. */
export function subtreeRoots(evidence: Evidence, work: Work): (subtrees: readonly Subtree[]) => Promise<Digest[]> {
  const { log } = evidence;
  const known = new Map<string, Digest>();
  let slice = { start: -1, leaves: [] as Digest[], nodes: new Map<number, Digest>() };
  let hashed = 0;

  function withinSlice({ from, to }: Subtree): Digest {
    if (to - from === 1) return slice.leaves[from - slice.start];
    const key = (from - slice.start) * SLICE + to - from;
    let root = slice.nodes.get(key);
    if (root === undefined) {
      const split = splitOf({ from, to });
      slice.nodes.set(key, (root = nodeDigest(withinSlice({ from, to: split }), withinSlice({ from: split, to }))));
    }
    return root;
  }

  async function compute({ from, to }: Subtree): Promise<Digest> {
    if (to - from > SLICE) {
      const split = splitOf({ from, to });
      return nodeDigest(await rootOf({ from, to: split }), await rootOf({ from: split, to }));
    }
    const start = from - (from % SLICE);
    const end = Math.min(start + SLICE, log.size);
    if (slice.start !== start) {
      await checkpoint(work, 'Hashing the log', Math.min(hashed, log.size), log.size);
      hashed += end - start;
      if (to - from === end - start) return logRoot(log, from, to);
      slice = { start, leaves: [...leafDigests(log, start, end)], nodes: new Map() };
    }
    return withinSlice({ from, to });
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
