// Scans of fictional pages, drawn by Poppler.
import { execFileSync } from 'node:child_process';
import { deflateSync } from 'node:zlib';
import { pdfOf, stream, text } from '../core/sources/pdf/handmade.js';

export const NOTICE =
  text(72, 700, 'NOTICE OF REZONING', '/B 14') +
  text(72, 670, 'Parcel 048-217-009 is hereby rezoned from SR to TR.', '/F 12') +
  text(72, 640, 'Parcel 048-217-010 is hereby rezoned from SR to CB-2.', '/F 12');

/** `format` is one of pdftoppm's flags. */
export const pictureOf = (content, format = '-png', entries = '') =>
  execFileSync('pdftoppm', ['-r', '200', format, '-'], { input: pdfOf([{ content, entries }]), maxBuffer: 1 << 26 });

/** A page that is a picture of `content`: grey, or a stencil as a fax has it. `placing` puts it on the page. */
export function scanOf(
  content,
  { isStencil = false, placing = '612 0 0 792 0 0', before = [], after = '', entries } = {},
) {
  const file = pictureOf(content, isStencil ? '-mono' : '-gray');
  const [head, width, height] = file
    .toString('latin1', 0, 30)
    .match(isStencil ? /^P4\s(\d+) (\d+)\s/ : /^P5\s(\d+) (\d+)\s255\s/);
  const colour = isStencil ? '/ImageMask true/Decode[1 0]' : '/ColorSpace/DeviceGray/BitsPerComponent 8';
  const dictionary = `/Subtype/Image/Width ${width}/Height ${height}${colour}/Filter/FlateDecode`;
  const objects = [stream(dictionary, deflateSync(file.subarray(head.length)))];
  const page = { content: `q ${placing} cm /Scan Do Q ${after}`, entries };
  return pdfOf([...before, page], { objects, resources: '/XObject<</Scan 3 0 R>>' });
}
