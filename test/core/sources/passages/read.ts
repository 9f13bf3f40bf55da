import { bytesSource } from '../../../../core/platform/byte-source.js';
import { Passages } from '../../../../core/sources/passages/passages.js';
import { guessProseReader, openProse } from '../../../../core/sources/passages/registry.js';
import { ID } from './drafting.js';

export async function passagesOf(content, name = 'document.txt') {
  const bytes = bytesSource(name, Buffer.from(content));
  return new Passages(await openProse(bytes, guessProseReader(bytes)));
}

/** `verified` or `failed` under the rezoning rule, or else its doubt. */
export function outcomeIn(passages, value = 'C-2', id = ID) {
  const { match, doubt } = passages.grade({ id, values: [value] });
  return doubt ?? (match === 'agrees' ? 'verified' : 'failed');
}
