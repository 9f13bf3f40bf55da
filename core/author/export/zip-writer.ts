import { closeSync, fsync, openSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { deflateRawSync } from 'node:zlib';
import { ZipStream } from '../../format/bundle/zip-stream.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { LIMITS } from '../../platform/limits.js';
import type { BagWriter } from './bag-writer.js';

const SAMPLE_BYTES = 8192;
const MOST_SAMPLES = 32;
const WORTH_DEFLATING = 0.85;

/** Not if it gains little; nor if it gains so much that an honest file of zeros would be taken for a bomb. */
function isWorthPacking(source: ByteSource): boolean {
  const count = Math.min(MOST_SAMPLES, Math.ceil(source.size / (MOST_SAMPLES * SAMPLE_BYTES)));
  const places = Array.from(
    { length: count },
    (_, at) => ((at + 0.5) * Math.max(0, source.size - SAMPLE_BYTES)) / count,
  );
  const sample = Buffer.concat(places.map((place) => source.read(Math.floor(place), SAMPLE_BYTES)));
  const share = deflateRawSync(sample, { level: 1 }).length / sample.length;
  return share < WORTH_DEFLATING && share > 2 / LIMITS.zipRatio;
}

export class ZipWriter implements BagWriter {
  private descriptor: number | undefined;
  private readonly zip: Promise<ZipStream>;

  constructor(path: string, time: Date) {
    this.descriptor = openSync(path, 'wx');
    this.zip = ZipStream.open((bytes) => writeFileSync(this.descriptor!, bytes), time);
  }

  async add(path: string, source: ByteSource, chunks: AsyncIterable<Buffer>): Promise<void> {
    await (await this.zip).add(path, chunks, isWorthPacking(source), source.size);
  }

  async finish(): Promise<void> {
    await (await this.zip).end();
    await promisify(fsync)(this.descriptor!);
  }

  async close(): Promise<void> {
    closeSync(this.descriptor!);
    // Bytes still on their way must not reach whatever file gets this number next.
    this.descriptor = undefined;
  }
}
