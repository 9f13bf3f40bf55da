export { enrichmentHash } from './hashes.js';
export type { RowFilter as EnrichmentFilter, UsageWindow } from './queries.js';
export { queryEnrichments, type TenantEnrichments } from './query.js';
export { recordEnrichments, type Enrichment } from './record.js';
export type { CheckedEnrichment, EnrichedRecord, EnrichmentRow, TextMatch, Usage, UsageRow } from './views.js';
