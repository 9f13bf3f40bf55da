// Two sorts of line in a review, beside the fields that every line has.
//
// `own-copy` records that the reviewer compared a file of their own with the bundle:
//
//   {"of": "source", "subject": "sha256:…", "label": "parcels.csv", "copy": {"address", "size", "name"},
//    "origin": "The county's portal", "method": "…", "result": "differs", "compared": 9415, "differing": 1,
//    "undecided": 0, "differences": [{"type": "value", "key": "048-217-009", "sealed": "TR", "own": "C-2",
//    "records": 1, "entries": [[12, 12]]}], "agreeing_entries": [[4, 11], [13, 9418]], "differing_entries": [[12, 12]]}
//
// `subject` is the address of the sealed source or mapping table; for a population it is the dataset, with its
// `field`. `differences` holds the first DIFFERENCES_SIGNED; the counts and the entries are whole.
//
// `own-copy-judgement` gives the reviewer's view of an earlier such line of the same review: {"line": 3, "verdict"}.
import { address, count, filledText, listOf, nullable, object, oneOf, text, tuple, type ShapeOf } from '../log/body.js';

export const DIFFERENCES_SIGNED = 10_000;

const entries = listOf(tuple(count, count));

const difference = object({
  /** `spelling`: two ids that differ only in case or punctuation. `undecided`: no machine can say. */
  type: oneOf('value', 'not-in-copy', 'only-in-copy', 'spelling', 'undecided'),
  /** An id, or a mapping's code. */
  key: text,
  sealed: nullable(text),
  /** What the copy says; where that is undecided, why. */
  own: nullable(text),
  /** The current records that it touches. */
  records: count,
  entries,
});

export const OWN_COPY_FIELDS = {
  of: oneOf('source', 'population', 'mapping'),
  subject: text,
  field: nullable(text),
  label: text,
  copy: object({ address, size: count, name: filledText }),
  origin: filledText,
  /** How the copy was read, in words, so that another can repeat the comparison. */
  method: text,
  /** `identical`: the same bytes. `agrees`: other bytes, and no difference. `undecided`: none found, but not all read. */
  result: oneOf('identical', 'agrees', 'differs', 'undecided'),
  /** Records, ids or codes, as the subject is a source, a population or a mapping. */
  compared: count,
  differing: count,
  undecided: count,
  differences: listOf(difference),
  agreeing_entries: entries,
  differing_entries: entries,
};

export const COPY_JUDGEMENTS = ['explained', 'exception', 'withdrawn'] as const;
export const OWN_COPY_JUDGEMENT_FIELDS = { line: count, verdict: oneOf(...COPY_JUDGEMENTS) };

export type CopyDifference = ShapeOf<typeof difference>;
export type CopyComparison = { readonly [Key in keyof typeof OWN_COPY_FIELDS]: ShapeOf<(typeof OWN_COPY_FIELDS)[Key]> };
export type CopyJudgement = (typeof COPY_JUDGEMENTS)[number];
