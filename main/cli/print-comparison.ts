import { formatCount, plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { ChangeList, ChangePart, Comparison } from '../../core/verifier/compare/views.js';
import { EXCEPTION_STATE_LABELS } from '../../core/verifier/portable/conclusions.js';
import { changesText, countReliance, describeChange } from '../../core/verifier/portable/record-change.js';
import { columns, say } from './terminal.js';

/** Of each list. */
const CHANGES_SHOWN = 20;

function listed<T>(title: string, items: readonly T[], count: number, cells: (item: T) => string[]): string[] {
  if (items.length === 0) return [];
  const more =
    count > CHANGES_SHOWN ? [`    and ${formatCount(count - CHANGES_SHOWN)} more; --json lists them all`] : [];
  return [`  ${title}:`, ...columns(items.slice(0, CHANGES_SHOWN).map(cells), '    '), ...more];
}

/** Its findings are not printed here: they join the bundle's own. */
export function printComparison(comparison: Comparison): void {
  const { earlier, counts, conclusions, exceptions } = comparison;
  say('', `Since ${earlier.path}${earlier.sealed_at ? `, sealed ${formatInstant(earlier.sealed_at)}` : ''}`);
  if (!comparison.compared) return say('  Not compared; the findings say why.');
  const changes = (title: string, list: ChangeList | ChangePart, count: number): string[] =>
    listed(title, [...comparison.changes(list, 0, CHANGES_SHOWN)], count, (change) => [
      change.id || '(blank id)',
      change.field,
      describeChange(change),
    ]);
  const concluded = `  ${plural(comparison.concluded_unchanged, 'record')} concluded before and not changed.`;
  const reliable = countReliance(comparison);
  say(
    comparison.append_only
      ? `  The log was only appended to: ${plural(comparison.appended!, 'new entry', 'new entries')}.`
      : '  The log was NOT only appended to.',
    comparison.key_changed ? '  The signing key CHANGED.' : '  The signing key is the same.',
    `  ${changesText(comparison)}.`,
    ...changes('Values changed', 'value_changed', counts.value_changed),
    ...changes('Added', 'added', counts.added),
    ...changes('Retired', 'retired', counts.retired),
    ...changes('Removed', 'removed', counts.removed),
    ...(comparison.reviews.length > 0 ? [concluded] : []),
    ...(reliable > 0 ? [`  \`tieout review roll-forward\` would conclude on ${plural(reliable, 'record')}.`] : []),
    ...listed('Earlier exceptions', exceptions, exceptions.length, ({ number, label, state, resolution }) => [
      `${number}.`,
      label,
      resolution ?? EXCEPTION_STATE_LABELS[state],
    ]),
    ...listed('Earlier conclusions, which settle nothing in this bundle', conclusions, conclusions.length, (each) => [
      each.label,
      `${each.how} by ${each.reviewer}`,
      `${formatCount(each.unchanged)} of ${formatCount(each.records)} unchanged`,
    ]),
  );
}
