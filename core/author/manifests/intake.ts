// What the two importers share: each document is stored once, or quarantined with its reason.
import type { ParsedJson } from '../../format/hashing/python-json-parser.js';
import { REFUSAL_KIND } from '../../format/manifests/entries.js';
import { Unreadable, canonicalText } from '../../verifier/manifests/members.js';
import type { Refusal } from '../import/importer.js';
import { RefusalWriter } from '../import/refusal-writer.js';
import { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { JsonDocument } from './documents.js';

/** An import may read a whole folder, so a place must say which file it is in. */
class FileTally extends Tally {
  file = '';

  override refuse(refusal: Refusal): void {
    super.refuse({ ...refusal, place: `${this.file}, ${refusal.place}` });
  }
}

export class Intake {
  readonly tally = new FileTally();
  private readonly refusals: RefusalWriter;

  constructor(writer: LedgerWriter) {
    this.refusals = new RefusalWriter(writer, REFUSAL_KIND, this.tally);
  }

  /** `store` says whether the document was new, or throws Unreadable. `idOf` gives the id that will clear a refusal. */
  take(document: JsonDocument, store: (value: ParsedJson) => boolean, idOf: (value: ParsedJson) => string): void {
    const { file, place } = document;
    this.tally.file = file;
    this.tally.read++;
    if (!('value' in document)) {
      return this.refusals.refuse({ file, place, cells: [document.text] }, '', '', document.problem);
    }
    try {
      this.tally[store(document.value) ? 'accepted' : 'repeats']++;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const origin = { file, place, cells: [canonicalText(document.value)] };
      this.refusals.refuse(origin, '', idOf(document.value), error.message);
    }
  }
}
