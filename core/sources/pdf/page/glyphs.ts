// What each glyph says, and whether its font really draws that. Text is taken from the glyphs alone: /ActualText,
// which can claim anything, is never read.
import type { Flaw, Purpose } from '../content.js';
import { boundsOf } from './geometry.js';
import { Alphabet, outlineOf } from './glyph-shapes.js';
import type { Font, Glyph } from './pdfjs-core.js';

interface GlyphReading {
  /** ' ' for any space, and '' for a glyph that neither draws nor says anything. */
  readonly text: string;
  readonly flaw: Flaw | null;
}

const UNKNOWN: GlyphReading = { text: '\ufffd', flaw: 'glyphs' };
const NOTHING = /^[\s\p{Cc}\p{Cf}]*$/u;
const UNREADABLE = /[\p{Cc}\p{Co}\p{Cs}\ufffd]/u;
export const COMBINING_STRIKE = /[\u0334-\u0338]/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

let loadedAlphabet: Alphabet | undefined;

function plain(text: string): string {
  return text
    .replace(/[\u00ad\u2010\u2011]/g, '-')
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
}

export class GlyphReader {
  private readonly readings = new Map<Glyph, GlyphReading>();
  private readonly fontKeys = new Map<Font, number>();

  constructor(readonly purpose: Purpose) {}

  /** Call before `read`, with the fonts that are in use. */
  async prepare(fonts: Iterable<Font>): Promise<void> {
    if (this.purpose === 'viewing' || loadedAlphabet) return;
    if ([...fonts].some((font) => !font.missingFile)) loadedAlphabet = await Alphabet.load();
  }

  /** The same for every subset of a font, in every thread. */
  fontKey(font: Font): number {
    let key = this.fontKeys.get(font);
    if (key === undefined) {
      key = [...font.name.replace(/^[A-Z]{6}\+/, '')].reduce(
        (hash, char) => (hash * 31 + char.charCodeAt(0)) % 2 ** 24,
        0,
      );
      this.fontKeys.set(font, key);
    }
    return key;
  }

  read(font: Font, glyph: Glyph): GlyphReading {
    let reading = this.readings.get(glyph);
    if (!reading) this.readings.set(glyph, (reading = readGlyph(font, glyph, this.purpose)));
    return reading;
  }
}

function readGlyph(font: Font, glyph: Glyph, purpose: Purpose): GlyphReading {
  const text = plain(glyph.unicode);
  const outline = font.missingFile ? null : outlineOf(font, glyph);
  // A font that is not embedded is drawn by the glyph's name, which is what `fontChar` then holds.
  const isBlank = font.missingFile ? NOTHING.test(plain(glyph.fontChar)) : outline?.length === 0 && !glyph.accent;
  if (NOTHING.test(text)) return isBlank ? { text: glyph.width > 0 ? ' ' : '', flaw: null } : UNKNOWN;
  if (UNREADABLE.test(text)) return UNKNOWN;
  if (isBlank) return { text, flaw: 'invisible' };
  if (COMBINING_STRIKE.test(text)) return { text, flaw: 'struck' };
  if (RIGHT_TO_LEFT.test(text)) return { text, flaw: 'direction' };
  const width = Math.abs(glyph.width * (font.fontMatrix?.[0] ?? 0.001));
  if (/[\p{L}\p{N}]/u.test(text) && width < 0.1) return { text, flaw: 'overprinted' };
  if (font.missingFile)
    return { text, flaw: plain(glyph.fontChar).normalize('NFKC') === text.normalize('NFKC') ? null : 'glyphs' };
  if (!outline) return { text, flaw: 'glyphs' };
  const [left, bottom, right, top] = boundsOf(outline);
  if (/^[-.,]$/.test(text)) return { text, flaw: top - bottom < 0.45 ? null : 'glyphs' };
  if (purpose === 'viewing' || !/^[0-9A-Za-z]+$/.test(text)) return { text, flaw: null };

  const isInPlace = top - bottom > 0.25 && top < 1.2 && bottom > -0.5 && left > -0.4 && right < width + 0.4;
  const isLigature = /^(f[fijlt]{1,2}|t[ti]{1,2}|tf|[sc]t|Th)$/.test(text);
  const isHonest = isInPlace && (text.length > 1 ? isLigature : !loadedAlphabet!.contradicts(outline, text));
  return { text, flaw: isHonest ? null : 'glyphs' };
}
