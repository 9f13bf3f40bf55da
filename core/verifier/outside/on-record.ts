// What outside evidence says about one record.
import type { Examination } from '../examination.js';
import { agrees, differenceText, standingText, toneOf } from '../portable/copy-words.js';
import { signatureLabel, signatureNote } from '../portable/signature-words.js';
import type { RecordRow } from '../records/views.js';
import { inRanges } from '../review/ranges.js';
import type { ReviewDetail } from '../review/views.js';
import { ownCopiesIn } from './own-copies.js';
import type { OutsideNote, OwnCopyReport, SignedSource } from './views.js';

export interface RecordNote extends OutsideNote {
  readonly title: string;
}

function copyNote(copy: OwnCopyReport, { seq }: RecordRow): RecordNote[] {
  const note = (finding: string, detail: string, standing: OwnCopyReport): RecordNote[] => [
    {
      tone: toneOf(standing),
      title: `Own copy of the ${copy.of}: ${finding}`,
      text: `${detail} ${standingText(standing)}`,
    },
  ];
  const { name } = copy.copy;
  if (inRanges(copy.agreeing_entries, seq)) {
    if (copy.result === 'identical') return note('the same', `${name} has the same bytes as ${copy.label}.`, copy);
    // A judgement of other records' differences says nothing of this one.
    const standing = agrees(copy) ? copy : ({ ...copy, result: 'agrees', judgement: null } as const);
    return note('agrees', `${name} agrees on this record.`, standing);
  }
  const difference = copy.differences.find(({ entries }) => inRanges(entries, seq));
  if (difference) {
    return note(
      difference.type === 'undecided' ? 'undecided' : 'differs',
      `${name} ${differenceText(copy.of, difference)}.`,
      copy,
    );
  }
  return inRanges(copy.differing_entries, seq) ? note('differs', `${name} differs on this record.`, copy) : [];
}

export function outsideNotesOn(
  { records }: Examination,
  record: RecordRow,
  reviews: readonly ReviewDetail[],
  signedPdfs: readonly SignedSource[],
): RecordNote[] {
  const source = records.current(record)?.source_address;
  const copies = reviews.flatMap((review) => ownCopiesIn(review));
  const { signatures = [], name = '' } = signedPdfs.find(({ address }) => address === source) ?? {};
  return [
    ...copies.filter(({ judgement }) => judgement?.verdict !== 'withdrawn').flatMap((copy) => copyNote(copy, record)),
    ...signatures.map((each) => ({ ...signatureNote(each), title: `Signature on ${name}: ${signatureLabel(each)}` })),
  ];
}
