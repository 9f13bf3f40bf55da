// A logged draw counts only if its seed gives the same records again.
import type { LinkOf } from '../../format/review/link.js';
import { TieoutError } from '../../platform/errors.js';
import type { Examination } from '../examination.js';
import { ascend } from '../review/ranges.js';
import { sampleSize } from './attributes.js';
import { drawSample, type Sample } from './draw.js';
import type { DrawRequest, SampleDesign, Stratum } from './views.js';

function requestOf(link: LinkOf<'draw' | 'designed-draw'>): DrawRequest {
  const simple = {
    size: link.entries.length,
    seed: link.seed,
    dataset: link.dataset ?? undefined,
    field: link.field ?? undefined,
  };
  if (link.type === 'draw') return simple;
  return {
    ...simple,
    size: link.size,
    status: link.status ?? undefined,
    source: link.source ?? undefined,
    changedSince: link.changed_since ?? undefined,
    stratify: link.stratify ?? undefined,
    keyEntries: link.key_entries,
  };
}

export function redraw(examination: Examination, link: LinkOf<'draw' | 'designed-draw'>): Sample {
  const { plan, population, entries } = link;
  if (plan) sampleSize({ ...plan, population: plan.finite ? population : undefined });
  const request = requestOf(link);
  const sample = drawSample(examination, request);
  const isSame =
    ascend(request.changedSince?.entries ?? []) &&
    sample.population === population &&
    sample.keyItems.length === (request.keyEntries?.length ?? 0) &&
    sample.records.length === entries.length &&
    sample.records.every(({ seq }, at) => seq === entries[at]);
  if (isSame) return sample;
  throw new TieoutError('review-unsupported', 'Its seed draws other records.');
}

export function designOf(
  { sources }: Examination,
  link: LinkOf<'designed-draw'>,
  strata: readonly Stratum[],
): SampleDesign {
  const { size, status, source: address, changed_since, stratify, key_entries: keyEntries } = link;
  const source = address === null ? null : { address, name: sources.get(address)?.name ?? address };
  return { size, status, source, changedSince: changed_since?.seal ?? null, stratify, strata, keyEntries };
}
