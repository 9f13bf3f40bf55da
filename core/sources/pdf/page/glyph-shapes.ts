// Compares a glyph's outline with the letters and digits of ordinary typefaces, to catch a font that draws one
// character and names another. It objects only when the glyph is plainly more like something else.
import { OpenPdf } from './document.js';
import { boundsOf, flatten, forEachCrossing, type Matrix, type Polyline, IDENTITY } from './geometry.js';
import { OPS, pdfjs, type Font, type Glyph } from './pdfjs-core.js';

const COLUMNS = 10;
const ROWS = 14;
const CHARACTERS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const TYPEFACES = [
  'Helvetica',
  'Helvetica-Bold',
  'Helvetica-Oblique',
  'Times-Roman',
  'Times-Bold',
  'Times-Italic',
  'Courier',
];

/** Characters that some typeface draws alike, once size is set aside. Upper and lower case always count as alike. */
const LOOKALIKES = ['0Oo', '1IilJjt', '9gq', 'ao', 'OQ', 'Uuv'];

/** A 1 with a flag and no foot, as in Arial and Helvetica. None of the sample typefaces has one. */
const FOOTLESS_ONE = [[28, 0, 37, 0, 37, 72, 31, 72, 11, 54, 11, 46, 28, 56]];

/** How many times further from its own character than from another a glyph must be. */
const PLAINLY = 1.9;
/** Further than this from every character, a glyph is from an unusual typeface and nothing can be said. */
const RECOGNISED = 0.3;

/** A glyph's outline in shares of the font size; null if it is not made of outlines alone. */
export function outlineOf(font: Font, glyph: Glyph): Polyline[] | null {
  if (font.isType3Font) return procedureOutline(font, glyph);
  if (!glyph.isInFont) return [];
  try {
    const { renderer } = font;
    const { glyphId } = pdfjs.lookupCmap(renderer.cmap, glyph.fontChar);
    return flatten(renderer.compileGlyph(renderer.glyphs[glyphId], glyphId), IDENTITY);
  } catch {
    return null;
  }
}

const HARMLESS = new Set(['setCharWidth', 'setCharWidthAndBounds', 'dependency'].map((name) => OPS[name]));

function procedureOutline(font: Font, glyph: Glyph): Polyline[] | null {
  const { fnArray = [], argsArray = [] } = font.charProcOperatorList?.get(glyph.operatorListId!) ?? {};
  const lines: Polyline[] = [];
  for (const [at, operator] of fnArray.entries()) {
    if (HARMLESS.has(operator)) continue;
    if (operator === OPS.setGState && argsArray[at][0].every(([, value]: unknown[]) => value === 1)) continue;
    if (operator !== OPS.constructPath) return null;
    const [verb, [path]] = argsArray[at];
    if (path && verb !== OPS.endPath) lines.push(...flatten(path, font.fontMatrix as Matrix));
  }
  return lines;
}

/** The ink in each cell of a grid over the glyph, smoothed and scaled so that weight and width matter little. */
function profileOf(outline: readonly Polyline[]): Float32Array {
  const [x0, y0, x1, y1] = boundsOf(outline);
  const width = Math.max(x1 - x0, 0.45 * (y1 - y0));
  const left = (x0 + x1 - width) / 2;
  const ink = new Float32Array(COLUMNS * ROWS);
  for (let scan = 0; scan < ROWS * 2; scan++) {
    const crossings: [number, number][] = [];
    const y = y0 + ((scan + 0.5) / (ROWS * 2)) * (y1 - y0);
    forEachCrossing(outline, y, (x, way) => crossings.push([((x - left) / width) * COLUMNS, way]));
    crossings.sort((a, b) => a[0] - b[0]);
    for (let at = 0, winding = 0; at < crossings.length - 1; at++) {
      if ((winding += crossings[at][1]) === 0) continue;
      const [from, to] = [crossings[at][0], crossings[at + 1][0]];
      for (let column = Math.max(0, Math.floor(from)); column < Math.min(COLUMNS, to); column++) {
        ink[(scan >> 1) * COLUMNS + column] += Math.min(to, column + 1) - Math.max(from, column);
      }
    }
  }
  const profile = new Float32Array(ink.length);
  let sum = 0;
  for (let cell = 0; cell < ink.length; cell++) {
    const column = cell % COLUMNS;
    const beside = (column > 0 ? ink[cell - 1] : 0) + (column < COLUMNS - 1 ? ink[cell + 1] : 0);
    const upright =
      (cell >= COLUMNS ? ink[cell - COLUMNS] : 0) + (cell < ink.length - COLUMNS ? ink[cell + COLUMNS] : 0);
    sum += profile[cell] = 2 * ink[cell] + beside + upright;
  }
  let squares = 0;
  for (let cell = 0; cell < ink.length; cell++) squares += (profile[cell] -= sum / ink.length) ** 2;
  return profile.map((value) => value / (Math.sqrt(squares) || 1));
}

export class Alphabet {
  private constructor(private readonly samples: readonly { character: string; profile: Float32Array }[]) {}

  /** Takes its samples from the standard fonts that come with pdf.js. */
  static async load(): Promise<Alphabet> {
    const pdf = await OpenPdf.open(new TextEncoder().encode(specimen()), { withStandardFonts: true });
    await pdf.page(1);
    const samples = [...pdf.fonts.values()].flatMap((font) =>
      font
        .charsToGlyphs(CHARACTERS)
        .map((glyph) => ({ character: glyph.unicode, profile: profileOf(outlineOf(font, glyph)!) })),
    );
    pdf.close();
    return new Alphabet([...samples, { character: '1', profile: profileOf(FOOTLESS_ONE) }]);
  }

  /** Whether an outline is plainly some other letter or digit than `character`. */
  contradicts(outline: readonly Polyline[], character: string): boolean {
    if (character.length !== 1 || !CHARACTERS.includes(character)) return false;
    const alike =
      character.toLowerCase() + character.toUpperCase() + LOOKALIKES.filter((set) => set.includes(character)).join('');
    const profile = profileOf(outline);
    let [own, other] = [Infinity, Infinity];
    for (const sample of this.samples) {
      let distance = 1;
      for (let cell = 0; cell < profile.length; cell++) distance -= profile[cell] * sample.profile[cell];
      if (alike.includes(sample.character)) own = Math.min(own, distance);
      else other = Math.min(other, distance);
    }
    return other < RECOGNISED && own > PLAINLY * other + 0.05;
  }
}

/** A PDF whose one page selects each typeface. */
function specimen(): string {
  const fonts = TYPEFACES.map((name) => `/${name}<</Type/Font/Subtype/Type1/BaseFont/${name}>>`).join('');
  const content = TYPEFACES.map((name) => `/${name} 1 Tf`).join(' ');
  return `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/Resources<</Font<<${fonts}>>>>/Contents 4 0 R>> endobj
4 0 obj <</Length ${content.length}>> stream
${content}
endstream endobj
trailer <</Root 1 0 R>>`;
}
