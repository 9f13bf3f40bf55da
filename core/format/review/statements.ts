// The types of line that release 1 did not have, each with the fields that it adds to those of every line. Release 1
// answers such a line with "update Tieout", where it would call a new field in an old type damage. So a type is frozen
// once released, and a new one is a line here. docs/reviews.md says what each means.
import { address, count, filledText, instant, listOf, nullable, object, oneOf, text } from '../log/body.js';
import { OWN_COPY_FIELDS, OWN_COPY_JUDGEMENT_FIELDS } from '../outside/own-copy.js';
import { digest, plan, ranges, recordName } from './fields.js';

const carriedException = object({
  id: digest,
  number: count,
  label: text,
  note: text,
  reviewer: filledText,
  at: instant,
  record: recordName,
  group: nullable(object({ kind: filledText, key: text })),
  entries: ranges,
  state: oneOf('open', 'corrected', 'cleared'),
  resolution: nullable(text),
});

export const STATEMENTS = {
  'designed-draw': {
    seed: filledText,
    dataset: nullable(text),
    field: nullable(text),
    status: nullable(oneOf('verified', 'needs-review', 'failed', 'irrecoverable', 'quarantined', 'unstamped')),
    source: nullable(address),
    changed_since: nullable(object({ seal: digest, entries: ranges })),
    stratify: nullable(oneOf('status', 'source', 'value')),
    size: count,
    population: count,
    plan,
    key_entries: listOf(count),
    entries: listOf(count),
  },
  'own-copy': OWN_COPY_FIELDS,
  'own-copy-judgement': OWN_COPY_JUDGEMENT_FIELDS,
  abandonment: { draw: count },
  'roll-forward': {
    earlier: digest,
    reviews: listOf(object({ reviewer: filledText, fingerprint: filledText, head: digest })),
    signed_off: ranges,
    accepted: ranges,
    exceptions: listOf(carriedException),
  },
  'exception-cleared': { exception: digest },
  'review-note': { on: digest, about: text },
  'note-reply': { on: digest },
  'note-cleared': { on: digest },
  engagement: { client: text, period: text, objective: text, conclusion: text },
};
