// For readers that go a row at a time.
import { ChunkBuilder } from '../table/chunks.js';
import type { FeatureChunk, Shape } from './shape.js';

export interface FeatureRow {
  /** Indexed like the table's columns. The reader may use the array again. */
  readonly fields: readonly (string | undefined)[];
  readonly line: number;
  readonly progress: number;
  readonly shape?: Shape;
}

/** Few enough that a chunk's outlines die young in V8's heap. */
const CHUNK_ROWS = 2048;
const CHUNK_SIZE = 1 << 17;

export function* inChunks(columns: readonly number[], rows: Iterable<FeatureRow>): Generator<FeatureChunk> {
  const builder = new ChunkBuilder(columns);
  let shapes: Shape[] = [];
  let size = 0;
  for (const { fields, line, progress, shape } of rows) {
    builder.add(fields, line);
    for (const column of columns) size += (fields[column]?.length ?? 0) >> 3;
    if (shape) {
      shapes.push(shape);
      for (const ring of shape.rings) size += ring.length;
    }
    if (builder.count < CHUNK_ROWS && size < CHUNK_SIZE) continue;
    yield { ...builder.take(progress)[0], shapes };
    [shapes, size] = [[], 0];
  }
  for (const chunk of builder.take(1)) yield { ...chunk, shapes };
}
