// Every format that is read as prose. The first that recognises a file reads it.
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import { encodingNamed, headText } from '../encoding.js';
import { HEAD_BYTES, detectFormat } from '../format.js';
import { inMegabytes } from '../limits.js';
import { assemble } from './paragraphs.js';
import type { ProseDocument } from './portable/document.js';
import { withTypedDeletions } from './typed-deletions.js';

/** Readers of prose improve in place, so they have one version. */
const VERSION = 1;
const MAX_PROSE_BYTES = 32 << 20;

interface RegisteredProse {
  recognises(name: string, head: Buffer): boolean;
  /** It is text, and so has an encoding. */
  readonly isText?: true;
  read(bytes: ByteSource, reader: SealedReader, work: Work): Promise<ProseDocument>;
}

function wholeText(bytes: ByteSource): Buffer {
  if (bytes.size <= MAX_PROSE_BYTES) return bytes.read(0, bytes.size);
  const problem = `This document is over ${inMegabytes(MAX_PROSE_BYTES)}, too large to read as prose.`;
  throw new TieoutError('too-large', problem, { file: bytes.name, remedy: 'Split it, or read it as a table.' });
}

const decode = (bytes: ByteSource, { encoding }: SealedReader): string => legacyHookDecode(wholeText(bytes), encoding);

const FORMATS: Readonly<Record<string, RegisteredProse>> = {
  pdf: {
    recognises: (name, head) => detectFormat(name, head) === 'pdf',
    async read(bytes, _, work) {
      const { pages, problem } = await (await import('../pdf/parse.js')).parsePdf(bytes, work);
      if (problem !== null && pages.length === 0)
        throw new TieoutError('unreadable-pdf', problem, { file: bytes.name });
      return (await import('../pdf/prose/read-pdf-prose.js')).proseOfPages(pages, problem !== null);
    },
  },
  docx: {
    recognises: (name, head) =>
      head.indexOf('PK\x03\x04') === 0 && (/\.do[ct][xm]$/i.test(name) || head.includes('word/')),
    read: async (bytes) => (await import('../docx/read-docx.js')).readDocx(bytes),
  },
  picture: {
    recognises: (_, head) => /^(?:\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*)/.test(head.toString('latin1', 0, 4)),
    read: () => Promise.resolve(assemble('pdf', [], true)),
  },
  html: {
    recognises: (name, head) =>
      /\.x?html?$/i.test(name) ||
      /<(?:!doctype html|html|body|div|p|style|table|span)[\s>]/i.test(headText(head) ?? ''),
    isText: true,
    read: async (bytes, reader) => (await import('../html/read-html.js')).readHtml(decode(bytes, reader), bytes.name),
  },
  text: {
    // Markup that is read as text would show what it hides.
    recognises: (_, head) => !/^\s*(?:\{\\rtf|<\?xml)/.test(headText(head) ?? '{\\rtf'),
    isText: true,
    read: async (bytes, reader) =>
      (await import('../plain-text/read-plain-text.js')).readPlainText(decode(bytes, reader)),
  },
};

function guessEncoding(bytes: ByteSource): string {
  const whole = wholeText(bytes);
  const declared = /<meta[^>]{0,200}charset=["']?([\w-]+)/i.exec(whole.toString('latin1', 0, HEAD_BYTES))?.[1];
  const wide = whole[1] === 0 && whole[3] === 0 ? 'utf-16le' : whole[0] === 0 && whole[2] === 0 ? 'utf-16be' : null;
  return (
    getBOMEncoding(whole) ?? wide ?? (isUtf8(whole) ? 'utf-8' : (normalizeEncoding(declared ?? '') ?? 'windows-1252'))
  );
}

/** On the analyst's side. Undefined if the file is in no format of prose. */
export function guessProseReader(bytes: ByteSource, choices: { encoding?: string } = {}): SealedReader | undefined {
  const head = bytes.read(0, HEAD_BYTES);
  const format = Object.keys(FORMATS).find((each) => FORMATS[each].recognises(bytes.name, head));
  if (format === undefined) return undefined;
  if (!FORMATS[format].isText) return { format, version: VERSION };
  const encoding = choices.encoding === undefined ? guessEncoding(bytes) : encodingNamed(choices.encoding, bytes.name);
  return { format, version: VERSION, encoding };
}

/** Reads a document just as a recipe says. */
export async function openProse(bytes: ByteSource, reader: SealedReader, work: Work = {}): Promise<ProseDocument> {
  const isKnownEncoding = reader.encoding === undefined || normalizeEncoding(reader.encoding) !== null;
  if (!Object.hasOwn(FORMATS, reader.format) || reader.version !== VERSION || !isKnownEncoding) {
    const problem = `This release has no reader ${quoted(reader.format)} of version ${reader.version}.`;
    throw new TieoutError('reader-unknown', problem, { file: bytes.name, remedy: 'Use a later release of Tieout.' });
  }
  return withTypedDeletions(await FORMATS[reader.format].read(bytes, reader, work));
}
