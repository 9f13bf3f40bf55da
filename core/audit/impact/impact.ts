import type { Work } from '../../platform/work.js';
import { requireSound, withExamination, type Examination } from '../../verifier/examination.js';
import { manifestsKind } from '../../verifier/manifests/kind.js';
import type { Run } from '../../verifier/manifests/run.js';
import { refText } from '../../verifier/portable/run-words.js';
import { findSeeds, type Known } from './causes.js';
import { joinIntervals } from './intervals.js';
import type { AffectedRun, Impact } from './views.js';
import { Walk, type Reach } from './walk.js';

export function knownIn(examination: Examination): Known {
  const { runs } = examination.result(manifestsKind);
  return { runs, tokens: examination.records.tokens(), sources: [...examination.sources.values()] };
}

const unique = (names: readonly string[]): string[] => [...new Set(names)];

/** A run that reads and writes nothing further, such as a report or a mailing, is itself a consumer. */
function consumersOf(run: Run): readonly string[] {
  return run.outputs.length === 0 && run.inputs.length > 0 && run.consumers.length === 0 ? [run.job] : run.consumers;
}

function detailsOf({ id, job, seq, status, label, supersededBy, interval, outputs }: Run): AffectedRun {
  return { id, job, seq, status, label, superseded: supersededBy.length > 0, interval, outputs: outputs.map(refText) };
}

function replayPlan(jobs: Reach['jobs']): Impact['replay'] {
  return jobs
    .map((runs) => runs.filter(({ supersededBy }) => supersededBy.length === 0))
    .filter((runs) => runs.length > 0)
    .map((runs) => ({
      job: runs[0].job,
      intervals: joinIntervals(runs.flatMap(({ interval }) => (interval ? [interval] : []))),
    }));
}

/** All of the impact but the records' ids, which may be millions. */
export function traceImpact(examination: Examination, name: string): { impact: Omit<Impact, 'records'>; reach: Reach } {
  requireSound(examination);
  const known = knownIn(examination);
  const seeds = findSeeds(name, known);
  const reach = new Walk(known, examination.records, examination.evidence.log.size).from(seeds);
  const { runs } = reach;
  const causes = [...new Map(seeds.map(({ cause }) => [`${cause.type} ${cause.name}`, cause])).values()];
  const sources = new Set(causes.filter(({ type }) => type === 'source').map((cause) => cause.name));
  const impact = {
    schema_version: 1,
    name,
    matched: causes.filter((cause) => cause.type !== 'data' || !sources.has(cause.name)),
    runs: unique(runs.map(({ id }) => id)),
    outputs: unique([...runs.flatMap(({ outputs }) => outputs.map((output) => output.name)), ...reach.datasets.keys()]),
    consumers: unique(runs.flatMap(consumersOf)),
    replay: replayPlan(reach.jobs),
    run_details: runs.map(detailsOf),
    tokens: [...reach.tokens],
  } as const;
  return { impact, reach };
}

/** Everything downstream of a bad input, source document, transform, mapping version, token or run. */
export function impactOf(bundleOrLedger: string, name: string, work: Work = {}): Promise<Impact> {
  return withExamination(
    bundleOrLedger,
    (examination) => {
      const { impact, reach } = traceImpact(examination, name);
      return { ...impact, records: Array.from(reach.records, (index) => examination.records.row(index).id) };
    },
    work,
  );
}
