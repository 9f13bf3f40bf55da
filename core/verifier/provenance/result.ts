import type { EventOrder } from '../../format/provenance/hashes.js';
import type { Work } from '../../platform/work.js';
import { bucketItems, countItems, makeGroup, visitItems, type ItemList } from '../kinds/grouped-items.js';
import type { CheckContext, EvidenceGroup, KindResult } from '../kinds/kind.js';
import { QUARANTINE_GROUP, type RefusedRow } from '../kinds/refused-rows.js';
import { EventCheck, isOrder } from './check-events.js';
import { checkSql, readEnclosedSql } from './check-sql.js';
import { CheckedRows } from './checked-rows.js';
import { Membership } from './membership.js';
import { NO_RUN, type ProvenanceLog } from './provenance-log.js';
import { provenanceFindings, provenanceTables } from './report.js';
import type { RunSummary } from './views.js';

export interface ProvenanceResult extends KindResult {
  readonly rows: CheckedRows;
  readonly membership: Membership;
  readonly runs: readonly RunSummary[];
  /** The rows of one of `runs`, by its key. */
  rowsOf(key: string): Uint32Array;
  /** The refusals that no later row has cleared. */
  quarantine(): Iterable<RefusedRow>;
  /** The enclosed SQL, if it has this fingerprint. */
  sqlText(fingerprint: string, work: Work): Promise<string | undefined>;
}

function summarise(checked: CheckedRows, group: EvidenceGroup, run: string | null, rows: Uint32Array): RunSummary {
  const { log } = checked;
  const perFingerprint = new Map<number, number>();
  const orders: Partial<Record<EventOrder, number>> = {};
  let latest: number | undefined;
  for (const row of rows) {
    const fingerprint = log.rows.fingerprint.get(row);
    perFingerprint.set(fingerprint, (perFingerprint.get(fingerprint) ?? 0) + 1);
    const outcome = checked.events.outcome(row);
    if (isOrder(outcome)) orders[outcome] = (orders[outcome] ?? 0) + 1;
    if (latest === undefined || log.isLater(row, latest)) latest = row;
  }
  const mark = run === null ? undefined : log.goodRuns.get(run);
  return {
    key: group.key,
    label: group.label,
    run,
    counts: group.counts,
    sql: [...perFingerprint].map(([fingerprint, count]) => ({ ...checked.sql[fingerprint], rows: count })),
    orders,
    lastProduced: latest === undefined ? null : checked.producedAt(latest),
    good: mark ? { markedAt: mark.recorded_at, note: mark.note } : null,
  };
}

export async function checkProvenance(
  log: ProvenanceLog,
  context: CheckContext,
  work: Work,
): Promise<ProvenanceResult> {
  const sql = await checkSql(log, context, work);
  const membership = new Membership(log);
  const events = new EventCheck(membership, context);
  await events.run(work);
  const rows = new CheckedRows(log, sql.states, events);
  const unrecorded: ItemList = {
    length: log.members.seq.length,
    seq: (member) => log.members.seq.get(member),
    status: (member) => (membership.isUnrecorded(member) ? 'unstamped' : undefined),
    label: (member) => log.label(log.members.id.get(member), log.members.run.get(member)),
  };
  const refusals = [log.refusedRows, log.refusedMembers];

  const groups: EvidenceGroup[] = [];
  const runs: RunSummary[] = [];
  const rowsByKey = new Map<string, Uint32Array>();
  const addGroup = (key: string, label: string, run: string | null, own: Uint32Array, members: Uint32Array): void => {
    if (own.length + members.length === 0) return;
    const group = makeGroup(key, label, (visit) => {
      visitItems(rows, visit, own);
      visitItems(unrecorded, visit, members);
    });
    groups.push(group);
    runs.push(summarise(rows, group, run, own));
    rowsByKey.set(key, own);
  };
  const isInRun = new Uint8Array(log.rowCount);
  for (let run = 0; run < log.runs.size; run++) {
    const [name, own] = [log.runs.text(run), membership.rowsOf(run)];
    own.forEach((row) => (isInRun[row] = 1));
    addGroup(`run:${name}`, `Run ${name}`, name, own, membership.unrecordedOf(run));
  }
  const withoutRun = bucketItems(log.rowCount, sql.states.length, (row) =>
    isInRun[row] ? NO_RUN : log.rows.fingerprint.get(row),
  );
  sql.states.forEach(({ fingerprint }, at) => {
    addGroup(`sql:${fingerprint}`, `No run, SQL ${fingerprint.slice(0, 12)}`, null, withoutRun(at), new Uint32Array());
  });
  const refused = makeGroup(QUARANTINE_GROUP.key, QUARANTINE_GROUP.label, countItems(refusals).forEachItem);
  if (refused.counts.total > 0) groups.push(refused);

  const result: ProvenanceResult = {
    ...countItems([rows, unrecorded, ...refusals]),
    rows,
    membership,
    runs,
    rowsOf: (key) => rowsByKey.get(key) ?? new Uint32Array(),
    groups: () => groups,
    findings: () => provenanceFindings(result, [...sql.findings, ...events.findings]),
    tables: () => provenanceTables(result),
    *quarantine() {
      for (const list of refusals) yield* list.standing();
    },
    async sqlText(fingerprint, work) {
      const address = sql.states[log.fingerprints.find(fingerprint)]?.address;
      const reading = address ? await readEnclosedSql(context, address, fingerprint, work) : undefined;
      return reading && 'text' in reading ? reading.text : undefined;
    },
  };
  return result;
}
