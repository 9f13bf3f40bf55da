// The manifests of Tieout's own runs. They have an entry kind to themselves, with no room for a job's name, a checksum
// or a link, so a pipeline's run cannot be passed off as one, and one can never clear another run's failure.
import { win32 } from 'node:path';
import { OWN_RUN_KIND, ownRunBody, type OwnRunBody } from '../../format/manifests/entries.js';
import { VERSION } from '../../platform/version.js';
import type { IngestResult } from '../import/importer.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { holdsSecret, secretError } from './secrets.js';

export interface OwnRun {
  /** `stamp`, `import manifests`. */
  readonly command: string;
  readonly parameters: Readonly<Record<string, unknown>>;
  readonly result: Pick<IngestResult, 'read' | 'accepted' | 'repeats' | 'quarantined' | 'inputs' | 'outputs'>;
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
