import type { StatementType } from '../../format/review/link.js';
import type { EngagementDetails, ReviewDetail, Signed, Statement } from './views.js';

export function statementsOf<Type extends StatementType>(
  { statements }: { readonly statements: readonly Statement[] },
  type: Type,
): Statement<Type>[] {
  return statements.filter((each) => each.type === type) as unknown as Statement<Type>[];
}

export const byTime = (a: Pick<Signed, 'at'>, b: Pick<Signed, 'at'>): number => Date.parse(a.at) - Date.parse(b.at);

export const signedPartOf = ({ link, reviewer, at, note, lateReason }: Signed): Signed => ({
  link,
  reviewer,
  at,
  note,
  lateReason,
});

/** The latest that any trusted review says of each part. */
export function engagementIn(
  reviews: readonly ReviewDetail[],
): EngagementDetails & { readonly concluded: Signed | undefined } {
  const said = reviews
    .flatMap((review) => (review.summary.status === 'trusted' ? statementsOf(review, 'engagement') : []))
    .sort(byTime);
  const latest = (part: keyof EngagementDetails): Statement<'engagement'> | undefined =>
    said.findLast((each) => each[part] !== '');
  const [client, period, objective, conclusion] = (['client', 'period', 'objective', 'conclusion'] as const).map(
    (part) => latest(part)?.[part] ?? '',
  );
  return { client, period, objective, conclusion, concluded: latest('conclusion') };
}
