// What looks like good evidence and is not must not be shown as if it were.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { PARCELS, TRANSFORM, sealed } from '../support/evidence.js';
import { auditRow, scenario, tokenOf } from '../support/records.js';
import { lacksWindow, launchApp } from './support/app.js';
import { goToEvidence, showRecord } from './support/auditor.js';

const [HONEST, FORGED] = ['007', '048-217-009'];

describe.skipIf(lacksWindow())('look-alikes on the review screen', () => {
  const { ws, ledger, audit, stamp } = scenario();
  let app, page, bundle;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const shown = (words) => page.getByText(words).filter({ visible: true });
  const recompute = async (outcome) => {
    await button('Recompute').click();
    await page.getByRole('dialog').getByText(outcome).waitFor();
    await button('Close').click();
  };
  const tokenBadges = () => page.locator('li', { has: page.getByTitle('Show this token') }).locator('.badge');

  beforeAll(async () => {
    await audit([auditRow(HONEST, 'C-2'), auditRow(FORGED, 'TR', { transform: 'other@1/x', token: tokenOf(PARCELS) })]);
    await stamp('parcel_id,raw_value\n1-23,Commercial\n,Commercial\n');
    ({ bundle } = await sealed(ws, ledger, 'bundle'));
    app = await launchApp({ args: [bundle] });
    page = app.page;
    await goToEvidence(page);
  });

  it("does not lend one record's recomputed token to another that copied it", async () => {
    await showRecord(page, HONEST);
    await recompute('The token matches');
    expect(await tokenBadges().count()).toBe(1);
    await showRecord(page, FORGED);
    expect(await tokenBadges().count()).toBe(0);
    await recompute('The token does not match');
    await showRecord(page, HONEST);
    await button('Sign off').and(page.locator(':enabled')).waitFor();
  });

  it('says when a search found only a similar id', async () => {
    await page.getByLabel('Search by id').fill('12-3');
    await page.getByRole('heading', { name: '1-23' }).waitFor();
    await shown('No exact match').waitFor();
    await app.screenshot('similar-id');
    await page.getByLabel('Search by id').fill('1-23');
    await shown('No exact match').waitFor({ state: 'detached' });
  });

  it('tells a row with a blank id by its file and line', async () => {
    await page.getByLabel('Search by id').fill('');
    await page.getByRole('option', { name: /\(blank id\).*line 3 of .*\.csv/ }).waitFor();
  });

  it('warns on every screen against "Verified" if the bundle is not intact, and only then', async () => {
    expect(await page.getByText('Do not rely on “Verified”').count()).toBe(0);
    appendFileSync(join(bundle, 'README.txt'), 'Altered.');
    await app.restart([bundle]);
    page = app.page;
    await shown('Do not rely on “Verified”: the check “Intact” fails').waitFor();
    await goToEvidence(page);
    await showRecord(page, HONEST);
    await shown('Do not rely on “Verified”').waitFor();
    await app.screenshot('not-intact');
    expect(app.errors).toEqual([]);
  });

  it('says that completeness was not tested if no source is a table, and only then', async () => {
    expect(await page.getByText('Not tested').count()).toBe(0);
    const source = { name: 'minutes.bin', bytes: Buffer.from('\0\x01The council rezoned P-1.') };
    await stampRows(ws.path('prose'), [{ id: 'P-1', raw: 'TR' }], {
      source,
      transform: TRANSFORM,
      identityMapping: true,
    });
    await app.restart([(await sealed(ws, ws.path('prose'))).bundle]);
    page = app.page;
    await shown('Not tested').waitFor();
    await app.screenshot('not-tested');
  });
});
