// Why a passage does not verify a record. Each completes a sentence for the auditor.
import type { Match } from './document.js';

export const DOUBTS = {
  'not-found': 'The document does not name this id.',
  'hidden-only': 'The id is only in text that is hidden, deleted or struck out.',
  'other-pages': 'The id is only on pages that the recipe does not name.',
  'no-text': 'Some or all of the document has no text that can be read, as a scan has none.',
  'passage-only': 'It was read as a passage, so a person must read the quotation.',
  'no-change': 'The document names the id, and no new zone can be tied to it.',
  'no-value': 'The document names the id, and this value cannot be tied to it.',
  'not-visible': 'Part of the passage is not plain visible text: it is bracketed, tracked, obscured or struck out.',
  ocr: 'The passage was read from a picture by OCR, which never verifies.',
  'id-spelling': 'The document writes the id differently, so it may mean another parcel.',
  boundary: 'The parcel only marks a boundary, or lies beside the land.',
  excepted: 'The parcel is left out of the change.',
  partial: 'Only a portion of the land may be meant.',
  ambiguous: 'It is not plain that this parcel is the one that gets this zone.',
  wording: 'The passage has words that the rule does not know, and they may limit the change.',
  'several-zones': 'The land is given more than one zone.',
  overlay: 'The passage concerns an overlay, not the zone beneath it.',
  plan: 'The passage changes a land-use plan, not the zoning.',
  'zone-spelling': 'The claim is not the new zone’s whole code or whole name as written, and may or may not mean it.',
  recital: 'The passage recounts an earlier rezoning, and does not enact it.',
  proposed: 'The change is proposed, and the document does not enact it.',
  introduced: 'The change was introduced or had an early reading, which is not a final vote.',
  recommended: 'The change was recommended, and the document does not enact it.',
  continued: 'The matter was continued, tabled or referred.',
  denied: 'The change was denied, or the document speaks of denying it.',
  'motion-failed': 'A motion on the matter failed.',
  withdrawn: 'The matter was withdrawn.',
  draft: 'The document is a draft, or has blanks for its date or vote.',
  'not-adopted': 'The document does not show that the ordinance was adopted.',
  conditional: 'The change depends on a later event, or can lapse.',
  amended: 'The change was amended or corrected.',
  vetoed: 'The document speaks of a veto.',
  reconsidered: 'The document speaks of reconsidering the vote.',
  repealed: 'The document speaks of repealing or undoing the change.',
  conflict: 'Another passage says something else of this parcel.',
  annotated: 'A note or comment on the document bears on this parcel.',
} as const;

export type Doubt = keyof typeof DOUBTS;

/** Why a reading leaves a record to a person. Null if it does not, which only `rezoning` can give. */
export function doubtUnder(read: string, { match, doubt }: { match: Match; doubt: Doubt | null }): Doubt | null {
  if (read === 'rezoning' || match === 'not-found') return doubt;
  if (match === 'mentioned') return doubt === 'no-change' ? 'no-value' : doubt;
  // A person who reads the quotation is still told what speaks against it.
  return doubt === null || doubt === 'no-change' ? 'passage-only' : doubt;
}
