import type { EvidenceKind } from '../kinds/kind.js';
import { ENTRY } from './entries.js';
import { provenanceImporter } from './importer.js';
import { ProvenanceLog } from './provenance-log.js';
import { checkProvenance, type ProvenanceResult } from './result.js';

export const provenanceKind: EvidenceKind<ProvenanceResult> = {
  name: 'row-provenance',
  title: 'Row provenance',
  noun: ['output row', 'output rows'],
  entryKinds: Object.values(ENTRY),
  importers: [provenanceImporter],
  startCheck(context) {
    const log = new ProvenanceLog(context.log);
    return { accept: (entry) => log.accept(entry), finish: (work) => checkProvenance(log, context, work) };
  },
};
