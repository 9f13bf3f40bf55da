import type { LinkContent } from '../../format/review/link.js';
import type { Examination } from '../../verifier/examination.js';
import { sampleSize } from '../../verifier/sampling/attributes.js';
import { drawSample } from '../../verifier/sampling/draw.js';
import type { DrawRequest, SamplePlan } from '../../verifier/sampling/views.js';

/** Draws a sample, and gives the line that logs it: in release 1's form if that can say it. */
export function drawLine(examination: Examination, request: DrawRequest & { readonly plan?: SamplePlan }): LinkContent {
  const { size, seed, dataset = null, field = null, plan = null } = request;
  const { status = null, source = null, changedSince = null, stratify = null } = request;
  const { population, records, keyItems } = drawSample(examination, request);
  if (plan) sampleSize({ ...plan, population: plan.finite ? population : undefined });
  const simple = { seed, dataset, field, population, plan, entries: records.map(({ seq }) => seq) };
  if ((status ?? source ?? changedSince ?? stratify) === null && keyItems.length === 0)
    return { type: 'draw', ...simple };
  const design = {
    size,
    status,
    source,
    changed_since: changedSince,
    stratify,
    key_entries: keyItems.map(({ seq }) => seq),
  };
  return { type: 'designed-draw', ...simple, ...design } as LinkContent;
}
