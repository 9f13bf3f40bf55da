// The layer of districts from which a recipe takes each parcel's code; docs/maps.md is the specification.
//
//   {"address":"sha256:…","reader":{"format":"json", …},"column":"ZONE","tolerance":0.05,"sliver":0.01,
//    "source_crs":null,"districts_crs":null}
import { contentAddress } from '../hashing/address.js';
import { address, filledText, nullable, object, text, when, type ShapeOf } from '../log/body.js';
import { sealedReader, type SealedReader } from './reader.js';

/** Below a half, so that two zones cannot both hold a parcel unless they overlap. */
export const isTolerance = (value: unknown): value is number => typeof value === 'number' && value > 0 && value < 0.5;

const share = when<number>('a share above 0 and below 0.5', isTolerance);

export const sealedOverlay = object({
  address,
  reader: sealedReader,
  /** Holds each district's code. */
  column: text,
  /** The share of a parcel's area that may lie outside its zones. */
  tolerance: share,
  /** A zone that covers no more than this share is not the parcel's. */
  sliver: share,
  /** The analyst's word for a layer's coordinate system, as "EPSG:2249". It counts only where the file names none. */
  source_crs: nullable(filledText),
  districts_crs: nullable(filledText),
});
export type SealedOverlay = ShapeOf<typeof sealedOverlay>;

export const DEFAULT_TOLERANCE = 0.05;
export const DEFAULT_SLIVER = 0.01;

/** What a mapping version is made from. It is the file's own address, unless other files are read with it. */
export function layerAddress(main: string, { parts = {} }: SealedReader): string {
  const others = Object.keys(parts).sort();
  if (others.length === 0) return main;
  const lines = [main, ...others.map((extension) => `${extension} ${parts[extension]}`)];
  return contentAddress(Buffer.from(lines.join('\n')));
}
