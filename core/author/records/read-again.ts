// Reads an enclosed source that is no plain table, just as the verifier will.
import type { ReadingTask, SourceReading } from '../../verifier/records/readings/reading.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { EnclosedFiles } from './enclosed.js';

export function withReading<T>(
  writer: LedgerWriter,
  address: string,
  how: Pick<ReadingTask, 'recipe' | 'columns' | 'rows' | 'ids'>,
  job: (reading: SourceReading) => T,
): Promise<T> {
  return EnclosedFiles.with(writer, async ({ open, siblings }) => {
    const { readerFor } = await import('../../verifier/records/readings/registry.js');
    const file = { source: writer.source(address)!, bytes: await open(address) };
    const reader = readerFor(how.recipe, 'pdf')!;
    return job(await reader({ ...how, ...file, open, siblings, once: (_, make) => make(), work: writer.work }));
  });
}
