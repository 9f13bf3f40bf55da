import { withExamination } from '../../core/verifier/examination.js';

/** What verification says about one kind: its counts that are not 0, its rows, groups and tables, and all findings. */
export function checkedKind(path, kind) {
  return withExamination(path, (examination) => {
    const result = examination.result(kind);
    const findings = [...examination.findings()];
    return {
      counts: Object.fromEntries(Object.entries(result.counts).filter(([name, count]) => count && name !== 'total')),
      rows: Array.from({ length: result.rows.length }, (_, row) => result.rows.view(row)),
      groups: result.groups().map(({ key, counts, entries }) => ({ key, total: counts.total, entries: entries() })),
      tables: result.tables(),
      findings,
      codes: findings.map(({ code }) => code),
      summary: examination.summary(),
    };
  });
}
