import { TieoutError, type ErrorPlace } from '../platform/errors.js';
import { asFlag, troubleWords, type Trouble } from './portable/trouble-words.js';

/** Its message names flags. A window words `trouble` for itself, with its own labels. */
export class Refusal extends TieoutError {
  constructor(
    code: string,
    readonly trouble: Trouble,
    place: Omit<ErrorPlace, 'remedy'> = {},
  ) {
    const [problem, remedy] = troubleWords(trouble, asFlag);
    super(code, problem, { ...place, remedy });
  }
}

/** `code` is the error's, which programs rely on; several troubles share one. */
export function refusal(code: string, trouble: Trouble, place?: Omit<ErrorPlace, 'remedy'>): Refusal {
  return new Refusal(code, trouble, place);
}
