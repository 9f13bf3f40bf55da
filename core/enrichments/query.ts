import { requireSound, withExamination } from '../verify/examination.js';
import type { Work } from '../work.js';
import { enrichmentsKind } from './kind.js';
import type { TenantQueries } from './queries.js';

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
