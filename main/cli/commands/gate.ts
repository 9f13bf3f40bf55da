import type { Command } from 'commander';
import { formatCount, plural } from '../../../core/platform/portable/text.js';
import { DIFFERENCE_LABELS, gateAnswers, type GateAnswer } from '../../../core/verifier/portable/provenance-words.js';
import type { GateResult, PhantomRow } from '../../../core/verifier/provenance/views.js';
import { EXIT, columns, say, sayJson, terminalWork } from '../terminal.js';

const MOST_SHOWN = 20;
const INDENT = ' '.repeat(6);
const MARKS: Readonly<Record<GateAnswer['state'], string>> = {
  passes: 'ok',
  fails: 'FAIL',
  undecided: 'open',
  'not-asked': '-',
};

function listIds(ids: readonly string[]): string {
  const more = ids.length > MOST_SHOWN ? ` and ${formatCount(ids.length - MOST_SHOWN)} more` : '';
  return ids.length === 0 ? 'none' : ids.slice(0, MOST_SHOWN).join(', ') + more;
}

function describePhantom({ output_row_id, event_count, added, removed }: PhantomRow): string[] {
  const change = added && removed ? `added ${listIds(added)}; removed ${listIds(removed)}` : 'event ids not enclosed';
  return [output_row_id, plural(event_count, 'event'), change];
}

function firstRows(rows: readonly string[][], total: number): string[] {
  const more = total > MOST_SHOWN ? [`${INDENT}and ${formatCount(total - MOST_SHOWN)} more`] : [];
  return [...columns(rows.slice(0, MOST_SHOWN), INDENT), ...more];
}

function printGate(gate: GateResult): void {
  const fingerprints = Object.entries(gate.fingerprints).map(([hash, rows]) => [hash, plural(rows, 'row')]);
  const mismatches = gate.mismatches.map((row) => [row.output_row_id, DIFFERENCE_LABELS[row.difference]]);
  const details = [
    firstRows(fingerprints, fingerprints.length),
    firstRows(gate.phantom_details.map(describePhantom), gate.phantom.length),
    firstRows(mismatches, gate.mismatched_rows),
  ];
  say(
    `Run ${gate.run} (${plural(gate.rows, 'row')})${gate.baseline === null ? '' : ` against ${gate.baseline}`}`,
    '',
    ...gateAnswers(gate).flatMap(({ state, question, answer }, at) => [
      `${MARKS[state].padEnd(INDENT.length)}${question} ${answer}`,
      ...details[at],
    ]),
    '',
    ...gate.notes,
    `Gate: ${gate.verdict.toUpperCase()}`,
  );
}

export function register(program: Command): void {
  program
    .command('gate')
    .summary('check a run of row provenance against its baseline')
    .description(
      'Ask three questions of a run: does it use more than one SQL fingerprint; did inputs change while their count ' +
        'stayed the same; how many rows are missing from, or differ from, the baseline?',
    )
    .argument('<bundle|ledger>')
    .requiredOption('--run <run>', 'the training_run_id to check')
    .option('--baseline <run>', 'the run to compare with (default: the last run marked good)')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      '\nExits 0 if the run passes, 1 if it fails, and 3 if some rows could not be compared.' +
        '\n\nExample:\n  tieout gate ledger --run 2026-w44 && tieout mark-good ledger 2026-w44',
    )
    .action(async (path: string, options: { run: string; baseline?: string; json?: boolean }) => {
      const { gate } = await import('../../../core/audit/provenance/query.js');
      const result = await gate(path, options, terminalWork);
      (options.json ? sayJson : printGate)(result);
      process.exitCode = result.verdict === 'pass' ? EXIT.done : EXIT[result.verdict];
    });

  program
    .command('mark-good')
    .summary('make a run of row provenance the baseline for later runs')
    .description('Mark a run good. The gate compares a run with the one last marked good, unless told otherwise.')
    .argument('<ledger>')
    .argument('<run>')
    .option('--note <text>', 'why')
    .option('--withdraw', 'take the mark back; the ledger keeps both entries')
    .addHelpText('after', '\nExample:\n  tieout mark-good ledger 2026-w43 --note "Reconciled with the permit office"')
    .action(async (ledger: string, run: string, options: { note?: string; withdraw?: boolean }) => {
      const { markRunGood } = await import('../../../core/author/provenance/record.js');
      const changed = await markRunGood(ledger, run, options, terminalWork);
      const state = options.withdraw ? (changed ? 'no longer' : 'not') : changed ? 'now' : 'already';
      say(`Run ${run} is ${state} marked good.`);
    });
}
