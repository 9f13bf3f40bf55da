// The manifests of Tieout's own runs. They have an entry kind to themselves, with no room for a job's name, a checksum
// or a link, so a pipeline's run cannot be passed off as one, and one can never clear another run's failure.
import { win32 } from 'node:path';
import { sha256Hex } from '../hashing/address.js';
import { dumpPythonJson } from '../hashing/python-json.js';
import type { IngestResult } from '../kinds/kind.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { VERSION } from '../version.js';
import { OWN_RUN_KIND, ownRunBody, type OwnRunBody } from './entries.js';
import { newRun, type Run } from './run.js';
import { holdsSecret, secretError } from './secrets.js';
import { checkStage } from './stages.js';

export interface OwnRun {
  /** `stamp`, `import manifests`. */
  readonly command: string;
  readonly parameters: Readonly<Record<string, unknown>>;
  readonly result: IngestResult;
}

/** Keeps the entry under the limit on a body, whatever the number of sources. */
const MOST_INPUTS = 20_000;
/** A path, by itself or as in `VERSION=FILE`. */
const PATH = /(?<=^|=)(\/|\\\\|[a-z]:[\\/]|~[\\/]|\.\.?[\\/]|file:).*/is;
const appendedBefore = new WeakMap<LedgerWriter, number>();

/** A path tells an outsider about the analyst's machine, and nothing about the evidence. */
function storable(text: string): string {
  return text
    .replace(PATH, (path) => win32.basename(path))
    .replaceAll('\0', '')
    .toWellFormed();
}

function parameterPairs(parameters: OwnRun['parameters']): [string, string][] {
  return Object.entries(parameters).flatMap(([name, given]) =>
    [given].flat().flatMap((value): [string, string][] => {
      if (typeof value !== 'string' && typeof value !== 'number' && value !== true) return [];
      // Refused, not blanked: the same text is about to be stored elsewhere, as a source's origin for one.
      if (holdsSecret(String(value))) throw secretError(name);
      return [[name, storable(String(value))]];
    }),
  );
}

/** Call last in a transaction that appended something. */
export function recordOwnRun(writer: LedgerWriter, { command, parameters, result }: OwnRun): void {
  const { read, accepted, repeats, quarantined } = result;
  if (read !== accepted + repeats + quarantined) throw new Error(`The counts of ${command} do not add up.`);
  const inputs = result.inputs.slice(0, MOST_INPUTS).map(({ name, version }) => ({ name: storable(name), version }));
  const body: OwnRunBody = {
    command,
    version: VERSION,
    entries: writer.appended - (appendedBefore.get(writer) ?? 0),
    parameters: parameterPairs(parameters),
    inputs,
    outputs: result.outputs.map(storable),
    read,
    accepted,
    repeats,
    quarantined,
    recorded_at: writer.now,
  };
  writer.append(OWN_RUN_KIND, ownRunBody(body, 'the run'));
  appendedBefore.set(writer, writer.appended);
}

export function readOwnRun(body: OwnRunBody, seq: number): Run {
  const { read: extracted, accepted, quarantined, repeats: deleted, inputs, outputs, parameters, recorded_at } = body;
  const job = `tieout ${body.command}`;
  const code = `tieout@${body.version}`;
  // Made only when asked for: with 20,000 inputs it is a twentieth of a verification.
  let manifest: string | undefined;
  let digest: string | undefined;
  const stage = { name: body.command, grain: 'row', extracted, accepted, quarantined, deleted, published: accepted };
  const run = newRun({
    seq,
    origin: 'tieout',
    id: '',
    job,
    time: recorded_at,
    inputs: inputs.map(({ name, version }) => ({ namespace: null, name, version, role: null })),
    outputs: outputs.map((name) => ({ namespace: null, name, version: null, role: null })),
    versions: [['code_digest', code], ...parameters.filter(([name]) => /^(transform|mappingVersion)$/.test(name))],
    stages: [checkStage(stage)],
    appended: body.entries,
  });
  return {
    ...run,
    get manifest(): string {
      const pinned = { job, code_digest: code, inputs, outputs, parameters, recorded_at };
      return (manifest ??= dumpPythonJson(pinned, { ensureAscii: true }));
    },
    get digest(): string {
      return (digest ??= sha256Hex(this.manifest!));
    },
    get id(): string {
      return this.digest!;
    },
  };
}
