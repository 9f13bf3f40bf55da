import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { receiveSeal } from '../../format/bundle/seal.js';
import type { Seal } from '../../format/bundle/seal.js';
import { checkInclusion } from '../../format/hashing/merkle-proofs.js';
import { digestFromHex, entryDigest } from '../../format/hashing/merkle.js';
import { MalformedBody, parseBody } from '../../format/log/body.js';
import type { LogReader, SaltedEntry } from '../../format/log/log.js';
import { SOURCE_KIND, sourceBody } from '../../format/log/shared-entries.js';
import type { Finding } from '../../format/portable/status.js';
import { MAGIC, PROOF_EXTENSION, readHeader, type ProofHeader } from '../../format/proof/header.js';
import { WITHHELD_KIND, withheldBody } from '../../format/records/corrections.js';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { explainError } from '../../platform/errors.js';
import { LIMITS } from '../../platform/limits.js';
import { quoted } from '../../platform/portable/text.js';
import { makeScratch } from '../../platform/scratch.js';
import type { Work } from '../../platform/work.js';
import { countWhile } from '../../sources/passages/portable/places.js';
import type { BlobReader } from '../blobs.js';
import type { Evidence } from '../evidence.js';
import { unpackBlobs } from './proof-blobs.js';

/** By its first bytes, or by its name if those are damaged. */
export function isProof(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const file = fileSource(path);
  try {
    const start = file.read(0, MAGIC.length).toString('latin1');
    return start === MAGIC || (path.toLowerCase().endsWith(PROOF_EXTENSION) && !start.startsWith('PK'));
  } finally {
    file.close();
  }
}

/** The header lists its entries in ascending order. */
function disclosedLog(size: number, entries: readonly SaltedEntry[]): LogReader {
  const bySeq = new Map(entries.map((entry) => [entry.seq, entry]));
  return {
    size,
    entry: (seq) => bySeq.get(seq),
    *chunks({ kinds, from = 0, to = size } = {}) {
      const [first, end] = [from, to].map((edge) => countWhile(entries, ({ seq }) => seq < edge));
      const chunk = entries.slice(first, end).filter(({ kind }) => kinds?.includes(kind) ?? true);
      if (chunk.length > 0) yield chunk;
    },
  };
}

/** An entry that the seal does not vouch for is left out, so that nothing is ever shown from it. */
function provenEntries({ entries }: ProofHeader, log: Seal['log'], findings: Finding[]): SaltedEntry[] {
  const tree = { size: log.size, root: digestFromHex(log.root) };
  return entries.flatMap(({ seq, kind, salt, body, path }) => {
    const entry = { seq, kind, body, salt: Buffer.from(salt, 'hex') };
    if (checkInclusion(entryDigest(entry), seq, path.map(digestFromHex), tree)) return [entry];
    const message = `Entry ${seq} is not in the sealed log: it or its path was altered.`;
    findings.push({ code: 'proof-entry-unproven', severity: 'error', message, seq });
    return [];
  });
}

/** The files that the entries name and do not withhold. */
function sourceNames(entries: readonly SaltedEntry[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const { kind, body } of entries) {
    try {
      if (kind === WITHHELD_KIND) names.delete(parseBody(body, withheldBody).address);
      if (kind !== SOURCE_KIND) continue;
      const { address, name } = parseBody(body, sourceBody);
      names.set(address, name);
    } catch (error) {
      // Verification reports a malformed entry.
      if (!(error instanceof MalformedBody)) throw error;
    }
  }
  return names;
}

/** The files must be exactly those that the entries name. */
async function checkBlobs(blobs: BlobReader, entries: readonly SaltedEntry[]): Promise<Finding[]> {
  const names = sourceNames(entries);
  const findings: Finding[] = [];
  for (const address of new Set([...names.keys(), ...blobs.addresses()])) {
    const name = names.get(address);
    const { state } = await blobs.check(address);
    if (name !== undefined && state === 'intact') continue;
    const [code, message] =
      name === undefined
        ? ['proof-file-unlisted', `The proof holds a file, ${address}, that none of its entries names.`]
        : [`proof-file-${state}`, `The file ${quoted(name)} in the proof is ${state}.`];
    findings.push({ code, severity: 'error', message, path: name ?? address });
  }
  return findings;
}

async function readProof(
  file: ByteSource,
  folder: string,
  work: Work,
): Promise<Omit<Evidence, 'type' | 'path' | 'close'>> {
  try {
    const { content, length } = readHeader(file);
    const { seal, findings: sealFindings } = receiveSeal(Buffer.from(content.seal), content.signature);
    const findings = [...sealFindings];
    const sealed = seal.content?.log;
    if (sealed && sealed.size > LIMITS.entries) throw new MalformedBody('its seal claims too many entries');
    if (content.blobs.length > LIMITS.files) throw new MalformedBody('it lists too many files');
    const entries = sealed ? provenEntries(content, sealed, findings) : [];
    const blobs = await unpackBlobs(file, length, content.blobs, folder, work);
    findings.push(...(await checkBlobs(blobs, entries)));
    return { seal, log: disclosedLog(sealed?.size ?? 0, entries), blobs, checkIntact: async () => findings };
  } catch (error) {
    if (!(error instanceof MalformedBody)) throw error;
    const message = `The proof is damaged: ${error.message}.`;
    const finding: Finding = { code: 'proof-malformed', severity: 'error', message, path: basename(file.name) };
    const blobs = await unpackBlobs(file, 0, [], folder, work);
    return { seal: undefined, log: disclosedLog(0, []), blobs, checkIntact: async () => [finding] };
  }
}

/** Reads the whole file now, so that nothing done to it later can change what is verified or shown. */
export async function openProof(path: string, work: Work = {}): Promise<Evidence> {
  const scratch = makeScratch();
  let file: ByteSource | undefined;
  try {
    file = fileSource(path);
    return { type: 'proof', path, ...(await readProof(file, scratch.path, work)), close: async () => scratch.remove() };
  } catch (error) {
    scratch.remove();
    throw explainError(error, path) ?? error;
  } finally {
    file?.close();
  }
}
