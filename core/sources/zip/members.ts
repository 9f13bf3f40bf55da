// The files of a zip that a publisher made, each as bytes that a reader can go over.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { litterName } from '../../format/bundle/layout.js';
import { bytesSource, fileSource, type ByteSource } from '../../platform/byte-source.js';
import { quoted } from '../../platform/portable/text.js';
import { makeScratch } from '../../platform/scratch.js';
import { MAX_SHEET_BYTES, MAX_SMALL_PART_BYTES } from '../limits.js';
import { Misread } from '../misread.js';
import { listNames } from '../table/columns.js';
import type { Siblings } from '../table/table-reader.js';
import { Zip } from './zip.js';

/** A table is never closed, so the file behind it goes when the table does, or at the latest with the process. */
const unpackedFiles = new FinalizationRegistry<() => void>((remove) => remove());

export const stemOf = (name: string): string => name.replace(/(\.shp)?\.[^./]*$/i, '').toLowerCase();

export class Archive {
  readonly names: readonly string[];

  private constructor(private readonly zip: Zip) {
    this.names = zip.names.filter((name) => !name.endsWith('/') && !litterName(name));
  }

  /** Undefined unless the file is a zip, and no workbook or other document. */
  static open(bytes: ByteSource): Archive | undefined {
    if (bytes.read(0, 4).toString('latin1') !== 'PK\x03\x04') return undefined;
    const zip = new Zip(bytes, /\.xl[st][xm]$/i.test(bytes.name) ? 'workbook' : 'zip');
    return zip.has('_rels/.rels') || zip.has('mimetype') ? undefined : new Archive(zip);
  }

  /** The full name of the file that a user means, whose folder may be left out. */
  find(wanted: string): string {
    const fold = (name: string): string => `/${name.replaceAll('\\', '/').normalize('NFC').toLowerCase()}`;
    const whole = this.names.filter((name) => fold(name) === fold(wanted));
    const found = whole.length > 0 ? whole : this.names.filter((name) => fold(name).endsWith(fold(wanted)));
    if (found.length === 1) return found[0];
    throw new Misread(
      'missing-member',
      `It holds ${found.length > 1 ? 'more than one' : 'no'} ${quoted(wanted)}.`,
      ['Give ', 'member', ` one of ${listNames(this.names)}.`],
      { file: this.zip.name },
    );
  }

  sizeOf(member: string): number {
    return this.zip.sizeOf(member);
  }

  bytesOf(member: string): ByteSource {
    const name = `${this.zip.name}/${member}`;
    const pieces = this.zip.read(member, MAX_SHEET_BYTES);
    if (this.sizeOf(member) <= MAX_SMALL_PART_BYTES) {
      return bytesSource(name, Buffer.concat(Array.from(pieces, ({ piece }) => piece)));
    }
    const scratch = makeScratch();
    const path = join(scratch.path, 'member');
    for (const { piece } of pieces) appendFileSync(path, piece);
    const file = fileSource(path, name);
    const read: ByteSource['read'] = (position, length) => file.read(position, length);
    unpackedFiles.register(read, closer(file, scratch.remove));
    return { ...file, read };
  }

  siblingsOf(member: string): Siblings {
    return (extension) => {
      const wanted = `${stemOf(member)}.${extension.toLowerCase()}`;
      const found = this.names.find((name) => name.toLowerCase() === wanted);
      return found === undefined ? undefined : this.bytesOf(found);
    };
  }
}

/** Made apart, so that it holds nothing that would keep the table alive. */
function closer(file: ByteSource, remove: () => void): () => void {
  return () => {
    file.close();
    remove();
  };
}
