import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { hashMember, type Outcome } from './hash-member.js';
import type { Member } from './read-member.js';

/** How far this thread is through its current file, in thousandths. */
const progress = workerData as Int32Array;
const pause = async (done: number, total: number): Promise<void> =>
  void Atomics.store(progress, 0, (done / total) * 1000);

for await (const [members] of on(parentPort!, 'message')) {
  const outcomes: Outcome[] = [];
  for (const member of members as Member[]) outcomes.push(await hashMember(member, pause));
  Atomics.store(progress, 0, 0);
  parentPort!.postMessage(outcomes);
}
