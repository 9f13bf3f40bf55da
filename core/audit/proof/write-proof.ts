import { closeSync, existsSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { inclusionSubtrees } from '../../format/hashing/merkle-proofs.js';
import { digestToHex } from '../../format/hashing/merkle.js';
import { STATUS_LABELS, type ShownStatus } from '../../format/portable/status.js';
import { encodeHeader, type ProofHeader } from '../../format/proof/header.js';
import { TieoutError, explainError } from '../../platform/errors.js';
import { moveFile } from '../../platform/file-system.js';
import { quoted } from '../../platform/portable/text.js';
import { makeScratch, type Scratch } from '../../platform/scratch.js';
import type { Work } from '../../platform/work.js';
import { Examination, requireSound } from '../../verifier/examination.js';
import { openProof } from '../../verifier/proof/open-proof.js';
import { pour } from '../../verifier/proof/proof-blobs.js';
import { subtreeRoots } from '../../verifier/proof/subtree-roots.js';
import type { RecordRow } from '../../verifier/records/views.js';
import { requireOutside } from '../outside.js';
import { disclosureOf, type Disclosure } from './disclosure.js';

export interface ProofOptions {
  /** Replace a file that is already there, as when a save dialog has asked. */
  readonly overwrite?: boolean;
}

export interface WrittenProof extends Disclosure {
  readonly path: string;
  readonly id: string;
  readonly status: ShownStatus;
}

async function buildHeader({ evidence }: Examination, disclosure: Disclosure, work: Work): Promise<Buffer> {
  const { log, seal } = evidence;
  const rootsOf = subtreeRoots(evidence, work);
  const entries: ProofHeader['entries'] = [];
  for (const seq of disclosure.entries) {
    const { kind, salt, body } = log.entry(seq)!;
    const path = (await rootsOf(inclusionSubtrees(seq, log.size))).map(digestToHex);
    entries.push({ seq, kind, salt: Buffer.from(salt).toString('hex'), body, path });
  }
  const blobs = disclosure.files.map(({ address, size }) => ({ address, size }));
  return encodeHeader({ seal: Buffer.from(seal!.bytes).toString(), signature: seal!.signature!, entries, blobs });
}

async function build(examination: Examination, disclosure: Disclosure, path: string, work: Work): Promise<void> {
  const header = await buildHeader(examination, disclosure, work);
  const descriptor = openSync(path, 'wx');
  try {
    writeFileSync(descriptor, header);
    for (const { address, name } of disclosure.files) {
      const blob = await examination.evidence.blobs.open(address, name, work);
      if (blob.state !== 'intact') {
        const file = examination.evidence.path;
        throw new TieoutError('proof-refused', `The source ${quoted(name)} is ${blob.state}.`, { file, damaged: true });
      }
      try {
        await pour(blob.bytes, 0, blob.bytes.size, work, (piece) => writeFileSync(descriptor, piece));
      } finally {
        blob.bytes.close();
      }
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A record's status can rest on entries that are not its own, so the proof is verified alone and compared. */
async function confirm(path: string, record: RecordRow, work: Work): Promise<void> {
  const alone = Examination.of(await openProof(path, work));
  try {
    await alone.verify(work);
    const shown = [...alone.records.select()].map((index) => alone.records.row(index));
    const isFaithful = shown.length === 1 && shown[0].seq === record.seq && shown[0].status === record.status;
    if (alone.isSound && isFaithful) return;
    const status = STATUS_LABELS[record.status].toLowerCase();
    throw new TieoutError(
      'proof-refused',
      `The status of ${quoted(record.id)} in the bundle is "${status}", and a proof alone would not show that.`,
      { remedy: 'Nothing was written. Send the whole bundle instead.' },
    );
  } finally {
    await alone.close();
  }
}

/** Throws unless a proof can be cut of this record. */
export function requireProvable(examination: Examination, index: number): void {
  const { type, path: file } = examination.evidence;
  if (type !== 'bundle') {
    throw new TieoutError('not-a-bundle', `A proof cannot be cut from a ${type}.`, {
      file,
      remedy: 'Name a sealed bundle.',
    });
  }
  requireSound(examination);
  const { retired, id } = examination.records.detail(index);
  if (retired)
    throw new TieoutError('proof-refused', `${quoted(id)} is retired, so it has no current value to prove.`, { file });
}

/** Cuts one record, by its handle in `examination.records`, out of a sound bundle. The file appears whole or not at all. */
export async function writeProof(
  examination: Examination,
  index: number,
  target: string,
  { overwrite = false, ...work }: ProofOptions & Work = {},
): Promise<WrittenProof> {
  requireProvable(examination, index);
  requireOutside(examination.evidence, target);
  const requireFree = (): void => {
    if (overwrite || !existsSync(target)) return;
    throw new TieoutError('target-exists', 'This already exists.', { file: target, remedy: 'Choose another name.' });
  };
  requireFree();
  const record = examination.records.row(index);
  const disclosure = disclosureOf(examination, index);
  let scratch: Scratch | undefined;
  try {
    scratch = makeScratch(dirname(resolve(target)), '.tieout-proof-');
    const built = join(scratch.path, 'proof');
    await build(examination, disclosure, built, work);
    await confirm(built, record, work);
    requireFree();
    moveFile(built, target);
  } catch (error) {
    throw explainError(error, target) ?? error;
  } finally {
    scratch?.remove();
  }
  return { ...disclosure, path: target, id: record.id, status: record.status };
}
