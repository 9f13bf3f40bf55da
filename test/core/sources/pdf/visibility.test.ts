import { describe, expect, it } from 'vitest';
import { FLAWS } from '../../../../core/sources/pdf/content.js';
import { ID, VALUE, exhibit, grid, pdfOf, readingOf, stream, text } from './handmade.js';

const CELL = '326 655 60 16 re';
const page = (content, options = {}) => pdfOf([content], options);
const withState = (state, content) => page(content, { resources: `/ExtGState<</G<<${state}>>>>` });
const annotated = (annotation, objects = []) =>
  page({ content: exhibit(), entries: `/Annots[<</Type/Annot/Rect[326 655 386 671]${annotation}>>]` }, { objects });
const QUAD = '/QuadPoints[326 671 386 671 326 655 386 655]';
const appearance = (content) => stream('/Subtype/Form/BBox[0 0 60 16]', content);

const picture = (grey) => stream('/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8', grey);
const withPicture = (grey, content) => page(content, { objects: [picture(grey)], resources: '/XObject<</P 3 0 R>>' });
const PICTURE = 'q 60 0 0 16 326 655 cm /P Do Q ';

const layered = (state, content) =>
  page(content, {
    objects: ['<</Type/OCG/Name(Layer)>>', '<</Type/OCMD/OCGs[3 0 R]/P/AllOff>>'],
    catalog: `/OCProperties<</OCGs[3 0 R]/D<</${state}[3 0 R]>>>>`,
    resources: '/Properties<</L 3 0 R/Not 4 0 R>>',
  });

const withForm = (dictionary, content, before = '') =>
  page(exhibit(`${before} /X Do`), {
    objects: [stream(`/Subtype/Form${dictionary}`, content)],
    resources: '/XObject<</X 3 0 R>>/ExtGState<</G<</ca 0>>>>',
  });

const gradient = (from, to) =>
  page(exhibit(`q ${CELL} W n /S sh Q ${VALUE}`), {
    resources: `/Shading<</S<</ShadingType 2/ColorSpace/DeviceGray/Coords[326 0 386 0]/Function<</FunctionType 2/Domain[0 1]/N 1/C0[${from}]/C1[${to}]>>>>>>`,
  });

const WATERMARK = 'q .85 g .7 .7 -.7 .7 290 590 cm BT /B 70 Tf (DRAFT) Tj ET Q ';

const HIDDEN = {
  'render mode 3': ['invisible', page(exhibit(`3 Tr ${VALUE}`))],
  'render mode 7': ['invisible', page(exhibit(`7 Tr ${VALUE}`))],
  'an invisible id': ['invisible', page(exhibit(VALUE, `3 Tr ${text(72, 660, ID)}`))],
  'an invisible last character': ['invisible', page(exhibit('BT /F 10 Tf 330 660 Td (R-1) Tj 3 Tr (0) Tj ET'))],
  white: ['faint', page(exhibit(`1 g ${VALUE}`))],
  'white in CMYK': ['faint', page(exhibit(`0 0 0 0 k ${VALUE}`))],
  'nearly white': ['faint', page(exhibit(`.93 g ${VALUE}`))],
  'a white outline': ['faint', page(exhibit(`1 G 1 Tr ${VALUE}`))],
  'the colour of its cell': ['faint', page(exhibit(`.2 .3 .6 rg ${CELL} f ${VALUE}`))],
  'black on a black picture': ['faint', withPicture('\x00', exhibit(PICTURE + VALUE))],
  'black on a dark gradient': ['faint', gradient(0, 0.1)],
  transparent: ['faint', withState('/ca 0', exhibit(`/G gs ${VALUE}`))],
  'in a transparent group': ['faint', withForm('/BBox[0 0 612 792]/Group<</S/Transparency>>', VALUE, '/G gs')],
  'blended away': ['faint', withState('/BM/Screen', exhibit(`/G gs ${VALUE}`))],
  tiny: ['tiny', page(exhibit(text(330, 660, 'R-10', '/F 1')))],
  squeezed: ['tiny', page(exhibit(`5 Tz ${VALUE}`))],
  'clipped away': ['clipped', page(exhibit(`0 0 10 10 re W n ${VALUE}`))],
  'its last character clipped': ['clipped', page(exhibit(`326 655 20 16 re W n ${VALUE}`))],
  'in a hole of the clip': ['clipped', page(exhibit(`0 0 612 792 re ${CELL} W* n ${VALUE}`))],
  'outside its form': ['clipped', withForm('/BBox[0 0 10 10]', VALUE)],
  'outside the crop box': ['clipped', page({ content: exhibit(), entries: '/CropBox[0 665 612 792]' })],
  'in a layer that is off': ['layer', layered('OFF', exhibit(`/OC /L BDC ${VALUE} EMC`))],
  'shown only when a layer is off': ['layer', layered('ON', exhibit(`/OC /Not BDC ${VALUE} EMC`))],
  'under a white box': ['covered', page(`${exhibit()} 1 g ${CELL} f`)],
  'under a black box': ['covered', page(`${exhibit()} ${CELL} f`)],
  'its last character under a box': ['covered', page(`${exhibit()} 1 g 346 655 10 16 re f`)],
  'under a triangle': ['covered', page(`${exhibit()} 1 g 310 650 m 380 650 l 340 678 l f`)],
  'under a thick white line': ['covered', page(`${exhibit()} 1 G 14 w 326 663 m 380 663 l S`)],
  'under a picture': ['covered', withPicture('\xff', exhibit() + PICTURE)],
  'under an inline picture': ['covered', page(`${exhibit()} 60 0 0 16 326 655 cm BI /W 1/H 1/CS/G/BPC 8 ID \xff EI`)],
  'under a square annotation': ['covered', annotated('/Subtype/Square/IC[1 1 1]/C[1 1 1]')],
  'under a stamp': ['covered', annotated('/Subtype/Stamp/AP<</N 3 0 R>>', [appearance('1 g 0 0 60 16 re f')])],
  'under a note with no appearance': ['covered', annotated('/Subtype/Stamp')],
  'under a black highlight': ['covered', annotated(`/Subtype/Highlight/C[0 0 0]${QUAD}`)],
  'struck with a line': ['struck', page(`${exhibit()} 1 0 0 RG .5 w 329 663 m 353 663 l S`)],
  'struck with a line drawn first': ['struck', page(`.5 w 329 663 m 353 663 l S ${exhibit()}`)],
  'struck with a thin rectangle': ['struck', page(`${exhibit()} 329 662.5 24 .6 re f`)],
  'struck aslant': ['struck', page(`${exhibit()} 326 656 m 356 670 l S`)],
  'its whole row struck': ['struck', page(`${exhibit()} 70 663 m 400 663 l S`)],
  'a StrikeOut annotation': ['struck', annotated(`/Subtype/StrikeOut${QUAD}`)],
  'a Redact annotation': ['struck', annotated(`/Subtype/Redact${QUAD}`)],
  'typed over': ['overprinted', page(exhibit() + text(330, 660, 'XXXX'))],
  'typed over with dashes': ['overprinted', page(exhibit('BT /F 10 Tf 330 660 Td [(R-10) 2100 (------)] TJ ET'))],
  'its letters piled up': ['overprinted', page(exhibit(`-4 Tc ${VALUE}`))],
  'a picture of one more character': ['crowded', withPicture('\x00', `${exhibit()} 5 0 0 8 352 660 cm /P Do`)],
  'written by an annotation': [
    'annotation',
    page(
      { content: exhibit(''), entries: '/Annots[<</Subtype/FreeText/Rect[326 655 386 671]/AP<</N 3 0 R>>>>]' },
      {
        objects: [
          stream(
            '/Subtype/Form/BBox[0 0 60 16]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>',
            text(4, 5, 'R-10'),
          ),
        ],
      },
    ),
  ],
};

const VISIBLE = {
  plain: page(exhibit()),
  ruled: page(exhibit() + grid(714, 694, 674, 654, 634)),
  grey: page(exhibit(`.5 g ${VALUE}`)),
  'white on a dark cell': page(exhibit(`.2 .3 .6 rg ${CELL} f 1 g ${VALUE}`)),
  'on a white page fill': page(`1 g 0 0 612 792 re f 0 g ${exhibit()}`),
  'on a pale picture': withPicture('\xf0', exhibit(PICTURE + VALUE)),
  'on a pale gradient': gradient(1, 0.8),
  underlined: page(`${exhibit()} .5 w 330 658.6 m 351 658.6 l S`),
  'made bold by drawing twice': page(exhibit(VALUE + text(330.3, 660, 'R-10'))),
  'made bold by an outline': page(exhibit(`.3 w 2 Tr ${VALUE}`)),
  'letter-spaced': page(exhibit(`1.5 Tc ${VALUE}`)),
  'drawn glyph by glyph, backwards': page(
    exhibit(text(346.11, 660, '0') + text(340.55, 660, '1') + text(330, 660, 'R-')),
  ),
  'clipped to its cell': page(exhibit(`${CELL} W n ${VALUE}`)),
  'in a form': withForm('/BBox[0 0 612 792]', VALUE),
  'in a layer that is on': layered('ON', exhibit(`/OC /L BDC ${VALUE} EMC`)),
  'under a box in a layer that is off': layered('OFF', `${exhibit()} /OC /L BDC 1 g ${CELL} f EMC`),
  'inside a frame drawn as two rectangles': page(`${exhibit()} ${CELL} 327 656 58 14 re f*`),
  highlighted: annotated(`/Subtype/Highlight/C[1 1 0]${QUAD}`),
  'tinted afterwards': withState('/ca .3', `${exhibit()} /G gs 1 1 0 rg ${CELL} f`),
  linked: annotated('/Subtype/Link/Border[0 0 0]'),
  'over a watermark': page(WATERMARK + exhibit()),
};

describe('text that cannot be seen as it is encoded', () => {
  it.each(Object.entries(HIDDEN))('needs review: %s', async (_name, [flaw, bytes]) => {
    const { claim } = await readingOf(bytes);
    expect(claim(ID, 'R-10')).toMatchObject({ status: 'needs-review', page: 1 });
    expect(claim(ID, 'R-10').reason).toContain(FLAWS[flaw]);
    expect(claim(ID, 'R-1').status).toBe('needs-review');
    expect(claim('048-217-008', 'CB-1').status).toBe('verified');
  });

  it('does not verify under a hidden header, nor list its rows', async () => {
    const content = exhibit().replace('BT /B 10 Tf 330', '1 g BT /B 10 Tf 330').replace('(New zone) Tj ET', '$& 0 g');
    const { claim, rows } = await readingOf(page(content));
    expect(claim(ID, 'R-10').reason).toContain('header');
    expect(rows).toEqual([]);
  });

  it('verifies neither the old value nor the new one that is pasted over it', async () => {
    const { claim } = await readingOf(page(`${exhibit()} 1 g ${CELL} f 0 g ${text(330, 660, 'C-2')}`));
    expect([claim(ID, 'R-10').status, claim(ID, 'C-2').status]).toEqual(['needs-review', 'needs-review']);
  });

  it('reads the glyphs, whatever /ActualText claims', async () => {
    const { claim } = await readingOf(page(exhibit(`/Span<</ActualText(C-2)>> BDC ${VALUE} EMC`)));
    expect([claim(ID, 'R-10').status, claim(ID, 'C-2').status]).toEqual(['verified', 'failed']);
  });
});

describe('text that can be seen', () => {
  it.each(Object.entries(VISIBLE))('verifies: %s', async (_name, bytes) => {
    const { claim } = await readingOf(bytes);
    expect(claim(ID, 'R-10')).toEqual({ status: 'verified', raw: 'R-10', page: 1 });
    expect(claim(ID, 'R-1')).toEqual({ status: 'failed', raw: 'R-10', page: 1 });
  });
});
