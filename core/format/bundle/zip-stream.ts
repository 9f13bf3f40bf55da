// Writes a zip in flat memory, one file after another: a bundle, or a workbook.
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import type { ZipFile } from 'yazl';

/** Evidence is packed once and is mostly hashes, so a higher level costs much time for little. */
const FASTEST = 1;
/** Setting up a stream costs more than packing a file of this size. */
const SMALL_BYTES = 1 << 18;
const MOST_WAITING = 16;
const WRITTEN = 3;

/** yazl's own list of files, which it searches from the start for each that it writes. */
type ListedZip = ZipFile & { entries: { state: number }[] };

export class ZipStream {
  private readonly written: Promise<void>;
  private readonly finished: ListedZip['entries'] = [];
  /** Ends the `add` that is waiting. */
  private fail: (error: unknown) => void = () => {};

  private constructor(
    private readonly zip: ListedZip,
    private readonly time: Date,
    write: (bytes: Buffer) => void,
  ) {
    const sink = new Writable({
      write(bytes: Buffer, _, done) {
        try {
          write(bytes);
        } catch (error) {
          return done(error as Error);
        }
        done();
      },
    });
    zip.on('error', (error: Error) => sink.destroy(error));
    this.written = pipeline(zip.outputStream, sink);
    this.written.catch((error: unknown) => this.fail(error));
  }

  static async open(write: (bytes: Buffer) => void, time: Date): Promise<ZipStream> {
    const { ZipFile } = await import('yazl');
    return new ZipStream(new ZipFile() as ListedZip, time, write);
  }

  /** Returns once all of `chunks` have been taken. A file that may pass 4 GB must give its size. */
  async add(name: string, chunks: AsyncIterable<Buffer> | Buffer[], isPacked = true, size?: number): Promise<void> {
    await this.makeRoom();
    const forceZip64Format = (size ?? 0) > 0.99 * 2 ** 32;
    const options = { mtime: this.time, mode: 0o100644, compressionLevel: isPacked ? FASTEST : 0, forceZip64Format };
    if (size !== undefined && size <= SMALL_BYTES) {
      const whole: Buffer[] = [];
      for await (const chunk of chunks) whole.push(chunk);
      return this.zip.addBuffer(Buffer.concat(whole), name, options);
    }
    const input = Readable.from(chunks, { objectMode: false });
    this.zip.addReadStream(input, name, options);
    await new Promise((resolve, reject) => {
      this.fail = reject;
      input.once('end', resolve).once('error', reject);
    });
  }

  async end(): Promise<void> {
    this.zip.entries = [...this.finished, ...this.zip.entries];
    this.zip.end();
    await this.written;
  }

  /** Keeps yazl's list short, since searching it would take minutes for 100,000 files. Throws if writing has failed. */
  private async makeRoom(): Promise<void> {
    const { entries, outputStream } = this.zip;
    for (; ; await setImmediate()) {
      if ((outputStream as Readable).destroyed) await this.written;
      while (entries[0]?.state === WRITTEN) this.finished.push(entries.shift()!);
      if (entries.length < MOST_WAITING && !(outputStream as unknown as Writable).writableNeedDrain) return;
    }
  }
}
