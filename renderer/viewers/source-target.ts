// What the source viewer is asked to show, and what it reports back.
import type { Source } from '../../core/format/log/shared-entries.js';
import type { PdfBox } from '../../core/sources/pdf/reading.js';
import type { SourceFormat } from '../../core/sources/table/table.js';
import type { Citation, SourceColumns, SourcePlace } from '../../core/verifier/records/views.js';
import type { SealedReading } from '../../main/engine/sources/sealed-reading.js';

export interface SourceTarget {
  readonly source: Source;
  readonly format: SourceFormat | null;
  readonly columns?: SourceColumns | null;
  /** Null if none was sealed. Left out, the engine is asked how the recipes read this file. */
  readonly recipe?: SealedReading | null;
  /** The position of the record's entry. */
  readonly entry?: number;
  readonly citation?: Citation | null;
  readonly isOcr?: boolean;
  readonly id?: string | null;
  readonly raw?: string | null;
  readonly place?: SourcePlace | null;
  /** The record's status is `verified`. Only then is its cell drawn as verified. */
  readonly verified?: boolean;
}

/** A box that a reviewer drew, in PDF user space; on an image, in pixels from its bottom left corner. */
export interface Region {
  readonly page: number;
  readonly box: PdfBox;
}

export interface SourceBytes {
  readonly size: number;
  /** Hex SHA-256, computed here and afresh from the bytes that are shown. */
  sha256(onProgress?: (done: number, total: number) => void, signal?: AbortSignal): Promise<string>;
}

export interface ShownSource {
  /** The `targetKey` of what is on screen. */
  readonly key: string;
  /** `undrawable`: the bytes are intact, but only a reason can be shown. */
  readonly state: 'drawn' | 'undrawable' | 'missing' | 'altered' | 'withheld' | 'unreadable';
  readonly bytes: SourceBytes | null;
}

/** Equal for two targets that put the same evidence on screen. */
export function targetKey(target: SourceTarget): string {
  const { source, format, columns, recipe, entry, citation, isOcr, id, raw, place, verified } = target;
  const read = [format, columns, recipe?.reader, recipe?.id_steps];
  return JSON.stringify([source.address, read, entry, citation?.match, isOcr, id, raw, place, verified]);
}
