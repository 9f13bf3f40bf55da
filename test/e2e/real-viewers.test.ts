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
