// What a verdict rests on. Every screen and paper takes its figures from this one count.
import { STATUSES, addCount, emptyCounts, type Status, type StatusCounts } from '../format/portable/status.js';
import { formatCount, plural } from '../platform/portable/text.js';
import type { KindOutcome } from './machine-findings.js';
import type { BasisPart, BasisRow, Contribution, Settlement, VerdictBasis } from './report-types.js';
import type { Manner } from './review/views.js';
import type { Population } from './rungs.js';

/** One kind's items. `counts` and `manners` leave out Tieout's own manifests where they verify. */
export interface Tally extends Population {
  readonly outcome: KindOutcome;
  /** By status, the items that no review accepts; none accepts a failure. */
  readonly unaccepted: StatusCounts;
  /** Those of them that have no exception either. */
  readonly unreviewed: StatusCounts;
  readonly unverifiedUntested: number;
  readonly rows: readonly BasisRow[];
}

/** In the order in which housekeeping is taken off them: it is counted, but not known by position. */
const noManners = (): Record<Manner, number> => ({
  none: 0,
  bulk: 0,
  relied: 0,
  tested: 0,
  exception: 0,
  'tested-exception': 0,
  'gap-accepted': 0,
});
const MANNERS = Object.keys(noManners()) as Manner[];

export function tallyItems(outcome: KindOutcome, settlement: Settlement | undefined): Tally {
  const { result } = outcome;
  const byManner = new Map(MANNERS.map((manner) => [manner, emptyCounts()]));
  if (!settlement || (settlement.reviews.length === 0 && settlement.exceptions === 0))
    byManner.set('none', result.counts);
  else {
    const mannerOf =
      settlement.mannerOf?.bind(settlement) ??
      ((seq: number): Manner =>
        settlement.hasException(seq) ? 'exception' : settlement.isAccepted(seq) ? 'bulk' : 'none');
    // This runs after every conclusion, so neighbours that are alike are added at once.
    let run = { manner: 'none' as Manner, status: STATUSES[0] as Status, length: 0 };
    const addRun = ({ manner, status, length }: typeof run): void =>
      addCount(byManner.get(status === 'failed' && !manner.endsWith('exception') ? 'none' : manner)!, status, length);
    result.forEachItem((seq, status) => {
      const manner = mannerOf(seq);
      if (manner !== run.manner || status !== run.status) {
        addRun(run);
        run = { manner, status, length: 0 };
      }
      run.length++;
    });
    addRun(run);
  }
  const sumOf = (...chosen: Manner[]): StatusCounts => {
    const sum = emptyCounts();
    for (const manner of chosen) for (const status of STATUSES) addCount(sum, status, byManner.get(manner)![status]);
    return sum;
  };
  const [counts, manners] = [{ ...result.counts }, noManners()];
  let housekeeping = Math.min(result.housekeeping ?? 0, counts.verified);
  addCount(counts, 'verified', -housekeeping);
  const { name: kind, noun } = outcome.kind;
  const rows = STATUSES.map((status) => ({ kind, noun: noun[1], status, items: counts[status], manners: noManners() }));
  for (const [manner, found] of byManner) {
    const own = Math.min(housekeeping, found.verified);
    manners[manner] = found.total - own;
    housekeeping -= own;
    for (const row of rows) row.manners[manner] = found[row.status] - (row.status === 'verified' ? own : 0);
  }
  return {
    outcome,
    rows: rows.filter(({ items }) => items > 0),
    counts,
    manners,
    accepted: manners.tested + manners.bulk + manners.relied + manners['gap-accepted'],
    unaccepted: sumOf('none', 'exception', 'tested-exception'),
    unreviewed: sumOf('none'),
    unverifiedUntested: sumOf('bulk', 'relied')['needs-review'],
  };
}

export function populationOf(tallies: readonly Tally[]): Population {
  const [counts, manners] = [emptyCounts(), noManners()];
  for (const tally of tallies) {
    for (const status of STATUSES) addCount(counts, status, tally.counts[status]);
    for (const manner of MANNERS) manners[manner] += tally.manners[manner];
  }
  return { counts, manners, accepted: tallies.reduce((sum, { accepted }) => sum + accepted, 0) };
}

function headline(basis: Omit<VerdictBasis, 'text'>): string {
  const { tested_with_exception: excepted, relied_on: relied, unverified_untested: neither } = basis;
  const parts = [
    `${formatCount(basis.tested_one_by_one)} tested one by one${excepted > 0 ? ` (${formatCount(excepted)} with an exception)` : ''}`,
    `${formatCount(basis.signed_off_in_bulk)} signed off in bulk`,
    ...(relied > 0 ? [`${formatCount(relied)} in reliance on an earlier review`] : []),
    `${plural(basis.gaps_accepted, 'gap')} accepted`,
    ...(basis.under_exception > 0 ? [`${formatCount(basis.under_exception)} under an exception and not tested`] : []),
    ...(basis.not_reviewed > 0 ? [`${formatCount(basis.not_reviewed)} not reviewed`] : []),
  ];
  const others = basis.others.map(({ text }) => `; ${text}`).join('');
  const warning =
    neither > 0
      ? ` ${plural(neither, 'item was', 'items were')} signed off though neither verified by machine nor tested one by one.`
      : '';
  const byMachine = `${formatCount(basis.verified_by_machine)} of ${plural(basis.items, 'item')} verified by machine`;
  return `${byMachine}. By reviewers: ${parts.join(', ')}${others}.${warning}`;
}

function acceptedBeside(tallies: readonly Tally[], settlement: Settlement | undefined): BasisPart[] {
  const omitted = settlement?.omittedAccepted ?? 0;
  const matters = tallies
    .flatMap(({ outcome }) => outcome.result.matters ?? [])
    .filter(({ kind, key }) => settlement?.stateOfGroup?.(kind, key) === 'accepted').length;
  return [
    { code: 'omitted-accepted', count: omitted, text: `${plural(omitted, 'omitted id')} accepted` },
    { code: 'matters-accepted', count: matters, text: `${plural(matters, 'other matter')} accepted` },
  ].filter(({ count }) => count > 0);
}

export function basisOf(
  tallies: readonly Tally[],
  { counts, manners }: Population,
  settlement: Settlement | undefined,
  contributions: readonly Contribution[],
): VerdictBasis {
  const figures = {
    items: counts.total,
    verified_by_machine: counts.verified,
    tested_one_by_one: manners.tested + manners['tested-exception'],
    tested_with_exception: manners['tested-exception'],
    signed_off_in_bulk: manners.bulk,
    relied_on: manners.relied,
    gaps_accepted: manners['gap-accepted'],
    under_exception: manners.exception,
    not_reviewed: manners.none,
    unverified_untested: tallies.reduce((sum, each) => sum + each.unverifiedUntested, 0),
    rows: tallies.flatMap(({ rows }) => rows),
    others: [...acceptedBeside(tallies, settlement), ...contributions.flatMap(({ basis }) => basis ?? [])],
  };
  return { ...figures, text: headline(figures) };
}
