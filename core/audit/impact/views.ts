// The result of `tieout impact --json`, and the graph that the window draws. Plain data, free of Node.
import type { Status } from '../../format/portable/status.js';
import type { Interval, RunLabel } from '../../verifier/manifests/run.js';

export interface Cause {
  readonly type: 'data' | 'source' | 'transform' | 'mapping' | 'token' | 'version' | 'run';
  readonly name: string;
}

export interface AffectedRun {
  readonly id: string;
  readonly job: string;
  readonly seq: number;
  readonly status: Status;
  readonly label: RunLabel;
  readonly superseded: boolean;
  readonly interval: Interval | null;
  /** With their versions. */
  readonly outputs: readonly string[];
}

export interface Impact {
  readonly schema_version: 1;
  readonly name: string;
  /** What the name was taken to mean. */
  readonly matched: readonly Cause[];
  /** Ids, each before the runs that read what it wrote. */
  readonly runs: readonly string[];
  readonly outputs: readonly string[];
  readonly consumers: readonly string[];
  /** In the order in which to run them. Intervals that touch are joined, and superseded runs are left out. */
  readonly replay: readonly { readonly job: string; readonly intervals: readonly Interval[] }[];
  readonly run_details: readonly AffectedRun[];
  readonly tokens: readonly string[];
  /** Ids of the records whose current value is affected. */
  readonly records: readonly string[];
}

export interface GraphNode {
  readonly type: 'cause' | 'data' | 'run' | 'consumer';
  readonly label: string;
  /** A second line: a version, an interval, a count. */
  readonly detail: string;
  /** The name under which to look up its own impact. */
  readonly name: string | null;
  /** For a run; for a job, its worst run. */
  readonly run: { readonly seq: number; readonly status: Status } | null;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  /** Positions in `nodes`. */
  readonly edges: readonly (readonly [from: number, to: number])[];
  /** Whether the runs of a job, being many, are drawn as one. */
  readonly byJob: boolean;
  /** Runs that did not fit, or that read and wrote nothing. */
  readonly runsLeftOut: number;
}
