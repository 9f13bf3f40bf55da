// What the comparisons that reviews record add to a verdict. A difference never fails a bundle: it waits to be judged.
import type { Finding } from '../../format/portable/status.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import type { Examination } from '../examination.js';
import { agrees, resultText, standingText, subjectText } from '../portable/copy-words.js';
import type { BasisPart, Contribution, TodoItem } from '../report-types.js';
import type { Appraisal } from '../review/appraise.js';
import { statementsOf } from '../review/statements.js';
import type { ReviewDetail } from '../review/views.js';
import { mappingSteps, mappingTables, populations, publishedSources } from './subjects.js';
import type { OwnCopyReport, OwnCopySummary } from './views.js';

/** `counts` is whether the review settles anything. */
export function ownCopiesIn(detail: ReviewDetail, counts = detail.problem === null): OwnCopyReport[] {
  const judgements = statementsOf(detail, 'own-copy-judgement');
  return statementsOf(detail, 'own-copy').map(
    ({ link: line, type: _, digest: _digest, lateReason: _late, ...copy }) => {
      const last = judgements.findLast((each) => each.line === line);
      const judgement = last ? { verdict: last.verdict, note: last.note, at: last.at } : null;
      return { ...copy, review: detail.summary.path, line, counts, judgement };
    },
  );
}

export function withoutLists(copy: OwnCopyReport): OwnCopySummary {
  const { differences: _, agreeing_entries: _agreeing, differing_entries: _differing, ...summary } = copy;
  return summary;
}

const isWithdrawn = ({ judgement }: OwnCopySummary): boolean => judgement?.verdict === 'withdrawn';
const isOpen = (copy: OwnCopySummary): boolean =>
  copy.judgement ? copy.judgement.verdict === 'exception' : !agrees(copy);

function findingOf(copy: OwnCopySummary): Finding[] {
  if (agrees(copy) && !copy.judgement) return [];
  const code = isWithdrawn(copy) ? 'own-copy-withdrawn' : `own-copy-${agrees(copy) ? 'judged' : copy.result}`;
  return [{ code, severity: 'warning', message: `${resultText(copy)} ${standingText(copy)}`, path: copy.review }];
}

function todoOf(copy: OwnCopySummary): TodoItem {
  const { review, line, differing, undecided, judgement } = copy;
  const what = `the comparison of ${subjectText(copy)} with an own copy (line ${line} of the review)`;
  return {
    code: judgement ? 'own-copy-exception' : 'own-copy-unjudged',
    text: judgement ? `Resolve the exception on ${what}.` : `Judge ${what}.`,
    facts: { review, line, differing, undecided },
    target: { type: 'outside' },
  };
}

export function ownCopyContribution(examination: Examination, reviews: readonly Appraisal[]): Contribution {
  const all = reviews.flatMap(({ detail, settles }) => ownCopiesIn(detail, settles)).map(withoutLists);
  if (all.length === 0) return {};
  const standing = all.filter((copy) => !isWithdrawn(copy));
  /** One copy that agrees confirms nothing while another, of the same thing, is in doubt. */
  const isConfirmed = (
    test: (copy: OwnCopySummary) => boolean,
    subject: string,
    field: string | null = null,
  ): boolean => {
    const copies = standing.filter((copy) => copy.subject === subject && copy.field === field);
    return copies.some((copy) => copy.counts && test(copy)) && !copies.some(isOpen);
  };
  const isSame = ({ result, copy, subject }: OwnCopySummary): boolean =>
    result === 'identical' && copy.address === subject;

  const sources = publishedSources(examination).map(({ address }) => address);
  const same = sources.filter((address) => isConfirmed(isSame, address)).length;
  const alike = sources.filter((address) => isConfirmed(agrees, address)).length - same;
  const tables = mappingTables(examination);
  const approved = tables.filter(({ address }) => isConfirmed(agrees, address)).length;
  const scopes = standing.some(({ of }) => of === 'population') ? populations(examination) : [];
  const reconciled = scopes.filter(({ dataset, field }) => isConfirmed(agrees, dataset, field)).length;
  const differing = standing.filter((copy) => !agrees(copy)).length;
  const part = (code: string, count: number, text: string): BasisPart[] => (count > 0 ? [{ code, count, text }] : []);
  const everyMappingIsATable = mappingSteps(examination).every(({ source }) => source !== null);
  return {
    outside: { own_copies: all },
    findings: all.flatMap(findingOf),
    todo: standing.filter(isOpen).map(todoOf),
    basis: [
      ...part(
        'sources-confirmed',
        same,
        `${formatCount(same)} of ${plural(sources.length, 'source')} confirmed by the auditor's own copy`,
      ),
      ...part('sources-agreed', alike, `${plural(alike, 'source')} re-performed on the auditor's own copy`),
      ...part('mappings-agreed', approved, `${plural(approved, 'mapping')} agreed to the approved table`),
      ...part('populations-agreed', reconciled, `${plural(reconciled, 'population')} agreed to an independent list`),
      ...part('own-copies-differ', differing, `${plural(differing, 'own copy', 'own copies')} not in agreement`),
    ],
    notProven: {
      ...(same > 0 && {
        origin:
          same === sources.length
            ? null
            : `That the publisher issued the ${plural(sources.length - same, 'source')} that no own copy confirms: that is the word of whoever retrieved each.`,
      }),
      ...(approved > 0 &&
        approved === tables.length &&
        everyMappingIsATable && {
          choice: 'That the right document and column were chosen.',
        }),
      ...(reconciled > 0 &&
        reconciled === scopes.length && {
          others: 'That no other source or ledger says something else of these records.',
        }),
    },
  };
}
