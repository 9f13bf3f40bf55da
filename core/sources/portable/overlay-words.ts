// What an overlay found for one parcel, as records carry it, and the words for it.
import { quoted } from '../../platform/portable/text.js';
import type { ShapeDoubt } from '../geometry/shape.js';

export interface ZoneShare {
  /** As the districts' layer writes it; '' for land under no district. */
  readonly code: string;
  /** Of the parcel's area, to four places. Where districts overlap, the shares come to more than 1. */
  readonly share: number;
}

export type OutlineDoubt = ShapeDoubt | 'no-area' | 'too-intricate' | 'datum' | 'layers-apart';

export type OverlayDoubt =
  | OutlineDoubt
  | 'faulty-parcel'
  | 'faulty-district'
  | 'district-unplaced'
  | 'near-tolerance'
  | 'overlap'
  | 'sliver'
  | 'split';

export type OverlayFacts = {
  /** Largest first. */
  readonly shares: readonly ZoneShare[];
  readonly doubt?: OverlayDoubt;
};

export function overlayFactsOf(facts: Readonly<Record<string, unknown>> | undefined): OverlayFacts | undefined {
  return Array.isArray(facts?.shares) ? (facts as OverlayFacts) : undefined;
}

const DOUBTS: Readonly<Record<OverlayDoubt, string>> = {
  'no-geometry': 'A feature of this parcel has no outline.',
  'not-an-area': 'This parcel is drawn as a point or a line, which has no area.',
  unreadable: "This parcel's outline is damaged.",
  'open-ring': "This parcel's outline does not close.",
  curved: "This parcel's outline has Esri's true curves. Export the layer without them.",
  'no-area': "This parcel's outline encloses next to no area.",
  'too-intricate': 'This parcel and the districts over it are too intricate to measure.',
  datum: "The two layers have different datums, and a district's border is nearer than they can be matched.",
  'layers-apart': 'No parcel lies under any district, so a coordinate system or the order of the axes must be wrong.',
  'faulty-parcel': "This parcel's outline crosses itself, over enough of its area to change the result.",
  'faulty-district': 'The outline of a district over this parcel crosses itself or does not close.',
  'district-unplaced': 'A district of this zone has no outline that can be read, and might cover this parcel.',
  'near-tolerance': "This zone's share is too near the tolerance to call.",
  overlap: 'Districts of different zones overlap on this parcel.',
  sliver: 'One of these zones covers only a sliver of the parcel.',
  split: 'The parcel is split: too much of it lies outside what the record says.',
};

const MOST_NAMED = 6;

export const percent = (share: number): string => `${Number((share * 100).toFixed(2))}%`;

/** `62.5% in "C-1", 37.5% in no district`. */
export function describeShares(shares: readonly ZoneShare[]): string {
  const named = shares.slice(0, MOST_NAMED);
  const parts = named.map(({ code, share }) => `${percent(share)} in ${code === '' ? 'no district' : quoted(code)}`);
  return parts.join(', ') + (shares.length > named.length ? `, and less in ${shares.length - named.length} more` : '');
}

export function describeOverlayFacts({ shares, doubt }: OverlayFacts): string {
  return [doubt && DOUBTS[doubt], shares.length > 0 && `It lies ${describeShares(shares)}.`].filter(Boolean).join(' ');
}
