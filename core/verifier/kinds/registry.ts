import { answersKind } from '../answers/kind.js';
import { enrichmentsKind } from '../enrichments/kind.js';
import { manifestsKind } from '../manifests/kind.js';
import { provenanceKind } from '../provenance/kind.js';
import { recordsKind } from '../records/kind.js';
import type { EvidenceKind } from './kind.js';

export const KINDS: readonly EvidenceKind[] = [
  recordsKind,
  provenanceKind,
  manifestsKind,
  enrichmentsKind,
  answersKind,
];
