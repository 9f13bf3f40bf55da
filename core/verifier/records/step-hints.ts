// When records fail against a table, the steps that would mend them. This is advice, and decides nothing.
import { suggestIdSteps, suggestSteps } from '../../sources/recipe/suggest-steps.js';
import type { Reading } from './completeness.js';
import type { Judge } from './judge.js';
import { OUTCOME } from './outcomes.js';
import { ROW, type RowStore } from './row-store.js';
import type { SourceRows } from './source-rows.js';
import type { StepHint } from './views.js';

const MOST_TRIED = 250_000;

/** Call while `rows` holds the reading's source. */
export function stepHints(
  store: RowStore,
  { source, columns, batches }: Reading,
  rows: SourceRows,
  judge: Judge,
): StepHint[] {
  const { dataset, field, runs } = batches.at(-1)!;
  const unfound = new Set<string>();
  const pairs: [cell: string, claimed: string][] = [];
  const isIdentity = judge.mapping.tables?.length === 0;
  for (let run = 0; run < runs.length; run += 2) {
    for (let row = runs[run]; row < runs[run + 1] && unfound.size + pairs.length < MOST_TRIED; row++) {
      const outcome = store.outcome.get(row);
      if (outcome === OUTCOME.verified || store.type.get(row) !== ROW.value) continue;
      if (outcome === OUTCOME['id-not-in-source']) unfound.add(store.ids.text(store.record.get(row)));
      else if (outcome === OUTCOME['source-mismatch'] || outcome === OUTCOME['mapping-mismatch']) {
        const cell = store.text(store.code.get(row) || store.found.get(row))!;
        const claimed = store.text(isIdentity ? store.value.get(row) : store.detail.get(row));
        if (claimed !== null && claimed !== cell) pairs.push([cell, claimed]);
      }
    }
  }
  const unclaimed: string[] = [];
  const listed = unfound.size > 0 && columns!.id_columns.length === 1 ? rows.listed.length : 0;
  for (let at = 0; at < listed && unclaimed.length < MOST_TRIED; at++) {
    if (store.lastRow.get(rows.listed.get(at)) === 0) unclaimed.push(store.ids.text(rows.listed.get(at)));
  }
  const found = {
    id: unclaimed.length > 0 ? suggestIdSteps(unclaimed, unfound) : undefined,
    raw: pairs.length > 0 ? suggestSteps(pairs) : undefined,
  };
  return (['id', 'raw'] as const).flatMap((of) => (found[of] ? [{ source, dataset, field, of, ...found[of] }] : []));
}
