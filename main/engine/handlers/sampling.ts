import { evaluateSample } from '../../../core/audit/sampling/evaluate.js';
import { checkpoint } from '../../../core/platform/work.js';
import { sampleSize } from '../../../core/verifier/sampling/attributes.js';
import { samplePopulation } from '../../../core/verifier/sampling/draw.js';
import type { samplingRequests } from '../../ipc/contracts/sampling.js';
import type { Handlers } from '../context.js';
import { ownReview, signInto } from '../own-review.js';

const SLICE = 4096;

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
    return { total: handles.length, parts: [...populations.values()] };
  },
  'sampling.size': (request) => sampleSize(request),
  'sampling.draw': ({ engagement, ...request }, context) =>
    signInto(engagement, context, (own) => own.logDraw(request)),
  'sampling.list'(_, { engagement }) {
    const { examination } = engagement();
    const { settlement } = engagement().view();
    const samples = (settlement?.details ?? [])
      .flatMap(({ draws }) => draws)
      .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
      .map((draw) => ({ draw, evaluation: evaluateSample(examination, draw, settlement!) }));
    return { samples, isSound: examination.isSound, isCompleted: !!ownReview(engagement())?.completion };
  },
} satisfies Handlers<typeof samplingRequests>;
