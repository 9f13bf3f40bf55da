// The entry kinds that every kind of evidence shares.
import type { Seq } from '../portable/numbers.js';
import { address, count, filledText, instant, listOf, nullable, object, oneOf, text, type ShapeOf } from './body.js';

/** The first entry of every log. */
export const LEDGER_KIND = 'ledger/1';
export const ledgerBody = object({ id: filledText, created_at: instant });

/** Says that a blob is enclosed, and where it came from. Every blob in a bundle has at least one. */
export const SOURCE_KIND = 'source/1';
export const sourceBody = object({
  address,
  size: count,
  name: filledText,
  /** `document`: evidence from outside. `mapping`: a mapping table. `attachment`: a pipeline's own working data. */
  role: oneOf('document', 'mapping', 'attachment'),
  origin: nullable(text),
  retrieved_at: instant,
  retrieved_by: text,
});
export type SourceBody = ShapeOf<typeof sourceBody>;

export interface Source extends SourceBody {
  readonly seq: Seq;
}

/** The analyst exported although a check refused. It explains, and clears nothing. */
export const OVERRIDE_KIND = 'override/1';
export const overrideBody = object({ reason: filledText, refusals: listOf(text), recorded_at: instant });
