import { STATUSES, type Status } from '../format/portable/status.js';
import { plural } from '../platform/portable/text.js';
import type { Tally } from './basis.js';
import type { MachineFindings } from './machine-findings.js';
import type { SealReport, Settlement, TodoItem, TodoTarget } from './report-types.js';
import type { Population } from './rungs.js';

interface Position {
  readonly checked: MachineFindings | undefined;
  readonly seal: SealReport;
  readonly population: Population;
  readonly tallies: readonly Tally[];
  readonly errors: number;
  readonly settlement: Settlement | undefined;
}

const OPEN_ITEMS: Partial<Record<Status, (items: string) => string>> = {
  'needs-review': (items) => `Review ${items} that no machine can decide.`,
  irrecoverable: (items) => `Accept or reject ${items} declared irrecoverable.`,
  quarantined: (items) => `Accept ${items} in quarantine, or have the input mended.`,
  unstamped: (items) => `Accept ${items} with no token, or have the stamping done.`,
};

function counted(code: string, count: number, target: TodoTarget | null, text: string): TodoItem[] {
  return count > 0 ? [{ code, text, facts: { count }, target }] : [];
}

function* openIn(
  { outcome: { kind, result }, unreviewed }: Tally,
  settlement: Settlement | undefined,
): Iterable<TodoItem> {
  for (const status of STATUSES) {
    const text = OPEN_ITEMS[status]?.(plural(unreviewed[status], ...kind.noun));
    if (text) yield* counted(status, unreviewed[status], { type: 'items', kind: kind.name, status }, text);
  }
  for (const { kind: code, key, todo: text, facts = {} } of result.matters ?? []) {
    if (settlement?.stateOfGroup?.(code, key) === 'accepted') continue;
    yield { code, text, facts, target: { type: 'matter', kind: code, key } };
  }
}

export function* leftToDo({ checked, seal, population, tallies, errors, settlement }: Position): Iterable<TodoItem> {
  const refer = `Take ${plural(errors, 'error')} up with the sender; no sign-off can clear one.`;
  yield* counted('errors', errors, { type: 'errors' }, refer);
  if (!checked) return yield { code: 'wait', text: 'Wait for verification to finish.', facts: {}, target: null };
  if (seal.status === 'signer-unchecked') {
    const text = `Confirm with the sender, by another channel, that their key is ${seal.fingerprint}; then trust it.`;
    yield { code: 'signer-unchecked', text, facts: { fingerprint: seal.fingerprint }, target: { type: 'signer' } };
  }
  if (population.counts.total === 0) {
    yield { code: 'empty', text: 'Ask for evidence: there is none here to verify.', facts: {}, target: null };
  }
  for (const tally of tallies) yield* openIn(tally, settlement);
  const omitted = checked.records.omitted - (settlement?.omittedAccepted ?? 0);
  const ask = `Ask about ${plural(omitted, 'id')} that the sources list and the ledger lacks.`;
  yield* counted('omitted', omitted, { type: 'omitted' }, ask);
  const exceptions = settlement?.exceptions ?? 0;
  yield* counted('exceptions', exceptions, { type: 'exceptions' }, `Resolve ${plural(exceptions, 'exception')}.`);
  const update = `Use a newer Tieout: this one cannot check ${plural(checked.unknownEntries, 'entry', 'entries')}.`;
  yield* counted('unknown-entries', checked.unknownEntries, null, update);
}
