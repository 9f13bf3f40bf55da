import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review, answerExceptions, settleReviews, voidRun, writeRegister } from '../../core/index.js';
import { sealed } from '../support/evidence.js';
import { ana, examined, mixedLedger, stampTable, trusted } from '../support/reviewing.js';
import { projectRoot, workspace } from '../support/workspace.js';
import { lacksWindow } from './support/app.js';
import { createKey } from './support/auditor.js';
import { sitDown } from './support/person.js';

describe.skipIf(lacksWindow())('what could be overlooked in a review', () => {
  const ws = workspace();
  let auditor, ledger, june;
  const todo = (name) => auditor.page.getByRole('list', { name: 'Left to do' }).getByRole('button', { name });

  beforeAll(async () => {
    ledger = await mixedLedger(ws);
    const { run } = await stampTable(ws, 'ledger', 'mistake.csv', 'parcel_id,raw_value\nM-1,Commercial\n');
    await voidRun(ledger, run, { reason: 'The wrong county.' });
    june = (await sealed(ws, ledger, 'june.zip')).bundle;
    auditor = await sitDown(ws, 'Auditor (fictional)', { args: [june], tour: 'troubles' });
  });

  it('reports a key that was trusted without a comparison', async () => {
    const { button, field, see } = auditor;
    await todo(/^Confirm with the sender/).click();
    await field('Trust it without comparing, and record that I made no comparison').check();
    await button('Trust this key').click();
    await see('was trusted without comparing its fingerprint');
  });

  it('accepts a voided run from its line of what is left to do', async () => {
    const { app, page, button, field, see, look } = auditor;
    await todo(/^Accept or question a voided run/).click();
    await field('Note').fill('It was never published.');
    await look('matter');
    await button('Accept').click();
    await createKey(page, 'Auditor (fictional)');
    await see('1 other matter accepted');
    expect(await todo(/voided run/).count()).toBe(0);
    await look('matter-accepted');
    expect(await app.accessibilityProblems()).toEqual([]);
  });

  it('signs off tokens in bulk without what needs review, unless a reason is given', async () => {
    const { page, goTo, button, field, see, look } = auditor;
    await goTo('Evidence');
    await page.getByRole('tab', { name: 'Tokens' }).click();
    await button('Choose all tokens').click();
    await page.getByRole('button', { name: /^Sign off \d tokens?$/ }).click();
    await see('3 signed off in bulk');
    await page.getByLabel(/^Also sign off 2 records/).check();
    const more = page.getByRole('button', { name: /^Sign off \d tokens$/ });
    expect(await more.isDisabled()).toBe(true);
    await field('Note').fill('The minutes are short, and I read them.');
    await look('bulk');
    await more.click();
    await see('5 signed off in bulk');
  });

  it.each([
    ['damaged', (text) => text.replace('never published', 'once published'), 'The review is damaged at line 1'],
    ['of a later release', (text) => text.replace('"format":1', '"format":2'), 'newer version of Tieout'],
  ])('keeps a review that is %s as it is, and goes on from a copy', async (_, spoil, message) => {
    const { app, goTo, button, field, see, look } = auditor;
    const [folder] = readdirSync(join(app.userData, 'reviews')).map((name) => join(app.userData, 'reviews', name));
    const own = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tieout-review')),
    );
    const good = ws.write('good.tieout-review', readFileSync(own));
    const spoilt = spoil(readFileSync(own, 'utf8'));
    writeFileSync(own, spoilt);
    await app.dropFiles(auditor.page.locator('.top-bar'), june);
    await auditor.verdict('Fail');
    await goTo('Workpapers');
    await field('Client').fill('Example');
    await button('Sign into my review').click();
    await auditor.page.getByRole('alert').getByText(message).filter({ visible: true }).waitFor();
    expect(readFileSync(own, 'utf8')).toBe(spoilt);

    await goTo('Reviews');
    await see(message);
    await look('unreadable');
    await button('Set it aside').click();
    await see('It begins when you first sign off');
    const kept = readdirSync(folder).filter((name) => name.includes('set-aside'));
    expect(readFileSync(join(folder, kept.sort().at(-1)), 'utf8')).toBe(spoilt);
    await app.answerOpen(good);
    await button('Load a review…').click();
    await see('5 signed off in bulk');

    await app.answerSave(join(folder, kept[0]));
    await button('Save a copy…').click();
    await see('not an earlier copy of your review');
  });

  it("keeps a colleague's exceptions standing in the next bundle, which nobody compared", async () => {
    const { app, page, goTo, button, field, see } = auditor;
    const { examination, record } = await examined(june);
    const review = Review.open(examination, ws.path('ana.tieout-review'), ana);
    const notes = {
      '048-217-010': 'The minutes of June say Commercial.',
      '007': 'Is this not a park?',
      'P-1': 'The minutes give no zone.',
    };
    for (const [id, note] of Object.entries(notes))
      review.conclude({ verdict: 'exception', subjects: [record(id)], note });
    await app.answerOpen(review.path);
    await button('Load a review…').click();
    await see('Is this not a park?');

    const register = ws.path('june.tieout-exceptions');
    await writeRegister(examination, settleReviews(examination, [review.path], trusted).register, register);
    await answerExceptions(ledger, register, [
      { number: 2, answer: 'The park is next door.', by: 'Planning (fictional)' },
    ]);
    await stampTable(ws, 'ledger', 'july.csv', 'parcel_id,raw_value\n048-217-010,Commercial\n');
    await app.dropFiles(page.locator('.top-bar'), (await sealed(ws, ledger, 'july.zip')).bundle);
    await page.locator('.top-bar-title', { hasText: 'july.zip' }).waitFor();
    await todo('Resolve 2 exceptions.').click();
    await see('3 raised: 2 standing, 1 corrected');
    if (process.env.TIEOUT_SCREENSHOTS) await app.screenshot(join(projectRoot, 'docs/images/auditor-exceptions.png'));

    await goTo('Workpapers');
    await app.answerSave(ws.path('file.zip'));
    await button('Save the archive…').click();
    await see('The archive would lack 3 exceptions');
    await field('Client').fill('Example');
    await button('Sign into my review').click();
    await goTo('Reviews');
    await see('Brought forward');
    await app.answerSave(ws.path('july.tieout-review'));
    await button('Save a copy…').click();
    await see('Saved a copy');
    const { todo: left } = ws.tieout('verify', 'july.zip', '--review', 'july.tieout-review', '--json').json();
    expect(left).toContain('Resolve 2 exceptions.');
    await auditor.leave();
  });
});
