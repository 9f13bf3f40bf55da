// What to put in the source viewer for each thing that can be selected.
import type { HistoryRow, RecordDetail, TokenSummary } from '../../core/verifier/records/views.js';
import type { TokenClaim } from '../recompute/recompute-action.js';
import type { SourceTarget } from '../viewers/source-target.js';

export function currentStep({ history }: RecordDetail): HistoryRow | undefined {
  return history.find(({ current }) => current);
}

export function targetOfStep(step: HistoryRow | undefined): SourceTarget | null {
  if (!step?.source) return null;
  const { source, source_format: format, columns, parcel_id, place, status, citation } = step;
  return {
    source,
    format,
    columns,
    recipe: step.recipe?.recipe ?? null,
    entry: step.seq,
    citation,
    isOcr: citation?.ocr !== undefined,
    place,
    id: parcel_id || null,
    raw: step.raw_value ?? step.source_says,
    verified: status === 'verified',
  };
}

export function targetOfToken({ source, sourceFormat: format, columns }: TokenSummary): SourceTarget | null {
  return source && { source, format, columns };
}

/** Not the token alone: a forged row can carry an honest row's token beside other inputs. */
export function claimKey({ token, sourceAddress, transformId, mappingVersion }: TokenClaim): string {
  return JSON.stringify([token, sourceAddress, transformId, mappingVersion]);
}

export function claimOfStep(step: HistoryRow | undefined): TokenClaim | undefined {
  if (!step?.lineage_id || !step.source || !step.source_address || !step.transform_id || !step.mapping_version)
    return undefined;
  return {
    token: step.lineage_id,
    sourceAddress: step.source_address,
    transformId: step.transform_id,
    mappingVersion: step.mapping_version,
    sourceName: step.source.name,
  };
}

export function claimOfToken({
  token,
  source,
  sourceAddress,
  transformId,
  mappingVersion,
}: TokenSummary): TokenClaim | undefined {
  return source ? { token, sourceAddress, transformId, mappingVersion, sourceName: source.name } : undefined;
}
