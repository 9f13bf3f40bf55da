// Breaks text into lines and draws them, in any script. PDFKit shapes a run of one font; choosing fonts and ordering
// right-to-left text are done here. A character that no font has is spelt out, as in \u{10ffff}, never dropped.
import bidiFactory, { type Bidi } from 'bidi-js';
import type { Font } from 'fontkit';
import { formatCount, visibleLines } from '../../../platform/portable/text.js';
import { FontShelf, type Weight } from './fonts.js';

export interface TextStyle {
  readonly size: number;
  readonly color: string;
  readonly weight: Weight;
}

/** Characters that are shaped together. An odd level runs right to left. */
interface Run {
  text: string;
  readonly font: Font;
  readonly level: number;
  readonly standsAlone: boolean;
}

export interface Line {
  /** From left to right. */
  readonly runs: readonly Run[];
  readonly width: number;
}

/** Only a hostile value is longer, and the cut is marked. */
const LONGEST_TEXT = 12_000;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\u0640]/u;
const BREAKS_ANYWHERE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，]/u;
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
// The package is CommonJS, and its types describe it as a module.
const bidi = (bidiFactory as unknown as () => Bidi)();

export const lineHeight = (style: TextStyle): number => style.size * 1.42;

function printable(text: string): string {
  const excess = text.length - LONGEST_TEXT;
  const kept = excess > 0 ? `${text.slice(0, LONGEST_TEXT)}… (${formatCount(excess)} more characters)` : text;
  return visibleLines(kept.replaceAll('\r\n', '\n')).replaceAll('\t', '    ').normalize('NFC');
}

function joined(pieces: readonly Run[]): Run[] {
  const runs: Run[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    const continues =
      last?.font === piece.font && last.level === piece.level && !last.standsAlone && !piece.standsAlone;
    if (continues) last.text += piece.text;
    else runs.push({ ...piece });
  }
  return runs;
}

/** Rule L2 of the Unicode bidirectional algorithm. */
function inVisualOrder(runs: Run[]): Run[] {
  for (let level = Math.max(0, ...runs.map((run) => run.level)); level > 0; level--) {
    for (let start = 0; start < runs.length; start++) {
      let end = start;
      while (end < runs.length && runs[end].level >= level) end++;
      runs.splice(start, 0, ...runs.splice(start, end - start).reverse());
      start = end;
    }
  }
  return runs;
}

export class Typesetter {
  private readonly fonts = new FontShelf();

  constructor(private readonly document: PDFKit.PDFDocument) {}

  /** At least one line, none wider than `width`. */
  lines(text: string, style: TextStyle, width = Infinity): Line[] {
    return printable(text)
      .split('\n')
      .flatMap((paragraph) => this.wrap(this.pieces(paragraph, style.weight), style, width));
  }

  /** `top` is the top of the line's box. */
  draw(line: Line, style: TextStyle, left: number, top: number): void {
    this.document.fillColor(style.color);
    let x = left;
    for (const run of line.runs) {
      this.use(run.font, style).text(run.text, x, top + style.size * 1.06, {
        lineBreak: false,
        baseline: 'alphabetic',
      });
      x += this.document.widthOfString(run.text);
    }
  }

  private use(font: Font, style: TextStyle): PDFKit.PDFDocument {
    // PDFKit takes a font that is already open, though its types do not say so.
    return this.document.font(font as unknown as Buffer).fontSize(style.size);
  }

  private widthOf(pieces: readonly Run[], style: TextStyle): number {
    return joined(pieces).reduce((sum, run) => sum + this.use(run.font, style).widthOfString(run.text), 0);
  }

  /** One piece for each character as a reader counts them, in the order written. */
  private pieces(text: string, weight: Weight): Run[] {
    const latin = this.fonts.latin(weight);
    const plain = (ascii: string, level = 0): Run[] =>
      Array.from(ascii, (character) => ({ text: character, font: latin, level, standsAlone: false }));
    if (/^[ -~]*$/.test(text)) return plain(text);

    const direction = /[a-z]/i.test(text) ? 'ltr' : 'auto';
    const levels = RIGHT_TO_LEFT.test(text) ? bidi.getEmbeddingLevels(text, direction).levels : undefined;
    const place = (characters: string, level: number): Run[] => {
      const isReversed = level % 2 === 1;
      const shown = (isReversed && bidi.getMirroredCharacter(characters)) || characters;
      const font = this.fonts.find(shown, weight);
      // The shaper reverses a run by its script. Where that is not the run's direction, there must be nothing to reverse.
      if (font) return [{ text: shown, font, level, standsAlone: isReversed !== RIGHT_TO_LEFT.test(shown) }];
      if ([...characters].length > 1) return [...characters].flatMap((character) => place(character, level));
      return plain(`\\u{${characters.codePointAt(0)!.toString(16)}}`, isReversed ? level + 1 : level);
    };
    return [...graphemes.segment(text)].flatMap(({ segment, index }) => place(segment, levels?.[index] ?? 0));
  }

  private wrap(pieces: readonly Run[], style: TextStyle, width: number): Line[] {
    const lines: Line[] = [];
    let line: Run[] = [];
    let used = 0;
    const finish = (): void => {
      while (line.at(-1)?.text === ' ') line.pop();
      lines.push({ width: this.widthOf(line, style), runs: inVisualOrder(joined(line)) });
      [line, used] = [[], 0];
    };
    const add = (word: readonly Run[]): void => {
      const space = word.at(-1)!.text === ' ' ? word.slice(-1) : [];
      const needed = this.widthOf(word.slice(0, word.length - space.length), style);
      if (needed > width && word.length > 1) return word.forEach((piece) => add([piece]));
      if (used > 0 && needed > 0 && used + needed > width) finish();
      line.push(...word);
      used += needed + this.widthOf(space, style);
    };
    let start = 0;
    pieces.forEach(({ text }, at) => {
      if (text !== ' ' && at < pieces.length - 1 && !BREAKS_ANYWHERE.test(text)) return;
      add(pieces.slice(start, at + 1));
      start = at + 1;
    });
    finish();
    return lines;
  }
}
