// The verdict. It is `pass` only when the list of what is left to do is empty.
import { countFindings, emptyCounts, type Finding, type FindingCounts } from '../format/portable/status.js';
import type { TrustList } from '../format/signing/trust-list.js';
import { VERSION } from '../platform/version.js';
import { basisOf, populationOf, tallyItems } from './basis.js';
import type { Evidence } from './evidence.js';
import { leftToDo } from './left-to-do.js';
import type { MachineFindings } from './machine-findings.js';
import { outsideReport } from './outside/report.js';
import type { Contribution, Settlement, Unproven, VerifySummary } from './report-types.js';
import { judgeRungs } from './rungs.js';
import { judgeSeal } from './seal-report.js';

/** What the auditor brings to the evidence. */
export interface View {
  readonly signers?: TrustList;
  readonly settlement?: Settlement;
  /** Findings from elsewhere, such as a comparison with an earlier bundle. */
  readonly extra?: readonly Finding[];
  /** What else is known from outside the bundle and its reviews, such as a timestamp. */
  readonly contributions?: readonly Contribution[];
}

const NOT_PROVEN: Readonly<Record<Unproven, string>> = {
  origin: 'That the publisher issued each source: its origin is the word of whoever retrieved it.',
  choice: 'That the right document, column and mapping were chosen.',
  clock: 'That any clock was right.',
  others: 'That there is no other source or ledger than those shown.',
};
const NOT_PROVEN_BY_PROOF = 'That the sealed log has no later row for this record: only the whole bundle shows that.';

function contributionsTo({ settlement, contributions = [] }: View): Contribution[] {
  return [...(settlement?.contributions ?? []), ...contributions];
}

export function viewFindings(evidence: Evidence, view: View): Finding[] {
  return [
    ...judgeSeal(evidence.seal, view.signers).findings,
    ...(view.settlement?.findings ?? []),
    ...(view.extra ?? []),
    ...contributionsTo(view).flatMap(({ findings }) => findings ?? []),
  ];
}

function notProven({ type }: Evidence, contributions: readonly Contribution[]): string[] {
  const sentences = contributions.reduce<Record<string, string | null>>(
    (all, { notProven: changed }) => ({ ...all, ...changed }),
    NOT_PROVEN,
  );
  const left = Object.values(sentences).filter((sentence) => sentence !== null);
  return type === 'proof' ? [NOT_PROVEN_BY_PROOF, ...left] : left;
}

/** `checked` is undefined while verification is still running. */
export function summarise(
  evidence: Evidence,
  checked: MachineFindings | undefined,
  found: FindingCounts,
  view: View,
): VerifySummary {
  const { settlement } = view;
  const seal = judgeSeal(evidence.seal, view.signers).report;
  const contributions = contributionsTo(view);
  const results = checked?.results ?? [];
  const tallies = results.map((outcome) => tallyItems(outcome, settlement));
  const unsettled = tallies.reduce((sum, { unaccepted: open }) => sum + open.total - open.verified - open.failed, 0);
  const population = populationOf(tallies);
  const own = countFindings(viewFindings(evidence, view));
  const errors = found.errors + own.errors;
  const fails = errors > 0 || population.counts.failed > 0 || (seal.status === 'invalid' && evidence.type !== 'ledger');
  const todo = [
    ...leftToDo({ checked, seal, population, tallies, errors, settlement }),
    ...contributions.flatMap((each) => each.todo ?? []),
  ];
  const others = results.filter(({ result }) => result !== checked!.records && result.counts.total > 0);
  return {
    schema_version: 1,
    verifier_version: VERSION,
    type: evidence.type,
    verdict: fails ? 'fail' : seal.status === 'trusted' && todo.length === 0 && unsettled === 0 ? 'pass' : 'incomplete',
    basis: basisOf(tallies, population, settlement, contributions),
    seal,
    rungs: judgeRungs(evidence, checked, seal, population, settlement),
    records: checked?.records.counts ?? emptyCounts(),
    omitted: checked?.records.omitted ?? 0,
    omitted_declared: checked?.records.omittedDeclared ?? 0,
    kinds: Object.fromEntries(others.map(({ kind, result }) => [kind.name, result.counts])),
    accepted: population.accepted,
    unsettled,
    reviews: settlement?.reviews ?? [],
    errors,
    warnings: found.warnings + own.warnings,
    todo: todo.map(({ text }) => text),
    todo_items: todo,
    notes: [...results.map(({ result }) => result), ...contributions].flatMap(({ notes }) => notes ?? []),
    outside: outsideReport(contributions),
    not_proven: notProven(evidence, contributions),
  };
}
