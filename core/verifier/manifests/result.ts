import { addCount, emptyCounts, type Finding, type Status, type StatusCounts } from '../../format/portable/status.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { toRanges } from '../../platform/portable/ranges.js';
import { plural } from '../../platform/portable/text.js';
import type { EvidenceGroup, KindResult, ReportTable } from '../kinds/kind.js';
import {
  QUARANTINE_GROUP,
  refusalFindings,
  refusalLabel,
  refusalTables,
  type RefusedRow,
} from '../kinds/refused-rows.js';
import { runTitle } from '../portable/run-words.js';
import type { Run } from './run.js';
import { runTables } from './tables.js';

const ONLY_CLAIMED =
  "What a run read, and what it counted, is its pipeline's own claim, even where the run is verified.";

interface Item {
  readonly seq: number;
  readonly status: Status;
}

function countsOf(items: readonly Item[]): StatusCounts {
  const counts = emptyCounts();
  for (const { status } of items) addCount(counts, status);
  return counts;
}

function groupOf(key: string, label: string, items: readonly Item[]): EvidenceGroup {
  return { key, label, counts: countsOf(items), entries: () => toRanges(items.map(({ seq }) => seq)) };
}

/** The runs of one job are concluded on together. No job's name can give the key of Tieout's own. */
export function groupKey({ origin, namespace, job }: Run): string {
  return origin === 'tieout' ? 'tieout' : `job:${namespace === null ? '' : `${namespace}/`}${job}`;
}

/** One for a job, as a job may have thousands of runs that need review for one reason. */
function* reviewFindings(runs: readonly Run[]): Iterable<Finding> {
  const undecided = runs.filter(({ status }) => status === 'needs-review');
  for (const ofJob of groupBy(undecided, groupKey).values()) {
    const [first] = ofJob;
    const others = ofJob.length > 1 ? `, like ${plural(ofJob.length - 1, 'other run')} of its job` : '';
    const message = `Run ${runTitle(first)} needs review${others}. ${first.doubts.join(' ')}`;
    yield { code: 'run-needs-review', severity: 'warning', message, id: first.id, seq: first.seq };
  }
}

export class RunsResult implements KindResult {
  readonly counts: StatusCounts;
  readonly housekeeping: number;
  readonly exportRefusals: readonly string[];
  readonly notes: readonly string[];
  private readonly refused: readonly Item[];
  private readonly statuses: ReadonlyMap<number, Status>;
  private labels?: ReadonlyMap<number, string>;
  private knownGroups?: readonly EvidenceGroup[];

  constructor(
    /** In the log's order. */
    readonly runs: readonly Run[],
    private readonly refusals: readonly RefusedRow[],
  ) {
    this.refused = refusals.map(({ seq }) => ({ seq, status: 'quarantined' }));
    const items = [...runs, ...this.refused].sort((a, b) => a.seq - b.seq);
    this.statuses = new Map(items.map(({ seq, status }) => [seq, status]));
    this.counts = countsOf(items);
    this.housekeeping = runs.filter(({ origin }) => origin === 'tieout').length;
    this.notes = runs.length > this.housekeeping ? [ONLY_CLAIMED] : [];
    this.exportRefusals = runs
      .flatMap(({ findings }) => findings)
      .filter(({ code, severity }) => code === 'stage-unbalanced' && severity === 'error')
      .map(({ message }) => message);
  }

  quarantine(): readonly RefusedRow[] {
    return this.refusals;
  }

  *findings(): Iterable<Finding> {
    for (const run of this.runs) yield* run.findings;
    yield* reviewFindings(this.runs);
    yield* refusalFindings('run-quarantined', this.refusals);
  }

  groups(): readonly EvidenceGroup[] {
    this.knownGroups ??= [
      ...[...groupBy(this.runs, groupKey)].map(([key, runs]) =>
        groupOf(key, key === 'tieout' ? "Tieout's own runs" : `Runs of ${runs[0].job}`, runs),
      ),
      ...(this.refused.length > 0
        ? [groupOf(QUARANTINE_GROUP.key, 'Quarantined manifests and events', this.refused)]
        : []),
    ];
    return this.knownGroups;
  }

  forEachItem(visit: (seq: number, status: Status) => void): void {
    this.statuses.forEach((status, seq) => visit(seq, status));
  }

  statusOf(seq: number): Status | undefined {
    return this.statuses.get(seq);
  }

  labelOf(seq: number): string | undefined {
    this.labels ??= new Map([
      ...this.runs.map((run) => [run.seq, `run ${runTitle(run)}`] as const),
      ...this.refusals.map((refusal) => [refusal.seq, refusalLabel(refusal)] as const),
    ]);
    return this.labels.get(seq);
  }

  tables(): readonly ReportTable[] {
    const refusals = refusalTables('Quarantined manifests and events', this.refusals, this.refusals.length);
    return [...runTables(this.runs), ...refusals];
  }
}
