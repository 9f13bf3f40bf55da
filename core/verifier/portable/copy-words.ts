// Comparisons with the auditor's own copies, in words.
import type { CopyComparison, CopyDifference, CopyJudgement } from '../../format/outside/own-copy.js';
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import type { OutsideNote, OwnCopySummary } from '../outside/views.js';

type Compared = Pick<CopyComparison, 'of' | 'label' | 'result' | 'compared' | 'differing' | 'undecided' | 'copy'>;

const UNITS = { source: 'record', population: 'id', mapping: 'code' } as const;

export const RESULT_LABELS: Readonly<Record<CopyComparison['result'], string>> = {
  identical: 'Confirmed',
  agrees: 'Agrees',
  differs: 'Differs',
  undecided: 'Undecided',
};

export const JUDGEMENT_LABELS: Readonly<Record<CopyJudgement, string>> = {
  explained: 'Explained',
  exception: 'Exception',
  withdrawn: 'Withdrawn',
};

export const DIFFERENCE_LABELS: Readonly<Record<CopyDifference['type'], string>> = {
  value: 'Another value',
  'not-in-copy': 'Not in the copy',
  'only-in-copy': 'Only in the copy',
  spelling: 'Spelt differently',
  undecided: 'Compare by eye',
};

export const differenceColumns = (of: CopyComparison['of']): string[] => [
  of === 'mapping' ? 'Code' : 'Id',
  'Difference',
  'Sealed',
  'Own copy',
  'Records',
];

export function differenceCells({ key, type, sealed, own, records }: CopyDifference): (string | number)[] {
  const shown = (text: string | null): string => (text === '' ? '(blank)' : (text ?? ''));
  return [
    shown(key),
    DIFFERENCE_LABELS[type],
    shown(sealed),
    type === 'value' && own === null ? '(look in the copy)' : shown(own),
    records,
  ];
}

export const agrees = ({ result }: Pick<Compared, 'result'>): boolean => result === 'identical' || result === 'agrees';

export const subjectText = ({ of, label }: Pick<Compared, 'of' | 'label'>): string => `the ${of} ${label}`;

export function resultText(comparison: Compared): string {
  const { of, result, compared, differing, undecided, copy } = comparison;
  const [own, sealed, all] = [quoted(copy.name), subjectText(comparison), plural(compared, UNITS[of])];
  if (result === 'identical') return `The own copy ${own} has the same bytes as ${sealed}.`;
  if (result === 'agrees') {
    return `The own copy ${own} agrees with ${sealed} on ${compared === 1 ? 'its' : 'all'} ${all}${of === 'source' ? ', though its bytes differ' : ''}.`;
  }
  if (result === 'undecided') {
    const left = undecided > 0 ? `${formatCount(undecided)} of ${all}` : 'the two';
    return `The own copy ${own} has other bytes than ${sealed}, and ${left} must be compared by eye.`;
  }
  const left = undecided > 0 ? ` ${formatCount(undecided)} more must be compared by eye.` : '';
  return `The own copy ${own} differs from ${sealed} on ${formatCount(differing)} of ${all}.${left}`;
}

export function toneOf(copy: Pick<OwnCopySummary, 'result' | 'judgement' | 'counts'>): OutsideNote['tone'] {
  if (copy.judgement) return copy.judgement.verdict === 'exception' ? 'bad' : 'neutral';
  if (!agrees(copy)) return 'warn';
  return copy.counts ? 'good' : 'neutral';
}

/** Who vouches for the copy, and what they made of the result. */
export function standingText({ reviewer, origin, counts, judgement }: OwnCopySummary): string {
  return [
    `Its origin, as ${reviewer} gives it: ${quoted(origin)}.`,
    !counts && 'That review is not trusted, so this confirms nothing.',
    judgement && `${JUDGEMENT_LABELS[judgement.verdict]}: ${quoted(judgement.note)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Follows the copy's name, beside a record that the difference touches. */
export function differenceText(of: CopyComparison['of'], { type, key, sealed, own }: CopyDifference): string {
  const what = of === 'mapping' ? `the code ${quoted(key)}` : 'this id';
  if (type === 'undecided') return 'must be compared by eye for this record';
  if (type === 'not-in-copy') return `does not have ${what}`;
  if (type === 'only-in-copy') return `has ${what}, which the sealed one lacks`;
  if (type === 'spelling') return `spells ${what} ${quoted(own!)}`;
  if (own === null) return `does not support ${quoted(sealed ?? '')} for ${what}`;
  return `has ${own === '' ? 'a blank' : quoted(own)} for ${what}, where the bundle has ${quoted(sealed ?? '')}`;
}
