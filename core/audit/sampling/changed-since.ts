import { TieoutError } from '../../platform/errors.js';
import { toRanges } from '../../platform/portable/ranges.js';
import type { Comparison } from '../../verifier/compare/views.js';
import type { ChangedSince } from '../../verifier/sampling/views.js';

/** The records that are new or have another value, as a subset to draw from. */
export function changedSince(comparison: Comparison): ChangedSince {
  if (!comparison.compared) throw new TieoutError('sample-input', comparison.findings[0].message);
  const changes = [...comparison.changes('added'), ...comparison.changes('value_changed')];
  return {
    seal: comparison.earlier.digest!,
    entries: toRanges(Float64Array.from(changes, ({ after }) => after!.seq).sort()),
  };
}
