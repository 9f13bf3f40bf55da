// The library. Whatever is exported here is public, and keeps working in every later release.
export { writeArchive, type ArchiveOptions, type WrittenArchive } from './audit/archive/write-archive.js';
export { queryEnrichments, type TenantEnrichments } from './audit/enrichments/query.js';
export { impactOf } from './audit/impact/impact.js';
export type { AffectedRun, Cause, Impact } from './audit/impact/views.js';
export { disclosureOf, type Disclosure } from './audit/proof/disclosure.js';
export { writeProof, type ProofOptions, type WrittenProof } from './audit/proof/write-proof.js';
export { gate } from './audit/provenance/query.js';
export {
  abandonSample,
  clearException,
  clearNote,
  describeEngagement,
  raiseNote,
  replyToNote,
  rollForward,
  type RolledForward,
} from './audit/review/actions.js';
export { writeRegister } from './audit/review/register.js';
export { Review } from './audit/review/review.js';
export { changedSince } from './audit/sampling/changed-since.js';
export { evaluateSample } from './audit/sampling/evaluate.js';
export { describeRecord } from './audit/trace/narrative.js';
export {
  writeWorkpaper,
  type WorkpaperFormat,
  type WorkpaperList,
  type WorkpaperOptions,
  type WrittenWorkpaper,
} from './audit/workpaper/write-workpaper.js';
export { recordEnrichments, type Enrichment } from './author/enrichments/record.js';
export { answerExceptions, exceptionsToDo, type Answer, type ExceptionToDo } from './author/exceptions/exceptions.js';
export { ExportRefused, exportBundle, type ExportOptions, type ExportResult } from './author/export/export.js';
export {
  openExtraction,
  type ExtractOptions,
  type ExtractedRecord,
  type Extraction,
} from './author/extract/extraction.js';
export type { ImportOptions, Refusal } from './author/import/importer.js';
export { importFile } from './author/import/ingest.js';
export type { Ingested } from './author/import/recorded-run.js';
export type { WriteOptions } from './author/ledger/ledger.js';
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
} from './author/manifests/record.js';
export { markRunGood, recordProvenance, type OutputRow, type ProvenanceOptions } from './author/provenance/record.js';
export { backfill, type BackfillOptions } from './author/records/backfill.js';
export {
  declareIrrecoverable,
  retire,
  type Declared,
  type IrrecoverableOptions,
  type RetireOptions,
} from './author/records/declare.js';
export { reconcile, type Reconciled } from './author/records/reconcile.js';
export {
  stamp,
  stampRows,
  type StampOptions,
  type StampResult,
  type StampRow,
  type StampRowsOptions,
} from './author/records/stamp.js';
export { ledgerStatus, type LedgerStatus } from './author/records/status.js';
export type { ChangedRecord, Changes } from './author/records/changes.js';
export type { Forecast } from './author/records/forecast.js';
export type { QuarantineGroup } from './author/portable/quarantine-groups.js';
export { ledgerRuns, type LedgerRun } from './author/records/runs.js';
export { voidRun, type Voided } from './author/records/void.js';
export {
  ledgerSources,
  restoreSource,
  withholdSource,
  type LedgerSource,
  type Withholding,
} from './author/records/withhold.js';
export { jobSchema, readJob, saveJob, type Job, type JobStamp } from './author/jobs/job-file.js';
export { matchJobFiles, type JobInput } from './author/jobs/job-inputs.js';
export { JobMisfit, runJob, type JobOptions, type JobResult } from './author/jobs/run-job.js';
export { describeTrouble, type Trouble } from './author/portable/trouble-words.js';
export { listRecords, writeRecords, type ListedRecord, type RecordQuery } from './audit/records/list-records.js';
export { enrichmentHash } from './format/enrichments/hashes.js';
export type {
  CheckedEnrichment,
  EnrichedRecord,
  EnrichmentRow,
  TextMatch,
  Usage,
  UsageRow,
} from './format/enrichments/views.js';
export { contentAddress } from './format/hashing/address.js';
export { fileAddress } from './format/hashing/file-address.js';
export {
  float,
  manifestDigest,
  manifestDigestOf,
  payloadAddress,
  payloadAddressOf,
  payloadBytes,
  payloadBytesOf,
  type JsonValue,
} from './format/hashing/python-json.js';
export { sqlFingerprint } from './format/hashing/sql.js';
export { IDENTITY_MAPPING, defaultMappingVersion, lineageToken } from './format/hashing/token.js';
export {
  isDevTransform,
  transformId,
  transformIdFromPackage,
  type TransformParts,
} from './format/hashing/transform-id.js';
export type { Finding, Status, StatusCounts } from './format/portable/status.js';
export {
  eventSetDigest,
  outputRowId,
  type EventId,
  type EventOrder,
  type EventSetDigest,
} from './format/provenance/hashes.js';
export { readSigner, writeKeyFiles } from './format/signing/key-files.js';
export { generateKey, loadSigner, type Signer, type SignerOptions } from './format/signing/keys.js';
export { allowedSignersLine, parseTrustList, readTrustList, type TrustList } from './format/signing/trust-list.js';
export { bytesSource, fileSource, type ByteSource } from './platform/byte-source.js';
export { TieoutError } from './platform/errors.js';
export { VERSION } from './platform/version.js';
export type { Progress, Work } from './platform/work.js';
export { openTable } from './sources/open-table.js';
export { guessTable, openSealedTable } from './sources/registry.js';
export { findColumn, requireColumn } from './sources/table/columns.js';
export type { RowChunk, Table, TableFormat, TableOptions } from './sources/table/table.js';
export { compareWithEarlier, type CompareOptions } from './verifier/compare/compare.js';
export type {
  RecordVersion,
  CHANGE_LISTS,
  ChangeList,
  byList,
  RecordChange,
  EarlierConclusion,
  ComparisonSummary,
  Comparison,
  ComparisonReport,
} from './verifier/compare/views.js';
export type { RowFilter as EnrichmentFilter, UsageWindow } from './verifier/enrichments/queries.js';
export { examine, withExamination, type Examination } from './verifier/examination.js';
export { mappingLineSubject, omittedSubject, sourceSubject } from './verifier/portable/conclusions.js';
export type { GateResult } from './verifier/provenance/views.js';
export type {
  RecordRow,
  SourceColumns,
  SourcePlace,
  StoredRow,
  HistoryRow,
  RecordDetail,
  TokenSummary,
  MappingSummary,
  Completeness,
  OmittedId,
  SnapshotSummary,
  RecordFilter,
  RecordBook,
} from './verifier/records/views.js';
export type {
  Verdict,
  VerdictBasis,
  TodoItem,
  SealStatus,
  SealReport,
  Rung,
  ReviewSummary,
  Settlement,
  VerifySummary,
  VerifyReport,
} from './verifier/report-types.js';
export { settleReviews, type ReviewSettlement } from './verifier/review/settle.js';
export type {
  ConclusionVerdict,
  Subject,
  EvidenceBox,
  Remarks,
  ConclusionRequest,
  Signed,
  Conclusion,
  LoggedDraw,
  Countersignature,
  ReviewDetail,
  ReviewState,
  RegisteredException,
  ReviewNote,
  EngagementDetails,
} from './verifier/review/views.js';
export {
  sampleSize,
  upperDeviationLimit,
  type LimitRequest,
  type SizeRequest,
} from './verifier/sampling/attributes.js';
export { drawSample, type Sample } from './verifier/sampling/draw.js';
export type { SamplePlan, DrawRequest, SampleItem, SampleEvaluation } from './verifier/sampling/views.js';
export { verify, type VerifyOptions } from './verifier/verify.js';
export { compareOwnCopy, type CopyRequest } from './audit/own-copy/compare-copy.js';
export { judgeOwnCopy, signOwnCopy } from './audit/own-copy/sign-copy.js';
export type { UnsignedComparison } from './audit/own-copy/tally.js';
export { requestTimestamp, type TimestampRequest } from './audit/timestamp/request.js';
export { checkTimestamp } from './verifier/outside/check-timestamp.js';
export { checkPdfSignatures } from './verifier/outside/pdf-signatures.js';
export { readRoots, type Roots } from './verifier/outside/pki/roots.js';
export { checkOutsideEvidence } from './verifier/outside/rooted.js';
export type { OutsideReport, PdfSignature, TimeCheck, TimestampReport } from './verifier/outside/views.js';
