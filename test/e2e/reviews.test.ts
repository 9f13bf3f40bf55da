import { cpSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../core/audit/review/review.js';
import { retire } from '../../core/author/records/declare.js';
import { settleReviews } from '../../core/verifier/review/settle.js';
import { drawSample } from '../../core/verifier/sampling/draw.js';
import { verify } from '../../core/verifier/verify.js';
import { reseal, sealed } from '../support/evidence.js';
import { SIGNERS, ana, examined, mixedLedger, stampTable } from '../support/reviewing.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, showRecord } from './support/auditor.js';

describe.skipIf(lacksWindow())('sampling, reviews, comparison and proofs in the window', () => {
  const ws = workspace();
  let app, page, july;
  const button = (name, within = page) => within.getByRole('button', { name, exact: true }).filter({ visible: true });
  const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const goTo = (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();
  const dialog = () => page.getByRole('dialog');

  async function inspect(name) {
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      await app.screenshot(`${name}-${theme}`);
      expect(await app.accessibilityProblems()).toEqual([]);
    }
    expect(app.errors).toEqual([]);
  }

  beforeAll(async () => {
    const ledger = await mixedLedger(ws);
    const rows = Array.from({ length: 150 }, (_, at) => `118-040-${100 + at},Suburban Ranch\n`);
    await stampTable(ws, 'ledger', 'county.csv', `parcel_id,raw_value\n${rows.join('')}`);
    const june = await examined((await sealed(ws, ledger, 'june')).bundle);
    const subjects = [june.tokenOf('007'), june.record('P-1')];
    Review.open(june.examination, ws.path('june.tieout-review'), ana).conclude({ verdict: 'sign-off', subjects });

    await stampTable(ws, 'ledger', 'july.csv', 'parcel_id,raw_value\n048-217-010,Commercial\nN-1,Commercial\n');
    await retire(ledger, { ids: ['P-2'], reason: 'Merged' });
    july = await examined((await sealed(ws, ledger, 'july.zip')).bundle);
    const review = Review.open(july.examination, ws.path('ana.tieout-review'), ana);
    review.conclude({ verdict: 'sign-off', subjects: [july.tokenOf('P-1')], note: 'Read the minutes <b>twice</b>.' });
    ws.write('cut.tieout-review', readFileSync(review.path));
    review.conclude({ verdict: 'accept', subjects: [july.record('Q-1')], note: 'The county has no such zone.' });
    review.complete();

    app = await launchApp({ args: [ws.path('july.zip')] });
    page = app.page;
    await page.locator('[data-verified="true"]').waitFor();
  });

  it('plans and draws a sample, and evaluates it as its records are concluded', async () => {
    await goTo('Sampling');
    await see('The plan calls for 59 of 156 records.');
    await page.getByLabel('Expected %').fill('5');
    await see('must be below the tolerable rate');
    await page.getByLabel('Expected %').fill('1');
    await see('The plan calls for 93 of');
    await page.getByLabel('Seed').fill('dice 4 1 6 6 2');
    await button('Draw and log').click();
    await createKey(page, 'Partner (fictional)');
    const rows = page.getByRole('table', { name: 'Sample of 93' }).locator('tbody tr');
    await rows.first().waitFor();
    const { records } = drawSample(july.examination, { size: 93, seed: 'dice 4 1 6 6 2' });
    expect(await rows.locator('td:nth-child(2)').allTextContents()).toEqual(records.map(({ id }) => id));

    const at = records.findLastIndex(({ status }) => status === 'verified');
    await rows.nth(at).click();
    await page.getByRole('heading', { name: records[at].id, exact: true }).waitFor();
    await page
      .getByRole('button', { name: /^Sign off/ })
      .filter({ visible: true })
      .click();
    await goTo('Sampling');
    await see(/^1 clean, /);
    await inspect('sampling');
  });

  it("refuses a colleague's file that is altered, or about another bundle", async () => {
    await goTo('Reviews');
    const altered = ws.write(
      'altered',
      readFileSync(ws.path('ana.tieout-review'), 'utf8').replace('no such', 'one such'),
    );
    for (const [file, message] of [
      [altered, 'damaged at line 2'],
      [ws.path('june.tieout-review'), 'about another bundle'],
    ]) {
      await app.answerOpen(file);
      await button('Load a review…').click();
      await see(message);
    }
    expect(await page.getByRole('heading', { name: /^Review by/ }).count()).toBe(0);
  });

  it("loads, trusts and countersigns a colleague's review, then completes and saves its own", async () => {
    await app.answerOpen(ws.path('ana.tieout-review'));
    await button('Load a review…').click();
    await see('Read the minutes <b>twice</b>.');
    await see('settles nothing');
    await inspect('reviews-loaded');
    await button('Trust this key…').click();
    await page.getByLabel('The fingerprint you were given').fill(ana.fingerprint);
    await button('Trust this key', dialog()).click();
    await see('Key trusted');
    await button('Countersign…').click();
    await inspect('reviews-countersign');
    await button('Countersign', dialog()).click();
    await see('Countersigned by');

    await button('Complete…').click();
    await see(/records left in sample 1, or abandon it/);
    await button('Complete and lock').click();
    await dialog().waitFor({ state: 'detached' });
    await app.answerSave(ws.path('ben.tieout-review'));
    await button('Save a copy…').click();
    await see('Saved a copy as');
    await inspect('reviews');
    const files = ['ana', 'ben'].map((name) => ws.path(`${name}.tieout-review`));
    const [first, second] = settleReviews(july.examination, files).details;
    expect(second).toMatchObject({
      links: 4,
      summary: { completed: true },
      countersignatures: [{ of: { head: first.summary.head } }],
    });

    await app.answerOpen(ws.path('cut.tieout-review'));
    await button('Load a review…').click();
    await see('older or shortened copy');
  });

  it('asks why a sample is drawn after completion', async () => {
    await goTo('Sampling');
    await page.getByLabel('Seed').fill('second');
    await page.getByLabel('Reason for the late addition').filter({ visible: true }).fill('The partner asked');
    await button('Draw and log').click();
    await page.getByRole('table', { name: 'Sample of 93' }).nth(1).waitFor();
    await goTo('Reviews');
    await see('Added after completion: The partner asked');
  });

  it('compares with last period, and shows what was concluded then', async () => {
    await goTo('Compare');
    await inspect('compare-empty');
    await app.answerOpen(ws.path('june'));
    await button('Choose a folder…').click();
    await see('Only appended to');
    await see('SR → C-2');
    await inspect('compare');
    await app.answerOpen(ws.path('june.tieout-review'));
    await button('Add its reviews…').click();
    await page.getByRole('tab', { name: 'Concluded before 3' }).click();
    await inspect('compare-concluded');
    await button('Show 3 records').click();
    await page.getByRole('heading', { name: '048-217-009', exact: true }).waitFor();
  });

  it('says so when history was rewritten', async () => {
    cpSync(ws.path('june'), ws.path('other-june'), { recursive: true });
    reseal(ws, ws.path('other-june'), (db) => db.exec('UPDATE entries SET salt = zeroblob(16) WHERE seq = 5'));
    await goTo('Compare');
    await button('Clear the comparison').click();
    await app.answerOpen(ws.path('other-june'));
    await button('Choose a folder…').click();
    await see('History was rewritten: entry 5');
    await inspect('compare-rewritten');
  });

  it('saves a proof that opens and verifies alone', async () => {
    await goToEvidence(page);
    await showRecord(page, '048-217-009');
    await button('Save a proof…').click();
    await see('The whole source "parcels.csv"');
    await app.answerSave(ws.path('parcel.tieout-proof'));
    await button('Save…', dialog()).click();
    await see('Verified on its own');
    await inspect('proof-saved');
    const report = await verify(ws.path('parcel.tieout-proof'), { signers: ws.write('signers', SIGNERS) });
    expect(report).toMatchObject({ type: 'proof', verdict: 'pass' });

    await app.restart([ws.path('parcel.tieout-proof')]);
    page = app.page;
    await see(/no later row/);
    await goToEvidence(page);
    await showRecord(page, '048-217-009');
    expect(await page.getByRole('listbox').getByRole('option').filter({ visible: true }).allTextContents()).toEqual([
      expect.stringContaining('Verified'),
    ]);
    await see('says "Transitional-Res"');
  });
});
