import { noLedger, isLedger } from '../../format/ledger/database.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf } from '../../format/log/log.js';
import type { StatusCounts } from '../../format/portable/status.js';
import { QUARANTINE_KIND, quarantineBody } from '../../format/records/entries.js';
import type { Work } from '../../platform/work.js';
import { withExamination, requireSound, type Examination } from '../../verifier/examination.js';
import { recordsKind } from '../../verifier/records/kind.js';
import type { Completeness, RecordRow, SnapshotSummary, TokenSummary } from '../../verifier/records/views.js';
import { QuarantineGroups, type QuarantineGroup } from '../portable/quarantine-groups.js';
import type { RecordScope } from './scope.js';

const ROWS_LISTED = 1000;

export interface LedgerStatus {
  readonly id: string;
  readonly entries: number;
  readonly records: StatusCounts;
  readonly retired: number;
  readonly omitted: number;
  readonly kinds: Readonly<Record<string, StatusCounts>>;
  readonly tokens: readonly TokenSummary[];
  readonly completeness: readonly Completeness[];
  readonly snapshots: readonly SnapshotSummary[];
  /** The first thousand of each. */
  readonly quarantine: readonly RecordRow[];
  readonly failures: readonly RecordRow[];
  /** The whole quarantine, by field and reason. */
  readonly quarantineGroups: readonly (QuarantineGroup & RecordScope)[];
  /** What the other kinds of evidence have in quarantine, as sentences. */
  readonly otherQuarantine: readonly string[];
  /** Files that an interrupted run left without an entry. They stay, and are not exported. */
  readonly orphanBlobs: number;
  readonly errors: number;
  readonly notes: readonly string[];
}

function otherQuarantine({ results }: Examination): string[] {
  const messages: string[] = [];
  for (const { kind, result } of results) {
    for (const { seq, message } of kind === recordsKind || result.counts.quarantined === 0 ? [] : result.findings()) {
      if (messages.length < ROWS_LISTED && seq !== undefined && result.statusOf(seq) === 'quarantined')
        messages.push(message);
    }
  }
  return messages;
}

function quarantineGroups({ records: book, evidence }: Examination): LedgerStatus['quarantineGroups'] {
  const current = new Set(Array.from(book.select({ statuses: ['quarantined'] }), (handle) => book.row(handle).seq));
  const byScope = new Map<string, RecordScope & { groups: QuarantineGroups }>();
  for (const { seq, body } of current.size > 0 ? entriesOf(evidence.log, { kinds: [QUARANTINE_KIND] }) : []) {
    if (!current.has(seq)) continue;
    const { dataset, field, id, reason } = parseBody(body, quarantineBody);
    const key = `${dataset}\0${field}`;
    if (!byScope.has(key)) byScope.set(key, { dataset, field, groups: new QuarantineGroups() });
    byScope.get(key)!.groups.add(reason, id, seq);
  }
  return [...byScope.values()].flatMap(({ groups, ...scope }) =>
    groups.list().map((group) => ({ ...scope, ...group })),
  );
}

function statusOf(examination: Examination): LedgerStatus {
  const { records: book, evidence, sources } = examination;
  const { records, omitted, kinds, errors, notes } = examination.summary();
  const listed = (status: 'quarantined' | 'failed'): RecordRow[] =>
    Array.from(book.select({ statuses: [status] }).subarray(0, ROWS_LISTED), (handle) => book.row(handle));
  return {
    id: examination.ledgerId ?? '',
    entries: evidence.log.size,
    records,
    retired: examination.result(recordsKind).retired,
    omitted,
    kinds,
    tokens: book.tokens(),
    completeness: book.completeness(),
    snapshots: book.snapshots(),
    quarantine: listed('quarantined'),
    failures: listed('failed'),
    quarantineGroups: quarantineGroups(examination),
    otherQuarantine: otherQuarantine(examination),
    orphanBlobs: [...evidence.blobs.addresses()].filter((address) => !sources.has(address)).length,
    errors,
    notes,
  };
}

/** A ledger's coverage and quarantine: what an auditor would find if it were exported now. */
export async function ledgerStatus(ledger: string, work: Work = {}): Promise<LedgerStatus> {
  if (!isLedger(ledger)) throw noLedger(ledger);
  const report = (examination: Examination): LedgerStatus => {
    requireSound(examination);
    return statusOf(examination);
  };
  return withExamination(ledger, report, work);
}
