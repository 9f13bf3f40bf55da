import { ENTRY } from '../../format/enrichments/entries.js';
import type { EvidenceKind } from '../kinds/kind.js';
import { EnrichmentLog } from './enrichment-log.js';
import { checkEnrichments, type EnrichmentsResult } from './result.js';

export const enrichmentsKind: EvidenceKind<EnrichmentsResult> = {
  name: 'enrichments',
  title: 'AI enrichment',
  noun: ['enrichment', 'enrichments'],
  entryKinds: Object.values(ENTRY),
  startCheck(context) {
    const log = new EnrichmentLog(context.log);
    return { accept: (entry) => log.accept(entry), finish: (work) => checkEnrichments(log, context, work) };
  },
};
