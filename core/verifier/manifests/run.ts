// What the command line, the window and the workpaper are told about runs. Plain data, free of Node.
import type { Finding, Status } from '../../format/portable/status.js';

/** Something that a run read or wrote. */
export interface DataRef {
  readonly namespace: string | null;
  readonly name: string;
  /** Null if it is not pinned. A snapshot that is known only by its id has that id as both name and version. */
  readonly version: string | null;
  /** The key that named a snapshot: `rate_snapshot`. */
  readonly role: string | null;
  /** Its other names, such as the table that a folder of files stands for. */
  readonly aliases?: readonly { readonly namespace: string | null; readonly name: string }[];
}

export interface Stage {
  readonly name: string;
  /** What one counted thing is: "parcel", "event". */
  readonly grain: string | null;
  readonly extracted: number;
  readonly accepted: number;
  readonly quarantined: number;
  readonly deleted: number;
  readonly published: number | null;
}

export interface CheckedStage extends Stage {
  readonly balances: boolean;
  /** "1,147 extracted = 1,139 accepted + 6 quarantined + 2 deleted", then published against accepted. */
  readonly arithmetic: readonly { readonly text: string; readonly holds: boolean }[];
}

export interface CheckedOutput {
  /** Null if the claim does not say which output it is about. */
  readonly output: string | null;
  readonly checksum: string;
  /** `claimed`: nothing enclosed, or a checksum that cannot be recomputed. `damaged`: the blob is missing or altered. */
  readonly state: 'matches' | 'differs' | 'claimed' | 'damaged';
  readonly file: { readonly name: string; readonly address: string } | null;
  /** What the file's raw bytes give. */
  readonly recomputed: string | null;
}

export interface Retention {
  /** Null for all the inputs. */
  readonly input: string | null;
  /** An instant, or a date whose whole day is included. */
  readonly until: string;
}

export type RunLabel = 'run' | 'identical-replay' | 'failed-retry' | 'correction' | 'forward-repair';
export type Interval = readonly [start: string, end: string];

export interface Run {
  /** The position of its entry, or of its first event. */
  readonly seq: number;
  readonly origin: 'manifest' | 'openlineage' | 'tieout';
  /** The id that its pipeline gave it, or else its digest. */
  readonly id: string;
  readonly job: string;
  readonly namespace: string | null;
  readonly time: string;
  readonly inputs: readonly DataRef[];
  readonly outputs: readonly DataRef[];
  readonly consumers: readonly string[];
  readonly interval: Interval | null;
  /** Code digests, and versions of configuration, schema and mapping, under the keys that named them. */
  readonly versions: readonly (readonly [key: string, version: string])[];
  /** The text that `digest` covers. Both are null for OpenLineage. */
  readonly manifest: string | null;
  readonly digest: string | null;
  readonly claimedDigest: string | null;
  readonly stages: readonly CheckedStage[];
  readonly retention: readonly Retention[];
  /** OpenLineage only: the merged events, oldest first, and the run that started this one. */
  readonly events: readonly { readonly type: string; readonly time: string }[];
  readonly parent: string | null;
  /** Tieout's own runs only: how many entries before `seq` are its work. */
  readonly appended: number;

  // Filled in by the checks.
  status: Status;
  label: RunLabel;
  checksums: readonly CheckedOutput[];
  /** Ids of other runs. */
  readonly supersedes: string[];
  readonly supersededBy: string[];
  readonly findings: Finding[];
  /** Why a machine cannot verify it, as sentences. */
  readonly doubts: string[];
}

type Known = Pick<Run, 'seq' | 'origin' | 'id' | 'job' | 'time' | 'inputs' | 'outputs'> & Partial<Run>;

/** A run that has not been checked yet. */
export function newRun(known: Known): Run {
  return {
    namespace: null,
    consumers: [],
    interval: null,
    versions: [],
    manifest: null,
    digest: null,
    claimedDigest: null,
    stages: [],
    retention: [],
    events: [],
    parent: null,
    appended: 0,
    status: 'needs-review',
    label: 'run',
    checksums: [],
    supersedes: [],
    supersededBy: [],
    findings: [],
    doubts: [],
    ...known,
  };
}
