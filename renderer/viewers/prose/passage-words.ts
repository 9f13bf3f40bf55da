import { quoted, visible } from '../../../core/platform/portable/text.js';
import type { Match } from '../../../core/sources/passages/portable/document.js';
import type { SourceTarget } from '../source-target.js';
import type { MarkStyle } from '../viewer-parts.js';

export const MATCH_MEANINGS: Readonly<Record<Match, string>> = {
  agrees: 'The passage gives this id this value.',
  differs: 'The passage gives this id another value, or the claim is its old one.',
  mentioned: 'The id is there, and no value can be tied to it.',
  'not-found': 'The id was not found in the document.',
};

/** What a legend says of a record's passage. Undefined if the verifier graded none. */
export function describePassage({
  id,
  citation,
  verified,
  isOcr,
}: Partial<SourceTarget>): [MarkStyle, string] | undefined {
  if (!citation?.match) return undefined;
  const read = isOcr ? ' Read by OCR.' : '';
  if (citation.match === 'not-found')
    return ['none', `${visible(quoted(id ?? ''))} was not found, so nothing is marked.${read}`];
  if (verified) return ['verified', 'The passage that verifies this record.'];
  return [citation.match === 'mentioned' ? 'loose' : 'cell', `${MATCH_MEANINGS[citation.match]} Not verified.${read}`];
}
