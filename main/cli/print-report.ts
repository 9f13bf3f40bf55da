import type { Finding } from '../../core/format/portable/status.js';
import { formatCount, plural, visible } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { byList, type Comparison } from '../../core/verifier/compare/views.js';
import type { Rung, VerifySummary } from '../../core/verifier/report-types.js';
import { listJson, objectJson, writeLines } from './long-output.js';
import { countRows } from './print-counts.js';
import { outsideLines } from './print-outside.js';
import { columns, say, writeOut } from './terminal.js';

/** Of warnings with one code, this many are printed unless all are asked for. Errors are always printed. */
const WARNINGS_SHOWN = 50;
const MARKS: Readonly<Record<Rung['state'], string>> = { holds: 'ok', open: 'open', fails: 'FAIL', pending: '' };

/** Streams the findings and the changes, since there can be millions. */
export async function printReportJson(summary: object, findings: Iterable<Finding>, since?: Comparison): Promise<void> {
  const changes = since && {
    ...byList((list) => listJson(since.changes(list), '    ')),
    value_changed: listJson(since.changes('value_changed'), '    '),
  };
  const streamed = { ...(changes && { since: objectJson(since, changes, '  ') }), findings: listJson(findings, '  ') };
  await writeLines(objectJson(summary, streamed, ''));
  await writeOut('\n');
}

function* findingLines(findings: Iterable<Finding>, all: boolean): Iterable<string> {
  const seen = new Map<string, number>();
  for (const { severity, code, message } of findings) {
    if (severity === 'warning') seen.set(code, (seen.get(code) ?? 0) + 1);
    if (all || severity === 'error' || seen.get(code)! <= WARNINGS_SHOWN)
      yield `  ${severity.padEnd(7)}  ${visible(message)} [${code}]\n`;
  }
  for (const [code, count] of all ? [] : seen) {
    if (count > WARNINGS_SHOWN)
      yield `  and ${formatCount(count - WARNINGS_SHOWN)} more of [${code}]; --all or --json lists every one.\n`;
  }
}

function section(title: string, lines: readonly string[]): void {
  if (lines.length > 0) say('', title, ...lines.map((line) => `  - ${line}`));
}

export async function printReport(
  path: string,
  summary: VerifySummary,
  findings: Iterable<Finding>,
  all: boolean,
): Promise<void> {
  const { seal, rungs, reviews, errors, warnings } = summary;
  const sealRows = [
    ['sealed', seal.sealed_at && `${formatInstant(seal.sealed_at)} by ${seal.signer}`],
    ['key', seal.fingerprint && `${seal.fingerprint} (${seal.status})`],
    ['seal digest', seal.digest],
  ].filter((row): row is string[] => row[1] !== null);
  const reviewRows = reviews.map(({ reviewer, path: file, status, conclusions, head }) => [
    'review',
    `${reviewer ?? file} (${status}), ${plural(conclusions, 'conclusion')}, head ${head ?? 'none'}`,
  ]);
  say(
    `${summary.type === 'proof' ? 'Proof' : 'Bundle'} ${path}`,
    ...columns([
      ...sealRows,
      ...countRows(summary),
      ...reviewRows,
      ['checked by', `Tieout ${summary.verifier_version}`],
    ]),
    '',
  );
  say(...columns(rungs.map(({ title, state, summary: text }, at) => [MARKS[state], `${at + 1}. ${title}`, text])));
  if (errors + warnings > 0) {
    say('', `Findings: ${plural(errors, 'error')}, ${plural(warnings, 'warning')}`);
    await writeLines(findingLines(findings, all));
  }
  section('Outside evidence', outsideLines(summary.outside));
  section('Scope', summary.notes);
  section('Not proven', summary.not_proven);
  section('Left to do', summary.todo);
}
