import { STATUS_LABELS } from '../../format/portable/status.js';
import { formatCount, plural } from '../../platform/portable/text.js';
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
    return { outcome: 'clean', reason: own.every(({ bulk }) => bulk) ? IN_BULK : 'Signed off' };
  }
  if (standing.length === 0) return { outcome: 'unreviewed', reason: 'Not reviewed' };
  return {
    outcome: 'unreviewed',
    reason: own.length > 0 ? 'Signed off by an untrusted key' : 'Only its token is signed off',
  };
}

/** What a logged sample shows. Only a record that a trusted reviewer signed off itself is clean. */
export function evaluateSample(
  { records }: Examination,
  { entries, plan, population }: LoggedDraw,
  settlement: ReviewSettlement,
): SampleEvaluation {
  const items = entries.map((seq): SampleItem => {
    const row = records.row(records.recordAt(seq)!);
    return { index: row.index, seq, id: row.id, value: row.value, ...judge(row, settlement) };
  });
  const count = (outcome: SampleItem['outcome']): number => items.filter((item) => item.outcome === outcome).length;
  const [size, deviations, unreviewed] = [items.length, count('deviation'), count('unreviewed')];
  const confidence = plan?.confidence ?? DEFAULT_CONFIDENCE;
  const limitWith = (found: number): number =>
    upperDeviationLimit({ confidence, size, deviations: found, population: plan?.finite ? population : undefined });
  const [bestLimit, upperLimit] = [limitWith(deviations), limitWith(deviations + unreviewed)];

  const found = `${plural(deviations, 'deviation')} in ${plural(size, 'record')}`;
  const limit = `at ${confidence}% confidence the upper deviation limit is`;
  const conclude = (): [SampleEvaluation['conclusion'], string] => {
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
  const statement = inBulk > 0 ? `${sentence} ${IN_BULK}: ${plural(inBulk, 'record')}.` : sentence;
  return { size, clean: count('clean'), deviations, unreviewed, confidence, upperLimit, conclusion, statement, items };
}
