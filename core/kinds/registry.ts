import { enrichmentsKind } from '../enrichments/kind.js';
import { manifestsKind } from '../manifests/kind.js';
import { provenanceKind } from '../provenance/kind.js';
import { recordsKind } from '../records/kind.js';
import type { EvidenceKind, Importer } from './kind.js';

export const KINDS: readonly EvidenceKind[] = [recordsKind, provenanceKind, manifestsKind, enrichmentsKind];

export const IMPORTERS: readonly Importer[] = KINDS.flatMap((kind) => kind.importers);
