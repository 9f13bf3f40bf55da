// Evidence that does not rest on the client's word.
import { basename } from 'node:path';
import { formatInstant } from '../../../platform/portable/time.js';
import { outsideNotesOn } from '../../../verifier/outside/on-record.js';
import { ownCopiesIn } from '../../../verifier/outside/own-copies.js';
import type { OutsideNote, OwnCopyReport } from '../../../verifier/outside/views.js';
import * as words from '../../../verifier/portable/copy-words.js';
import {
  TRUST_LABELS,
  laterText,
  signatureLabel,
  signatureNote,
  timestampNote,
} from '../../../verifier/portable/signature-words.js';
import type { RecordDetail } from '../../../verifier/records/views.js';
import { facts, heading, note, paragraph, present, subheading, type Block } from '../blocks.js';
import type { List } from '../spreadsheet/list.js';
import { firstRows, type Basis } from './basis.js';

const DIFFERENCES_SHOWN = 100;

function copiesOf({ settlement, summary }: Basis): OwnCopyReport[] {
  return settlement.details
    .flatMap((detail) => ownCopiesIn(detail))
    .filter(({ review, line }) =>
      summary.outside.own_copies.some((each) => each.review === review && each.line === line),
    );
}

function copyBlocks(copy: OwnCopyReport): Block[] {
  const { differences, judgement, differing, undecided } = copy;
  const unlisted = differing + undecided - differences.length;
  return present([
    subheading(`Own copy of ${words.subjectText(copy)}`),
    facts(
      ['Result', { text: words.resultText(copy), tone: words.toneOf(copy) }],
      ['Origin', copy.origin],
      ['Address of the copy', copy.copy.address],
      ['Method', copy.method],
      [
        'Signed by',
        `${copy.reviewer}${copy.counts ? '' : ' (key not trusted)'}, ${formatInstant(copy.at)}, line ${copy.line}`,
      ],
      copy.note !== '' && ['Note', copy.note],
      judgement && [words.JUDGEMENT_LABELS[judgement.verdict], judgement.note],
    ),
    ...(differences.length > 0
      ? firstRows(words.differenceColumns(copy.of), differences, DIFFERENCES_SHOWN, (each) => ({
          cells: words.differenceCells(each),
        }))
      : []),
    unlisted > 0 && note('The review lists only the first differences. Compare the copy again to list them all.'),
  ]);
}

const judged = (label: string, { tone, text }: OutsideNote): Block =>
  facts(['Result', { text: label, tone }], ['Details', text]);

export function outsideSection(basis: Basis): Block[] {
  const { signed_pdfs: signed, timestamps } = basis.summary.outside;
  const blocks = [
    ...copiesOf(basis).flatMap(copyBlocks),
    ...signed.flatMap(({ name, signatures }) => [
      subheading(`Signatures on ${name}`),
      ...signatures.map((each) => judged(signatureLabel(each), signatureNote(each))),
    ]),
    ...(timestamps.length > 0 ? [subheading('Independent time')] : []),
    ...timestamps.flatMap((each) =>
      present([judged(TRUST_LABELS[each.status], timestampNote(each)), each.later && paragraph(laterText(each)!)]),
    ),
  ];
  return blocks.length > 0 ? [heading('Outside evidence'), ...blocks] : [];
}

export function outsideOfRecord({ examination, settlement, summary }: Basis, record: RecordDetail): Block[] {
  const notes = outsideNotesOn(examination, record, settlement.details, summary.outside.signed_pdfs);
  return notes.map((each) => judged(each.title, each));
}

export function outsideSheets(basis: Basis): List[] {
  const copies = copiesOf(basis);
  const { signed_pdfs: signed, timestamps } = basis.summary.outside;
  const sheet = (title: string, widths: Record<string, number>, rows: (string | number)[][]): List[] => {
    const columns = Object.entries(widths).map(([name, width]) => ({ name, width }));
    return rows.length > 0 ? [{ title, columns, expectedRows: rows.length, rows: () => rows }] : [];
  };
  return [
    ...sheet('Outside evidence', { Evidence: 16, About: 36, Result: 14, Details: 110, File: 74 }, [
      ...copies.map((copy) => [
        'Own copy',
        copy.label,
        words.RESULT_LABELS[copy.result],
        `${words.resultText(copy)} ${words.standingText(copy)}`,
        copy.copy.address,
      ]),
      ...signed.flatMap(({ name, address, signatures }) =>
        signatures.map((each) => ['Signature', name, signatureLabel(each), signatureNote(each).text, address]),
      ),
      ...timestamps.map((each) => [
        'Timestamp',
        each.of ?? '',
        TRUST_LABELS[each.status],
        timestampNote(each).text,
        basename(each.path),
      ]),
    ]),
    ...sheet(
      'Own-copy differences',
      { Compared: 30, Copy: 30, 'Id or code': 22, Difference: 18, Sealed: 24, 'Own copy': 24, Records: 10 },
      copies.flatMap(({ label, copy, differences }) =>
        differences.map((each) => [label, copy.name, ...words.differenceCells(each)]),
      ),
    ),
  ];
}
