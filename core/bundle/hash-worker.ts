import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { HEAD_BYTES, hashMember, type Outcome } from './hash-member.js';
import type { Member } from './read-member.js';

export interface Batch {
  readonly members: readonly Member[];
  readonly keepsHeads: boolean;
}

/** How far this thread is through its current file, in thousandths. */
const progress = workerData as Int32Array;
const pause = async (done: number, total: number): Promise<void> =>
  void Atomics.store(progress, 0, (done / total) * 1000);

for await (const [batch] of on(parentPort!, 'message')) {
  const { members, keepsHeads } = batch as Batch;
  const heads = new ArrayBuffer(keepsHeads ? members.length * HEAD_BYTES : 0);
  const outcomes: Outcome[] = [];
  for (const member of members) {
    const room = keepsHeads ? new Uint8Array(heads, outcomes.length * HEAD_BYTES, HEAD_BYTES) : undefined;
    outcomes.push(await hashMember(member, room, { pause }));
  }
  Atomics.store(progress, 0, 0);
  parentPort!.postMessage(outcomes, [heads]);
}
