// The start of a delimited file, from a given line on.
import { quoted } from '../../platform/portable/text.js';
import type { TextFile } from '../encoding.js';
import { MAX_TITLE_ROWS } from '../limits.js';
import { badReader } from '../table/sealed.js';
import { SEP_LINE, type Head } from './delimited-layout.js';

const HEAD_CHARACTERS = 250_000;
const LONGEST_KEPT = 10_000;

/** Where a row begins: `skip` characters into the chunk of text at `position`. */
export interface Bookmark {
  readonly position: number | undefined;
  readonly skip: number;
  readonly line: number;
  readonly row: number;
}

export interface Start {
  readonly head: Head;
  readonly top: Bookmark;
  /** The first of the lines before the head that are not blank, and how many there are. */
  readonly above: readonly { readonly line: number; readonly text: string }[];
  readonly aboveCount: number;
}

/** Lines before `from` are passed over as lines, whatever quotes they hold. */
export function readHead(file: TextFile, from = 1): Start {
  const above: { line: number; text: string }[] = [];
  let top: Bookmark | undefined;
  let [text, passed, line, aboveCount, afterCr, isWhole] = ['', '', 1, 0, false, true];
  for (const chunk of file.chunks()) {
    let skip: number = Number(!top && afterCr && chunk.text[0] === '\n');
    for (const ends = /\r\n?|\n/g; line < from; line++) {
      ends.lastIndex = skip;
      const end = ends.exec(chunk.text);
      passed = (passed + chunk.text.slice(skip, end?.index)).slice(0, LONGEST_KEPT);
      skip = end ? ends.lastIndex : chunk.text.length;
      if (!end) break;
      const isDeclaration = line === 1 && SEP_LINE.test(`${passed}\n`);
      if (/[^\s,;|"]/.test(passed) && !isDeclaration && aboveCount++ < MAX_TITLE_ROWS)
        above.push({ line, text: passed });
      passed = '';
    }
    afterCr = chunk.text.endsWith('\r');
    if (skip === chunk.text.length) continue;
    top ??= { position: chunk.position, skip, line: from, row: 1 };
    text += chunk.text.slice(skip);
    isWhole = chunk.progress === 1;
    if (text.length >= HEAD_CHARACTERS) break;
  }
  top ??= { position: undefined, skip: 0, line: from, row: 1 };
  return { head: { file: file.name, text, isWhole, line: from }, top, above, aboveCount };
}

export function checkSeparator(file: string, separator: string): void {
  if (separator.length === 1 && !'"\r\n\\'.includes(separator)) return;
  throw badReader(file, `${quoted(separator)} cannot separate fields.`, 'Give one character, or the word tab.');
}

/** A line's fields, where a quote counts only if it encloses a whole field. */
export function looseFields(line: string, separator: string): string[] {
  const parts = line.slice(0, LONGEST_KEPT).split(separator);
  const fields: string[] = [];
  for (let at = 0; at < parts.length; at++) {
    const opens = /^ *"./.test(parts[at]);
    let last = at;
    while (opens && last < parts.length && !parts[last].endsWith('"')) last++;
    if (!opens || last === parts.length) fields.push(parts[at]);
    else {
      fields.push(
        parts
          .slice(at, last + 1)
          .join(separator)
          .trim()
          .slice(1, -1),
      );
      at = last;
    }
  }
  return fields;
}
