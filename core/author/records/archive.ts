// Finds sources by content: first by their raw bytes, then as structured payloads. Names are never trusted.
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { contentAddress } from '../../format/hashing/address.js';
import { fileAddress } from '../../format/hashing/file-address.js';
import { payloadBytes } from '../../format/hashing/python-json.js';
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { headText } from '../../platform/portable/default-encoding.js';
import { readText } from '../../sources/text.js';
import type { LedgerWriter, StagedBlob } from '../ledger/writer.js';
import { stageSource } from './input-file.js';
import { requireFolder } from './source-folder.js';

const LARGEST_PAYLOAD = 64 << 20;

function payloadOf(path: string): Buffer | undefined {
  const bytes = fileSource(path);
  try {
    const looksLikeJson = /^\s*[[{]/.test(headText(bytes.read(0, 1024)) ?? '');
    return looksLikeJson && bytes.size <= LARGEST_PAYLOAD ? payloadBytes(readText(bytes)) : undefined;
  } catch (error) {
    if (error instanceof TieoutError && error.code !== 'io') return undefined;
    throw error;
  } finally {
    bytes.close();
  }
}

function filesUnder(folder: string): string[] {
  requireFolder(folder);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

export class Archive {
  private byBytes?: Map<string, string>;
  private byPayload?: Map<string, string>;
  private readonly files: string[];

  constructor(
    private readonly writer: LedgerWriter,
    { source, sources }: { readonly source?: string; readonly sources?: string },
  ) {
    this.files = [...(source === undefined ? [] : [source]), ...(sources === undefined ? [] : filesUnder(sources))];
  }

  /** Every address that some file here, or in the ledger, has. */
  async addresses(): Promise<Set<string>> {
    return new Set([
      ...this.writer.blobs.addresses(),
      ...(await this.bytesIndex()).keys(),
      ...this.payloadIndex().keys(),
    ]);
  }

  /** A staged copy whose hash is this address. A blob that a crash left in the ledger without an entry counts too. */
  async stage(address: string): Promise<StagedBlob | undefined> {
    const { writer } = this;
    const file = (await this.bytesIndex()).get(address);
    const payload = file ? undefined : this.payloadIndex().get(address);
    if (file ?? payload) {
      const blob = file
        ? await writer.stageFile(file)
        : writer.stageBytes(basename(payload!), payloadOf(payload!) ?? []);
      if (blob.address === address) return blob;
      throw new TieoutError('io', 'The file changed while it was being read.', {
        file: file ?? payload,
        remedy: 'Try again.',
      });
    }
    const name = writer.source(address)?.name ?? address.replace(':', '-');
    const opened = await writer.blobs.open(address, name, writer.work);
    return opened.state === 'intact' ? stageSource(writer, name, opened.bytes) : undefined;
  }

  /** Where a supplied file with these bytes lies, so that the files beside it can be found. */
  async pathOf(address: string): Promise<string | undefined> {
    return (await this.bytesIndex()).get(address);
  }

  private async bytesIndex(): Promise<Map<string, string>> {
    if (this.byBytes) return this.byBytes;
    const index = new Map<string, string>();
    for (const path of this.files.toReversed()) index.set(await fileAddress(path, this.writer.work), path);
    return (this.byBytes = index);
  }

  private payloadIndex(): Map<string, string> {
    return (this.byPayload ??= new Map(
      this.files.toReversed().flatMap((path) => {
        const payload = payloadOf(path);
        return payload ? [[contentAddress(payload), path] as const] : [];
      }),
    ));
  }
}
