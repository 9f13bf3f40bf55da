import { STATUS_LABELS } from '../../format/portable/status.js';
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import type { Examination } from '../../verifier/examination.js';
import type { RecordRow } from '../../verifier/records/views.js';
import type { ReviewSettlement } from '../../verifier/review/settle.js';
import type { LoggedDraw } from '../../verifier/review/views.js';
import { upperDeviationLimit } from '../../verifier/sampling/attributes.js';
import type { SampleEvaluation, SampleItem } from '../../verifier/sampling/views.js';

const DEFAULT_CONFIDENCE = 95;
const IN_BULK = 'Signed off in bulk';

function judge({ seq, status }: RecordRow, settlement: ReviewSettlement): Pick<SampleItem, 'outcome' | 'reason'> {
  if (settlement.stateOf(seq) === 'exception') return { outcome: 'deviation', reason: 'Exception' };
  // A gap has no evidence to examine, so accepting it does not make it clean.
  if (status !== 'verified' && status !== 'needs-review')
    return { outcome: 'deviation', reason: STATUS_LABELS[status] };
  const standing = settlement.conclusionsOn({ type: 'entry', seq }).filter((conclusion) => conclusion.standing);
  const own = standing.filter(({ subject }) => subject.type === 'entry');
  if (settlement.isSignedOffItself(seq)) {
    return { outcome: 'clean', reason: settlement.mannerOf(seq) === 'tested' ? 'Signed off' : IN_BULK };
  }
  if (standing.length === 0) return { outcome: 'unreviewed', reason: 'Not reviewed' };
  if (settlement.mannerOf(seq) === 'relied')
    return { outcome: 'unreviewed', reason: 'Only the earlier review is relied on' };
  return {
    outcome: 'unreviewed',
    reason: own.length > 0 ? 'Signed off by an untrusted key' : 'Only its token is signed off',
  };
}

/** What a logged sample shows. Only a record that a trusted reviewer signed off itself is clean. */
export function evaluateSample(
  { records }: Examination,
  { entries, plan, population, design, abandoned }: LoggedDraw,
  settlement: ReviewSettlement,
): SampleEvaluation {
  const keys = design?.keyEntries ?? [];
  const items = [...keys, ...entries].map((seq, at): SampleItem => {
    const row = records.row(records.recordAt(seq)!);
    return { index: row.index, seq, id: row.id, value: row.value, ...judge(row, settlement), isKey: at < keys.length };
  });
  const count = (outcome: SampleItem['outcome'], among = items): number =>
    among.filter((item) => item.outcome === outcome).length;
  const [size, deviations, unreviewed] = [items.length, count('deviation'), count('unreviewed')];
  const confidence = plan?.confidence ?? DEFAULT_CONFIDENCE;
  // Strata round up. Counting all that was found against only the size that was asked for errs on the safe side.
  const [drawn, planned] = [items.slice(keys.length), design?.size ?? entries.length];
  const limitWith = (found: number): number =>
    upperDeviationLimit({
      confidence,
      size: planned,
      deviations: Math.min(found, planned),
      population: plan?.finite ? population : undefined,
    });
  const projected = count('deviation', drawn);
  const [bestLimit, upperLimit] = [limitWith(projected), limitWith(projected + count('unreviewed', drawn))];

  const found = `${plural(projected, 'deviation')} in ${plural(drawn.length, 'record')}`;
  const limit = `at ${confidence}% confidence the upper deviation limit is`;
  const conclude = (): [SampleEvaluation['conclusion'], string] => {
    if (abandoned) {
      const done = `${formatCount(unreviewed)} of ${plural(size, 'record')} untested and ${plural(deviations, 'deviation')} found`;
      return ['abandoned', `Abandoned with ${done}, so it supports no conclusion: ${quoted(abandoned.note)}`];
    }
    if (plan && bestLimit > plan.tolerable) {
      const figure = `${unreviewed > 0 ? 'at least ' : ''}${bestLimit.toFixed(1)}%`;
      return ['exceeds-tolerance', `With ${found}, ${limit} ${figure}, above the tolerable ${plan.tolerable}%.`];
    }
    if (unreviewed > 0) {
      return [
        'unfinished',
        `No conclusion yet: ${formatCount(unreviewed)} of ${plural(size, 'record')} left to review.`,
      ];
    }
    const result = `With ${found}, ${limit} ${upperLimit.toFixed(1)}%`;
    return plan
      ? ['within-tolerance', `${result}, within the tolerable ${plan.tolerable}%.`]
      : ['no-plan', `${result}. No tolerable rate was set.`];
  };
  const [conclusion, sentence] = conclude();
  const inBulk = items.filter(({ reason }) => reason === IN_BULK).length;
  const statement = [
    sentence,
    ...(keys.length > 0
      ? [`${plural(keys.length, 'key item')} taken whole: ${plural(deviations - projected, 'deviation')}.`]
      : []),
    ...(inBulk > 0 ? [`${IN_BULK}: ${plural(inBulk, 'record')}.`] : []),
  ].join(' ');
  return {
    size,
    clean: count('clean'),
    inBulk,
    deviations,
    unreviewed,
    confidence,
    upperLimit,
    conclusion,
    statement,
    items,
  };
}
