/** A feature is loaded when it is first asked for, so that opening a bundle does not wait for the report writers. */
export const FEATURES = {
  analyst: () => import('./handlers/analyst.js'),
  bundle: () => import('./handlers/bundle.js'),
  compare: () => import('./handlers/compare.js'),
  conclusions: () => import('./handlers/conclusions.js'),
  enrichments: () => import('./handlers/enrichments.js'),
  identity: () => import('./handlers/identity.js'),
  proof: () => import('./handlers/proof.js'),
  provenance: () => import('./handlers/provenance.js'),
  records: () => import('./handlers/records.js'),
  reviews: () => import('./handlers/reviews.js'),
  runs: () => import('./handlers/runs.js'),
  sampling: () => import('./handlers/sampling.js'),
  trust: () => import('./handlers/trust.js'),
  viewers: () => import('./handlers/viewers.js'),
  workpapers: () => import('./handlers/workpapers.js'),
} satisfies Record<string, () => Promise<{ handlers: object }>>;
