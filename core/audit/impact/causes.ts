// What a name given to `impact` stands for.
import type { Source } from '../../format/log/shared-entries.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { normalizeDigest } from '../../verifier/manifests/claims.js';
import type { DataRef, Run } from '../../verifier/manifests/run.js';
import { refText } from '../../verifier/portable/run-words.js';
import type { TokenSummary } from '../../verifier/records/views.js';
import { addressIn, namesOf, writesOn } from './channels.js';
import type { Cause } from './views.js';

export interface Known {
  readonly runs: readonly Run[];
  readonly tokens: readonly TokenSummary[];
  readonly sources: readonly Source[];
}

/** Where the walk starts. */
export interface Seed {
  readonly cause: Cause;
  readonly channels?: readonly string[];
  readonly run?: Run;
  readonly token?: TokenSummary;
}

const refsOf = (runs: readonly Run[]): DataRef[] => runs.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);

function spellings(ref: DataRef): string[] {
  return namesOf(ref).flatMap(({ namespace, name }) =>
    namespace === null ? [name] : [name, `${namespace}/${name}`, `${namespace}:${name}`, namespace + name],
  );
}

function dataSeed(ref: DataRef): Seed {
  const name = ref.namespace === null ? refText(ref) : `${refText(ref)} in ${ref.namespace}`;
  return { cause: { type: 'data', name }, channels: writesOn(ref) };
}

function tokenSeeds(
  tokens: Known['tokens'],
  type: Cause['type'],
  nameOf: (token: TokenSummary) => string,
  test: (name: string) => boolean,
): Seed[] {
  return tokens
    .filter((token) => test(nameOf(token)))
    .map((token) => ({ cause: { type, name: nameOf(token) }, token }));
}

function versionSeeds(runs: Known['runs'], test: (version: string) => boolean): Seed[] {
  return runs.flatMap((run) =>
    run.versions
      .filter(([, version]) => test(version))
      .map(([key, version]): Seed => {
        const type = /^mapping/i.test(key) ? 'mapping' : /^(code|transform)/i.test(key) ? 'transform' : 'version';
        return { cause: { type, name: version }, run };
      }),
  );
}

function byOwnName(name: string, { runs, tokens, sources }: Known): Seed[] {
  const address = addressIn(name);
  const isIt = (text: string): boolean => text === name;
  const files = sources.filter((source) => source.name === name || source.address === address);
  const isCited =
    address !== undefined && files.length === 0 && tokens.some(({ sourceAddress }) => sourceAddress === address);
  return [
    ...files.map((source): Seed => ({ cause: { type: 'source', name: source.name }, channels: [source.address] })),
    ...(isCited ? [{ cause: { type: 'source', name }, channels: [address] } as const] : []),
    ...refsOf(runs).flatMap((ref) => {
      if (!spellings(ref).includes(name)) return [];
      return dataSeed(ref.version === ref.name ? ref : { ...ref, version: null });
    }),
    ...tokenSeeds(tokens, 'token', ({ token }) => token, isIt),
    ...tokenSeeds(tokens, 'transform', ({ transformId }) => transformId, isIt),
    ...tokenSeeds(tokens, 'mapping', ({ mappingVersion }) => mappingVersion, isIt),
    ...versionSeeds(runs, isIt),
    // Also a version that no run names: those that read the name unversioned may have seen it.
    ...refsOf(runs).flatMap((ref) => {
      const prefix = spellings(ref).find((spelling) => name.startsWith(`${spelling}@`));
      return prefix === undefined ? [] : dataSeed({ ...ref, version: name.slice(prefix.length + 1) });
    }),
  ];
}

/** A version by itself, the key of a snapshot, or a transform without its step. */
function byPart(name: string, { runs, tokens }: Known): Seed[] {
  const address = addressIn(name);
  const isUnder = (id: string): boolean => id.startsWith(`${name}/`) || id.startsWith(`${name}@`);
  const isIt = ({ version, role }: DataRef): boolean =>
    version === name || role === name || role === `${name}_snapshot` || (!!address && addressIn(version) === address);
  return [
    ...refsOf(runs).filter(isIt).map(dataSeed),
    ...tokenSeeds(tokens, 'transform', ({ transformId }) => transformId, isUnder),
    ...tokenSeeds(tokens, 'mapping', ({ mappingVersion }) => mappingVersion, isUnder),
    ...versionSeeds(runs, isUnder),
  ];
}

function byRun(name: string, { runs }: Known): Seed[] {
  const digest = normalizeDigest(name);
  const isIt = (run: Run): boolean =>
    run.id === name || run.job === name || (/^[0-9a-f]{12,}$/.test(digest) && !!run.digest?.startsWith(digest));
  return runs.filter(isIt).map((run) => ({ cause: { type: 'run', name: run.job === name ? name : run.id }, run }));
}

/** Every name that means something, for suggestions. */
export function knownNames({ runs, tokens, sources }: Known): string[] {
  const pipeline = runs.filter(({ origin }) => origin !== 'tieout');
  return [
    ...new Set([
      ...refsOf(pipeline).map(({ name }) => name),
      ...pipeline.flatMap(({ versions }) => versions.map(([, version]) => version)),
      ...tokens.flatMap(({ transformId, mappingVersion }) => [transformId, mappingVersion]),
      ...sources.filter(({ role }) => role !== 'attachment').map(({ name }) => name),
      ...pipeline.map(({ job }) => job),
    ]),
  ];
}

/** A name that means nothing is an error: after a slip of the keyboard, "nothing is affected" would be believed. */
export function findSeeds(name: string, known: Known): Seed[] {
  for (const find of [byOwnName, byPart, byRun]) {
    const seeds = find(name, known);
    if (seeds.length > 0) return seeds;
  }
  const fold = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const names = knownNames(known);
  const near = names.filter((other) => fold(other).includes(fold(name)));
  const examples = (near.length > 0 ? near : names).slice(0, 8).map(quoted).join(', ');
  throw new TieoutError(
    'unknown-name',
    `No input, source, transform, mapping version, token or run is called ${quoted(name)}.`,
    {
      remedy:
        near.length > 0 ? `Did you mean ${examples}?` : examples ? `Among the names here are ${examples}.` : undefined,
    },
  );
}
