// The client's answer to an auditor's exception. It is an entry of the ledger, so it comes back sealed in the next bundle.
import { count, filledText, instant, object, text } from '../log/body.js';
import { digest } from './fields.js';

export const ANSWER_KIND = 'answer/1';
/** `exception` is its id in the register; `number` and `about` repeat the register, for a reader who lacks it. */
export const answerBody = object({
  exception: digest,
  number: count,
  about: text,
  answer: filledText,
  answered_by: filledText,
  recorded_at: instant,
});
