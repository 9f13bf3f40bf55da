// A record beside its recipe, and its source as that recipe reads it.
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { stamp, stampRows } from '../../core/author/records/stamp.js';
import { voidRun } from '../../core/author/records/void.js';
import { withholdSource } from '../../core/author/records/withhold.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { box, geoJson, gisBytes, looseShapefile } from '../support/layers.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, showRecord } from './support/auditor.js';

const COUNTY =
  'Fictional county, June\nAPN;Zone;Street\n48-1;PD - Planned;Mi\xb3a\n4-81x;R1 - Homes;D\xb3uga\n48-2;R1 - Homes;Polna\n';
const LAYERS = ['lots.gpkg', 'lots.parquet', 'lots.dbf', 'lots.txt', 'lots.shp'];

describe.skipIf(lacksWindow())('a record with a recipe', () => {
  const ws = workspace();
  let app, page;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const viewer = () => page.getByRole('region', { name: 'Source' });
  const group = (name) => page.getByRole('group', { name, exact: true }).filter({ visible: true }).innerText();
  const markedRow = (look) => viewer().locator(`tr[data-look=${look}] td`).allInnerTexts();
  const look = (name) => process.env.TIEOUT_TOUR && app.screenshot(`recipes-${name}`);
  async function expectRecomputes() {
    await button('Recompute').click();
    await page.getByText('The token matches').waitFor();
    await button('Close').click();
  }

  beforeAll(async () => {
    const ledger = ws.path('ledger');
    const plain = { transform: TRANSFORM, identityMapping: true };
    const members = { 'parcels.csv': Buffer.from(COUNTY, 'latin1'), 'owners.csv': Buffer.from('a,b\n1,2\n') };
    await stamp(ledger, ws.write('county.zip', zipSync(members)), {
      ...{ transform: TRANSFORM, member: 'parcels.csv', encoding: 'windows-1250', separator: ';', headerRow: 2 },
      ...{ idColumns: ['APN'], rawColumn: 'Zone', idSteps: ['remove:-', 'pad:6'], rawSteps: ['extract:^(\\S+)'] },
      mapping: ws.write('codes.csv', 'raw,target\nPD,Planned\nR1,Single\n'),
      thenMappings: [ws.write('classes.csv', 'raw,target\nSingle,RES\nPlanned,MIX\n')],
    });
    for (const name of LAYERS) {
      const file = name === 'lots.shp' ? looseShapefile(ws, 'layer') : ws.write(name, gisBytes(name));
      const layout = name === 'lots.txt' ? 'auto' : undefined;
      await stamp(ledger, file, { ...plain, layout, field: name, idColumns: ['APN'], rawColumn: 'ZONE' });
    }
    await stampRows(ledger, [{ id: 'lot-a', raw: 'R' }], {
      transform: TRANSFORM,
      source: ws.write('outlines.geojson', geoJson('APN', [['lot-a', box(10, 10, 90, 90)]])),
      sourceIdColumns: ['APN'],
      districts: ws.write('districts.geojson', geoJson('ZONE', [['R', box(0, 0, 1000, 1000)]])),
      districtColumn: 'ZONE',
    });
    const add = (name, line, asOf) =>
      stamp(ledger, ws.write(name, `parcel_id,raw_value\n${line}\n`), { ...plain, asOf });
    await add('january.csv', 'V-1,A', '2026-01-01');
    await voidRun(ledger, (await add('mistake.csv', 'V-1,B', '2026-02-01')).run, { reason: 'The wrong county' });
    await add('march.csv', 'V-1,C', '2026-03-01');
    await add('private.csv', 'W-1,A', '2026-03-01');
    await withholdSource(ledger, 'private.csv', { reason: 'It names the owners' });
    app = await launchApp({ args: [(await sealed(ws, ledger)).bundle] });
    page = app.page;
    await goToEvidence(page);
  });

  it('opens the sealed member in its encoding, on the row whose id the steps make', async () => {
    expect(await showRecord(page, '000481')).toBe('drawn');
    await look('steps');
    expect(await markedRow('verified')).toEqual(['48-1', 'PD - Planned', 'Miła', '']);
    expect(await viewer().innerText()).toContain('parcels.csv');
  });

  it('tells the way from the cell to the value, and what the recipe changed and left unread', async () => {
    expect(await group('Workings')).toMatch(
      /"48-1".*"481".*"000481".*"PD - Planned".*"PD".*codes.csv, line 2.*"Planned".*classes.csv, line 3.*"MIX"/s,
    );
    const recipe = await group('Recipe');
    expect(recipe).toMatch(/Windows-1250.*changed 3.*codes.csv.*classes.csv/s);
    expect(recipe).toMatch(/Unread.*Fictional county, June/s);
    expect(recipe).toContain('owners.csv');
    expect(await app.accessibilityProblems()).toEqual([]);
    await page.getByRole('group', { name: 'Recipe' }).scrollIntoViewIfNeeded();
    await look('recipe');
    await expectRecomputes();
  });

  it('shows the recipe with its token, and reads the file in that way among the sources too', async () => {
    const recipe = await group('Recipe');
    await page.getByTitle('Show this token').click();
    await page.getByRole('region', { name: 'Conclusion on this token' }).waitFor();
    await page.getByRole('heading', { name: /^lin:/ }).waitFor();
    await button('county.zip').waitFor();
    expect(await group('Recipe')).toBe(recipe);
    await look('token');
    await button('county.zip').click();
    await page.getByRole('heading', { name: '1 token made from it' }).waitFor();
    await page.getByRole('cell', { name: 'Długa' }).filter({ visible: true }).waitFor();
    await goToEvidence(page);
    await page.getByRole('tab', { name: 'Records' }).click();
  });

  it.each(LAYERS)('marks the row in %s', async (name) => {
    await page.getByLabel('Search by id').fill('007-03');
    await page.getByRole('option').filter({ hasText: '007-03' }).filter({ hasText: name }).click();
    await viewer().locator('[data-state=drawn] .viewer-header', { hasText: name }).waitFor();
    expect(await markedRow('verified')).toEqual(expect.arrayContaining(['007-03', 'R-10', 'Côte Road']));
    await look(name);
  });

  it('shows a parcel that districts zone, and recomputes its token', async () => {
    expect(await showRecord(page, 'lot-a')).toBe('drawn');
    await look('overlay');
    expect(await markedRow('verified')).toContain('lot-a');
    expect(await page.getByRole('list', { name: 'Lineage' }).innerText()).toContain('100% in "R"');
    expect(await viewer().innerText()).not.toContain('has no column');
    expect(await group('Recipe')).toMatch(/districts.geojson.*95%/s);
    await expectRecomputes();
  });

  it('keeps a voided row in the history, and measures the next change from the row before it', async () => {
    await showRecord(page, 'V-1');
    const [latest, voided] = await page.getByRole('list', { name: 'History' }).getByRole('listitem').allInnerTexts();
    expect(latest).toContain('Value: A → C');
    expect(voided).toMatch(/Voided.*The wrong county/s);
    await page.getByRole('list', { name: 'History' }).scrollIntoViewIfNeeded();
    await look('voided');
  });

  it('says why a source was withheld, and signs off only with a note of where it was seen', async () => {
    expect(await showRecord(page, 'W-1')).toBe('withheld');
    expect(await viewer().innerText()).toContain('It names the owners');
    await button('Sign off').click();
    await page.getByText('Say where you saw the withheld source').waitFor();
    await look('withheld');
    await page.keyboard.type("Seen at the client's office\n");
    await createKey(page, 'Example Reviewer');
    await button('Withdraw').waitFor();
    expect(app.errors).toEqual([]);
  });
});
