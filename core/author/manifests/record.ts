// For a TypeScript pipeline: make a manifest as the run ends, and record it.
import { basename } from 'node:path';
import { dumpPythonJson, manifestDigestOf, parsePythonJson, type JsonValue } from '../../format/hashing/python-json.js';
import { TieoutError } from '../../platform/errors.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import { MANIFESTS_OUTPUT, ManifestImport } from './import-manifests.js';
import { findSecret, secretError } from './secrets.js';

export type ManifestData = {
  readonly name: string;
  /** A snapshot id, a table version or a content address. Verification warns of an input without one. */
  readonly version?: string;
  readonly namespace?: string;
  /** Offsets or log positions that were read. */
  readonly positions?: readonly (number | bigint | string)[];
};

/** What a run pins. Any other key is kept, and is covered by the digest too. */
export type Manifest = {
  readonly job?: string;
  readonly interval?: readonly [start: number | string, end: number | string];
  readonly inputs?: readonly ManifestData[];
  readonly outputs?: readonly ManifestData[];
  readonly code_digest?: string;
  readonly config_version?: string;
  readonly schema_version?: string;
  readonly parameters?: JsonValue;
  readonly [key: string]: JsonValue | undefined;
};

export type StageCounts = {
  readonly name: string;
  /** What one counted thing is: "parcel", "event". */
  readonly grain: string;
  readonly extracted: number;
  readonly accepted: number;
  readonly quarantined: number;
  readonly deleted: number;
  readonly published: number;
};

/** What is said about a run, outside its digest. */
export type RunClaims = {
  readonly run_id?: string;
  readonly finished_at?: string;
  /** One checksum, as `fileAddress` gives it, or one for each output by name. */
  readonly output_checksum?: string | Readonly<Record<string, string>>;
  readonly stages?: readonly StageCounts[];
  /** The digest of the manifest that this one corrects. */
  readonly supersedes?: string | readonly string[];
  readonly run_type?: 'replay' | 'correction' | 'forward-repair';
  /** For each input by name, the last day on which it is kept. */
  readonly retention?: Readonly<Record<string, string>>;
  readonly consumers?: readonly string[];
};

export type ManifestEnvelope = RunClaims & { readonly manifest: Manifest; readonly digest: string };

export interface RecordManifestOptions extends WriteOptions {
  /** Paths of outputs to enclose, so that their checksums can be verified. */
  readonly outputFiles?: readonly string[];
  readonly origin?: string;
}

/** The wrapped form as JSON text, which `tieout import LEDGER manifests` reads. */
export function manifestJson(envelope: ManifestEnvelope): string {
  return dumpPythonJson(envelope, { ensureAscii: true });
}

/** Wraps a manifest with its digest. Throws if it seems to hold a secret. */
export function makeManifest(manifest: Manifest, claims: RunClaims = {}): ManifestEnvelope {
  const envelope = { ...claims, manifest, digest: manifestDigestOf(manifest) };
  const secret = findSecret(parsePythonJson(manifestJson(envelope)));
  if (secret !== undefined) throw secretError(secret);
  return envelope;
}

/** Stores a manifest as claimed. One that cannot be read is thrown back, not quarantined. */
export async function recordManifest(
  ledger: string,
  envelope: ManifestEnvelope,
  { outputFiles = [], origin, ...run }: RecordManifestOptions = {},
): Promise<Ingested> {
  const value = parsePythonJson(manifestJson(envelope));
  return writeLedger(
    ledger,
    async (writer) => {
      const job = new ManifestImport(writer);
      job.take({ file: '', place: '', value });
      const result = job.tally.result([], []);
      if (result.quarantined > 0) throw new TieoutError('bad-manifest', result.refusals[0].reason);
      const inputs = await job.encloseOutputs(outputFiles, [], origin);
      const parameters = { source: outputFiles.map((path) => basename(path)), origin };
      return recordedRun(writer, 'import manifests', parameters, job.tally.result(inputs, [MANIFESTS_OUTPUT]));
    },
    run,
  );
}
