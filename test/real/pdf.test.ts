import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { bytesSource } from '../../core/platform/byte-source.js';
import { findHighlights } from '../../core/sources/pdf/highlight.js';
import { parsePdf } from '../../core/sources/pdf/parse.js';
import { TRANSFORM } from '../support/evidence.js';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

const path = (name) => shared('data/pdf', name);
const source = (name) => bytesSource(name, readFileSync(path(name)));
const GUIDE = 'nycha-block-lot-guide-08272018';
const idColumns = ['BLOCK', 'LOT'];
const idOf = (record) => `${record.BLOCK}-${record.LOT}`;

describe.skipIf(lacksShared())('the 107-page parcel table', () => {
  let pdf, scraped;
  beforeAll(async () => {
    pdf = await parsePdf(source(`${GUIDE}.pdf`));
    scraped = parse(readFileSync(path(`${GUIDE}.csv`)), { columns: true });
  });

  describe.each([
    ['ZIP CODE', ['ADDRESS', 'DEVELOPMENT'], 1105],
    ['DEVELOPMENT', ['ZIP CODE', 'MANAGED BY'], 1116],
  ])('%s', (rawColumn, neighbours, inRelease1) => {
    const status = (id, value) => pdf.read({ idColumns, rawColumn }).judge(id, (raw) => raw === value).status;

    it("verifies as many of the scraper's unambiguous claims as release 1 did, and fails none", () => {
      const claims = new Map();
      for (const record of scraped)
        claims.set(idOf(record), (claims.get(idOf(record)) ?? new Set()).add(record[rawColumn]));
      const statuses = [...claims].filter(([, values]) => values.size === 1).map(([id, [value]]) => status(id, value));
      const verified = statuses.filter((found) => found === 'verified').length;
      console.log(`${rawColumn}: ${verified} of ${statuses.length} claims verified`);
      expect(statuses).not.toContain('failed');
      expect(verified).toBeGreaterThanOrEqual(inRelease1);
    });

    it('verifies no claim from an adjacent row or column, and no truncated or lengthened one', () => {
      const wrong = scraped.flatMap((record, at) => {
        const value = record[rawColumn];
        const words = value.split(' ');
        const others = [
          ...[scraped[at - 1], scraped[at + 1]].map((other) => other?.[rawColumn]),
          ...neighbours.flatMap((column) => [record[column], `${value} ${record[column]}`]),
          ...words.flatMap((_, count) => [words.slice(0, count).join(' '), words.slice(count).join(' ')]),
          value.slice(0, -1),
        ];
        return others.filter((other) => other && other !== value).map((other) => [idOf(record), other]);
      });
      expect(wrong.length).toBeGreaterThan(20_000);
      expect(wrong.filter(([id, value]) => status(id, value) === 'verified')).toEqual([]);
    });
  });

  it('lists the parcels that the scraper dropped', () => {
    const listed = new Set(pdf.read({ idColumns, rawColumn: 'ZIP CODE' }).rows.map(({ id }) => id));
    for (const record of scraped) listed.delete(idOf(record));
    expect(listed.size).toBe(32);
    expect([...listed]).toEqual(expect.arrayContaining(['2370-13', '2409-9001', '16114-125']));
  });

  it.skipIf(lacksProgram('pdftotext'))('lists exactly the ids that Poppler finds at the starts of lines', () => {
    const text = execFileSync('pdftotext', ['-layout', path(`${GUIDE}.pdf`), '-'], {
      encoding: 'utf8',
      maxBuffer: 1 << 26,
    });
    const theirs = [...text.matchAll(/^ {0,14}(\d+) +(\d+)(?= |$)/gm)].map(([, block, lot]) => `${block}-${lot}`);
    expect(pdf.read({ idColumns, rawColumn: 'DEVELOPMENT' }).rows.map(({ id }) => id)).toEqual(theirs);
  });

  it('suggests its header', () => {
    expect(pdf.headers()[0]).toEqual(Object.keys(scraped[0]).slice(1));
  });

  it('outlines both lines of a wrapped cell', async () => {
    const request = { id: '2398-14', raw: null, columns: { idColumns, rawColumn: 'DEVELOPMENT' }, page: 4 };
    const found = await findHighlights(source(`${GUIDE}.pdf`), request);
    expect(found.map(({ page, role, exact }) => [page, role, exact])).toEqual([[4, 'id', true], [4, 'id', true], [4, 'raw', true]]); // prettier-ignore
    expect(found[2].box[3] - found[2].box[1]).toBeGreaterThan(12);
  });
});

describe.skipIf(lacksShared())('documents in which nothing may verify', () => {
  const judge = async (name, id, columns) => (await parsePdf(source(name))).read(columns).judge(id, () => true);

  it('OCR text over a scan is found, highlighted and not trusted', async () => {
    const name = 'rivergrove-land-development-ordinance-ocr.pdf';
    expect(await judge(name, '54-89', null)).toMatchObject({
      status: 'needs-review',
      page: 1,
      reason: expect.stringContaining('OCR'),
    });
    const [first] = await findHighlights(source(name), { id: '54-89', raw: null, columns: null, page: 1 });
    expect(first).toMatchObject({ page: 1, role: 'id', exact: false });
  });

  it.each(['rivergrove-setbacks-scanned.pdf', 'toronto-ionview-zoning-map-a0.pdf'])('%s has no text', async (name) => {
    expect(await judge(name, 'R1', { idColumns: ['Zone'], rawColumn: 'Use' })).toMatchObject({
      reason: expect.stringContaining('no text'),
    });
  });

  it('does not take the "R1 Uses" in the row of R2 for the value R1', async () => {
    const reading = (await parsePdf(source('la-zoning-code-summary-2020-03.pdf'))).read({
      idColumns: ['Zone'],
      rawColumn: 'Use',
    });
    expect(reading.judge('R2', (raw) => raw === 'R1' || raw === 'R1 Uses').status).not.toBe('verified');
  });
});

describe.skipIf(lacksShared())('the small cases', () => {
  it.each([
    ['margin-correction.pdf', 'needs-review', 'annotation'],
    ['user-unit-tiny.pdf', 'needs-review', 'too small'],
    ['user-unit-legible.pdf', 'verified', ''],
  ])('%s is %s', (name, status, cause) => {
    const ws = workspace();
    const columns = [
      '--id-column',
      'id',
      '--raw-column',
      'zone',
      '--source-id-column',
      'Parcel',
      '--source-raw-column',
      'Zone',
    ];
    const files = [shared('cases/pdf-claim.csv'), '--source', shared('cases', name), '--partial', 'one'];
    ws.tieout('stamp', 'ledger', ...files, ...columns, '--identity-mapping', '--transform', TRANSFORM);
    const [record] = ws.tieout('records', 'ledger', '--json').json();
    expect(record.status).toBe(status);
    expect(record.reason ?? '').toContain(cause);
  });
});
