import { readFileSync, readdirSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { lacksShared, shared, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { goToEvidence, inkOn, showRecord } from './support/auditor.js';

/** Each id is found on that page, or nowhere. */
const PAGES = [
  ['nycha-block-lot-guide-08272018', 'BAINBRIDGE STREET', 35],
  ['la-zoning-code-summary-2020-03', 'RD1.5', 2],
  ['hamlin-county-zoning-ordinance', 'Section 5.22', 6],
  ['rivergrove-setbacks-scanned', 'on-a-scan', 1],
  ['rivergrove-land-development-ordinance-ocr', 'Section 5.080', 19],
  ['toronto-ionview-zoning-map-a0', 'on-a-map', 1],
];

describe.skipIf(lacksShared() || lacksWindow())('real PDFs in the window', () => {
  const ws = workspace();
  let app;

  beforeAll(async () => {
    for (const [name, id, page] of PAGES) {
      const options = { transform: TRANSFORM, identityMapping: true, source: shared('data/pdf', `${name}.pdf`) };
      await stampRows(ws.path('ledger'), [{ id, raw: 'R1', page }], options);
    }
    app = await launchApp({ args: [(await sealed(ws, ws.path('ledger'))).bundle] });
    await goToEvidence(app.page);
  });

  it.each(PAGES)('draws %s', async (_, id, page) => {
    expect(await showRecord(app.page, id)).toBe('drawn');
    const ink = await inkOn(app.page, page);
    expect(ink).toBeGreaterThan(0.005);
    expect(ink).toBeLessThan(0.5);
    expect(app.errors).toEqual([]);
  });

  it('draws the A0 map sharply at 400%, without a canvas of its full size', async () => {
    await showRecord(app.page, 'on-a-map');
    await app.page.getByLabel('Zoom', { exact: true }).selectOption('400%');
    const canvases = () =>
      app.page.locator('.pdf-page canvas').evaluateAll((all) =>
        all.map(({ width, height, clientWidth }) => ({
          isSmall: width * height < 7e6,
          isSharp: width / clientWidth > 0.99,
        })),
      );
    await expect.poll(canvases, { timeout: 120_000 }).toEqual([
      { isSmall: true, isSharp: false },
      { isSmall: true, isSharp: true },
    ]);
    await app.screenshot('viewer-map');
  });
});

describe.skipIf(lacksShared() || lacksWindow())('real ordinances and minutes in the window', () => {
  const ws = workspace();

  it('opens each web page and text file with the id of its first claim marked and in view', async () => {
    const documents = readdirSync(shared('data/rezoning'))
      .filter((name) => name.endsWith('.claims.json'))
      .map((name) => JSON.parse(readFileSync(shared('data/rezoning', name), 'utf8')))
      .filter(({ file, claims }) => !file.endsWith('.pdf') && claims.some(({ to }) => to));
    const firsts = documents.map(({ file, claims }) => ({ file, ...claims.find(({ to }) => to) }));
    for (const { file, id, to } of firsts) {
      const options = { transform: TRANSFORM, identityMapping: true, field: file, read: 'rezoning' };
      await stampRows(ws.path('ledger'), [{ id, raw: to }], { ...options, source: shared('data/rezoning', file) });
    }
    const app = await launchApp({ args: [(await sealed(ws, ws.path('ledger'))).bundle] });
    await goToEvidence(app.page);
    expect(firsts.length).toBeGreaterThan(10);
    for (const { file, id } of firsts) {
      await app.page.getByLabel('Search by id').fill(id);
      await app.page.getByRole('option').filter({ hasText: file }).click();
      await app.page.locator('[data-state=drawn] .viewer-header', { hasText: file }).waitFor();
      const underTheMark = await app.page
        .locator('.prose mark[data-role=id]')
        .first()
        .evaluate((mark) => {
          const { x, y, height } = mark.getClientRects()[0];
          return document.elementFromPoint(x + 2, y + height / 2)?.textContent ?? '';
        });
      const bare = (text) => text.replace(/\W/g, '').toLowerCase();
      expect([file, bare(underTheMark) !== '' && bare(id).includes(bare(underTheMark))]).toEqual([file, true]);
      if (process.env.TIEOUT_TOUR) await app.screenshot(`real-${file}`);
    }
    expect(app.errors).toEqual([]);
  });
});
