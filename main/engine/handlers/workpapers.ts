import { evaluateSample } from '../../../core/audit/sampling/evaluate.js';
import {
  writeWorkpaper,
  type WorkpaperOptions,
  type WrittenWorkpaper,
} from '../../../core/audit/workpaper/write-workpaper.js';
import type { workpapersRequests } from '../../ipc/contracts/workpapers.js';
import type { Context, Handlers } from '../context.js';
import { comparisons } from './compare.js';

/** The save dialog has already asked before replacing a file. */
function save(target: string, options: WorkpaperOptions, { engagement, work }: Context): Promise<WrittenWorkpaper> {
  const { signers, settlement, contributions } = engagement().view();
  const view = { signers, settlement, contributions, since: comparisons.get(engagement()) };
  return writeWorkpaper(engagement().examination, target, { ...view, ...options, ...work, overwrite: true });
}

export const handlers = {
  'workpapers.contents'(_, { engagement }) {
    const { settlement } = engagement().view();
    const details = settlement?.details ?? [];
    const concluded = details.filter(({ conclusions }) => conclusions.length > 0);
    const samples = details.flatMap(({ draws }) =>
      draws.map((draw) => evaluateSample(engagement().examination, draw, settlement!)),
    );
    return {
      conclusions: concluded.reduce((sum, { conclusions }) => sum + conclusions.length, 0),
      exceptions: settlement?.exceptions ?? 0,
      reviews: concluded.map(({ summary, countersignedBy }) => ({
        reviewer: summary.reviewer ?? '',
        isTrusted: summary.status === 'trusted',
        isCompleted: summary.completed,
        isCountersigned: countersignedBy.some(({ current }) => current),
      })),
      samples: samples.map(({ size, statement }) => ({ size, statement })),
    };
  },
  'workpapers.save': ({ target, ...options }, context) => save(target, options, context),
  'workpapers.saveRecord': ({ target, ...options }, context) => save(target, { ...options, format: 'pdf' }, context),
} satisfies Handlers<typeof workpapersRequests>;
