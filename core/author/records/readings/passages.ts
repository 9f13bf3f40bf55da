// Prose, read as `passage` or as `rezoning`.
import type { SealedReader } from '../../../format/records/reader.js';
import type { ByteSource } from '../../../platform/byte-source.js';
import { TieoutError } from '../../../platform/errors.js';
import { guessProseReader } from '../../../sources/passages/registry.js';
import type { RecipeOptions } from '../recipe-options.js';
import type { Plan, PlanRequest } from './plan.js';

const BY_NAME = Object.entries({ html: /\.x?html?$/i, docx: /\.docx$/i, picture: /\.(png|jpe?g|tiff?)$/i });

/** The format of a file that can only be prose. Text and PDFs may hold a table, and are asked about that first. */
export function proseFormat({ source }: PlanRequest): string | undefined {
  return BY_NAME.find(([, pattern]) => pattern.test(source.blob.name))?.[0];
}

export function proseReaderOf(
  bytes: ByteSource,
  options: Pick<RecipeOptions, 'encoding' | 'sourcePages'>,
): SealedReader {
  const reader = guessProseReader(bytes, options);
  if (!reader) {
    const remedy = 'Save it as PDF, docx, HTML or plain text.';
    throw new TieoutError('not-prose', 'This file cannot be read as prose.', { file: bytes.name, remedy });
  }
  return options.sourcePages === undefined ? reader : { ...reader, pages: options.sourcePages };
}

/** A file that nobody said to be prose, and that cannot be read as such, is still evidence for a person to read. */
export async function planPassages({ source, options, tally }: PlanRequest): Promise<Plan> {
  try {
    const reader = proseReaderOf(source.open(), options);
    return { part: { read: options.read === 'rezoning' ? 'rezoning' : 'passage', reader }, columns: null };
  } catch (error) {
    const isUnreadable = error instanceof TieoutError && ['not-prose', 'too-large'].includes(error.code);
    if (options.read !== undefined || !isUnreadable) throw error;
    tally.warn(`${error.message} Records from it will need review.`);
    return { part: null, columns: null };
  }
}
