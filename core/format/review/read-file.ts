import { existsSync } from 'node:fs';
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError, errorCode, explainError } from '../../platform/errors.js';
import { realPath } from '../../platform/file-system.js';

export const MAX_REVIEW_BYTES = 256 << 20;

export function tooLarge(file: string): TieoutError {
  return new TieoutError('review-too-large', `A review cannot be larger than ${MAX_REVIEW_BYTES >> 20} MB.`, {
    file,
    remedy: 'Check that this is a review file, and conclude on tokens rather than on all their records.',
  });
}

/** While a line is being added, this file holds the review's size before it, a LF, and the line. */
export const journalOf = (realReviewPath: string): string => `${realReviewPath}.adding`;

function readWhole(path: string): Buffer {
  const source = fileSource(path);
  try {
    if (source.size > MAX_REVIEW_BYTES) throw tooLarge(path);
    return source.read(0, source.size);
  } finally {
    source.close();
  }
}

/** Only the start of the very line in the journal is left off: a review that was cut anywhere else shows as damaged. */
function withoutHalfLine(path: string, bytes: Buffer): Buffer {
  const journal = journalOf(realPath(path));
  // The writer may have finished since the review was read.
  if (!existsSync(journal)) return readWhole(path);
  try {
    const intent = readWhole(journal);
    const end = intent.indexOf(10);
    const size = Number(intent.toString('latin1', 0, end));
    const half = bytes.subarray(size);
    const isHalf = bytes[size - 1] === 10 && intent.subarray(end + 1, end + 1 + half.length).equals(half);
    return isHalf ? bytes.subarray(0, size) : bytes;
  } catch (error) {
    if (existsSync(journal) && errorCode(error) !== 'ENOENT') throw error;
    return readWhole(path);
  }
}

export function readReviewFile(path: string): Buffer {
  try {
    const bytes = readWhole(path);
    return bytes.length === 0 || bytes.at(-1) === 10 ? bytes : withoutHalfLine(path, bytes);
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
}
