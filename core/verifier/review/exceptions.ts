// The exception register: those of earlier bundles under the numbers that they had, then this bundle's as they were raised.
import type { Finding } from '../../format/portable/status.js';
import { quoted } from '../../platform/portable/text.js';
import { answersKind } from '../answers/kind.js';
import type { Examination } from '../examination.js';
import { isTestedSingly, verdictText } from '../portable/conclusions.js';
import type { Appraisal } from './appraise.js';
import type { CheckedConclusion } from './check.js';
import { omissionsAt } from './matters.js';
import { byTime, statementsOf } from './statements.js';
import { subjectKey } from './subjects.js';
import type { CarriedException, Conclusion, RegisteredException, Signed, Subject } from './views.js';

export const stands = ({ state }: Pick<RegisteredException, 'state'>): boolean =>
  state === 'open' || state === 'answered';

/** What to conclude on, in this bundle, to deal with it. */
export function subjectOfException({ group, entries }: Pick<RegisteredException, 'group' | 'entries'>): Subject | null {
  if (group) return { type: 'group', ...group };
  return entries.length > 0 ? { type: 'entry', seq: entries[0][0] } : null;
}

const endedBy = (action: string, { reviewer, note }: Signed): string =>
  `${action} by ${reviewer}${note ? `: ${note}` : '.'}`;

function recordOf(examination: Examination, subject: Subject): CarriedException['record'] {
  if (subject.type === 'group') {
    const [omitted] = subject.kind === 'omitted' ? omissionsAt(examination, subject.key) : [];
    return omitted ? { dataset: omitted.dataset, field: omitted.field, id: omitted.id, value: null } : null;
  }
  const index = examination.records.recordAt(subject.seq);
  if (index === undefined) return null;
  const { dataset, field, id, value } = examination.records.row(index);
  return { dataset, field, id, value };
}

function raisedHere(examination: Examination, reviews: readonly Appraisal[]): Omit<CarriedException, 'number'>[] {
  const wordings = new Map<string, { at: string; last: CheckedConclusion }>();
  for (const last of reviews.flatMap(({ conclusions }) => conclusions)) {
    if (last.exceptionId)
      wordings.set(last.exceptionId, { at: wordings.get(last.exceptionId)?.at ?? last.view.at, last });
  }
  return [...wordings]
    .map(([id, { at, last }]) => {
      const { label, note, reviewer, subject } = last.view;
      return {
        ...{ id, label, note, reviewer, at },
        record: recordOf(examination, subject),
        group: subject.type === 'group' ? { kind: subject.kind, key: subject.key } : null,
        entries: last.entries as CarriedException['entries'],
        state: last.endedBy ? ('cleared' as const) : ('open' as const),
        resolution: last.endedBy ? endedBy(verdictText(last.endedBy), last.endedBy) : null,
      };
    })
    .sort(byTime);
}

/** A comparison made now outranks what a review says that it found; between reviews, an open exception does. */
function carriedHere(reviews: readonly Appraisal[], compared: readonly CarriedException[]): CarriedException[] {
  const byId = new Map<string, CarriedException>();
  for (const { detail, settles } of reviews) {
    const latest = new Map(
      statementsOf(detail, 'roll-forward').flatMap(({ exceptions }) => exceptions.map((each) => [each.id, each])),
    );
    for (const each of latest.values()) {
      if (each.state === 'open' || (settles && !byId.has(each.id))) byId.set(each.id, each);
    }
  }
  for (const each of compared) byId.set(each.id, each);
  // Two reviewers who worked apart may have used one number.
  let last = 0;
  return [...byId.values()]
    .sort((a, b) => a.number - b.number)
    .map((each) => ({ ...each, number: (last = Math.max(each.number, last + 1)) }));
}

/** A trusted reviewer clears an earlier exception by name, or by settling its very subject alone. Nothing in bulk does. */
function clearing(reviews: readonly Appraisal[]): (exception: CarriedException) => CarriedException {
  const trusted = reviews.filter(({ settles }) => settles);
  const named = new Map(
    trusted.flatMap(({ detail }) => statementsOf(detail, 'exception-cleared')).map((each) => [each.exception, each]),
  );
  const settled = new Map<string, Conclusion>();
  for (const { view, objection } of trusted.flatMap(({ conclusions }) => conclusions)) {
    const isAlone = isTestedSingly(view) || (view.items === 0 && !view.bulk);
    if (view.standing && view.verdict !== 'exception' && isAlone && !objection)
      settled.set(subjectKey(view.subject), view);
  }
  return (exception) => {
    if (exception.state !== 'open') return exception;
    const subject = subjectOfException(exception);
    const [clearance, conclusion] = [named.get(exception.id), subject && settled.get(subjectKey(subject))];
    const resolution = clearance
      ? endedBy('Cleared', clearance)
      : conclusion && endedBy(verdictText(conclusion), conclusion);
    return resolution ? { ...exception, state: 'cleared', resolution } : exception;
  };
}

export function registerOf(
  examination: Examination,
  reviews: readonly Appraisal[],
  compared: readonly CarriedException[],
): RegisteredException[] {
  const own = raisedHere(examination, reviews);
  // A bundle that is compared with itself brings its own exceptions a second time.
  const ownIds = new Set(own.map(({ id }) => id));
  const brought = carriedHere(reviews, compared).filter(({ id }) => !ownIds.has(id));
  const earlier = brought.length > 0 ? brought.map(clearing(reviews)) : [];
  const first = (earlier.at(-1)?.number ?? 0) + 1;
  return [...earlier, ...own.map((each, at) => ({ ...each, number: first + at }))].map((each, at) => {
    const answers = examination.result(answersKind).answersTo(each.id);
    const state = each.state === 'open' && answers.length > 0 ? 'answered' : each.state;
    return { ...each, state, carried: at < earlier.length, answers };
  });
}

export function carriedFindings(register: readonly RegisteredException[]): Finding[] {
  return register
    .filter((each) => each.carried && stands(each))
    .map(({ number, reviewer, label, note, group, entries, record }) => ({
      code: 'exception-carried',
      severity: 'warning',
      message: `Exception ${number}, which ${quoted(reviewer)} raised on ${quoted(label)} in an earlier bundle, still stands: ${quoted(note)}`,
      ...(record && { id: record.id }),
      ...(!group && entries.length > 0 && { seq: entries[0][0] }),
    }));
}
