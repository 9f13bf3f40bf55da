// The exception register as it goes to the client: one JSON object in UTF-8. It is a to-do list, not evidence, and is
// not signed. `id` ties an answer in the ledger to its exception; `ledger` is the id of the ledger that it is about.
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError, explainError } from '../../platform/errors.js';
import {
  MalformedBody,
  count,
  filledText,
  instant,
  listOf,
  nullable,
  object,
  oneOf,
  parseStrictJson,
  text,
  type ShapeOf,
} from '../log/body.js';
import { digest, recordName } from './fields.js';

export const REGISTER_EXTENSION = '.tieout-exceptions';
const MAX_BYTES = 64 << 20;

const registerBody = object({
  format: oneOf(1),
  type: oneOf('exception-register'),
  ledger: filledText,
  seal: digest,
  made_at: instant,
  exceptions: listOf(
    object({
      id: digest,
      number: count,
      about: text,
      record: recordName,
      note: text,
      raised_by: filledText,
      raised_at: instant,
      state: oneOf('open', 'answered', 'corrected', 'cleared'),
      resolution: nullable(text),
    }),
  ),
});

export type RegisterFile = ShapeOf<typeof registerBody>;

export function readRegisterFile(file: string): RegisterFile {
  try {
    const source = fileSource(file);
    try {
      if (source.size > MAX_BYTES) throw new MalformedBody(`it is larger than ${MAX_BYTES >> 20} MB`);
      const value = parseStrictJson(new TextDecoder().decode(source.read(0, source.size)));
      if (Number((value as RegisterFile | null)?.format) > 1) {
        throw new TieoutError('register-format', 'This register was written by a newer Tieout.', {
          file,
          remedy: 'Update Tieout.',
        });
      }
      return registerBody(value, 'the file');
    } finally {
      source.close();
    }
  } catch (error) {
    if (!(error instanceof MalformedBody)) throw explainError(error, file) ?? error;
    throw new TieoutError('bad-register', `This is not an exception register: ${error.message}.`, {
      file,
      remedy: `Ask the auditor for the file that ends in ${REGISTER_EXTENSION}.`,
    });
  }
}
