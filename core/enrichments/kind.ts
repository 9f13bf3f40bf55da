import type { EvidenceKind } from '../kinds/kind.js';
import { EnrichmentLog } from './enrichment-log.js';
import { ENTRY } from './entries.js';
import { enrichmentsImporter } from './importer.js';
import { checkEnrichments, type EnrichmentsResult } from './result.js';

export const enrichmentsKind: EvidenceKind<EnrichmentsResult> = {
  name: 'enrichments',
  title: 'AI enrichment',
  noun: ['enrichment', 'enrichments'],
  entryKinds: Object.values(ENTRY),
  importers: [enrichmentsImporter],
  startCheck(context) {
    const log = new EnrichmentLog(context.log);
    return { accept: (entry) => log.accept(entry), finish: (work) => checkEnrichments(log, context, work) };
  },
};
