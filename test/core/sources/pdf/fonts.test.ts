import { describe, expect, it } from 'vitest';
import { FLAWS } from '../../../../core/sources/pdf/content.js';
import { EMBEDDED_FONT, generated } from './generated.js';
import { ID, exhibit, pdfOf, readingOf, stream, text } from './handmade.js';

const toUnicode = (pairs) =>
  stream('', `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar ${pairs} endbfchar endcmap`);

/** The value R-10 in Helvetica, with more entries in its font's dictionary. */
const withFont = (entries, objects = []) =>
  pdfOf([exhibit(text(330, 660, 'R-10', '/X 10'))], {
    objects,
    fonts: `/X<</Type/Font/Subtype/Type1/BaseFont/Helvetica${entries}>>`,
  });

/** A table in an embedded font, whose ToUnicode map is then altered by swapping UTF-16 units. */
async function embedded(swaps = {}) {
  const data = [['Parcel', 'New zone'], [ID, 'R-35'], ['048-217-001', 'TR']]; // prettier-ignore
  const bytes = await generated((doc) => doc.font(EMBEDDED_FONT).table({ data }), { compress: false });
  const swapped = (list) => list.replace(/<(\w{4})>/g, (unit, hex) => (swaps[hex] ? `<${swaps[hex]}>` : unit));
  return Buffer.from(bytes.toString('latin1').replace(/\[<0000>.*\]\s*endbfrange/s, swapped), 'latin1');
}

async function expectMisencoded(bytes, ...claims) {
  const { claim } = await readingOf(bytes);
  for (const value of claims) {
    expect(claim(ID, value)).toMatchObject({ status: 'needs-review', reason: expect.stringContaining(FLAWS.glyphs) });
  }
}

describe('fonts that say one thing and draw another', () => {
  it('verifies through honest ToUnicode maps', async () => {
    const standard = await readingOf(withFont('/ToUnicode 3 0 R', [toUnicode('<30> <0030>')]));
    expect(standard.claim(ID, 'R-10').status).toBe('verified');
    expect((await readingOf(await embedded())).claim(ID, 'R-35').status).toBe('verified');
  });

  it('catches a map that renames a glyph of a standard font', async () => {
    await expectMisencoded(withFont('/ToUnicode 3 0 R', [toUnicode('<52> <0043>')]), 'C-10', 'R-10');
  });

  it('catches a map that calls a digit a space', async () => {
    await expectMisencoded(withFont('/ToUnicode 3 0 R', [toUnicode('<30> <0020>')]), 'R-1');
  });

  it('reads the glyph that an encoding selects, not the byte', async () => {
    const { claim } = await readingOf(withFont('/Encoding<</Differences[82/C]>>'));
    expect([claim(ID, 'C-10').status, claim(ID, 'R-10').status]).toEqual(['verified', 'failed']);
  });

  it('catches swapped digits and letters in an embedded font by their outlines', async () => {
    await expectMisencoded(await embedded({ '0033': '0035', '0035': '0033' }), 'R-53', 'R-35');
    await expectMisencoded(await embedded({ '0052': '0054', '0054': '0052' }), 'T-35');
    await expectMisencoded(await embedded({ '0035': '0020' }), 'R-3');
  });

  it('verifies no id while another id of the table is misencoded', async () => {
    const { claim } = await readingOf(await embedded({ '0039': '0036' }));
    expect(claim('048-217-001', 'TR').reason).toContain('may be this one');
  });

  it('does not take a Type 3 glyph that draws nothing for text', async () => {
    const font =
      '/X<</Type/Font/Subtype/Type3/FontBBox[0 0 1000 1000]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 48/LastChar 48/Widths[556]/Encoding<</Differences[48/zero]>>/CharProcs<</zero 3 0 R>>>>';
    const value = text(330, 660, 'R-1') + text(346.11, 660, '0', '/X 10');
    const { claim } = await readingOf(pdfOf([exhibit(value)], { objects: [stream('', '556 0 d0')], fonts: font }));
    expect(claim(ID, 'R-10').reason).toContain(FLAWS.invisible);
  });
});
