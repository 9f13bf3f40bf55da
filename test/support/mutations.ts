// Seeded ways to change bytes, for the tamper matrix and the fuzzers.
import { createHash } from 'node:crypto';

export const isLongRun = !!process.env.TIEOUT_LONG;

/** A function that gives whole numbers below its argument, the same ones for the same seed. */
export function dice(seed) {
  let rolls = 0;
  return (below) => createHash('sha256').update(`${seed} ${rolls++}`).digest().readUIntBE(0, 6) % below;
}

const splice = (bytes, at, length, added = []) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + length)]);
const someBytes = (roll) =>
  Array.from({ length: 1 + roll(4) }, () => (roll(2) ? roll(256) : [0, 10, 13, 32, 255][roll(5)]));

/** Each takes the bytes, a position in them and the dice. */
export const MUTATIONS = {
  flip: (bytes, at, roll) => splice(bytes, at, 1, [bytes[at] ^ (1 << roll(8))]),
  cut: (bytes, at) => bytes.subarray(0, at),
  remove: (bytes, at, roll) => splice(bytes, at, 1 + roll(roll(2) ? 2 : 200)),
  insert: (bytes, at, roll) => splice(bytes, at, 0, someBytes(roll)),
  append: (bytes, at, roll) => splice(bytes, bytes.length, 0, roll(2) ? someBytes(roll) : bytes.subarray(at)),
  swap: (bytes, at, roll) => {
    const length = 1 + roll(16);
    return splice(
      splice(bytes, at, length),
      Math.min(at + 1 + roll(80), bytes.length),
      0,
      bytes.subarray(at, at + length),
    );
  },
};

/** `count` changed copies of the bytes, taking the mutations in turn. `label` is enough to make one again. */
export function* mutants(bytes, count, seed, kinds = Object.keys(MUTATIONS)) {
  const roll = dice(seed);
  for (let made = 0; made < count;) {
    const [kind, at] = [kinds[made % kinds.length], roll(bytes.length)];
    const changed = MUTATIONS[kind](bytes, at, roll);
    if (!changed.equals(bytes)) yield { label: `${seed}, case ${made++}: ${kind} at ${at}`, changed };
  }
}
