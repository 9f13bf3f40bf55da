// Finds a font for each character. The Fontsource packages cut each family into files by range of characters, so only
// the few that a paper needs are read.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';

export type Weight = 400 | 600;

/** In order of preference. Unifont is coarse, but has nearly every character. */
const FAMILIES = [
  '@fontsource/noto-sans',
  '@fontsource/noto-sans-hebrew',
  '@fontsource/noto-sans-arabic',
  '@fontsource/noto-sans-thai',
  '@fontsource-variable/noto-sans-sc',
  '@fontsource-variable/noto-sans-kr',
];
const LAST_RESORT = '@fontsource/unifontex/files/unifontex-latin-400-normal.woff';

interface Slice {
  readonly family: string;
  readonly name: string;
  readonly ranges: readonly (readonly number[])[];
}

const read = (path: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(`#vendor/${path}`));

function slicesOf(family: string): Slice[] {
  const listed = JSON.parse(read(`${family}/unicode.json`).toString()) as Record<string, string>;
  // As in a style sheet, the last slice that has a character wins.
  return Object.entries(listed)
    .reverse()
    .map(([name, ranges]) => ({
      family,
      name: name.replace(/[[\]]/g, ''),
      ranges: ranges.split(',').map((range) =>
        range
          .slice(2)
          .split('-')
          .map((hex) => parseInt(hex, 16)),
      ),
    }));
}

export class FontShelf {
  private slices: Slice[] | undefined;
  private readonly opened = new Map<string, Font>();
  private readonly chosen = new Map<string, Font | undefined>();

  latin(weight: Weight): Font {
    return this.fontOf({ family: FAMILIES[0], name: 'latin', ranges: [] }, weight);
  }

  /** A font that has every one of these characters, if there is one. */
  find(characters: string, weight: Weight): Font | undefined {
    const key = weight + characters;
    if (!this.chosen.has(key)) this.chosen.set(key, this.search(characters, weight));
    return this.chosen.get(key);
  }

  private search(characters: string, weight: Weight): Font | undefined {
    const points = Array.from(characters, (character) => character.codePointAt(0)!);
    const hasAll = (font: Font): boolean => points.every((point) => font.hasGlyphForCodePoint(point));
    for (const slice of (this.slices ??= FAMILIES.flatMap(slicesOf))) {
      const isListed = slice.ranges.some(([first, last = first]) => points[0] >= first && points[0] <= last);
      if (isListed && hasAll(this.fontOf(slice, weight))) return this.fontOf(slice, weight);
    }
    const lastResort = this.open(LAST_RESORT);
    return hasAll(lastResort) ? lastResort : undefined;
  }

  private fontOf({ family, name }: Slice, weight: Weight): Font {
    const stem = `${family}/files/${family.split('/')[1]}-${name}`;
    // One weight serves a variable font, since PDFKit takes two weights of one file for the same font.
    return family.includes('-variable')
      ? this.open(`${stem}-wght-normal.woff2`, 400)
      : this.open(`${stem}-${weight}-normal.woff`);
  }

  private open(path: string, variableWeight?: number): Font {
    let font = this.opened.get(path);
    if (!font) {
      font = create(read(path)) as Font;
      if (variableWeight) font = font.getVariation({ wght: variableWeight });
      this.opened.set(path, font);
    }
    return font;
  }
}
