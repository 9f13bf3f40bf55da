import { describeEngagement } from '../../../core/audit/review/actions.js';
import { evaluateSample } from '../../../core/audit/sampling/evaluate.js';
import { MOST_SHOWN, itemsToShow } from '../../../core/audit/workpaper/content/tested-items.js';
import {
  writeWorkpaper,
  type WorkpaperOptions,
  type WrittenWorkpaper,
} from '../../../core/audit/workpaper/write-workpaper.js';
import { engagementIn } from '../../../core/verifier/review/statements.js';
import type { workpapersRequests } from '../../ipc/contracts/workpapers.js';
import { archiveEngagement } from '../archive.js';
import type { Context, Handlers } from '../context.js';
import { signInto } from '../own-review.js';
import { comparisons } from './compare.js';

/** The save dialog has already asked before replacing a file. */
function save(target: string, options: WorkpaperOptions, { engagement, work }: Context): Promise<WrittenWorkpaper> {
  const { signers, settlement, contributions, carried } = engagement().view();
  const comparison = comparisons.get(engagement());
  const view = { signers, settlement, contributions, since: comparison && { ...comparison, exceptions: carried } };
  return writeWorkpaper(engagement().examination, target, { ...view, ...options, ...work, overwrite: true });
}

export const handlers = {
  'workpapers.contents'(_, { engagement }) {
    const { settlement } = engagement().view();
    const details = settlement?.details ?? [];
    const concluded = details.filter(({ conclusions }) => conclusions.length > 0);
    const samples = (settlement?.samples ?? []).map(({ draw }) =>
      evaluateSample(engagement().examination, draw, settlement!),
    );
    return {
      conclusions: concluded.reduce((sum, { conclusions }) => sum + conclusions.length, 0),
      register: (settlement?.register ?? []).map(({ state }) => ({ state })),
      described: engagementIn(details),
      reviews: concluded.map(({ summary, countersignedBy }) => ({
        reviewer: summary.reviewer ?? '',
        isTrusted: summary.status === 'trusted',
        isCompleted: summary.completed,
        isCountersigned: countersignedBy.some(({ current }) => current),
      })),
      samples: samples.map(({ size, statement }) => ({ size, statement })),
    };
  },
  'workpapers.describe': ({ engagement, lateReason, ...details }, context) =>
    signInto(engagement, context, (own) => describeEngagement(own, details, { lateReason })),
  /** The records that the report pictures and whose evidence may be a page, which only the window can draw as it is. */
  'workpapers.onPages'(_, { engagement }) {
    const { examination } = engagement();
    const items = itemsToShow(examination, engagement().view().settlement!).slice(0, MOST_SHOWN);
    return items.flatMap(({ record }) => {
      const row = record && examination.records.current(record);
      return row?.source && (row.place?.unit ?? 'page') === 'page' ? record!.index : [];
    });
  },
  'workpapers.save': ({ target, excerpts, ...options }, context) =>
    save(target, { ...options, excerpts: new Map(excerpts) }, context),
  'workpapers.saveArchive': ({ target, excerpts, ...options }, { engagement, work }) =>
    archiveEngagement(engagement(), comparisons.get(engagement()), target, {
      ...options,
      ...work,
      excerpts: new Map(excerpts),
      overwrite: true,
    }),
  'workpapers.saveRecord': ({ target, ...options }, context) => save(target, { ...options, format: 'pdf' }, context),
} satisfies Handlers<typeof workpapersRequests>;
