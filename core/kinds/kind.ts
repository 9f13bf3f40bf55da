// What a kind of evidence provides. Each kind is one folder of core/, and one line in registry.ts.
import type { LedgerWriter } from '../ledger/writer.js';
import type { BlobReader } from '../log/blobs.js';
import type { LogEntry, LogReader } from '../log/log.js';
import type { Source } from '../log/shared-entries.js';
import type { SeqRanges } from '../portable/ranges.js';
import type { Finding, FindingCounts, Status, StatusCounts } from '../portable/status.js';
import type { Work } from '../work.js';

/** An option of `tieout import`. The command line and the window's import form are both made from these. */
export interface ImportOption {
  /** In camel case; the flag is its kebab case. Importers that share a name must agree on its type. */
  readonly name: string;
  readonly type: 'text' | 'file' | 'folder' | 'flag';
  readonly repeatable?: boolean;
  readonly label: string;
  readonly help: string;
}

export type ImportOptions = Readonly<Record<string, string | readonly string[] | boolean | undefined>>;

export interface Refusal {
  /** "line 12". */
  readonly place: string;
  readonly id: string | null;
  readonly reason: string;
}

/** What a stamp or an import did. `read = accepted + repeats + quarantined`. */
export interface IngestResult {
  readonly read: number;
  readonly accepted: number;
  /** Rows that this file or the ledger already had. */
  readonly repeats: number;
  readonly quarantined: number;
  /** The first hundred of the refused rows, those that an earlier run refused included; the log has them all. */
  readonly refusals: readonly Refusal[];
  readonly warnings: readonly string[];
  /** What was read and made, for the run's own manifest: file names with their addresses, and dataset names. */
  readonly inputs: readonly { readonly name: string; readonly version: string }[];
  readonly outputs: readonly string[];
}

export interface Importer {
  /** The KIND of `tieout import`. */
  readonly name: string;
  readonly title: string;
  /** What the file must hold, in a sentence or two. */
  readonly help: string;
  readonly acceptsFolder?: boolean;
  readonly options: readonly ImportOption[];
  /** Must append nothing when it is repeated. */
  run(writer: LedgerWriter, path: string, options: ImportOptions): Promise<IngestResult>;
}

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
  forEachItem(visit: (seq: number, status: Status) => void): void;
  /** Undefined if no counted item is at that position. */
  statusOf(seq: number): Status | undefined;
  /** What a reader of a review would know the item at that position by. */
  labelOf(seq: number): string | undefined;
  /** This kind's part of the workpaper. */
  tables(): readonly ReportTable[];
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
  readonly importers: readonly Importer[];
  startCheck(context: CheckContext): KindCheck<Result>;
}
