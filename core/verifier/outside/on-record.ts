// What outside evidence says about one record.
import { quoted } from '../../platform/portable/text.js';
import type { Examination } from '../examination.js';
import { differenceText, standingText, subjectText, toneOf } from '../portable/copy-words.js';
import { signatureNote } from '../portable/signature-words.js';
import type { RecordRow } from '../records/views.js';
import { inRanges } from '../review/ranges.js';
import type { ReviewDetail } from '../review/views.js';
import { ownCopiesIn } from './own-copies.js';
import type { OutsideNote, OwnCopyReport, SignedSource } from './views.js';

function copyNote(copy: OwnCopyReport, { seq }: RecordRow): OutsideNote[] {
  const note = (finding: string, result: OwnCopyReport['result']): OutsideNote[] => {
    const text = `The own copy of ${subjectText(copy)}, ${quoted(copy.copy.name)}, ${finding}. `;
    const standing = {
      ...copy,
      result,
      judgement: result === 'agrees' && copy.result === 'differs' ? null : copy.judgement,
    };
    return [{ tone: toneOf(standing), text: text + standingText(standing) }];
  };
  if (inRanges(copy.agreeing_entries, seq)) {
    return note(copy.result === 'identical' ? 'has the same bytes' : 'agrees on this record', 'agrees');
  }
  const difference = copy.differences.find(({ entries }) => inRanges(entries, seq));
  if (difference) return note(differenceText(difference), 'differs');
  return inRanges(copy.differing_entries, seq) ? note('differs on this record', 'differs') : [];
}

export function outsideNotesOn(
  { records }: Examination,
  record: RecordRow,
  reviews: readonly ReviewDetail[],
  signedPdfs: readonly SignedSource[],
): OutsideNote[] {
  const source = records.current(record)?.source_address;
  const copies = reviews.flatMap((review) => ownCopiesIn(review));
  const { signatures = [], name = '' } = signedPdfs.find(({ address }) => address === source) ?? {};
  return [
    ...copies.filter(({ judgement }) => judgement?.verdict !== 'withdrawn').flatMap((copy) => copyNote(copy, record)),
    ...signatures.map(signatureNote).map(({ tone, text }) => ({ tone, text: `${name}: ${text}` })),
  ];
}
