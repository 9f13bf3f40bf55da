import type { StatementType } from '../../format/review/link.js';
import type { Signed, Statement } from './views.js';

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
