import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { rollForward } from '../../../core/audit/review/actions.js';
import { REVIEW_EXTENSION } from '../../../core/format/review/link.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { compareWithEarlier } from '../../../core/verifier/compare/compare.js';
import type { Comparison } from '../../../core/verifier/compare/views.js';
import { countReliance } from '../../../core/verifier/portable/record-change.js';
import { eachIn } from '../../../core/verifier/review/ranges.js';
import { statementsOf } from '../../../core/verifier/review/statements.js';
import type { compareRequests } from '../../ipc/contracts/compare.js';
import type { Context, Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { signInto } from '../own-review.js';

export const comparisons = new WeakMap<Engagement, Comparison>();

/** The reviews that this user already holds of the bundle with that seal. */
function reviewsHeld({ reviewFolder }: Engagement, sealDigest: string): string[] {
  const folder = join(dirname(reviewFolder), sealDigest);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(REVIEW_EXTENSION)).map((name) => join(folder, name));
}

async function compare(earlier: string, reviews: readonly string[], { engagement, work }: Context): Promise<true> {
  const opened = engagement();
  const options = {
    signers: opened.reviewers(),
    reviews: (sealDigest: string) => [...new Set([...reviewsHeld(opened, sealDigest), ...reviews])],
  };
  const comparison = await compareWithEarlier(opened.examination, earlier, options, work);
  comparisons.set(opened, comparison);
  opened.setComparison(comparison);
  return true;
}

export function requireComparison(engagement: Engagement): Comparison {
  const comparison = comparisons.get(engagement);
  if (comparison) return comparison;
  throw new TieoutError('not-compared', 'No earlier bundle is compared.', { remedy: 'Choose one under Compare.' });
}

function rememberedBundle({ earlier }: Engagement): { path: string; sealedAt: string } | undefined {
  return earlier?.latest && existsSync(earlier.latest.path) ? earlier.latest : undefined;
}

export const handlers = {
  'compare.run'({ earlier }, context) {
    const path = earlier ?? rememberedBundle(context.engagement())?.path;
    if (path) return compare(path, [], context);
    throw new TieoutError('not-found', 'The earlier bundle is no longer where it was.', { remedy: 'Choose it.' });
  },
  'compare.addReviews'({ reviews }, context) {
    const { earlier, reviews: held } = requireComparison(context.engagement());
    return compare(earlier.path, [...held.map(({ path }) => path), ...reviews], context);
  },
  'compare.clear'(_, { engagement }) {
    comparisons.delete(engagement());
    engagement().setComparison(undefined);
  },
  'compare.remembered'(_, { engagement }) {
    const found = rememberedBundle(engagement());
    return found ? { name: basename(found.path), sealedAt: found.sealedAt } : null;
  },
  'compare.summary'(_, { engagement }) {
    const comparison = comparisons.get(engagement());
    if (!comparison) return null;
    const { changes: _changes, concluded_entries: _entries, reliance: _reliance, exceptions, ...rest } = comparison;
    const { settlement } = engagement().view();
    const ids = new Set(exceptions.map(({ id }) => id));
    const relying = settlement!.details
      .flatMap((review) => statementsOf(review, 'roll-forward'))
      .findLast(({ earlier, reviews }) => earlier === rest.earlier.digest && reviews.length > 0);
    return {
      ...rest,
      name: basename(rest.earlier.path),
      reliable: countReliance(comparison),
      exceptions: settlement!.register.flatMap(({ id, state }) => (ids.has(id) ? { state } : [])),
      rolledForward: relying ? { reviewer: relying.reviewer, at: relying.at } : null,
    };
  },
  'compare.changes': ({ list, offset, limit }, { engagement }) =>
    Array.from(comparisons.get(engagement())?.changes(list, offset, offset + limit) ?? []),
  'compare.entries'({ list }, { engagement }) {
    const comparison = requireComparison(engagement());
    if (list !== 'concluded') return Array.from(comparison.changes(list), ({ after }) => after!.seq);
    return [...eachIn(comparison.reliance.signed_off), ...eachIn(comparison.reliance.accepted)];
  },
  'compare.rollForward': ({ engagement, ...remarks }, context) =>
    signInto(engagement, context, (own) => rollForward(own, requireComparison(context.engagement()), remarks)),
} satisfies Handlers<typeof compareRequests>;
