import { countFindings, type Finding, type FindingCounts } from '../format/portable/status.js';
import type { EvidenceKind, KindResult } from './kinds/kind.js';
import type { RecordsResult } from './records/records-check.js';

export interface KindOutcome {
  readonly kind: EvidenceKind;
  readonly result: KindResult;
}

/** What rungs 1 to 4 found, before any list of signers or review is considered. */
export interface MachineFindings {
  /** About the files and the log, and about the seal. */
  readonly intact: readonly Finding[];
  readonly signed: readonly Finding[];
  readonly sources: readonly Finding[];
  readonly results: readonly KindOutcome[];
  readonly records: RecordsResult;
  readonly unknownEntries: number;
}

export const isError = ({ severity }: Finding): boolean => severity === 'error';

export function* eachMachineFinding({ signed, intact, sources, results }: MachineFindings): Iterable<Finding> {
  for (const findings of [signed, intact, sources]) yield* findings;
  for (const { result } of results) yield* result.findings();
}

export function countMachineFindings({ signed, intact, sources, results }: MachineFindings): FindingCounts {
  const counts = countFindings([...signed, ...intact, ...sources]);
  for (const { result } of results) {
    const { errors, warnings } = result.findingCounts?.() ?? countFindings(result.findings());
    counts.errors += errors;
    counts.warnings += warnings;
  }
  return counts;
}
