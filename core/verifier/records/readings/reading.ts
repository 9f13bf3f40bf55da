// What rung 4 asks of a source that is not a plain table. A reading says what the source holds for an id; the verifier
// takes that through the recipe's steps and mappings, and only then calls anything verified.
import type { Source } from '../../../format/log/shared-entries.js';
import type { Recipe } from '../../../format/records/recipe.js';
import type { ByteSource } from '../../../platform/byte-source.js';
import type { Work } from '../../../platform/work.js';
import type { RowRecipe } from '../../../sources/recipe/row-recipe.js';
import type { Siblings } from '../../../sources/table/table-reader.js';
import type { Continuation, Unread } from '../../../sources/table/table.js';
import type { Citation, SourceColumns, SourcePlace } from '../views.js';

/** The batches that read one source in one way. Every file stays open until their records have been judged. */
export interface ReadingTask {
  readonly source: Source;
  readonly bytes: ByteSource;
  /** Null for a batch that has none, which keeps the result that release 1 gave it. */
  readonly recipe: Recipe | null;
  /** The recipe's columns, or else the batch's. */
  readonly columns: SourceColumns | null;
  /** The recipe's steps and mapping tables. */
  readonly rows: RowRecipe;
  /** The ids of the records that will be judged. */
  ids(): Iterable<string>;
  /** Another enclosed file. If it is missing, altered or withheld this throws, and the records say so. */
  open(address: string): Promise<ByteSource>;
  /** The files that a reader's `parts` name. */
  siblings(reader: Recipe['reader']): Promise<Siblings>;
  /** Makes something once for all the readings of this source, such as its parsed pages. */
  once<T>(key: string, make: () => Promise<T>): Promise<T>;
  readonly work: Work;
}

export interface Claim {
  readonly id: string;
  readonly value: string;
  readonly raw: string | null;
  /** The codes that would give its value: its raw value if it has one, else those that the mapping turns into it. */
  codes(): readonly string[];
  /** Whether the record would stand if the source said this; a list is several cells of one id. */
  accepts(said: string | readonly string[]): boolean;
}

export type { Citation };

export type UndecidedCode =
  'pdf-undecided' | 'passage-undecided' | 'overlay-undecided' | 'source-not-a-table' | 'ids-merged';

export type Judgement = Citation & {
  /** In the reading's unit. */
  readonly place?: number | null;
} & (
    | /** Beyond doubt, as written. The record is verified if that gives its value, and fails if not. */
      { readonly status: 'says'; readonly said: string | readonly string[] }
      /** It fails, though the source gives no one value in its place. `reason` is a sentence. */
    | { readonly status: 'contradicts'; readonly reason: string }
    /** It fails: the source was read whole, and lacks the id. */
    | { readonly status: 'absent' }
    | { readonly status: 'undecided'; readonly code: UndecidedCode; readonly reason: string }
  );

export interface ListedId {
  /** As a record would have it, after the id steps; '' for a row whose id is blank. */
  readonly id: string;
  readonly place: number;
  /** Its value as written, if that is beyond doubt. */
  readonly said?: string;
}

export interface SourceReading {
  readonly unit: SourcePlace['unit'];
  /** Also asked about records from other sources, to see whether this one contradicts them. */
  judge(claim: Claim): Judgement;
  /** The ids that the ledger must account for, or they are omitted. Null if the source is no list of ids. */
  readonly listed: Iterable<ListedId> | null;
  readonly unread?: readonly Unread[];
  /** Where the source may be one page of a server's reply. Pages of one download have the same `header`. */
  readonly reply?: { readonly header: string; readonly continuation: Continuation | null };
  /** Sentences about how the source was read. */
  readonly warnings?: readonly string[];
}

/**
 * A TieoutError leaves the records needing review: as `recipe-unknown` if its code is `reader-unknown` (a format or
 * version of a later release), and otherwise as `source-unreadable`, with its words.
 */
export type Reader = (task: ReadingTask) => Promise<SourceReading>;
