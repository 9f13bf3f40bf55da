// Writes a zip in flat memory, one file after another: a bundle, or a workbook.
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ZipFile } from 'yazl';

/** Evidence is packed once and is mostly hashes, so a higher level costs much time for little. */
const FASTEST = 1;

export class ZipStream {
  private readonly written: Promise<void>;
  private readonly finished: unknown[] = [];
  /** Ends the `add` that is waiting. */
  private fail: (error: unknown) => void = () => {};

  private constructor(
    private readonly zip: ZipFile & { entries: unknown[] },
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
    return new ZipStream(new ZipFile() as ZipStream['zip'], time, write);
  }

  /** Returns once all of `chunks` have been taken. A file that may pass 4 GB must give its size. */
  async add(name: string, chunks: AsyncIterable<Buffer> | Buffer[], isPacked = true, size?: number): Promise<void> {
    const input = Readable.from(chunks, { objectMode: false });
    // yazl searches its whole list for the next file to write, which takes minutes for 100,000 of them.
    this.finished.push(...this.zip.entries.splice(0, Math.max(0, this.zip.entries.length - 1)));
    const forceZip64Format = (size ?? 0) > 0.99 * 2 ** 32;
    const options = { mtime: this.time, mode: 0o100644, compressionLevel: isPacked ? FASTEST : 0, forceZip64Format };
    this.zip.addReadStream(input, name, options);
    await new Promise((resolve, reject) => {
      this.fail = reject;
      input.once('end', resolve).once('error', reject);
      if ((this.zip.outputStream as Readable).destroyed) this.written.catch(reject);
    });
  }

  async end(): Promise<void> {
    this.zip.entries = [...this.finished, ...this.zip.entries];
    this.zip.end();
    await this.written;
  }
}
