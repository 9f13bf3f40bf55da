import type { Work } from '../../platform/work.js';
import { enrichmentsKind } from '../../verifier/enrichments/kind.js';
import type { TenantQueries } from '../../verifier/enrichments/queries.js';
import { requireSound, withExamination } from '../../verifier/examination.js';

/** The questions that a program may put to one tenant's enrichments. */
export type TenantEnrichments = Pick<
  TenantQueries,
  'isEmpty' | 'history' | 'records' | 'eachRecord' | 'usage' | 'matchText'
>;

/** Verifies a bundle or ledger, then lets `ask` query one tenant's rows. It is closed when `ask` has finished. */
export function queryEnrichments<T>(
  path: string,
  tenant: string,
  ask: (enrichments: TenantEnrichments) => T | Promise<T>,
  work: Work = {},
): Promise<T> {
  return withExamination(
    path,
    (examination) => {
      requireSound(examination);
      return ask(examination.result(enrichmentsKind).tenant(tenant));
    },
    work,
  );
}
