// The findings of row provenance, and its part of the workpaper.
import type { Finding } from '../../format/portable/status.js';
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import type { ReportTable } from '../kinds/kind.js';
import { refusalFindings, refusalTables } from '../kinds/refused-rows.js';
import { SQL_LABELS, describeOrders } from '../portable/provenance-words.js';
import { isContradiction } from './check-events.js';
import { compareRun } from './gate.js';
import type { ProvenanceResult } from './result.js';
import type { RunSummary } from './views.js';

const MOST_RUNS = 50;

function* failedRows({ rows, counts }: ProvenanceResult): Iterable<Finding> {
  for (let row = 0; counts.failed > 0 && row < rows.length; row++) {
    if (rows.status(row) !== 'failed') continue;
    const { id, seq, run, reason } = rows.view(row);
    const code = isContradiction(rows.events.outcome(row)) ? 'provenance-events-mismatch' : 'provenance-row-sql';
    const message = `Output row ${quoted(id)}${run === null ? '' : ` of run ${quoted(run)}`}: ${reason}`;
    yield { code, severity: 'error', message, id, seq };
  }
}

function* runWarnings(result: ProvenanceResult, { key, label, run, counts, sql }: RunSummary): Iterable<Finding> {
  const { rows, membership } = result;
  const warning = (code: string, text: string): Finding => ({
    code,
    severity: 'warning',
    message: `${label}: ${text}`,
  });
  if (counts['needs-review'] > 0) {
    const first = rows.view(result.rowsOf(key).find((row) => rows.status(row) === 'needs-review')!);
    const text = `${plural(counts['needs-review'], 'row is', 'rows are')} claimed, not verified.`;
    yield { ...warning('provenance-claimed', `${text} The first: ${first.reason}`), id: first.id, seq: first.seq };
  }
  if (run === null) return;
  const index = rows.log.runs.find(run);
  if (sql.length > 1) yield warning('provenance-mixed-sql', `it uses ${formatCount(sql.length)} SQL fingerprints.`);
  if (counts.unstamped > 0) {
    const [first] = membership.unrecordedOf(index);
    const id = rows.log.ids.text(rows.log.members.id.get(first));
    const text = `it lists ${plural(counts.unstamped, 'row')} without provenance. The first is ${quoted(id)}.`;
    yield { ...warning('provenance-unrecorded', text), id, seq: rows.log.members.seq.get(first) };
  }
  const ambiguous = membership.ambiguousIn(index);
  if (ambiguous > 0) {
    const text = `${plural(ambiguous, 'member')} could mean more than one observation; the membership gives no time.`;
    yield warning('provenance-member-ambiguous', text);
  }
}

export function* provenanceFindings(result: ProvenanceResult, aboutFiles: readonly Finding[]): Iterable<Finding> {
  yield* aboutFiles;
  yield* failedRows(result);
  for (const run of result.runs) yield* runWarnings(result, run);
  yield* refusalFindings('provenance-quarantined', result.quarantine());
}

export function provenanceTables(result: ProvenanceResult): ReportTable[] {
  const runs = result.runs.slice(-MOST_RUNS);
  const cut = runs.length < result.runs.length ? ` Only the last ${MOST_RUNS} runs are listed.` : '';
  const gates = runs.flatMap(({ run }) => (run === null ? [] : compareRun(result, run).gate));
  const sql = new Map(runs.flatMap((run) => run.sql.map((state) => [state.fingerprint, state])));
  const tables: ReportTable[] = [
    {
      title: 'Output rows by run',
      note: `A row is verified when its enclosed SQL and event ids give its hashes, and claimed without them.${cut}`,
      columns: ['Run', 'Rows', 'Verified', 'Claimed', 'Failed', 'No provenance', 'Event order'],
      rows: runs.map(({ run, label, good, counts, orders }) => [
        `${run ?? label}${good ? ' (marked good)' : ''}`,
        ...[counts.total, counts.verified, counts['needs-review'], counts.failed, counts.unstamped],
        describeOrders(orders),
      ]),
    },
    {
      title: 'Gate',
      note: 'Each run against the last good run. A phantom row has other inputs and the same count.',
      columns: ['Run', 'Baseline', 'Fingerprints', 'Phantom rows', 'Mismatched rows', 'Result'],
      rows: gates.map(({ run, baseline, fingerprints, phantom, mismatched_rows, verdict }) => [
        run,
        baseline ?? 'none',
        ...[Object.keys(fingerprints).length, phantom.length, mismatched_rows],
        verdict,
      ]),
    },
    {
      title: 'SQL',
      columns: ['Fingerprint', 'File', 'State'],
      rows: [...sql.values()].map(({ fingerprint, name, state }) => [fingerprint, name ?? '', SQL_LABELS[state]]),
    },
    ...refusalTables('Quarantined provenance rows', result.quarantine(), result.counts.quarantined),
  ];
  return tables.filter((table) => table.rows.length > 0);
}
