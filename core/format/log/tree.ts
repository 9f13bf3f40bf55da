// The Merkle tree over a stretch of the log, on this thread.
import { TieoutError } from '../../platform/errors.js';
import { MerkleBuilder, digestOf, entryDigest, leafDigest, type Digest } from '../hashing/merkle.js';
import type { Seq } from '../portable/numbers.js';
import type { LogReader } from './log.js';
import { CHUNK_ENTRIES, SALT_BYTES, SEPARATOR, SqliteLog, type PackedRun } from './sqlite-log.js';

const leaf = Buffer.alloc(8192);
/** A view of each length, since making one costs a third as much as hashing it. */
const leafViews: Uint8Array[] = [];

function unhashable(seq: Seq, problem: string): TieoutError {
  return new TieoutError('log-malformed', `Entry ${seq} of the log ${problem}.`, { damaged: true });
}

function packedLeaves({ kinds, bodies, salts }: PackedRun): Digest[] | undefined {
  const count = kinds.length;
  let kind: string | undefined;
  let bodyAt = 0;
  const digests: Digest[] = [];
  let at = 0;
  for (; at <= bodies.length && digests.length < count; at++) {
    if (kinds[digests.length] !== kind) {
      kind = kinds[digests.length];
      bodyAt = 1 + SALT_BYTES + leaf.write(`${kind}\0`, 1 + SALT_BYTES);
    }
    const saltAt = digests.length * SALT_BYTES;
    for (let index = 0; index < SALT_BYTES; index++) leaf[1 + index] = salts![saltAt + index];
    let length = bodyAt;
    while (at < bodies.length && bodies[at] !== SEPARATOR) leaf[length++] = bodies[at++];
    digests.push(digestOf((leafViews[length] ??= leaf.subarray(0, length))));
  }
  // Bytes are left over if a body holds the separator.
  return at === bodies.length + 1 && digests.length === count ? digests : undefined;
}

function storedLeaves(log: SqliteLog, from: number, to: number): Digest[] {
  const run = log.packedRun(from, to, true);
  const packed = run && packedLeaves(run);
  if (packed) return packed;
  const digests: Digest[] = [];
  for (const { seq, kind, salt, body } of log.rawEntries(from, to)) {
    if (seq !== from + digests.length) break;
    if (salt.length !== SALT_BYTES) throw unhashable(seq, `has a salt that is not ${SALT_BYTES} bytes long`);
    if (body === null) throw unhashable(seq, 'has no body, or one that is too large');
    digests.push(leafDigest(Buffer.concat([salt, kind, Buffer.of(0), body])));
  }
  if (digests.length < to - from) throw unhashable(from + digests.length, 'is missing');
  return digests;
}

function leavesOf(log: LogReader, from: number, to: number): Digest[] {
  if (log instanceof SqliteLog) return storedLeaves(log, from, to);
  return Array.from({ length: to - from }, (_, index) => {
    const entry = log.entry(from + index);
    if (!entry) throw unhashable(from + index, 'is missing');
    return entryDigest(entry);
  });
}

/** The leaf hashes of the entries from `from` up to but not including `to`. */
export function* leafDigests(log: LogReader, from: number, to: number): Iterable<Digest> {
  for (let start = from; start < to; start += CHUNK_ENTRIES) {
    yield* leavesOf(log, start, Math.min(start + CHUNK_ENTRIES, to));
  }
}

/** The root of the tree whose leaves are those entries. */
export function logRoot(log: LogReader, from: number, to: number): Digest {
  const tree = new MerkleBuilder();
  for (let start = from; start < to; start += CHUNK_ENTRIES) {
    for (const digest of leavesOf(log, start, Math.min(start + CHUNK_ENTRIES, to))) tree.add(digest);
  }
  return tree.root();
}
