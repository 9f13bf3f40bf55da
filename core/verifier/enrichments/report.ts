// The findings of AI enrichment, and its part of the workpaper.
import { describePersonalData } from '../../format/enrichments/personal-data.js';
import type { Finding } from '../../format/portable/status.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { ReportTable } from '../kinds/kind.js';
import { refusalFindings, refusalTables } from '../kinds/refused-rows.js';
import { USAGE_COLUMNS, describeWindow, usageCells } from '../portable/enrichment-words.js';
import type { CheckedRows } from './checked-rows.js';
import { PERSONAL } from './enrichment-log.js';
import type { EnrichmentsResult } from './result.js';

const MOST_MODELS = 100;
const MOST_TENANTS = 10;

function aboutRow(rows: CheckedRows, row: number, code: string, severity: Finding['severity'], text: string): Finding {
  const { LineageId, SourceRecordId, Seq } = rows.view(row);
  const message = `${text} (LineageId ${quoted(LineageId)}, record ${quoted(SourceRecordId)}).`;
  return { code, severity, message, id: LineageId, seq: Seq };
}

export function* enrichmentFindings(result: EnrichmentsResult): Iterable<Finding> {
  const { rows, counts } = result;
  for (let row = 0; counts.failed > 0 && row < rows.length; row++) {
    const { code, reason } = rows.judgement(row);
    if (code) yield aboutRow(rows, row, code, 'error', reason.slice(0, -1));
  }
  for (const row of rows.replaced) {
    yield aboutRow(rows, row, 'enrichment-text-replaced', 'warning', 'A text that did not give its hash was replaced');
  }
  for (const { key, tenant, model, counts, personal } of result.models) {
    const label = `Model ${quoted(model)}, tenant ${quoted(tenant)}`;
    if (counts['needs-review'] > 0) {
      const claimed = plural(counts['needs-review'], 'enrichment is', 'enrichments are');
      const message = `${label}: ${claimed} claimed, not verified, as the text is not enclosed.`;
      yield { code: 'enrichment-claimed', severity: 'warning', message };
    }
    if (personal > 0) {
      const first = result.rowsOf(key).find((row) => rows.log.has(row, PERSONAL))!;
      const sign = describePersonalData(rows.log.read(first));
      const text = `${label}: ${plural(personal, 'row')} may hold personal data. In the first, ${sign}`;
      yield aboutRow(rows, first, 'enrichment-personal-data', 'warning', text);
    }
  }
  for (const { tenant, unattributed } of rows.log.extracts) {
    if (unattributed === 0) continue;
    const message =
      `This export for tenant ${quoted(tenant)} leaves out ${plural(unattributed, 'quarantined row')} ` +
      'without a tenant, which could belong to it.';
    yield { code: 'enrichment-unattributed', severity: 'warning', message };
  }
  yield* refusalFindings('enrichment-quarantined', result.quarantine());
}

export function enrichmentTables(result: EnrichmentsResult): ReportTable[] {
  const isCut = result.models.length > MOST_MODELS || result.tenants.length > MOST_TENANTS;
  const notes = [
    'A row is verified when enclosed text gives its hashes, and claimed without it.',
    'No hash shows that the named model wrote the output.',
    ...result.rows.log.extracts.map(({ tenant }) => `This is an export for tenant ${tenant} alone.`),
    ...(isCut ? [`Only the first ${MOST_MODELS} models, and the usage of ${MOST_TENANTS} tenants, are listed.`] : []),
  ];
  const tables: ReportTable[] = [
    {
      title: 'Enrichments by model',
      note: notes.join(' '),
      columns: ['Tenant', 'Model', 'Rows', 'Verified', 'Claimed', 'Failed', 'Unsuccessful calls', 'Personal data'],
      rows: result.models.slice(0, MOST_MODELS).map(({ tenant, model, counts, unsuccessful, personal }) => {
        return [
          tenant,
          model,
          counts.total,
          counts.verified,
          counts['needs-review'],
          counts.failed,
          unsuccessful,
          personal,
        ];
      }),
    },
    ...result.tenants.slice(0, MOST_TENANTS).map((tenant) => {
      const usage = result.tenant(tenant).usage();
      const note = `${describeWindow(usage)}.`;
      return { title: `Usage of tenant ${tenant}`, note, columns: USAGE_COLUMNS, rows: usage.rows.map(usageCells) };
    }),
    ...refusalTables('Quarantined enrichment rows', result.quarantine(), result.counts.quarantined),
  ];
  return tables.filter((table) => table.rows.length > 0);
}
