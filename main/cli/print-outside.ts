import type { OutsideReport } from '../../core/verifier/outside/views.js';
import { resultText, standingText } from '../../core/verifier/portable/copy-words.js';
import { signatureNote, timestampNote } from '../../core/verifier/portable/signature-words.js';

export function outsideLines({ own_copies: copies, signed_pdfs: signed, timestamps }: OutsideReport): string[] {
  return [
    ...copies.map((copy) => `${resultText(copy)} ${standingText(copy)}`),
    ...signed.flatMap(({ name, signatures }) => signatures.map((each) => `${name}: ${signatureNote(each).text}`)),
    ...timestamps.map((each) => `${each.path}: ${timestampNote(each).text}`),
  ];
}
