export {
  makeManifest,
  manifestJson,
  recordManifest,
  type Manifest,
  type ManifestData,
  type ManifestEnvelope,
  type RecordManifestOptions,
  type RunClaims,
  type StageCounts,
} from './record.js';
