import type { LedgerWriter } from '../ledger/writer.js';
import type { ImportOption } from '../portable/options.js';
import type { QuarantineGroup } from '../portable/quarantine-groups.js';
import type { Trouble } from '../portable/trouble-words.js';

export type { ImportOption };

export type ImportOptions = Readonly<Record<string, string | number | readonly string[] | boolean | undefined>>;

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
  /** All of them, by reason. */
  readonly quarantine: readonly QuarantineGroup[];
  readonly warnings: readonly string[];
  /** The warnings, as codes with facts. */
  readonly notices: readonly Trouble[];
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
