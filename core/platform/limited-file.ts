import { fileSource } from './byte-source.js';
import { TieoutError, explainError } from './errors.js';
import { formatBytes } from './limits.js';

/** A whole file, unless it is too large to be `what`, which begins a sentence: "A timestamp". */
export function readLimitedFile(path: string, maxBytes: number, what: string): Buffer {
  try {
    const source = fileSource(path);
    try {
      if (source.size <= maxBytes) return source.read(0, source.size);
    } finally {
      source.close();
    }
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
  throw new TieoutError('limit-exceeded', `${what} cannot be larger than ${formatBytes(maxBytes)}.`, {
    file: path,
    remedy: 'Check that this is the right file.',
  });
}
