import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { box, esriJson, geoJson, gisFixture, looseShapefile } from '../support/layers.js';
import { lacksProgram, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, showRecord } from './support/auditor.js';

/** Five by three lots of 100 feet. The middle one is "2-1". */
const LOTS = Array.from({ length: 15 }, (_, at) => {
  const [x, y] = [at % 5, Math.floor(at / 5)];
  return [`${x}-${y}`, box(100 * x, 100 * y, 100 * x + 100, 100 * y + 100)];
});
const districts = (border) =>
  geoJson('ZONE', [
    ['R-1', box(0, 0, border, 300)],
    ['C-2', box(border, 0, 500, 300)],
  ]);

describe.skipIf(lacksWindow() || lacksProgram('pdftotext'))('the map', () => {
  const ws = workspace();
  let app, june;
  const button = (name) => app.page.getByRole('button', { name, exact: true });
  const see = (words) => app.page.getByText(words).filter({ visible: true }).first().waitFor();
  const canvas = () => app.page.locator('.layer-map canvas[data-drawn="true"]');
  const goTo = (name) => app.page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();
  async function look(name) {
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      await app.screenshot(`map-${name}-${theme}`);
      expect(await app.accessibilityProblems()).toEqual([]);
    }
  }
  /** How many colours lie along a short line in the middle of the map: one, unless there is a pattern. */
  const coloursInTheMiddle = () =>
    canvas().evaluate((drawn) => {
      const { data } = drawn.getContext('2d').getImageData(drawn.width / 2 - 8, drawn.height / 2 - 8, 16, 16);
      return new Set(new Uint32Array(data.buffer)).size;
    });

  beforeAll(async () => {
    const ledger = ws.path('ledger');
    const source = ws.write('lots.geojson', geoJson('parcel_id', LOTS));
    const overlay = (month, border) => ({
      transform: TRANSFORM,
      asOf: `2026-${month}-01`,
      districts: ws.write(`zoning-${month}.geojson`, districts(border)),
      districtColumn: 'ZONE',
    });
    await stamp(ledger, source, overlay('06', 400));
    june = (await sealed(ws, ledger, 'june')).bundle;
    const claims = LOTS.slice(1).map(([id]) => `${id},${id < '3' || id === '4-2' ? 'R-1' : 'C-2'}`);
    await stamp(ledger, ws.write('july.csv', ['parcel_id,target_value', ...claims].join('\n')), {
      ...overlay('07', 260),
      source,
    });
    app = await launchApp({ args: [(await sealed(ws, ledger, 'july')).bundle] });
  });

  it('shows every parcel by status, with a pattern and a word', async () => {
    await canvas().scrollIntoViewIfNeeded();
    const legend = await app.page.getByRole('list', { name: 'Legend' }).getByRole('button').allTextContents();
    expect(legend).toEqual(['11 Verified', '3 Needs review', '1 Failed']);
    expect(await coloursInTheMiddle()).toBeGreaterThan(1);
    await canvas().hover();
    await see('2-1 · R-1 · Needs review');
    await look('status');
  });

  it('opens a record on a click, beside its neighbours and districts', async () => {
    await canvas().click();
    await app.page.getByRole('heading', { name: '2-1', exact: true }).waitFor();
    await see('The parcel lies 60% in "R-1", 40% in "C-2".');
    const map = app.page.getByRole('img', { name: /^Map of 2-1/ });
    expect(await map.locator('text').allTextContents()).toEqual(expect.arrayContaining(['R-1', 'C-2']));
    await look('record');
  });

  it("puts the picture in the record's sheet", async () => {
    await app.answerSave(ws.path('sheet.pdf'));
    await button('Save sheet…').click();
    await button('Save as PDF…').click();
    await app.page.getByRole('dialog').getByRole('button', { name: 'Close', exact: true }).last().waitFor();
    await see('sheet.pdf');
    await app.page.keyboard.press('Escape');
    const text = execFileSync('pdftotext', [ws.path('sheet.pdf'), '-'], { encoding: 'utf8' });
    expect(text.replace(/\s+/g, ' ')).toContain('The parcel has the heavy outline. The parcel lies 60% in "R-1"');
  });

  it("goes to a neighbour, and colours by the auditor's conclusions", async () => {
    await app.page.locator('.map-neighbour', { hasText: '3-1' }).click();
    await app.page.getByRole('heading', { name: '3-1', exact: true }).waitFor();
    await app.page.locator('button[title^="Sign off"]:enabled').first().click();
    await createKey(app.page, 'A fictional auditor');
    await goTo('Overview');
    await app.page.getByLabel('Colour the map').selectOption('conclusion');
    await button('1 Signed off').waitFor();
    await canvas().scrollIntoViewIfNeeded();
    expect(await coloursInTheMiddle()).toBe(1);
    await look('conclusion');
  });

  it('names the districts where a mapping table would be', async () => {
    await goTo('Mappings');
    await see(/is the ZONE of the districts over it, in zoning-0[67].geojson/);
    await look('mappings');
  });

  it('colours by change since the last bundle', async () => {
    await goTo('Compare');
    await app.answerOpen(june);
    await button('Choose a folder…').click();
    await see('Only appended to');
    await goTo('Overview');
    await app.page.getByLabel('Colour the map').selectOption('change');
    await button('4 Value changed').waitFor();
    await canvas().scrollIntoViewIfNeeded();
    await look('change');
    expect(app.errors).toEqual([]);
  });

  it('shows the row of each format, and the outline of each that has one', async () => {
    const esri = ws.write(
      'reply.json',
      esriJson('APN', [['007-01', box(0, 0, 90, 90)]]).replace('"APN"', '"ZONE":"R-1","APN"'),
    );
    const sources = {
      shp: looseShapefile(ws, 'loose'),
      gpkg: gisFixture('lots.gpkg'),
      parquet: gisFixture('lots.parquet'),
      geojson: gisFixture('lots.geojson'),
      esri,
      dbf: looseShapefile(ws, 'bare', ['dbf', 'cpg']),
      txt: gisFixture('lots.txt'),
    };
    for (const [name, file] of Object.entries(sources)) {
      await stamp(ws.path('formats'), file, {
        ...{ transform: TRANSFORM, identityMapping: true, dataset: name, idColumns: ['APN'], rawColumn: 'ZONE' },
        idSteps: [`pad:${7 + Object.keys(sources).indexOf(name)}`],
        layout: name === 'txt' ? 'auto' : undefined,
      });
    }
    await app.restart([(await sealed(ws, ws.path('formats'))).bundle]);
    await goToEvidence(app.page);
    // Longest first, so that no id is in the list that the search before it left.
    for (const [at, name] of [...Object.keys(sources).entries()].reverse()) {
      const id = '007-01'.padStart(7 + at, '0');
      expect([name, await showRecord(app.page, id)]).toEqual([name, 'drawn']);
      await app.page.getByTestId('source-viewer').getByText('R-1').first().waitFor();
      if (at < 5) await app.page.getByRole('img', { name: `Map of ${id},` }).waitFor();
      await app.screenshot(`map-format-${name}`);
    }
    expect(app.errors).toEqual([]);
  });
});
