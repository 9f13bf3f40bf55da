// The text of a document that is evidence, with one kind of dash, space and quotation mark.
import type { Block, MarkKind, ProseDocument, Span } from './portable/document.js';
import { overlapping } from './portable/places.js';

const LEFT_OUT: ReadonlySet<MarkKind> = new Set(['hidden', 'struck', 'deleted', 'note-mark']);

const PLAIN = new Map<string, string>(
  Object.entries({
    '-': '‐‑‒–—―−﹘﹣－',
    ' ': '\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000\r\n\v',
    "'": '‘’‚′`',
    '"': '“”„″',
    '': '\u00ad\u200b\u200c\u200d\u2060\ufeff¹²³⁰⁴⁵⁶⁷⁸⁹',
  }).flatMap(([plain, others]) => [...others].map((other) => [other, plain] as const)),
);

export interface FlowBlock extends Block {
  /** A page's header or footer stood before it. */
  readonly followsAside: boolean;
}

/** Its spans are offsets into its own `text`; `inDocument` converts them. */
export class Flow {
  /** A line feed follows each block. */
  readonly text: string;
  readonly blocks: FlowBlock[] = [];
  private readonly origins: Int32Array;

  constructor(
    readonly document: ProseDocument,
    /** Which blocks it takes. */
    part: 'body' | 'asides' = 'body',
    leftOut = LEFT_OUT,
  ) {
    const { text, marks } = document;
    const codes = new Uint16Array(text.length + 1);
    this.origins = new Int32Array(text.length + 1);
    let [length, followsAside] = [0, false];
    const put = (char: string, origin: number): void => {
      this.origins[length] = origin;
      codes[length++] = char.charCodeAt(0);
    };
    for (const block of document.blocks) {
      if ((block.kind === 'aside') !== (part === 'asides')) {
        followsAside = true;
        continue;
      }
      const start = length;
      const gaps = overlapping(marks, block).filter(({ kind }) => leftOut.has(kind));
      for (let [at, gap] = [block.start, 0]; at < block.end; at++) {
        if (gap < gaps.length && at >= gaps[gap].start) {
          at = gaps[gap++].end - 1;
          continue;
        }
        const char = text[at] === '\t' && block.kind !== 'row' ? ' ' : (PLAIN.get(text[at]) ?? text[at]);
        if (char === '' || (char === ' ' && (length === start || codes[length - 1] <= 32))) continue;
        if (char === '\t' && codes[length - 1] === 32) length--;
        put(char, at);
      }
      if (length > start && codes[length - 1] === 32) length--;
      if (codes.subarray(start, length).every((code) => code <= 32)) length = start;
      if (length === start) continue;
      this.blocks.push({ kind: block.kind, start, end: length, followsAside });
      put('\n', block.end);
      followsAside = false;
    }
    this.text = Buffer.from(codes.buffer, 0, 2 * length).toString('utf16le');
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  inDocument({ start, end }: Span): Span {
    return { start: this.origins[start], end: this.origins[Math.max(start, end - 1)] + 1 };
  }

  /** The character as the document has it. */
  written(at: number): string {
    return this.document.text[this.origins[at]];
  }

  marksOn(span: Span): MarkKind[] {
    return overlapping(this.document.marks, this.inDocument(span)).map(({ kind }) => kind);
  }
}
