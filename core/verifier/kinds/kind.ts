// What the verifier needs of a kind of evidence. Each kind is one folder beside this one, and one line in registry.ts.
import type { LogEntry, LogReader } from '../../format/log/log.js';
import type { Source } from '../../format/log/shared-entries.js';
import type { Seq } from '../../format/portable/numbers.js';
import type { Finding, FindingCounts, Status, StatusCounts } from '../../format/portable/status.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';
import type { Work } from '../../platform/work.js';
import type { BlobReader } from '../blobs.js';

export interface CheckContext {
  /** A proof holds only some entries, so nothing can be said there about what is absent. */
  readonly scope: 'bundle' | 'ledger' | 'proof';
  readonly log: LogReader;
  readonly blobs: BlobReader;
  /** By address. Complete by the time `finish` is called. */
  readonly sources: ReadonlyMap<string, Source>;
  /** The time of the seal, or now in a ledger. */
  readonly asOf: string;
}

/** Items that a reviewer concludes on together: a token, a run, a model version. */
export interface EvidenceGroup {
  /** Unique within the kind, and the same whenever this bundle is opened. */
  readonly key: string;
  readonly label: string;
  readonly counts: StatusCounts;
  /** The positions of its items. */
  entries(): SeqRanges;
}

/** Something other than an item that holds back `pass` until a reviewer accepts it with a note: a voided run, say. */
export interface OpenMatter {
  /** `void`, `unread`: the code of its to-do item, and the KIND of `--group KIND:KEY`. */
  readonly kind: string;
  /** Unique within that kind, and the same whenever this bundle is opened. */
  readonly key: string;
  /** What a reader of a review would know it by. */
  readonly label: string;
  /** What is left to do until it is accepted, as a sentence. */
  readonly todo: string;
  readonly facts?: Readonly<Record<string, string | number | boolean | null>>;
}

/** A short table for the workpaper. */
export interface ReportTable {
  readonly title: string;
  readonly note?: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

export interface KindResult {
  readonly counts: StatusCounts;
  /** How many of the items only describe Tieout's own runs, and so do not keep a bundle from being empty. */
  readonly housekeeping?: number;
  /** A failed item must have an error finding. May be made lazily. */
  findings(): Iterable<Finding>;
  /** How many there are, if that is known without making them. */
  findingCounts?(): FindingCounts;
  groups(): readonly EvidenceGroup[];
  /** Visits every counted item. An item is known by the position of one entry, which is what a review accepts. */
  forEachItem(visit: (seq: Seq, status: Status) => void): void;
  /** Undefined if no counted item is at that position. */
  statusOf(seq: Seq): Status | undefined;
  /** What a reader of a review would know the item at that position by. */
  labelOf(seq: Seq): string | undefined;
  /** This kind's part of the workpaper. */
  tables(): readonly ReportTable[];
  readonly matters?: readonly OpenMatter[];
  /** Facts about the scope that the reader of a verdict should know. */
  readonly notes?: readonly string[];
  /** Reasons for `export` to refuse, unless it is overridden. */
  readonly exportRefusals?: readonly string[];
}

export interface KindCheck<Result extends KindResult = KindResult> {
  /** Called for each entry of this kind, in order. Throws MalformedBody for one that breaks the kind's rules. */
  accept(entry: LogEntry): void;
  finish(work: Work): Promise<Result>;
}

export interface EvidenceKind<Result extends KindResult = KindResult> {
  /** Its key in reports: `row-provenance`. */
  readonly name: string;
  readonly title: string;
  /** What one item is called: `['record', 'records']`. */
  readonly noun: readonly [one: string, many: string];
  readonly entryKinds: readonly string[];
  startCheck(context: CheckContext): KindCheck<Result>;
}
