// The files that one piece of work reads. They are hashed as they are opened, and closed together.
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import type { Work } from '../../platform/work.js';
import type { Siblings } from '../../sources/table/table-reader.js';
import type { CheckContext } from '../kinds/kind.js';

export interface Enclosures extends Pick<CheckContext, 'sources' | 'blobs'> {
  isWithheld(address: string): boolean;
}

export class FileUnavailable extends Error {
  constructor(
    readonly address: string,
    readonly fileName: string,
    readonly state: 'missing' | 'altered' | 'withheld',
  ) {
    super(`${fileName} is ${state}.`);
  }
}

export class EnclosedFiles {
  private readonly opened = new Map<string, ByteSource>();

  constructor(
    private readonly enclosures: Enclosures,
    private readonly work: Work,
  ) {}

  /** Throws FileUnavailable. */
  async open(address: string): Promise<ByteSource> {
    const known = this.opened.get(address);
    if (known) return known;
    const source = this.enclosures.sources.get(address);
    if (!source) throw new FileUnavailable(address, address, 'missing');
    if (this.enclosures.isWithheld(address)) throw new FileUnavailable(address, source.name, 'withheld');
    const blob = await this.enclosures.blobs.open(address, source.name, this.work);
    if (blob.state !== 'intact') throw new FileUnavailable(address, source.name, blob.state);
    this.opened.set(address, blob.bytes);
    return blob.bytes;
  }

  async siblings({ parts = {} }: SealedReader): Promise<Siblings> {
    const files = new Map<string, ByteSource>();
    for (const [extension, address] of Object.entries(parts)) files.set(extension, await this.open(address));
    return (extension) => files.get(extension);
  }

  close(): void {
    for (const bytes of this.opened.values()) bytes.close();
    this.opened.clear();
  }
}
