import { foldId } from '../../format/enrichments/entries.js';
import type { ModelSummary } from '../../format/enrichments/views.js';
import type { Work } from '../../platform/work.js';
import { bucketItems, countItems, makeGroup, visitItems } from '../kinds/grouped-items.js';
import type { CheckContext, EvidenceGroup, KindResult } from '../kinds/kind.js';
import { QUARANTINE_GROUP, type RefusedRow } from '../kinds/refused-rows.js';
import { CheckedRows } from './checked-rows.js';
import { PERSONAL, SUCCEEDED, type Batch, type EnrichmentLog } from './enrichment-log.js';
import { TenantQueries } from './queries.js';
import { enrichmentFindings, enrichmentTables } from './report.js';

export interface EnrichmentsResult extends KindResult {
  readonly rows: CheckedRows;
  /** As each was first spelt. */
  readonly tenants: readonly string[];
  readonly models: readonly ModelSummary[];
  /** The rows of one of `models`, by its key. */
  rowsOf(key: string): Uint32Array;
  /** A tenant that has no rows gives empty answers. */
  tenant(id: string): TenantQueries;
  /** The refusals that no later row has cleared. */
  quarantine(): Iterable<RefusedRow>;
}

export async function checkEnrichments(
  log: EnrichmentLog,
  context: CheckContext,
  work: Work,
): Promise<EnrichmentsResult> {
  const rows = new CheckedRows(log);
  await rows.checkTexts(context.blobs, work);

  const ofTenant = bucketItems(log.length, log.tenants.size, (row) => log.batch(row).tenant);
  const ofModel = bucketItems(log.length, log.models.size, (row) => log.batch(row).model);
  const tenantName = (tenant: number): string => log.batch(ofTenant(tenant)[0]).body.tenant;
  const groups: EvidenceGroup[] = [];
  const models: ModelSummary[] = [];
  const rowsByKey = new Map<string, Uint32Array>();
  for (let index = 0; index < log.models.size; index++) {
    const own = ofModel(index);
    if (own.length === 0) continue;
    const batches = new Set<Batch>();
    own.forEach((row) => batches.add(log.batch(row)));
    const distinct = (field: 'provider' | 'type'): string[] => [
      ...new Set([...batches].map(({ body }) => body[field])),
    ];
    const [tenant, model] = [tenantName(log.models.scope(index)), log.models.text(index)];
    const key = JSON.stringify([foldId(tenant), model]);
    const group = makeGroup(key, `${model} for tenant ${tenant}`, (visit) => visitItems(rows, visit, own));
    const having = (flag: number): number => own.reduce((sum, row) => sum + Number(log.has(row, flag)), 0);
    groups.push(group);
    rowsByKey.set(key, own);
    models.push({
      key,
      tenant,
      model,
      providers: distinct('provider'),
      types: distinct('type'),
      counts: group.counts,
      unsuccessful: own.length - having(SUCCEEDED),
      personal: having(PERSONAL),
    });
  }
  const refused = makeGroup(QUARANTINE_GROUP.key, QUARANTINE_GROUP.label, (visit) => visitItems(log.refused, visit));
  if (refused.counts.total > 0) groups.push(refused);

  const result: EnrichmentsResult = {
    ...countItems([rows, log.refused]),
    rows,
    tenants: [...new Set(models.map(({ tenant }) => tenant))],
    models,
    rowsOf: (key) => rowsByKey.get(key) ?? new Uint32Array(),
    tenant(id) {
      const tenant = log.tenants.find(foldId(id));
      return new TenantQueries(rows, tenant, tenant < 0 ? new Uint32Array() : ofTenant(tenant), context.asOf);
    },
    quarantine: () => log.refused.standing(),
    groups: () => groups,
    findings: () => enrichmentFindings(result),
    tables: () => enrichmentTables(result),
  };
  return result;
}
