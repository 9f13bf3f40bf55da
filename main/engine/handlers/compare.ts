import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { REVIEW_EXTENSION } from '../../../core/format/review/link.js';
import { compareWithEarlier } from '../../../core/verifier/compare/compare.js';
import type { Comparison } from '../../../core/verifier/compare/views.js';
import type { compareRequests } from '../../ipc/contracts/compare.js';
import type { Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';

export const comparisons = new WeakMap<Engagement, Comparison>();

/** The reviews that this user already holds of the bundle with that seal. */
function reviewsHeld({ reviewFolder }: Engagement, sealDigest: string): string[] {
  const folder = join(dirname(reviewFolder), sealDigest);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(REVIEW_EXTENSION)).map((name) => join(folder, name));
}

export const handlers = {
  async 'compare.run'({ earlier, reviews }, { engagement, work }) {
    const opened = engagement();
    const options = {
      signers: opened.reviewers(),
      reviews: (sealDigest: string) => [...reviewsHeld(opened, sealDigest), ...reviews],
    };
    const comparison = await compareWithEarlier(opened.examination, earlier, options, work);
    comparisons.set(opened, comparison);
    opened.setExtraFindings(comparison.findings);
    return true;
  },
  'compare.clear'(_, { engagement }) {
    comparisons.delete(engagement());
    engagement().setExtraFindings([]);
  },
  'compare.summary'(_, { engagement }) {
    const comparison = comparisons.get(engagement());
    if (!comparison) return null;
    const { changes: _changes, concluded_entries: _entries, ...rest } = comparison;
    return { ...rest, name: basename(rest.earlier.path) };
  },
  'compare.changes': ({ list, offset, limit }, { engagement }) =>
    Array.from(comparisons.get(engagement())?.changes(list, offset, offset + limit) ?? []),
  'compare.entries'({ list }, { engagement }) {
    const comparison = comparisons.get(engagement());
    if (!comparison) return [];
    if (list !== 'concluded') return Array.from(comparison.changes(list), ({ after }) => after!.seq);
    return comparison.concluded_entries.flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, at) => first + at),
    );
  },
} satisfies Handlers<typeof compareRequests>;
