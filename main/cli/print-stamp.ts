import type { ChangedRecord } from '../../core/author/records/changes.js';
import type { Forecast } from '../../core/author/records/forecast.js';
import type { Preview } from '../../core/author/records/preview.js';
import type { RowSample } from '../../core/author/records/source-sample.js';
import type { StampResult } from '../../core/author/records/stamp.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { describeReader } from '../../core/sources/portable/reader-words.js';
import type { StepResult } from '../../core/sources/portable/step-words.js';
import { describeCounts } from './print-counts.js';
import { reportIngest } from './print-ingest.js';
import { columns, say } from './terminal.js';

const TOKENS_SHOWN = 5;
const ROWS_SHOWN = 5;
const CHANGES_SHOWN = 10;

/** Quoted where spaces at its ends would not show. */
const shown = (text: string | null | undefined): string =>
  text === null || text === undefined ? '(none)' : text && text === text.trim() ? text : `"${text}"`;

export function printSample({ file, recipe, lineUnit, rows }: RowSample): void {
  const { id_columns, id_steps, raw_column, raw_steps, key_columns, mappings } = recipe;
  const results = (steps: readonly StepResult[], specs: readonly string[]): string[] =>
    specs.map((_, at) => shown(steps[at]?.result));
  const header = [
    lineUnit,
    ...id_columns.flatMap((name) => [name, ...id_steps]),
    ...key_columns,
    raw_column!,
    ...raw_steps,
    ...mappings.map((table) => table.target_column),
  ];
  const lines = rows
    .slice(0, ROWS_SHOWN)
    .map(({ line, idCells, code }) => [
      String(line),
      ...idCells.flatMap(({ cell, steps }) => [shown(cell), ...results(steps, id_steps)]),
      ...[...code.keys, code.cell].map(shown),
      ...results(code.steps, raw_steps),
      ...mappings.map((_, at) => shown(code.lines[at]?.target)),
    ]);
  say(`${file} is read as ${describeReader(recipe.reader)}. Its first rows:`, ...columns([header, ...lines]), '');
}

function printChanges({ changes, changeList, retired, retiredRows }: StampResult): void {
  const counts = Object.entries(changes).map(([kind, count]) => `${formatCount(count)} ${kind}`);
  say(`Records: ${counts.join(', ')}.`);
  const words: Record<keyof typeof changeList, (record: ChangedRecord) => string> = {
    new: ({ after }) => shown(after),
    changed: ({ before, after }) => `${shown(before)} -> ${shown(after)}`,
    vanished: ({ before }) => `was ${shown(before)}`,
    outranked: ({ before, after }) => `stays ${before ?? 'retired'}; this stamp says ${shown(after)}`,
  };
  const isFirstStamp = changes.changed + changes.unchanged + changes.outranked === 0;
  const kinds = (['changed', 'new', 'vanished', 'outranked'] as const).filter(
    (kind) => kind !== 'new' || !isFirstStamp,
  );
  const rows = kinds.flatMap((kind) => [
    ...changeList[kind].slice(0, CHANGES_SHOWN).map((record) => [kind, record.id, words[kind](record)]),
    ...(changes[kind] > CHANGES_SHOWN ? [[kind, '...', `and ${formatCount(changes[kind] - CHANGES_SHOWN)} more`]] : []),
  ]);
  if (rows.length > 0) say(...columns(rows));
  if (retiredRows > 0) say(`Retired: ${plural(retiredRows, 'row')} with a blank id, from earlier editions.`);
  if (retired > 0) say(`Retired: the ${plural(retired, 'record')} that vanished.`);
  else if (changes.vanished > 0)
    say('What vanished stays current until it is retired: repeat this command with --retire-vanished REASON.');
}

function printForecast({ verified, failed, 'needs-review': undecided, omitted, reasons }: Forecast): void {
  const lacking = omitted > 0 ? ` The source has ${plural(omitted, 'id')} that this stamp lacks.` : '';
  say(
    `Of its records, ${formatCount(verified)} will verify, ${formatCount(failed)} fail and ${formatCount(undecided)} need review.${lacking}`,
  );
  if (reasons.length > 0)
    say(
      ...columns(
        reasons.map(({ count, status, id, reason }) => [formatCount(count), status, `such as ${id}: ${reason}`]),
      ),
    );
}

export function printStamped(result: StampResult): void {
  const { tokens, run } = result;
  printChanges(result);
  printForecast(result.forecast);
  for (const token of tokens.slice(0, TOKENS_SHOWN)) say(`Token ${token}`);
  if (tokens.length > TOKENS_SHOWN) say(`and ${formatCount(tokens.length - TOKENS_SHOWN)} more tokens`);
  if (run !== null) say(`This is run ${run}; "tieout void" takes a run back.`);
}

export function printPreview({ counts, omitted }: Preview): void {
  say(`The ledger's records would be ${describeCounts(counts)}; ${formatCount(omitted)} omitted.`);
}

/** Sets the exit code too. */
export function reportStamp(result: StampResult, output: { json?: boolean; dryRun?: boolean }): void {
  if (result.sample && !output.json) printSample(result.sample);
  reportIngest(result, 'stamped', output);
  if (output.json) return;
  printStamped(result);
  if (result.preview) printPreview(result.preview);
}
