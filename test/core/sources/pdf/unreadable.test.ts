import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { findHighlights } from '../../../../core/sources/pdf/highlight.js';
import { PDF_LIMITS } from '../../../../core/sources/pdf/limits.js';
import { parsePdf } from '../../../../core/sources/pdf/parse.js';
import { generated } from './generated.js';
import { COLUMNS, ID, exhibit, header, pdfOf, readingOf, row, sourceOf, stream } from './handmade.js';

const limits = { ...PDF_LIMITS };
afterEach(() => void Object.assign(PDF_LIMITS, limits));

/** Each form draws the next one ten times, twelve deep. */
function endless() {
  const forms = Array.from({ length: 12 }, (_, at) =>
    stream(`/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X ${at + 4} 0 R>>>>`, at < 11 ? '/X Do '.repeat(10) : ''),
  );
  return pdfOf([exhibit(), '/X Do'], { objects: forms, resources: '/XObject<</X 3 0 R>>' });
}

const flate = (data) => ({ content: data.toString('latin1'), filter: '/Filter/FlateDecode' });
const table = (doc) => doc.table({ data: [['Parcel', 'New zone'], [ID, 'R-10']] }); // prettier-ignore

async function expectProblem(bytes, problem) {
  const pdf = await parsePdf(sourceOf(bytes));
  expect(pdf.problem).toMatch(problem);
  expect(pdf.read(COLUMNS).judge(ID, () => true)).toMatchObject({ status: 'needs-review', reason: pdf.problem });
  expect((await readingOf(pdfOf([exhibit()]))).claim(ID, 'R-10').status).toBe('verified');
}

describe('a PDF that cannot be read gives a reason, and the next is read as usual', () => {
  // This comes first because a thread takes its memory limit when it starts.
  it('fills the memory of its thread', async () => {
    PDF_LIMITS.threadMegabytes = 48;
    const pdf = await parsePdf(
      sourceOf(pdfOf([flate(deflateSync('1 0 0 1 .5 .5 cm '.repeat(1_500_000), { level: 1 }))])),
    );
    expect(pdf.problem).toMatch(/too large/);
  });

  it('has a page with too many operators', async () => {
    await expectProblem(
      pdfOf([exhibit(), flate(deflateSync('BT '.repeat(PDF_LIMITS.operatorsPerPage + 1)))]),
      /Page 2/,
    );
  });

  it('is empty, or not a PDF', async () => {
    await expectProblem(Buffer.alloc(0), /damaged/);
    await expectProblem(Buffer.from('%PDF-1.7\nnothing more'), /damaged/);
  });

  it('needs a password', async () => {
    const bytes = await generated(table, { userPassword: 'secret' });
    await expectProblem(bytes, /encrypted/);
    expect(await findHighlights(sourceOf(bytes), { id: ID, raw: null, columns: COLUMNS, page: 1 })).toEqual([]);
  });

  it('has a damaged page, on which the id might occur again', async () => {
    await expectProblem(pdfOf([exhibit(), flate(Buffer.from('not deflate'))]), /Page 2/);
    await expectProblem(pdfOf([exhibit(), '/Missing Do']), /Page 2/);
  });

  it('has a stream that inflates past the limit', async () => {
    await expectProblem(
      pdfOf([exhibit(), flate(deflateSync(Buffer.alloc(PDF_LIMITS.streamBytes + 1, ' '), { level: 1 }))]),
      /Page 2/,
    );
  });

  it('never finishes', async () => {
    PDF_LIMITS.stepSeconds = 1;
    const pdf = await parsePdf(sourceOf(endless()));
    Object.assign(PDF_LIMITS, limits);
    expect(pdf.read(COLUMNS).judge(ID, () => true)).toMatchObject({
      status: 'needs-review',
      reason: expect.stringContaining('too long'),
    });
  });

  it('is past the limit on size', async () => {
    const huge = { ...sourceOf(Buffer.alloc(0)), size: PDF_LIMITS.fileBytes + 1 };
    expect((await parsePdf(huge)).problem).toMatch(/too large/);
  });
});

describe('reading', () => {
  it('opens a PDF that restricts copying but needs no password, and runs none of its scripts', async () => {
    const restricted = await generated(table, { ownerPassword: 'secret' });
    const scripted = pdfOf([exhibit()], { catalog: '/OpenAction<</S/JavaScript/JS(while(true){})>>' });
    for (const bytes of [restricted, scripted])
      expect((await readingOf(bytes)).claim(ID, 'R-10').status).toBe('verified');
  });

  it('can be cancelled in the middle of a page', async () => {
    const cancel = new AbortController();
    const parsing = parsePdf(sourceOf(endless()), {
      signal: cancel.signal,
      onProgress: () => setImmediate(() => cancel.abort()),
    });
    await expect(parsing).rejects.toMatchObject({ code: 'cancelled' });
  });

  it('keeps pages in order across two threads, and documents apart when many are read at once', async () => {
    const ids = Array.from({ length: 40 }, (_, at) => `048-217-${100 + at}`);
    const long = pdfOf(ids.map((id) => header() + row(680, [id, 'SR', 'TR'])));
    expect((await readingOf(long)).rows).toEqual(ids.map((id) => [id, 'TR']));
    const readings = await Promise.all(ids.map((id) => readingOf(pdfOf([header() + row(680, [id, 'SR', 'TR'])]))));
    expect(readings.map(({ rows }) => rows)).toEqual(ids.map((id) => [[id, 'TR']]));
  });

  it('survives altered bytes, and never verifies the neighbouring column', async () => {
    const good = pdfOf([exhibit()]);
    const edits = fc.array(fc.tuple(fc.nat(good.length - 1), fc.constantFrom(...Buffer.from(' 09-./([<qQ\0\xff'))), {
      minLength: 1,
      maxLength: 6,
    });
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const bytes = Buffer.from(good);
        for (const [at, byte] of changes) bytes[at] = byte;
        expect((await readingOf(bytes)).claim(ID, 'SR').status).not.toBe('verified');
      }),
      { seed: 2026, numRuns: process.env.TIEOUT_LONG ? 5000 : 60 },
    );
  });
});
