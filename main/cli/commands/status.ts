import type { Command } from 'commander';
import type { LedgerStatus } from '../../../core/author/records/status.js';
import { formatCount, plural } from '../../../core/platform/portable/text.js';
import type { Completeness, RecordRow } from '../../../core/verifier/records/views.js';
import { countRows } from '../print-counts.js';
import { printQuarantine } from '../print-ingest.js';
import { columns, say, sayJson, terminalWork } from '../terminal.js';

const SOURCES_SHOWN = 50;

function coverage({
  source,
  field,
  sourceRows,
  stamped,
  repeats,
  quarantined,
  elsewhere,
  omitted,
  partial,
}: Completeness): string[] {
  const name = `${source.name} (${field}${partial === null ? '' : ', partial'})`;
  return [name, ...[sourceRows, stamped, repeats, quarantined, elsewhere, omitted].map(formatCount)];
}

function listRecords(title: string, rows: readonly RecordRow[], total: number): void {
  if (total === 0) return;
  say('', title, ...columns(rows.map(({ id, seq, reason }) => [`entry ${seq}`, id || '(blank id)', reason ?? ''])));
  if (total > rows.length) say(`  and ${formatCount(total - rows.length)} more; "tieout records" lists every one.`);
}

function print(ledger: string, status: LedgerStatus): void {
  const { records, completeness, otherQuarantine } = status;
  say(
    `Ledger ${ledger}: ${plural(status.entries, 'entry', 'entries')}, ${plural(status.tokens.length, 'token')}`,
    ...columns(countRows(status)),
  );
  if (completeness.length > 0) {
    const header = ['Source', 'Rows', 'Stamped', 'Repeats', 'Quarantined', 'Elsewhere', 'Omitted'];
    const worstFirst = completeness.toSorted((one, other) => other.omitted - one.omitted);
    say('', 'Coverage:', ...columns([header, ...worstFirst.slice(0, SOURCES_SHOWN).map(coverage)]));
    if (completeness.length > SOURCES_SHOWN)
      say(`  and ${formatCount(completeness.length - SOURCES_SHOWN)} more; --json lists them.`);
  }
  listRecords('Failing:', status.failures, records.failed);
  printQuarantine(status.quarantineGroups);
  listRecords('In quarantine:', status.quarantine, records.quarantined);
  if (otherQuarantine.length > 0)
    say('', 'Other rows in quarantine:', ...otherQuarantine.map((message) => `  ${message}`));
  const orphans =
    status.orphanBlobs > 0
      ? [`${plural(status.orphanBlobs, 'file')} that no entry names will stay, and not be exported.`]
      : [];
  const errors =
    status.errors > 0 ? [`An export would fail verification, with ${plural(status.errors, 'error')}.`] : [];
  for (const note of [...status.notes, ...orphans, ...errors]) say('', note);
}

export function register(program: Command): void {
  program
    .command('status')
    .summary("show a ledger's coverage and quarantine")
    .description('Show what an auditor would find if the ledger were exported now.')
    .argument('<ledger>', "the ledger's folder")
    .option('--json', 'print the result as JSON')
    .action(async (ledger: string, { json }: { json?: boolean }) => {
      const { ledgerStatus } = await import('../../../core/author/records/status.js');
      const status = await ledgerStatus(ledger, terminalWork);
      if (json) sayJson(status);
      else print(ledger, status);
    });
}
