import { fileSource } from '../../platform/byte-source.js';
import { TieoutError, explainError } from '../../platform/errors.js';

export const MAX_REVIEW_BYTES = 256 << 20;

export function tooLarge(file: string): TieoutError {
  return new TieoutError('review-too-large', `A review cannot be larger than ${MAX_REVIEW_BYTES >> 20} MB.`, {
    file,
    remedy: 'Check that this is a review file, and conclude on tokens rather than on all their records.',
  });
}

export function readReviewFile(path: string): Buffer {
  try {
    const source = fileSource(path);
    try {
      if (source.size > MAX_REVIEW_BYTES) throw tooLarge(path);
      return source.read(0, source.size);
    } finally {
      source.close();
    }
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
}
