import type { Command } from 'commander';
import type { Cause, Impact } from '../../../core/audit/impact/views.js';
import { formatCount, plural } from '../../../core/platform/portable/text.js';
import { RUN_LABELS, intervalText, shortDigests } from '../../../core/verifier/portable/run-words.js';
import { columns, say, sayJson, terminalWork } from '../terminal.js';

const MOST_LISTED = 40;
const CAUSES: Readonly<Record<Cause['type'], string>> = {
  data: 'the data',
  source: 'the source',
  transform: 'the transform',
  mapping: 'the mapping version',
  token: 'the token',
  version: 'the version',
  run: 'the run',
};

function section(title: string, rows: readonly (readonly string[])[], header?: readonly string[]): string[] {
  if (rows.length === 0) return [];
  const shown = rows.slice(0, MOST_LISTED);
  const more =
    rows.length > shown.length ? [`  and ${formatCount(rows.length - shown.length)} more; --json lists them all`] : [];
  return ['', title, ...columns(header ? [header, ...shown] : shown), ...more];
}

function printImpact({ matched, run_details, outputs, consumers, replay, tokens, records }: Impact): void {
  const causes = matched.slice(0, 3).map(({ type, name }) => `${CAUSES[type]} ${name}`);
  const subject = causes.join(', ') + (matched.length > 3 ? ` and ${formatCount(matched.length - 3)} more` : '');
  if (run_details.length + records.length + tokens.length === 0)
    return say(`No run or record here is downstream of ${subject}.`);
  const counts = [
    plural(run_details.length, 'run'),
    plural(outputs.length, 'output'),
    plural(consumers.length, 'consumer'),
  ];
  const runRows = run_details.map(({ job, id, interval, outputs, label, superseded }) => [
    job,
    shortDigests(id),
    interval ? intervalText(interval) : '',
    outputs.join(', '),
    superseded ? 'Superseded' : label === 'run' ? '' : RUN_LABELS[label],
  ]);
  const single = (names: readonly string[]): string[][] => names.map((name) => [name]);
  say(
    `Downstream of ${subject}: ${counts.join(', ')} and ${plural(records.length, 'record')}.`,
    ...section('Runs', runRows, ['Job', 'Run', 'Interval', 'Wrote', '']),
    ...section('Outputs', single(outputs)),
    ...section('Consumers', single(consumers)),
    ...section('Tokens', single(tokens)),
    ...section('Records', single(records)),
    ...section(
      'To replay, in this order',
      replay.map(({ job, intervals }) => [job, intervals.map(intervalText).join('; ') || 'no interval recorded']),
    ),
  );
}

export function register(program: Command): void {
  program
    .command('impact')
    .summary('list everything downstream of a bad input')
    .description(
      'List every run, output, consumer and record downstream of something bad, and the intervals to replay.',
    )
    .argument('<BUNDLE|LEDGER>')
    .argument(
      '<NAME>',
      'an input (name, name@version or snapshot), a source (name or address), a transform, a mapping version, a token or a run',
    )
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      '\nExamples:\n  tieout impact ledger rates-12\n  tieout impact bundle.zip taxonomy@2026-06-01 --json',
    )
    .action(async (path: string, name: string, options: { json?: boolean }) => {
      const { impactOf } = await import('../../../core/audit/impact/impact.js');
      const impact = await impactOf(path, name, terminalWork);
      if (options.json) sayJson(impact);
      else printImpact(impact);
    });
}
