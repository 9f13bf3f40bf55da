import { knownNames } from '../../../core/audit/impact/causes.js';
import { drawRuns } from '../../../core/audit/impact/graph.js';
import { knownIn, traceImpact } from '../../../core/audit/impact/impact.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { listQuarantine } from '../../../core/verifier/kinds/refused-rows.js';
import { manifestsKind } from '../../../core/verifier/manifests/kind.js';
import { groupKey } from '../../../core/verifier/manifests/result.js';
import type { runsRequests } from '../../ipc/contracts/runs.js';
import type { Handlers } from '../context.js';

const MOST_SUGGESTIONS = 2000;

export const handlers = {
  'runs.list': (_, { engagement }) => {
    const open = engagement();
    const result = open.examination.result(manifestsKind);
    return {
      runs: result.runs.map(({ seq, origin, id, job, interval, time, status, label, supersededBy }) => ({
        ...{ seq, origin, id, job, interval, time, status, label },
        superseded: supersededBy.length > 0,
        conclusion: open.conclusionAt(seq),
      })),
      quarantine: listQuarantine(result),
    };
  },

  'runs.detail': ({ seq }, { engagement }) => {
    const result = engagement().examination.result(manifestsKind);
    const run = result.runs.find((other) => other.seq === seq);
    if (!run) throw new TieoutError('no-run', 'There is no run at this position in the log.');
    const { key, counts } = result.groups().find((group) => group.key === groupKey(run))!;
    return { run, group: { key, size: counts.total } };
  },

  'runs.graph': (_, { engagement }) => {
    const known = knownIn(engagement().examination);
    const pipeline = known.runs.filter(({ origin }) => origin !== 'tieout');
    return {
      graph: drawRuns(pipeline.length > 0 ? pipeline : known.runs),
      names: knownNames(known).slice(0, MOST_SUGGESTIONS),
    };
  },

  'runs.impact': ({ name }, { engagement }) => {
    const { impact, reach } = traceImpact(engagement().examination, name);
    return { impact, records: reach.records.length, graph: drawRuns(reach.runs, { name, reach }) };
  },

  'runs.affectedRecords': ({ name }, { engagement }) => [...traceImpact(engagement().examination, name).reach.records],
} satisfies Handlers<typeof runsRequests>;
