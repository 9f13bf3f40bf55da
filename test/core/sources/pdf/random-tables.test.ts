import fc from 'fast-check';
import { expect, it } from 'vitest';
import { generated } from './generated.js';
import { readingOf } from './handmade.js';

const ZONES = ['R-1', 'R-10', '7', 'Transitional-Res', 'Mixed Use Corridor Overlay', 'Light Industrial and Warehouse'];
const OWNERS = ['', 'Wren Trust', 'The Ocotillo Bend Homeowners Association'];

const tables = fc.record({
  rows: fc.array(fc.tuple(fc.constantFrom(...OWNERS), fc.constantFrom(...ZONES), fc.constantFrom(...ZONES)), {
    minLength: 1,
    maxLength: 30,
    size: 'max',
  }),
  order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
  border: fc.constantFrom(0, 0.5, [0, 0, 0.5, 0], [0, 0.5, 0, 0.5]),
  x: fc.constantFrom('left', 'center', 'right'),
  y: fc.constantFrom('top', 'center', 'bottom'),
  padding: fc.constantFrom([0, 4], [2, 4], [8, 8]),
  size: fc.constantFrom(7, 10),
  font: fc.constantFrom('Helvetica', 'Times-Roman'),
});

it('never misreads a generated table, and verifies most of their rows', async () => {
  let [total, verified] = [0, 0];
  await fc.assert(
    fc.asyncProperty(tables, async ({ rows, order, border, x, y, padding, size, font }) => {
      const body = rows.map((cells, at) => [`048-217-${100 + at}`, ...cells]);
      const data = [['Parcel', 'Owner', 'Previous zone', 'New zone'], ...body].map((row) => order.map((at) => row[at]));
      const style = { border, padding, align: { x, y } };
      const bytes = await generated(
        (doc) => {
          // pdfkit can round a cell's height down, and then leaves out its last line.
          const write = doc.text.bind(doc);
          doc.text = (words, left, top, options) => write(words, left, top, { ...options, height: options.height + 1 });
          doc.font(font).fontSize(size).table({ data, defaultStyle: style, columnStyles: 92 });
        },
        { size: [520, 420] },
      );
      const reading = await readingOf(bytes);
      for (const [id, , , zone] of body) {
        const { status } = reading.claim(id, zone);
        expect(status, id).not.toBe('failed');
        total++;
        if (status === 'verified') verified++;
        const words = zone.split(/[ -]/);
        const parts = words.flatMap((_, at) => [words.slice(0, at).join(' '), words.slice(at + 1).join(' ')]);
        for (const wrong of [...ZONES, ...OWNERS, ...parts].filter((value) => value !== zone)) {
          expect(reading.claim(id, wrong).status, `${id} as ${wrong}`).not.toBe('verified');
        }
      }
      expect(body.map(([id]) => id)).toEqual(expect.arrayContaining(reading.rows.map(([id]) => id)));
    }),
    { seed: 2026, numRuns: process.env.TIEOUT_LONG ? 1500 : 25 },
  );
  expect(verified / total).toBeGreaterThan(0.9);
});
