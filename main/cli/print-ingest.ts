import type { Ingested } from '../../core/author/import/recorded-run.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { EXIT, columns, say, sayJson, tell } from './terminal.js';

const REFUSALS_SHOWN = 20;

export function tellWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) tell(`Warning: ${warning}`);
}

/** Reports a stamp or an import, and sets the exit code. `verb` is what was done to the accepted rows. */
export function reportIngest(
  result: Ingested,
  verb: string,
  { json, dryRun }: { json?: boolean; dryRun?: boolean },
): void {
  const { read, accepted, repeats, quarantined, refusals, appended } = result;
  process.exitCode = quarantined > 0 ? EXIT.incomplete : EXIT.done;
  tellWarnings(result.warnings);
  if (json) return sayJson(result);
  const parts = [
    `${formatCount(accepted)} ${verb}`,
    plural(repeats, 'repeat'),
    `${formatCount(quarantined)} quarantined`,
  ];
  say(`Read ${plural(read, 'row')}: ${parts.join(', ')}.`);
  if (quarantined > 0) {
    const shown = refusals.slice(0, REFUSALS_SHOWN);
    say('', 'Quarantined:', ...columns(shown.map(({ place, id, reason }) => [place, id ?? '', reason])));
    if (quarantined > shown.length)
      say(`  and ${formatCount(quarantined - shown.length)} more; "tieout status" lists them.`);
    say('');
  }
  if (dryRun) say('This was a dry run: nothing was written.');
  else if (appended === 0) say('The ledger already has all of this, so nothing was appended.');
}
