import { basename, resolve } from 'node:path';
import type { ParsedJson } from '../../format/hashing/python-json-parser.js';
import { manifestDigestOf } from '../../format/hashing/python-json.js';
import { quoted } from '../../platform/portable/text.js';
import { algorithmOf } from '../../verifier/manifests/checksums.js';
import { Unreadable } from '../../verifier/manifests/members.js';
import { runTitle } from '../../verifier/portable/run-words.js';
import { filesUnder } from '../import/folder-files.js';
import type { Importer, ImportOptions, IngestResult } from '../import/importer.js';
import { listOption, textOption } from '../import/options.js';
import type { Tally } from '../import/tally.js';
import type { LedgerWriter, StagedBlob } from '../ledger/writer.js';
import { DocumentReader, type JsonDocument } from './documents.js';
import { Intake } from './intake.js';
import { ManifestWriter, type StoredManifest } from './manifest-writer.js';
import { matchOutputs } from './match-outputs.js';
import { findSecret, holdsSecret, secretError } from './secrets.js';
import { unwrap } from './unwrap.js';

export const MANIFESTS_OUTPUT = 'replay manifests';

function digestOf(document: ParsedJson): string {
  try {
    return manifestDigestOf(unwrap(document).manifest);
  } catch (error) {
    if (error instanceof Unreadable) return '';
    throw error;
  }
}

/** Stores claims as they are, but says at once which of them verification will fail. */
function warningsOn({ run, digest, checksums, warnings }: StoredManifest): string[] {
  const problems = [
    ...warnings,
    ...(run.claimedDigest !== null && run.claimedDigest !== digest ? [`The digest is ${digest}, not as claimed.`] : []),
    ...checksums
      .filter(({ checksum }) => algorithmOf(checksum) === undefined)
      .map(
        ({ checksum }) => `The checksum ${quoted(checksum)} is not SHA-256, SHA-512, SHA-1 or MD5: it stays a claim.`,
      ),
    ...run.stages
      .flatMap(({ name, arithmetic }) => arithmetic.map((line) => ({ name, ...line })))
      .filter(({ holds }) => !holds)
      .map(({ name, text }) => `Stage ${quoted(name)} does not balance: ${text}.`),
  ];
  return problems.map((problem) => `Run ${runTitle(run)}: ${problem}`);
}

/** One import, or one call of the library. */
export class ManifestImport {
  readonly stored: StoredManifest[] = [];
  readonly tally: Tally;
  private readonly intake: Intake;
  private readonly manifests: ManifestWriter;

  constructor(private readonly writer: LedgerWriter) {
    this.intake = new Intake(writer);
    this.tally = this.intake.tally;
    this.manifests = new ManifestWriter(writer);
  }

  take(document: JsonDocument): void {
    const secret = 'value' in document ? findSecret(document.value) : undefined;
    if (secret !== undefined) throw secretError(secret, document);
    const store = (value: ParsedJson): boolean => {
      const wrapped = unwrap(value);
      // A manifest that came as text has only now been opened.
      const inner = findSecret(wrapped.manifest);
      if (inner !== undefined) throw secretError(inner, document);
      const stored = this.manifests.store(wrapped);
      this.stored.push(stored);
      this.tally.warn(...warningsOn(stored));
      return stored.isNew;
    };
    this.intake.take(document, store, digestOf);
  }

  /** Encloses the files that the checksums are about, and gives their names and addresses. */
  async encloseOutputs(
    named: readonly string[],
    others: readonly string[],
    origin?: string,
  ): Promise<IngestResult['inputs']> {
    if (origin !== undefined && holdsSecret(origin)) throw secretError('origin');
    const staged = new Map<string, StagedBlob>();
    for (const { manifest, claim, path, agrees } of await matchOutputs(this.stored, named, others, this.writer.work)) {
      const title = `Run ${runTitle(manifest.run)}`;
      if (path === undefined) {
        if (named.length + others.length > 0)
          this.tally.warn(`${title}: no file has its checksum or its output's name.`);
        continue;
      }
      if (!staged.has(path)) staged.set(path, await this.writer.stageFile(path));
      this.manifests.enclose(manifest.run.seq, claim.checksum, staged.get(path)!, origin);
      if (agrees || algorithmOf(claim.checksum) === undefined) continue;
      this.tally.warn(`${title}: ${quoted(basename(path))} does not have the checksum that is claimed.`);
    }
    for (const path of named.filter((path) => !staged.has(path))) {
      this.tally.warn(`${quoted(basename(path))} was not enclosed: no manifest here claims a checksum for it.`);
    }
    return [...staged.values()].map(({ name, address }) => ({ name, version: address }));
  }
}

async function run(writer: LedgerWriter, path: string, options: ImportOptions): Promise<IngestResult> {
  const reader = new DocumentReader(path, /^(manifests|runs)$/, writer.work);
  const job = new ManifestImport(writer);
  await reader.forEach((document) => job.take(document));
  const manifestFiles = new Set(reader.paths.map((file) => resolve(file)));
  const archive = listOption(options, 'sources')
    .flatMap((folder) => filesUnder(folder))
    .filter((file) => !manifestFiles.has(resolve(file)));
  const outputs = await job.encloseOutputs(listOption(options, 'source'), archive, textOption(options, 'origin'));
  job.tally.warn(...reader.warnings);
  return job.tally.result([...reader.inputs, ...outputs], [MANIFESTS_OUTPUT]);
}

export const manifestsImporter: Importer = {
  name: 'manifests',
  title: 'Replay manifests',
  help: 'JSON objects that say what a run read and wrote, bare or wrapped with their digest, checksum and counts: one, an array, JSON Lines or a folder.',
  acceptsFolder: true,
  options: [
    {
      name: 'source',
      type: 'file',
      repeatable: true,
      label: 'Output file',
      help: "a run's output, to enclose and check against its checksum",
    },
    {
      name: 'sources',
      type: 'folder',
      label: 'Folder of outputs',
      help: 'a folder in which to find outputs, by content or by name',
    },
    { name: 'origin', type: 'text', label: 'Origin', help: 'where the outputs came from' },
  ],
  run,
};
