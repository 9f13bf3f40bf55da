import type { Ingested } from '../../core/author/import/recorded-run.js';
import { describeGroup, type QuarantineGroup } from '../../core/author/portable/quarantine-groups.js';
import { describeTrouble, type OptionNamer } from '../../core/author/portable/trouble-words.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { EXIT, columns, say, sayJson, tell } from './terminal.js';

const REFUSALS_SHOWN = 20;
const GROUPS_SHOWN = 20;

export function tellWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) tell(`Warning: ${warning}`);
}

/** Each reason with its remedy; under its field, where a ledger has several. */
export function printQuarantine(groups: readonly (QuarantineGroup & { field?: string })[], namer?: OptionNamer): void {
  if (groups.length === 0) return;
  const hasFields = groups.some(({ field }) => field !== groups[0].field);
  const shown = groups.slice(0, GROUPS_SHOWN);
  say('', 'Quarantine, by reason:');
  for (const [at, group] of shown.entries()) {
    say(`  ${hasFields ? `${group.field}, ` : ''}${describeGroup(group)}`);
    if (shown[at + 1]?.cause !== group.cause) say(`    ${describeTrouble(group.remedy, namer)}`);
  }
  if (groups.length > shown.length)
    say(`  and ${plural(groups.length - shown.length, 'more reason')}; --json lists them.`);
}

/** `verb` is what was done to the accepted rows. */
export function printIngest(result: Ingested, verb: string, namer?: OptionNamer): void {
  const { read, accepted, repeats, quarantined, refusals, appended } = result;
  const parts = [
    `${formatCount(accepted)} ${verb}`,
    plural(repeats, 'repeat'),
    `${formatCount(quarantined)} quarantined`,
  ];
  say(`Read ${plural(read, 'row')}: ${parts.join(', ')}.`);
  if (quarantined > 0) {
    const shown = refusals.slice(0, REFUSALS_SHOWN);
    printQuarantine(result.quarantine, namer);
    say('', 'Quarantined:', ...columns(shown.map(({ place, id, reason }) => [place, id ?? '', reason])));
    if (quarantined > shown.length)
      say(`  and ${formatCount(quarantined - shown.length)} more; "tieout status" lists them.`);
    say('');
  }
  if (appended === 0) say('The ledger already has all of this, so nothing was appended.');
}

/** Reports a stamp or an import, and sets the exit code. */
export function reportIngest(
  result: Ingested,
  verb: string,
  { json, dryRun }: { json?: boolean; dryRun?: boolean },
): void {
  process.exitCode = result.quarantined > 0 ? EXIT.incomplete : EXIT.done;
  tellWarnings(result.warnings);
  if (json) return sayJson(result);
  printIngest(result, verb);
  if (dryRun) say('This was a dry run: nothing was written.');
}
