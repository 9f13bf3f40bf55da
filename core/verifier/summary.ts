// The verdict. It is `pass` only when the list of what is left to do is empty.
import {
  STATUSES,
  addCount,
  countFindings,
  emptyCounts,
  type Finding,
  type FindingCounts,
  type Status,
  type StatusCounts,
} from '../format/portable/status.js';
import type { TrustList } from '../format/signing/trust-list.js';
import { plural } from '../platform/portable/text.js';
import type { Evidence } from './evidence.js';
import type { KindOutcome, MachineFindings } from './machine-findings.js';
import type { SealReport, Settlement, VerifySummary } from './report-types.js';
import { judgeRungs, type Population } from './rungs.js';
import { judgeSeal } from './seal-report.js';

/** What the auditor brings to the evidence. */
export interface View {
  readonly signers?: TrustList;
  readonly settlement?: Settlement;
  /** Findings from elsewhere, such as a comparison with an earlier bundle. */
  readonly extra?: readonly Finding[];
}

const NOT_PROVEN = [
  'That the publisher issued each source: its origin is the word of whoever retrieved it.',
  'That the right document, column and mapping were chosen.',
  'That any clock was right.',
  'That there is no other source or ledger than those shown.',
];
const NOT_PROVEN_BY_PROOF = 'That the sealed log has no later row for this record: only the whole bundle shows that.';

const OPEN_ITEMS: Partial<Record<Status, (items: string) => string>> = {
  'needs-review': (items) => `Review ${items} that no machine can decide.`,
  irrecoverable: (items) => `Accept or reject ${items} declared irrecoverable.`,
  quarantined: (items) => `Accept ${items} in quarantine, or have the input mended.`,
  unstamped: (items) => `Accept ${items} with no token, or have the stamping done.`,
};

export function viewFindings(evidence: Evidence, { signers, settlement, extra = [] }: View): Finding[] {
  return [...judgeSeal(evidence.seal, signers).findings, ...(settlement?.findings ?? []), ...extra];
}

interface OpenItems {
  /** By status, the items that no review accepts; none accepts a failure. */
  readonly unaccepted: StatusCounts;
  /** Those of them that have no exception either. */
  readonly unreviewed: StatusCounts;
}

function openItems({ result }: KindOutcome, settlement: Settlement | undefined): OpenItems {
  if (!settlement?.reviews.length) return { unaccepted: result.counts, unreviewed: result.counts };
  const open = { unaccepted: emptyCounts(), unreviewed: emptyCounts() };
  result.forEachItem((seq, status) => {
    if (status !== 'failed' && settlement.isAccepted(seq)) return;
    addCount(open.unaccepted, status);
    if (!settlement.hasException(seq)) addCount(open.unreviewed, status);
  });
  return open;
}

function populationOf(results: readonly KindOutcome[], open: readonly StatusCounts[]): Population {
  const counts = emptyCounts();
  let accepted = 0;
  results.forEach(({ result }, at) => {
    for (const status of STATUSES) addCount(counts, status, result.counts[status]);
    const housekeeping = Math.min(result.housekeeping ?? 0, result.counts.verified);
    addCount(counts, 'verified', -housekeeping);
    accepted += Math.min(result.counts.total - open[at].total, result.counts.total - housekeeping);
  });
  return { counts, accepted };
}

function leftToDo(
  checked: MachineFindings,
  seal: SealReport,
  population: Population,
  open: readonly StatusCounts[],
  view: View,
): string[] {
  const todo: string[] = [];
  if (seal.status === 'signer-unchecked') {
    todo.push(`Confirm with the sender, by another channel, that their key is ${seal.fingerprint}; then trust it.`);
  }
  if (population.counts.total === 0) todo.push('Ask for evidence: there is none here to verify.');
  checked.results.forEach(({ kind }, at) => {
    for (const status of STATUSES) {
      const sentence = open[at][status] > 0 && OPEN_ITEMS[status]?.(plural(open[at][status], ...kind.noun));
      if (sentence) todo.push(sentence);
    }
  });
  const { omitted } = checked.records;
  if (omitted > 0) todo.push(`Ask about ${plural(omitted, 'id')} that the sources list and the ledger lacks.`);
  if (view.settlement?.exceptions) todo.push(`Resolve ${plural(view.settlement.exceptions, 'exception')}.`);
  if (checked.unknownEntries > 0) {
    todo.push(`Use a newer Tieout: this one cannot check ${plural(checked.unknownEntries, 'entry', 'entries')}.`);
  }
  return todo;
}

/** `checked` is undefined while verification is still running. */
export function summarise(
  evidence: Evidence,
  checked: MachineFindings | undefined,
  found: FindingCounts,
  view: View,
): VerifySummary {
  const seal = judgeSeal(evidence.seal, view.signers).report;
  const results = checked?.results ?? [];
  const items = results.map((outcome) => openItems(outcome, view.settlement));
  const open = items.map(({ unaccepted }) => unaccepted);
  const unreviewed = items.map((each) => each.unreviewed);
  const unsettled = open.reduce((sum, { total, verified, failed }) => sum + total - verified - failed, 0);
  const population = populationOf(results, open);
  const own = countFindings(viewFindings(evidence, view));
  const errors = found.errors + own.errors;
  const fails = errors > 0 || population.counts.failed > 0 || (seal.status === 'invalid' && evidence.type !== 'ledger');
  const todo = checked ? leftToDo(checked, seal, population, unreviewed, view) : ['Wait for verification to finish.'];
  if (errors > 0) todo.unshift(`Take ${plural(errors, 'error')} up with the sender; no sign-off can clear one.`);
  const others = results.filter(({ result }) => result !== checked!.records && result.counts.total > 0);
  return {
    schema_version: 1,
    type: evidence.type,
    verdict: fails ? 'fail' : seal.status === 'trusted' && todo.length === 0 && unsettled === 0 ? 'pass' : 'incomplete',
    seal,
    rungs: judgeRungs(evidence, checked, seal, population, view.settlement),
    records: checked?.records.counts ?? emptyCounts(),
    omitted: checked?.records.omitted ?? 0,
    omitted_declared: checked?.records.omittedDeclared ?? 0,
    kinds: Object.fromEntries(others.map(({ kind, result }) => [kind.name, result.counts])),
    accepted: population.accepted,
    unsettled,
    reviews: view.settlement?.reviews ?? [],
    errors,
    warnings: found.warnings + own.warnings,
    todo,
    notes: results.flatMap(({ result }) => result.notes ?? []),
    not_proven: evidence.type === 'proof' ? [NOT_PROVEN_BY_PROOF, ...NOT_PROVEN] : NOT_PROVEN,
  };
}
