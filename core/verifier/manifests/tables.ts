import { STATUS_LABELS } from '../../format/portable/status.js';
import { formatCount } from '../../platform/portable/text.js';
import type { ReportTable } from '../kinds/kind.js';
import { RUN_LABELS, intervalText, refText, runTitle, shortDigests } from '../portable/run-words.js';
import type { DataRef, Run } from './run.js';

const MOST_ROWS = 50;
const MOST_NAMES = 4;

function table(title: string, note: string, columns: string[], rows: ReportTable['rows']): ReportTable[] {
  const cut = rows.length > MOST_ROWS ? ` The first ${MOST_ROWS} of ${formatCount(rows.length)}, failures first.` : '';
  return rows.length === 0 ? [] : [{ title, note: note + cut, columns, rows: rows.slice(0, MOST_ROWS) }];
}

function refsText(refs: readonly DataRef[]): string {
  const more = refs.length > MOST_NAMES ? ` and ${formatCount(refs.length - MOST_NAMES)} more` : '';
  return shortDigests(refs.slice(0, MOST_NAMES).map(refText).join(', ')) + more;
}

function statusText({ status, label, supersededBy }: Run): string {
  const remarks = [label !== 'run' && RUN_LABELS[label].toLowerCase(), supersededBy.length > 0 && 'superseded'];
  return [STATUS_LABELS[status], ...remarks].filter(Boolean).join(', ');
}

export function runTables(all: readonly Run[]): ReportTable[] {
  const runs = all.toSorted((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'));
  const pipeline = runs.filter(({ origin }) => origin !== 'tieout');
  const stages = [...pipeline, ...runs.filter(({ origin }) => origin === 'tieout')]
    .flatMap((run) => run.stages.map((stage) => ({ run, stage })))
    .sort((a, b) => Number(a.stage.balances) - Number(b.stage.balances));
  return [
    ...table(
      'Pipeline runs',
      'Verified means that the digest and every output checksum were recomputed. What a run read is its own claim.',
      ['Run', 'Interval', 'Read', 'Wrote', 'Status'],
      pipeline.map((run) => [
        runTitle(run),
        run.interval ? intervalText(run.interval) : '',
        refsText(run.inputs),
        refsText(run.outputs),
        statusText(run),
      ]),
    ),
    ...table(
      'Stage counts',
      "Extracted must equal accepted, quarantined and deleted, and published must equal accepted. In Tieout's own runs, repeats count as deleted.",
      ['Run', 'Stage', 'Grain', 'Arithmetic', 'Balances'],
      stages.map(({ run, stage }) => [
        runTitle(run),
        stage.name,
        stage.grain ?? 'not declared',
        stage.arithmetic.map(({ text }) => text).join('; '),
        stage.balances ? 'Yes' : 'No',
      ]),
    ),
  ];
}
