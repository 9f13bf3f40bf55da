// Appends manifests, and ties the outputs that are enclosed to the checksums that they must answer to.
import { sha256Hex } from '../../format/hashing/address.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf } from '../../format/log/log.js';
import {
  MANIFEST_KIND,
  OUTPUT_KIND,
  manifestBody,
  type ManifestBody,
  type OutputBody,
} from '../../format/manifests/entries.js';
import { isTooLarge, readManifest, type ManifestRun, type WrappedManifest } from '../../verifier/manifests/manifest.js';
import { Unreadable, canonicalText } from '../../verifier/manifests/members.js';
import type { LedgerWriter, StagedBlob } from '../ledger/writer.js';
import { unreadClaims } from './unwrap.js';

export interface StoredManifest extends ManifestRun {
  /** False if the ledger already had it. */
  readonly isNew: boolean;
  readonly warnings: readonly string[];
}

const identity = ({ manifest, wrapper }: ManifestBody): string => sha256Hex(manifest + wrapper);

function saysAnything({ run, checksums, supersedes }: ManifestRun): boolean {
  const lists = [run.inputs, run.outputs, run.versions, run.stages, checksums, supersedes];
  return run.interval !== null || run.claimedDigest !== null || lists.some(({ length }) => length > 0);
}

export class ManifestWriter {
  private readonly seqs = new Map<string, number>();
  private readonly outputs = new Set<string>();

  constructor(private readonly writer: LedgerWriter) {
    for (const { seq, kind, body } of entriesOf(writer.log, { kinds: [MANIFEST_KIND, OUTPUT_KIND] })) {
      if (kind === OUTPUT_KIND) this.outputs.add(body);
      else this.seqs.set(identity(parseBody(body, manifestBody)), seq);
    }
  }

  /** Throws Unreadable, and then appends nothing. The caller has already looked for secrets. */
  store(wrapped: WrappedManifest): StoredManifest {
    const { now, log } = this.writer;
    const body = {
      manifest: canonicalText(wrapped.manifest),
      wrapper: canonicalText(wrapped.wrapper),
      recorded_at: now,
    };
    if (isTooLarge(body)) throw new Unreadable('The manifest is over 1 MB.');
    const known = this.seqs.get(identity(body));
    const read = readManifest(wrapped, known ?? log.size, now);
    const warnings = unreadClaims(wrapped);
    if (!saysAnything(read)) throw new Unreadable('It names no input, output, interval or code, so it is no manifest.');
    if (known === undefined) this.seqs.set(identity(body), this.writer.append(MANIFEST_KIND, body));
    return { ...read, isNew: known === undefined, warnings };
  }

  enclose(run: number, checksum: string, blob: StagedBlob, origin?: string): void {
    this.writer.enclose(blob, { role: 'attachment', origin });
    const body: OutputBody = { run, checksum, address: blob.address };
    const text = JSON.stringify(body);
    if (!this.outputs.has(text)) this.writer.append(OUTPUT_KIND, body);
    this.outputs.add(text);
  }
}
