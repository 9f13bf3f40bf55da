// The code page of a dBASE file: the analyst's choice; then its .cpg; then its header's language byte; then its bytes.
import { isAscii, isUtf8 } from 'node:buffer';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { quoted } from '../../platform/portable/text.js';
import { Misread, type Mend } from '../misread.js';

const CODE_PAGES = new Map([
  ['65001', 'utf-8'],
  ['866', 'ibm866'],
  ['932', 'shift_jis'],
  ['936', 'gbk'],
  ['949', 'euc-kr'],
  ['950', 'big5'],
]);

/** Bytes 3, 87, 88 and 89 are left out: programs write them, for "Windows", whatever the text is in. */
const LANGUAGE_BYTES: readonly (readonly [page: string, ...bytes: number[]])[] = [
  ['437', 1, 9, 11, 13, 15, 17, 21, 24, 25, 27],
  ['850', 2, 10, 14, 16, 18, 20, 22, 26, 29, 37, 55],
  ['852', 31, 34, 35, 64, 100, 135],
  ['866', 38, 101],
  ['874', 80, 124],
  ['932', 19, 123],
  ['936', 77, 122],
  ['949', 78, 121],
  ['950', 79, 120],
  ['1250', 200],
  ['1251', 201],
  ['1254', 202],
  ['1253', 203],
  ['1257', 204],
];

function encodingOfPage(page: string): string | null {
  const number = /^(?:ansi|oem|cp|windows|iso)?[-_ ]*([\d-]+)$/i.exec(page)?.[1];
  if (number === undefined) return normalizeEncoding(page);
  const iso = /^8859-?(\d+)$/.exec(number)?.[1];
  return normalizeEncoding(CODE_PAGES.get(number) ?? (iso ? `iso-8859-${iso}` : `windows-${number}`));
}

/** `texts` gives every name and text cell, and is gone through only where nothing else decides. */
export function chooseEncoding(
  dbf: ByteSource,
  cpg: ByteSource | undefined,
  texts: () => Iterable<Buffer>,
  warn: (text: string) => void,
): string {
  const language = dbf.read(29, 1)[0];
  const page = cpg?.read(0, 100).toString().trim() || LANGUAGE_BYTES.find((row) => row.includes(language))?.[0];
  const stated = page && encodingOfPage(page);
  if (stated) return stated;
  for (const text of texts()) {
    if (page ? isAscii(text) : isUtf8(text)) continue;
    if (page) {
      const mend: Mend = ['Name its encoding with ', 'encoding', ', or export it again in UTF-8.'];
      throw new Misread('encoding', `Tieout lacks the code page ${quoted(page)}.`, mend, { file: dbf.name });
    }
    warn('It names no code page and is not UTF-8, so it was read as Windows-1252. Check its accented letters.');
    return 'windows-1252';
  }
  return 'utf-8';
}
