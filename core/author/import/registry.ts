import { enrichmentsImporter } from '../enrichments/importer.js';
import { manifestsImporter } from '../manifests/import-manifests.js';
import { openLineageImporter } from '../manifests/import-openlineage.js';
import { provenanceImporter } from '../provenance/importer.js';
import { auditRowsImporter } from '../records/audit-rows.js';
import { liveValuesImporter } from '../records/live-values.js';
import type { Importer } from './importer.js';

export const IMPORTERS: readonly Importer[] = [
  auditRowsImporter,
  liveValuesImporter,
  provenanceImporter,
  manifestsImporter,
  openLineageImporter,
  enrichmentsImporter,
];
