import { basename } from 'node:path';
import { hashFile } from '../../format/hashing/file-address.js';
import type { Source } from '../../format/log/shared-entries.js';
import { TieoutError, explainError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import { listNames } from '../../sources/table/columns.js';
import { requireSound, type Examination } from '../../verifier/examination.js';
import { mappingTables, publishedSources } from '../../verifier/outside/subjects.js';
import { requireOutside } from '../outside.js';
import { differingFiles, withParts } from './copy-parts.js';
import { compareMapping, type MappingOptions } from './mapping-copy.js';
import { comparePopulation, type PopulationOptions } from './population-copy.js';
import { compareSource } from './source-copy.js';
import type { Compared, UnsignedComparison } from './tally.js';

/** `sealed` is a name or an address. It may be left out if the copy's bytes or name tell, or there is only one. */
export type CopyRequest =
  | { readonly of: 'source'; readonly sealed?: string }
  | ({ readonly of: 'mapping'; readonly sealed?: string } & MappingOptions)
  | ({ readonly of: 'population' } & PopulationOptions);

type Copy = UnsignedComparison['copy'];

function whichOf(all: readonly Source[], { of, sealed }: { of: string; sealed?: string }, copy: Copy): Source {
  const guesses =
    sealed === undefined
      ? [all.filter(({ address }) => address === copy.address), all.filter(({ name }) => name === copy.name), all]
      : [all.filter(({ name, address }) => name === sealed || address === sealed || address === `sha256:${sealed}`)];
  const found = guesses.find((each) => each.length > 0) ?? [];
  if (found.length === 1) return found[0];
  if (all.length === 0) throw new TieoutError('which-source', `The bundle encloses no ${of} to compare with.`);
  const choices = found.length > 0 ? found : all;
  const isDistinct = new Set(choices.map(({ name }) => name)).size === choices.length;
  const problem =
    found.length > 0 ? `It is not clear which ${of} this is a copy of.` : `There is no ${of} ${quoted(sealed!)}.`;
  throw new TieoutError('which-source', problem, {
    remedy: `Name one of ${listNames(choices.map(({ name, address }) => (isDistinct ? name : address)))}.`,
  });
}

/** A file taken from the bundle would confirm itself. */
function refuseEnclosed({ evidence }: Examination, path: string): void {
  try {
    requireOutside(evidence, path);
  } catch (cause) {
    const remedy = 'Use a file that you got yourself.';
    throw new TieoutError('inside-bundle', 'This file is part of the bundle.', { file: path, remedy, cause });
  }
}

async function compare(
  examination: Examination,
  path: string,
  copy: Copy,
  request: CopyRequest,
  work: Work,
): Promise<Compared> {
  if (request.of === 'population') {
    return withParts(path, (own) => comparePopulation(examination, own, request, work));
  }
  const source = whichOf((request.of === 'source' ? publishedSources : mappingTables)(examination), request, copy);
  const standIns = await differingFiles(examination, source, { path, address: copy.address }, work);
  if (request.of === 'source') return compareSource(examination, source, { path, standIns }, work);
  return withParts(path, (own) =>
    compareMapping(examination, source, { ...own, isSameFile: standIns.size === 0 }, request, work),
  );
}

/** Compares a file that the auditor got independently with the bundle. Nothing is recorded. */
export async function compareOwnCopy(
  examination: Examination,
  path: string,
  request: CopyRequest,
  work: Work = {},
): Promise<UnsignedComparison> {
  requireSound(examination);
  refuseEnclosed(examination, path);
  try {
    const copy = { ...(await hashFile(path, work)), name: basename(path) };
    return { ...(await compare(examination, path, copy, request, work)), copy };
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
}
