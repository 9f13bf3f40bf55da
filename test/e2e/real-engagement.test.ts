import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacksWindow } from './support/app.js';
import { goToEvidence, inkOn, showRecord } from './support/auditor.js';
import { sitDown } from './support/person.js';
import { lacksProgram, lacksShared, projectRoot, shared, workspace } from '../support/workspace.js';

const GUIDE = shared('data/pdf/nycha-block-lot-guide-08272018');
const PLAN = { 'Confidence %': '90', 'Tolerable %': '30', Seed: 'dice 4 1 6 6 2' };
const SLOW = { timeout: 900_000 };

describe.skipIf(lacksShared() || lacksWindow() || lacksProgram('pdftotext'))('engagements on real files', () => {
  const ws = workspace();
  const keep = (path, name) => process.env.TIEOUT_TOUR && cpSync(path, join(projectRoot, '.cache/screenshots', name));

  async function visitScreens({ page, goTo, see, sourceDrawn, look }) {
    await goTo('Overview');
    await page.getByRole('heading', { name: 'What this does not prove' }).scrollIntoViewIfNeeded();
    await look('overview-end');
    await goTo('Evidence');
    for (const name of ['Tokens', 'Findings', 'Records']) {
      await page.getByRole('tab', { name }).click();
      await sourceDrawn();
      await look(name.toLowerCase());
    }
    await goTo('Sources');
    await sourceDrawn();
    await look('sources');
    await goTo('Mappings');
    await see('No table is needed');
    await look('mappings');
    await goTo('Compare');
    await look('compare');
  }

  /** Samples and signs off, does what is particular to the case, and has the review countersigned and filed. */
  async function audit(tour, sent, particulars) {
    keep(sent.bundle, `${tour}.zip`);
    const auditor = await sitDown(ws, 'Auditor (fictional)', { args: [sent.bundle], tour: `${tour}-auditor` });
    await auditor.trustSigner(sent);
    await visitScreens(auditor);
    const sample = await auditor.drawSample(PLAN);
    await auditor.button('Review these records').click();
    await auditor.sourceDrawn();
    await auditor.recompute();
    for (const id of sample) {
      await auditor.conclude(id, 'Sign off');
      await auditor.button('Next unreviewed').click();
    }
    await auditor.look('sample-done');
    await auditor.button('See its result').click();
    await auditor.see('Within the tolerable rate');
    await auditor.look('evaluated');
    await auditor.goTo('Evidence');
    await auditor.button('Remove this filter').click();
    await particulars(auditor);
    const first = await auditor.completeReview(`${tour}-first.tieout-review`);
    await auditor.leave();

    const partner = await sitDown(ws, 'Partner (fictional)', { args: [sent.bundle], tour: `${tour}-partner` });
    await partner.trustSigner(sent);
    await partner.countersign(first, 'I agree with the conclusions.');
    const second = await partner.completeReview(`${tour}-second.tieout-review`);
    const { pdf } = await partner.saveWorkpapers(tour);
    keep(pdf, `${tour}.pdf`);
    await partner.goTo('Overview');
    await partner.look('last-overview');
    await partner.leave();
    return {
      report: ws.tieout('verify', sent.bundle, '--review', first, '--review', second, '--json').json(),
      workpaper: execFileSync('pdftotext', ['-layout', pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' '),
    };
  }

  it("Windsor's table", SLOW, async () => {
    const analyst = await sitDown(ws, 'analyst@example.org', { tour: 'windsor-analyst' });
    await analyst.startLedger('Windsor', shared('data/tables/windsor-parcels.csv'));
    await analyst.field('Raw code column').selectOption('gnrl_p_');
    await analyst.look('columns');
    await analyst.field('Origin of the source').fill('OtheringBelonging/BayAreaZoning');
    await analyst.field('Take the codes as they stand').check();
    await analyst.field('Transform').fill('manual@1/copy-zones');
    await analyst.field('Texts that mean blank').fill('NA');
    expect((await analyst.previewAndStamp())[0]).toBe(9057);
    const sent = await analyst.exportBundle('windsor.zip');
    await analyst.leave();

    const { report, workpaper } = await audit('windsor', sent, async (auditor) => {
      const { page, button, field, dialog, look } = auditor;
      await showRecord(page, '066-100-071');
      await look('ambiguous');
      await auditor.conclude('066-100-071', 'Exception', 'The table gives both PI and TC.');
      await look('exception');
      await field('Search by id').fill('');
      await page.getByRole('combobox', { name: 'Status' }).selectOption('quarantined');
      await button('Accept gap').waitFor();
      await look('gap');
      await button('Conclude on all these records').click();
      await field('Note', dialog).fill('These rows have no parcel or no zone.');
      await look('bulk');
      await button('Accept the gaps in 3 records').click();
      await auditor.see('Recorded in your review for 3 records');
      await button('Close').click();
    });
    expect(report.records).toMatchObject({ total: 8915, verified: 8870, 'needs-review': 42, quarantined: 3 });
    expect(workpaper).toMatch(/066-100-071.*The table gives both PI and TC/);
    expect(workpaper).toContain('8,870');
  });

  it('the 107-page PDF', SLOW, async () => {
    const analyst = await sitDown(ws, 'analyst@example.org', { tour: 'guide-analyst' });
    await analyst.startLedger('Housing', `${GUIDE}.csv`, `${GUIDE}.pdf`);
    await analyst.field('Id column').selectOption('BLOCK');
    await analyst.button('Join another column').first().click();
    await analyst.field('Id column, part 2').selectOption('LOT');
    await analyst.field('Raw code column').selectOption('ZIP CODE');
    await analyst.see(/Tieout reads [\d,]+ rows under these headers/);
    await analyst.field('Origin of the source').fill('JustFixNYC/nycha-scraper');
    await analyst.look('columns');
    await analyst.field('Take the codes as they stand').check();
    await analyst.field('Transform').fill('scraper@1.0.0/pdf');
    await analyst.field('Field').fill('zip_code');
    expect((await analyst.previewAndStamp()).at(-1)).toBe(32);
    await analyst.button('List them…').click();
    await analyst.dialog.getByRole('row', { name: /^2370-13 .* page 3$/ }).waitFor();
    await analyst.look('omitted');
    await analyst.button('Close').click();
    const sent = await analyst.exportBundle('guide.zip');
    await analyst.leave();

    const { report, workpaper } = await audit('guide', sent, async (auditor) => {
      const { app, page, button, look } = auditor;
      await auditor.goTo('Overview');
      await page.getByRole('list', { name: 'Omitted ids' }).getByRole('button').first().click();
      await auditor.sourceDrawn();
      await look('omitted');
      await goToEvidence(page);
      await page.getByRole('tab', { name: 'Findings' }).click();
      await page.getByLabel('Search the findings').fill('2370-13');
      await page.locator('.pdf-page[data-page="3"] .pdf-mark[data-role=id]:visible').first().waitFor();
      await look('omitted-finding');
      await page.getByRole('tab', { name: 'Records' }).click();
      expect(await showRecord(page, '2398-14')).toBe('drawn');
      expect(await inkOn(page, 4)).toBeGreaterThan(0.01);
      await auditor.conclude('2398-14', 'Exception', 'To be confirmed with the authority.');
      await page.getByRole('button', { name: 'Save sheet' }).click();
      await app.answerSave(ws.path('sheet.pdf'));
      await button('Save as PDF…').click();
      await auditor.see('Saved sheet.pdf');
      await look('sheet');
      keep(ws.path('sheet.pdf'), 'guide-sheet.pdf');
      await page.keyboard.press('Escape');
    });
    expect(report).toMatchObject({ omitted: 32, records: { failed: 0 } });
    expect(report.verdict).not.toBe('pass');
    expect(workpaper).toContain('2370-13');
  });
});
