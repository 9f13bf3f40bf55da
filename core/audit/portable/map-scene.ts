// A record's map, which the window and the workpapers both draw. Paths are SVG's, filled by the even-odd rule.
import { describeShares, type ZoneShare } from '../../sources/portable/overlay-words.js';

export interface Label {
  readonly text: string;
  /** Of its middle. */
  readonly x: number;
  readonly y: number;
}

export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly parcel: string;
  readonly neighbours: readonly { readonly id: string; readonly path: string }[];
  readonly districts: readonly { readonly code: string; readonly path: string; readonly colour: string }[];
  readonly labels: readonly Label[];
  /** Null where the layer's units are not known. */
  readonly scale: { readonly length: number; readonly label: string } | null;
  readonly shares: readonly ZoneShare[];
  readonly sourceName: string;
  readonly districtsName: string | null;
  readonly isItsSource: boolean;
}

export function captionOf({ sourceName, districtsName, isItsSource, shares }: Scene): string {
  return [
    shares.length > 0 && `The parcel lies ${describeShares(shares)}.`,
    `Outlines from ${sourceName}${districtsName === null ? '' : `, districts from ${districtsName}`}.`,
    !isItsSource && 'The record rests on another source; this map only shows where it is.',
  ]
    .filter(Boolean)
    .join(' ');
}
