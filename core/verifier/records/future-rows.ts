// Rows dated later than the seal. A mistyped year makes one outrank whatever is stamped after it.
import { DAY_MICROS, instantMicros } from '../../platform/portable/time.js';
import { ROW, rowsOfBatches, type Batch } from './row-store.js';
import type { RecordsState } from './state.js';

/** A date with no zone may be a day ahead of the seal's UTC. */
const dayAfterSeal = ({ context }: RecordsState): number => instantMicros(context.asOf) + DAY_MICROS;

export function futureBatches(state: RecordsState): Batch[] {
  const limit = dayAfterSeal(state);
  return state.store.standingBatches().filter(({ latest }) => latest > limit);
}

/** How many of a batch's future values are current, though a row that was stamped after them gives another. */
export function countOutranking(state: RecordsState, batch: Batch): number {
  const { store } = state;
  const limit = dayAfterSeal(state);
  let count = 0;
  for (const row of rowsOfBatches([batch])) {
    const record = store.record.get(row);
    if (store.currentRow.get(record) !== row || store.timeOf(row) <= limit) continue;
    const differs = (other: number): boolean =>
      other > row && store.type.get(other) !== ROW.live && store.value.get(other) !== store.value.get(row);
    if (store.rowsOf(record).some(differs)) count++;
  }
  return count;
}
