// The three questions asked of a run. Every observation in the run is asked them, so a retry cannot hide its first try.
import { TieoutError } from '../../platform/errors.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import type { ProvenanceLog } from './provenance-log.js';
import type { ProvenanceResult } from './result.js';
import type { GateResult, MismatchedRow } from './views.js';

const NONE = -1;
const MOST_DETAILS = 1000;

function requireRun({ runs, rows }: ProvenanceResult, name: string): number {
  const names = runs.flatMap(({ run }) => run ?? []);
  if (names.includes(name)) return rows.log.runs.find(name);
  const latest = names.slice(-10).map(quoted).join(', ');
  throw new TieoutError('unknown-run', `There is no run ${quoted(name)}.`, {
    remedy: latest ? `The latest runs are ${latest}.` : 'Import row provenance that has a training_run_id.',
  });
}

/** The run last marked good; for a run that is itself good, the one marked before it. */
function lastGoodRun({ rows, runs }: ProvenanceResult, run: string): string | null {
  const known = new Set(runs.map((summary) => summary.run));
  const good = [...rows.log.goodRuns.keys()].filter((name) => known.has(name));
  return good[(good.includes(run) ? good.indexOf(run) : good.length) - 1] ?? null;
}

/** For each id, its latest observation among `rows`. */
function latestById(log: ProvenanceLog, rows: Iterable<number>): Int32Array {
  const latest = new Int32Array(log.ids.size).fill(NONE);
  for (const row of rows) {
    const id = log.rows.id.get(row);
    if (latest[id] === NONE || log.isLater(row, latest[id])) latest[id] = row;
  }
  return latest;
}

function* rowsBefore(log: ProvenanceLog, current: Int32Array): Iterable<number> {
  for (let row = 0; row < log.rowCount; row++) {
    const mine = current[log.rows.id.get(row)];
    if (mine !== NONE && log.isLater(mine, row)) yield row;
  }
}

function countFingerprints(log: ProvenanceLog, rows: Uint32Array, current: Int32Array): Record<string, number> {
  const counts = new Map<number, number>();
  const retried = new Set<string>();
  for (const row of rows) {
    const [id, fingerprint] = [log.rows.id.get(row), log.rows.fingerprint.get(row)];
    // An output row counts once under each of its fingerprints, however often it was observed.
    if (current[id] !== row) {
      if (fingerprint === log.rows.fingerprint.get(current[id]) || retried.has(`${id},${fingerprint}`)) continue;
      retried.add(`${id},${fingerprint}`);
    }
    counts.set(fingerprint, (counts.get(fingerprint) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].map(([fingerprint, count]) => [log.fingerprints.text(fingerprint), count]));
}

function countUndecided(result: ProvenanceResult, run: string, baseline: number | undefined): number {
  const { membership, rows } = result;
  const index = rows.log.runs.find(run);
  const compared = baseline === undefined ? [index] : [index, baseline];
  let undecided = membership.unrecordedOf(index).length + membership.ambiguousIn(...compared);
  for (const { scope } of result.quarantine()) if (scope === run) undecided++;
  return undecided;
}

function notesOn(gate: Omit<GateResult, 'notes'>): string[] {
  const about = (count: number, text: string): string[] => (count > 0 ? [`${plural(count, 'row')}: ${text}`] : []);
  const alone = 'No baseline was named and no earlier run is marked good, so the rows were compared with no other run.';
  return [
    ...(gate.baseline === null ? [`${alone} Phantom changes are against each row's previous observation.`] : []),
    ...about(gate.failed_rows, 'contradicted by the enclosed SQL or event ids. Verification names them.'),
    ...about(gate.undecided_rows, 'not compared (quarantined, without provenance, or one of several observations).'),
    ...about(
      gate.shared_rows,
      'one observation serves both runs. If the pipeline keeps one row for each output_row_id, a change would not show.',
    ),
    ...about(gate.dropped_rows, 'in the baseline, but not in this run.'),
  ];
}

/** The gate without its phantom details, and the observations (earlier, later) from which they are made. */
export function compareRun(
  result: ProvenanceResult,
  run: string,
  namedBaseline?: string,
): { readonly gate: GateResult; readonly phantomPairs: readonly (readonly [number, number])[] } {
  const { membership, rows: checked } = result;
  const { log } = checked;
  const index = requireRun(result, run);
  if (namedBaseline === run) {
    throw new TieoutError('own-baseline', 'A run cannot be its own baseline.', { remedy: 'Name an earlier run.' });
  }
  const baseline = namedBaseline ?? lastGoodRun(result, run);
  const baselineIndex = baseline === null ? undefined : requireRun(result, baseline);
  const rows = membership.rowsOf(index);
  const current = latestById(log, rows);
  const before = latestById(
    log,
    baselineIndex === undefined ? rowsBefore(log, current) : membership.rowsOf(baselineIndex),
  );

  const [isPhantom, isMismatched] = [new Uint8Array(log.ids.size), new Uint8Array(log.ids.size)];
  const phantom: string[] = [];
  const phantomPairs: [number, number][] = [];
  const notePhantom = (id: number, earlier: number, later: number): void => {
    if (isPhantom[id] || earlier === NONE || log.countOf(earlier) !== log.countOf(later)) return;
    if (log.sameEvents(earlier, later)) return;
    isPhantom[id] = 1;
    if (phantom.push(log.ids.text(id)) <= MOST_DETAILS) phantomPairs.push([earlier, later]);
  };
  const tally = { rows: 0, missing_rows: 0, differing_rows: 0, dropped_rows: 0, shared_rows: 0, failed_rows: 0 };
  const mismatches: MismatchedRow[] = [];
  const noteMismatch = (id: number, difference: MismatchedRow['difference']): void => {
    isMismatched[id] = 1;
    tally[difference === 'missing' ? 'missing_rows' : 'differing_rows']++;
    if (mismatches.length < MOST_DETAILS) mismatches.push({ output_row_id: log.ids.text(id), difference });
  };

  for (const row of rows) {
    const id = log.rows.id.get(row);
    if (current[id] === row) tally.rows++;
    else notePhantom(id, row, current[id]);
    notePhantom(id, before[id], row);
    if (checked.status(row) === 'failed') tally.failed_rows++;
    if (baseline === null || isMismatched[id]) continue;
    if (before[id] === NONE) noteMismatch(id, 'missing');
    else if (before[id] === row) tally.shared_rows++;
    else if (!log.sameClaim(before[id], row)) noteMismatch(id, log.sameEvents(before[id], row) ? 'sql' : 'events');
  }
  for (const member of membership.unrecordedOf(index)) {
    const id = log.members.id.get(member);
    tally.rows++;
    if (baseline !== null && before[id] === NONE) noteMismatch(id, 'missing');
    before[id] = NONE;
  }
  before.forEach((row, id) => row !== NONE && current[id] === NONE && tally.dropped_rows++);

  const fingerprints = countFingerprints(log, rows, current);
  const mismatched_rows = tally.missing_rows + tally.differing_rows;
  const undecided_rows = countUndecided(result, run, baselineIndex);
  const fails = Object.keys(fingerprints).length > 1 || phantom.length + mismatched_rows + tally.failed_rows > 0;
  const verdict = fails ? 'fail' : undecided_rows > 0 ? 'incomplete' : 'pass';
  const answers = { run, baseline, verdict, fingerprints, mismatched_rows, phantom } as const;
  const gate = { ...answers, ...tally, undecided_rows, mismatches, phantom_details: [] };
  return { gate: { ...gate, notes: notesOn(gate) }, phantomPairs };
}

/** The ids of `from` that `others` lacks, counting repeats. */
function without(from: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const id of others) left.set(id, (left.get(id) ?? 0) + 1);
  return from.filter((id) => {
    const count = left.get(id) ?? 0;
    left.set(id, count - 1);
    return count <= 0;
  });
}

export async function gateRun(
  result: ProvenanceResult,
  run: string,
  baseline: string | undefined,
  work: Work,
): Promise<GateResult> {
  const { log, events } = result.rows;
  const { gate, phantomPairs } = compareRun(result, run, baseline);
  const known = await events.eventsOf(phantomPairs.flat(), work);
  const phantom_details = phantomPairs.map(([earlier, later]) => {
    const [was, is] = [known.get(earlier), known.get(later)];
    return {
      output_row_id: log.idOf(later),
      event_count: log.countOf(later),
      added: was && is ? without(is, was) : null,
      removed: was && is ? without(was, is) : null,
    };
  });
  return { ...gate, phantom_details };
}
