import type { Source } from '../../format/log/shared-entries.js';
import { formatBytes } from '../../platform/limits.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { Examination } from '../../verifier/examination.js';

export const PROOF_CAVEAT =
  'A proof shows that these entries were in the sealed log. It cannot show that no later row exists.';

/** What whoever receives a proof of one record will learn. */
export interface Disclosure {
  /** Positions in the log, ascending. */
  readonly entries: readonly number[];
  /** The files that are enclosed whole, in order of address. */
  readonly files: readonly Source[];
  /** The same, as sentences. */
  readonly summary: readonly string[];
  readonly caveat: string;
}

function describeFile({ name, size, role }: Source): string {
  const what = role === 'mapping' ? 'mapping table' : 'source';
  const rest = role === 'mapping' ? 'with all its lines' : 'with all that it says about other records';
  return `The whole ${what} ${quoted(name)} (${formatBytes(size)}), ${rest}.`;
}

export function disclosureOf({ records, sources, evidence }: Examination, index: number): Disclosure {
  const { id, history, live, supportingEntries, supportingBlobs } = records.detail(index);
  const files = [...new Set(supportingBlobs)].sort().flatMap((address) => sources.get(address) ?? []);
  // The first entry names the ledger.
  const entries = [...new Set([0, ...supportingEntries])];
  const summary = [
    `The history of ${quoted(id)}: ${plural(history.length, 'row')}${live ? ' and its live value' : ''}, with transforms, recipes, mapping versions and times.`,
    ...(history.some(({ voided }) => voided)
      ? ['Each voided run that wrote one of those rows: its options, its files’ names and the reason.']
      : []),
    ...files.map(describeFile),
    ...(files.length > 0 ? ['Where each file came from, and who retrieved it and when.'] : []),
    `The seal: who signed it and when, the ledger's id, and that its log has ${plural(evidence.log.size, 'entry', 'entries')}.`,
  ];
  return { entries, files, summary, caveat: PROOF_CAVEAT };
}
