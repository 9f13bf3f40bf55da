// Input and output texts: the bytes that a held one may have been hashed as, and reading those that are enclosed.
import { SIDES, hashOf, type Side } from '../../format/enrichments/entries.js';
import { MAX_TEXT_BYTES, TEXT_ENCODINGS, type TextEncoding } from '../../format/enrichments/hashes.js';
import type { CheckedEnrichment, TextMatch } from '../../format/enrichments/views.js';
import { sha256Hex } from '../../format/hashing/address.js';
import { bytesSource, fileSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { readText } from '../../sources/text.js';
import type { BlobReader } from '../blobs.js';
import type { EnrichmentLog } from './enrichment-log.js';

interface TextForm {
  readonly bytes: Uint8Array;
  readonly encoding: TextEncoding;
  /** False once line ends or a final line break have been changed, as editors and clipboards change them. */
  readonly exact: boolean;
}

const encodingOf = (bytes: Uint8Array): TextEncoding => (bytes.includes(0) ? 'utf-16le' : 'utf-8');

function decode(bytes: Uint8Array): string | undefined {
  try {
    return readText(bytesSource('text', bytes));
  } catch (error) {
    if (error instanceof TieoutError) return undefined;
    throw error;
  }
}

/** By hash. Bytes are a file's: they are tried as they are, and as the text that they hold. */
export function textForms(held: string | Uint8Array): Map<string, TextForm> {
  const forms = new Map<string, TextForm>();
  const add = (form: TextForm): void => {
    const hash = sha256Hex(form.bytes);
    if (!forms.has(hash)) forms.set(hash, form);
  };
  const addText = (text: string, exact: boolean): void =>
    TEXT_ENCODINGS.forEach((encoding) => add({ bytes: Buffer.from(text, encoding), encoding, exact }));

  const text = typeof held === 'string' ? held : decode(held);
  if (text !== undefined) addText(text, true);
  if (typeof held !== 'string') add({ bytes: held, encoding: encodingOf(held), exact: true });
  if (text === undefined) return forms;
  const bare = text.replaceAll('\r\n', '\n').replace(/\n$/, '');
  for (const variant of [bare, `${bare}\n`]) {
    addText(variant, false);
    addText(variant.replaceAll('\n', '\r\n'), false);
  }
  return forms;
}

/** The sides of a row that have one of these forms as their text. */
export function matchesOf(row: CheckedEnrichment, forms: ReadonlyMap<string, TextForm>): TextMatch[] {
  return SIDES.flatMap((side) => {
    const form = forms.get(hashOf(row, side) ?? '');
    return form ? { ...row, Side: side, Encoding: form.encoding, Exact: form.exact } : [];
  });
}

export function readHeldText(path: string): Uint8Array {
  const bytes = fileSource(path);
  try {
    if (bytes.size <= MAX_TEXT_BYTES) return bytes.read(0, bytes.size);
    throw new TieoutError('too-large', 'This file is over 16 MB.', { file: path, remedy: 'Name the text itself.' });
  } finally {
    bytes.close();
  }
}

const SHOWN_BYTES = 1 << 16;

/** The beginning of each of a row's enclosed texts, for reading. */
export async function enclosedTexts(
  log: EnrichmentLog,
  row: number,
  blobs: BlobReader,
  work: Work,
): Promise<{ readonly side: Side; readonly text: string; readonly isCut: boolean }[]> {
  const shown = [];
  for (const side of SIDES) {
    const address = log.texts.get(row)?.findLast((text) => text.side === side)?.address;
    const blob = address === undefined ? undefined : await blobs.open(address, 'text', work);
    if (blob?.state !== 'intact') continue;
    try {
      const head = blob.bytes.read(0, SHOWN_BYTES);
      shown.push({ side, text: head.toString(encodingOf(head)), isCut: blob.bytes.size > SHOWN_BYTES });
    } finally {
      blob.bytes.close();
    }
  }
  return shown;
}
