import type { z } from 'zod';
import { abandonSample } from '../../../core/audit/review/actions.js';
import { changedSince } from '../../../core/audit/sampling/changed-since.js';
import { evaluateSample } from '../../../core/audit/sampling/evaluate.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { quoted } from '../../../core/platform/portable/text.js';
import { checkpoint } from '../../../core/platform/work.js';
import { sampleSize } from '../../../core/verifier/sampling/attributes.js';
import { samplePopulation } from '../../../core/verifier/sampling/draw.js';
import type { DrawRequest } from '../../../core/verifier/sampling/views.js';
import type { sampleScope, samplingRequests } from '../../ipc/contracts/sampling.js';
import type { Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { signInto } from '../own-review.js';
import { comparisons, requireComparison } from './compare.js';

const SLICE = 4096;

function subsetOf(
  engagement: Engagement,
  { changed, keyIds, ...named }: z.output<typeof sampleScope>,
): Omit<DrawRequest, 'size' | 'seed'> {
  const { records } = engagement.examination;
  const keyEntries = keyIds.flatMap((id) => {
    const rows = records.find(id, named).map((index) => records.row(index));
    const current = rows.filter(({ status }) => status !== 'retired');
    if (current.length > 0) return current.map(({ seq }) => seq);
    throw new TieoutError('sample-input', `The key item ${quoted(id)} is not a current record.`, {
      remedy: 'Write each id as the list of records shows it.',
    });
  });
  return { ...named, keyEntries, changedSince: changed ? changedSince(requireComparison(engagement)) : undefined };
}

export const handlers = {
  /** How many records each dataset and field has to draw from. */
  async 'sampling.populations'(_, { engagement, work }) {
    const { examination } = engagement();
    const handles = samplePopulation(examination);
    const populations = new Map<string, { dataset: string; field: string; size: number }>();
    for (let at = 0; at < handles.length; at++) {
      if (at % SLICE === 0) await checkpoint(work, 'Counting the records', at, handles.length);
      const { dataset, field } = examination.records.row(handles[at]);
      const key = `${dataset}\0${field}`;
      if (!populations.has(key)) populations.set(key, { dataset, field, size: 0 });
      populations.get(key)!.size++;
    }
    const sources = new Map(
      examination.records
        .tokens()
        .flatMap(({ source, counts }) => (source && counts.total > 0 ? [[source.address, source.name]] : [])),
    );
    return { total: handles.length, parts: [...populations.values()], sources: [...sources] };
  },
  'sampling.count': (scope, { engagement }) =>
    samplePopulation(engagement().examination, subsetOf(engagement(), scope)).length,
  'sampling.size': (request) => sampleSize(request),
  'sampling.draw': ({ engagement, scope, ...request }, context) =>
    signInto(engagement, context, (own) => own.logDraw({ ...request, ...subsetOf(context.engagement(), scope) })),
  'sampling.abandon': ({ engagement, number, ...remarks }, context) =>
    signInto(engagement, context, (own, settlement) => abandonSample(own, settlement, number, remarks)),
  'sampling.list'(_, { engagement }) {
    const { examination, ownReviewPath } = engagement();
    const { settlement } = engagement().view();
    const samples = (settlement?.samples ?? []).toReversed().map(({ number, draw, review }) => ({
      number,
      draw,
      evaluation: evaluateSample(examination, draw, settlement!),
      isOwn: review.summary.path === ownReviewPath,
    }));
    return { samples, isSound: examination.isSound, isCompared: comparisons.get(engagement())?.compared ?? false };
  },
} satisfies Handlers<typeof samplingRequests>;
