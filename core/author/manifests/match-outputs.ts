// Finds the file that each claimed checksum is about: by content, or else by name, so that a wrong checksum fails
// instead of merely finding nothing.
import { basename, parse, win32 } from 'node:path';
import { fileSource } from '../../platform/byte-source.js';
import type { Work } from '../../platform/work.js';
import { algorithmOf, checksumsOf } from '../../verifier/manifests/checksums.js';
import type { ChecksumClaim } from '../../verifier/manifests/claims.js';
import type { ManifestRun } from '../../verifier/manifests/manifest.js';

export interface OutputMatch {
  readonly manifest: ManifestRun;
  readonly claim: ChecksumClaim;
  path: string | undefined;
  /** Whether the file answers to the checksum. */
  agrees: boolean;
}

async function indexByContent(
  paths: readonly string[],
  algorithms: Set<string>,
  work: Work,
): Promise<Map<string, string[]>> {
  const checksums = new Map<string, string[]>();
  for (const path of algorithms.size > 0 ? paths : []) {
    const bytes = fileSource(path);
    const found: string[] = [];
    try {
      for (const algorithm of algorithms) found.push(...(await checksumsOf(bytes, algorithm, work)));
    } finally {
      bytes.close();
    }
    checksums.set(path, found);
  }
  return checksums;
}

/** The most telling first: the file's own name, then the output's version and name. */
function namesFor({ manifest, claim }: OutputMatch): string[] {
  const ref = manifest.run.outputs.find(({ name }) => name === claim.output);
  const versioned = ref?.version ? [...['@', '-', '_'].map((mark) => ref.name + mark + ref.version), ref.version] : [];
  return [claim.file, ...versioned, claim.output].flatMap((name) => (name ? win32.basename(name).toLowerCase() : []));
}

function firstByKey(paths: readonly string[], keysOf: (path: string) => readonly string[]): Map<string, string> {
  return new Map(paths.toReversed().flatMap((path) => keysOf(path).map((key) => [key, path] as const)));
}

/** `named` are files that the user gave one by one, `others` those that a folder happens to hold. */
export async function matchOutputs(
  manifests: readonly ManifestRun[],
  named: readonly string[],
  others: readonly string[],
  work: Work,
): Promise<OutputMatch[]> {
  const paths = [...named, ...others];
  const matches = manifests.flatMap((manifest) =>
    manifest.checksums.map((claim): OutputMatch => ({ manifest, claim, path: undefined, agrees: false })),
  );
  const algorithms = new Set(matches.flatMap(({ claim }) => algorithmOf(claim.checksum) ?? []));
  const checksums = await indexByContent(paths, algorithms, work);
  const byContent = firstByKey(paths, (path) => checksums.get(path) ?? []);
  const namesOf = (path: string): string[] => [basename(path).toLowerCase(), parse(path).name.toLowerCase()];
  const byName = firstByKey(paths, namesOf);

  const isNamed = (match: OutputMatch): boolean =>
    match.path !== undefined && namesFor(match).some((name) => namesOf(match.path!).includes(name));
  for (const match of matches) match.path = byContent.get(match.claim.checksum);
  // A file that answers to a claim that names it is that run's, and not an earlier one's that wrote to the same name.
  const spokenFor = new Set(matches.filter(isNamed).map(({ path }) => path));
  for (const match of matches.filter((match) => !isNamed(match))) {
    const namesake = namesFor(match).flatMap((name) => byName.get(name) ?? [])[0];
    if (namesake !== undefined && !spokenFor.has(namesake)) match.path = namesake;
  }

  const used = new Set(matches.map(({ path }) => path));
  const [spare, ...moreSpare] = named.filter((path) => !used.has(path));
  const open = matches.filter(({ path }) => path === undefined);
  const isOneOutput = new Set(open.map(({ manifest, claim }) => `${manifest.attemptKey} ${claim.output}`)).size === 1;
  if (spare !== undefined && moreSpare.length === 0 && isOneOutput) for (const match of open) match.path = spare;

  for (const match of matches) match.agrees = checksums.get(match.path ?? '')?.includes(match.claim.checksum) ?? false;
  return matches;
}
