import { createRequire } from 'node:module';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import type * as Saxes from 'saxes';
import { MAX_NESTING, MAX_TEXT, inMegabytes } from '../limits.js';
import type { Zip } from '../zip/zip.js';
import { damagedWorkbook } from './errors.js';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Element names come without their namespace prefix. */
export interface XmlVisitor {
  open(name: string, attributes: Attributes, parent: string | undefined): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** Parses a part piece by piece, giving the progress after each. */
export function* visitXml(zip: Zip, part: string, limit: number, visitor: XmlVisitor): Generator<number> {
  const { SaxesParser } = createRequire(import.meta.url)('saxes') as typeof Saxes;
  const parser = new SaxesParser({ position: false, xmlns: false });
  const refuse = (why: string): never => {
    throw damagedWorkbook(zip.name, `its part ${part} ${why}`);
  };
  const path: string[] = [];
  let sinceTag = 0;
  parser.on('error', () => refuse('is not well-formed XML'));
  parser.on('doctype', () => refuse('declares a document type'));
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    sinceTag = 0;
    visitor.open(name, tag.attributes, path.at(-1));
    if (path.push(name) > MAX_NESTING) refuse(`is nested more than ${MAX_NESTING} deep`);
  });
  parser.on('closetag', () => {
    const name = path.pop()!;
    visitor.close?.(name);
  });
  parser.on('text', (text) => visitor.text?.(text));
  parser.on('cdata', (text) => visitor.text?.(text));

  let decoder: TextDecoder | undefined;
  for (const { piece, progress } of zip.read(part, limit)) {
    decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8', { fatal: true });
    let text = '';
    try {
      text = decoder.decode(piece, { stream: progress < 1 });
    } catch {
      refuse('is not valid text');
    }
    sinceTag += text.length;
    parser.write(text);
    if (sinceTag > MAX_TEXT) refuse(`holds a text longer than ${inMegabytes(MAX_TEXT)}`);
    if (progress < 1) yield progress;
  }
  parser.close();
  yield 1;
}

export function readXml(zip: Zip, part: string, limit: number, visitor: XmlVisitor): void {
  for (const steps = visitXml(zip, part, limit, visitor); !steps.next().done;);
}

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

/** Undoes the `_x000D_` escapes with which a workbook holds characters that XML cannot. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text
    .replace(/_x([0-9a-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .toWellFormed();
}
