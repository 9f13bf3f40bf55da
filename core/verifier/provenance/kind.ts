import { ENTRY } from '../../format/provenance/entries.js';
import type { EvidenceKind } from '../kinds/kind.js';
import { ProvenanceLog } from './provenance-log.js';
import { checkProvenance, type ProvenanceResult } from './result.js';

export const provenanceKind: EvidenceKind<ProvenanceResult> = {
  name: 'row-provenance',
  title: 'Row provenance',
  noun: ['output row', 'output rows'],
  entryKinds: Object.values(ENTRY),
  startCheck(context) {
    const log = new ProvenanceLog(context.log);
    return { accept: (entry) => log.accept(entry), finish: (work) => checkProvenance(log, context, work) };
  },
};
