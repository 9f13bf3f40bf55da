import { checkpoint } from '../../../core/platform/work.js';
import { requireSound } from '../../../core/verifier/examination.js';
import { itemAt } from '../../../core/verifier/kinds/grouped-items.js';
import { listQuarantine } from '../../../core/verifier/kinds/refused-rows.js';
import { compareRun, gateRun } from '../../../core/verifier/provenance/gate.js';
import { provenanceKind } from '../../../core/verifier/provenance/kind.js';
import type { ProvenanceResult } from '../../../core/verifier/provenance/result.js';
import type { provenanceRequests } from '../../ipc/contracts/provenance.js';
import type { Context, Handlers } from '../context.js';
import { lastSelection } from '../last-selection.js';

const MOST_EVENTS = 2000;
/** The list marks only the latest runs; any other is gated when it is selected. */
const RUNS_GATED_AHEAD = 30;

const resultOf = ({ engagement }: Context): ProvenanceResult => engagement().examination.result(provenanceKind);

export const handlers = {
  'provenance.overview': (_, context) => {
    const result = resultOf(context);
    return { counts: result.counts, runs: result.runs.toReversed(), quarantine: listQuarantine(result) };
  },

  'provenance.failingRuns': async (_, context) => {
    const result = resultOf(context);
    const latest = result.runs.slice(-RUNS_GATED_AHEAD);
    const failing: string[] = [];
    for (const [done, { key, run }] of latest.entries()) {
      if (run !== null && compareRun(result, run).gate.verdict === 'fail') failing.push(key);
      await checkpoint(context.work, 'Gating the runs', done, latest.length);
    }
    return failing;
  },

  'provenance.gate': ({ run, baseline }, context) => {
    requireSound(context.engagement().examination);
    return gateRun(resultOf(context), run, baseline, context.work);
  },

  'provenance.rows': ({ offset, limit, ...query }, context) => {
    const result = resultOf(context);
    const { rows } = result;
    const search = query.search.trim().toLowerCase();
    const selected = lastSelection(result, 'rows', query, () =>
      result
        .rowsOf(query.key)
        .filter((row) => !query.status || rows.status(row) === query.status)
        .filter((row) => !search || rows.log.idOf(row).toLowerCase().includes(search)),
    );
    const items = Array.from(selected.subarray(offset, offset + limit), (row) => ({
      ...rows.view(row),
      conclusion: context.engagement().conclusionAt(rows.seq(row)),
    }));
    return { total: selected.length, items };
  },

  'provenance.events': async ({ seq }, context) => {
    const { rows } = resultOf(context);
    const row = itemAt(rows, seq);
    const ids = row === undefined ? undefined : (await rows.events.eventsOf([row], context.work)).get(row);
    return { seq, ids: ids?.slice(0, MOST_EVENTS) ?? null };
  },

  'provenance.sql': async ({ fingerprint }, context) => ({
    text: (await resultOf(context).sqlText(fingerprint, context.work)) ?? null,
  }),
} satisfies Handlers<typeof provenanceRequests>;
