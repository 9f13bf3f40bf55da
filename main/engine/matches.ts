// The records whose source is prose, by how their passage bears on them.
import type { Match } from '../../core/sources/passages/portable/document.js';
import type { Examination } from '../../core/verifier/examination.js';
import type { TokenSummary } from '../../core/verifier/records/views.js';

/** The order of the queue. Records with no passage rank with those that agree. */
const DOUBTFUL: readonly Match[] = ['differs', 'not-found', 'mentioned'];

const isProse = ({ recipes }: TokenSummary): boolean =>
  recipes.some(({ recipe }) => recipe?.read === 'passage' || recipe?.read === 'rezoning');

/** A scan that is read as a table is graded too, once it has been through OCR. */
const mayBeScanned = ({ sourceFormat, counts, recipes }: TokenSummary): boolean =>
  counts['needs-review'] > 0 &&
  (sourceFormat === 'pdf' || (sourceFormat === 'other' && recipes.some(({ recipe }) => !recipe)));

/** By each record's handle. Only documents' records are looked at, so a large table costs nothing. */
export function matchesIn(examination: Examination): Map<number, Match> {
  const { records, finished } = examination;
  const matches = new Map<number, Match>();
  for (const summary of finished ? records.tokens() : []) {
    const isAll = isProse(summary);
    for (const [first, last] of isAll || mayBeScanned(summary) ? records.entriesOfToken(summary.token) : []) {
      for (let seq = first; seq <= last; seq++) {
        if (!isAll && examination.statusOf(seq) !== 'needs-review') continue;
        const { index, match } = records.row(records.recordAt(seq)!);
        if (match) matches.set(index, match);
      }
    }
  }
  return matches;
}

export function doubtfulFirst(indexes: Uint32Array, matches: ReadonlyMap<number, Match>): Uint32Array {
  if (matches.size === 0) return indexes;
  const ranks = new Uint8Array(indexes.reduce((most, index) => Math.max(most, index), 0) + 1);
  for (const [index, match] of matches) ranks[index] = DOUBTFUL.indexOf(match) + 1;
  const ordered = new Uint32Array(indexes.length);
  let count = 0;
  for (const rank of [1, 2, 3, 0]) for (const index of indexes) if (ranks[index] === rank) ordered[count++] = index;
  return ordered;
}
