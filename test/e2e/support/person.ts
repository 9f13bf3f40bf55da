// One person's part in an engagement: a window with user data of their own, and the steps that they take in it.
// TIEOUT_TOUR=1 saves each screen on the way, light and dark, in .cache/screenshots.
import { expect } from 'vitest';
import { launchApp } from './app.js';
import { createKey } from './auditor.js';
import { loggedAddresses, watchNetwork } from './network.js';

export async function sitDown(ws, name, { args = [], tour }) {
  const netLog = ws.path(`${tour}-net-log.json`);
  const app = await launchApp({ args: [`--log-net-log=${netLog}`, ...args] });
  const attempted = await watchNetwork(app);
  const { page } = app;
  const shown = (locator) => locator.filter({ visible: true });
  const dialog = page.getByRole('dialog');
  const button = (name, within = page) => shown(within.getByRole('button', { name, exact: true }));
  const field = (label, within = page) => shown(within.getByLabel(label, { exact: true }));
  const see = (text) => shown(page.getByText(text)).first().waitFor();
  const goTo = (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();
  const verdict = (word) => page.getByRole('status', { name: `Verdict: ${word}` }).waitFor();
  const sourceDrawn = () => shown(page.locator('[data-testid=source-viewer][data-state=drawn]')).waitFor();

  let looks = 0;
  async function look(screen) {
    if (!process.env.TIEOUT_TOUR) return;
    const number = String(++looks).padStart(2, '0');
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      await app.screenshot(`${tour}-${number}-${screen}-${theme}`);
    }
  }

  async function save(buttonName, path) {
    await app.answerSave(path);
    await button(buttonName).click();
  }

  return {
    ...{ app, page, dialog, button, field, see, goTo, verdict, sourceDrawn, look },

    /** Makes a ledger and drops the files on its form. */
    async startLedger(ledger, ...files) {
      await button('Prepare a bundle').waitFor();
      await look('welcome');
      await button('Prepare a bundle').click();
      await look('ledgers');
      await save('New ledger…', ws.path(ledger));
      await see('This ledger is empty');
      await look('empty-ledger');
      await button('Add records').click();
      await app.dropFiles(page.getByText('Drop the records'), ...files);
    },

    /** Gives the preview's counts of rows read, stamped, repeated, quarantined and omitted. */
    async previewAndStamp() {
      await look('form');
      await button('Preview…').click();
      await dialog.waitFor();
      const counts = await dialog.getByRole('definition').allInnerTexts();
      await look('preview');
      await button('Stamp into the ledger').click();
      await page.getByRole('heading', { name: /^[\d,]+ records/ }).waitFor();
      await look('coverage');
      return counts.map((count) => Number(count.replaceAll(',', '')));
    },

    /** Gives the bundle, and what the analyst is told to send by another channel. */
    async exportBundle(file) {
      await page.getByRole('tab', { name: 'Quarantine and gaps' }).click();
      await look('gaps');
      await page.getByRole('tab', { name: 'Export and sign' }).click();
      await look('export');
      await save('Export and sign…', ws.path(file));
      await look('first-use');
      await createKey(page, name);
      await see('Sealed, signed and read back');
      await look('exported');
      const [fingerprint, digest, line] = await shown(page.locator('dd code')).allInnerTexts();
      return { bundle: ws.path(file), fingerprint, digest, line };
    },

    async trustSigner({ fingerprint, digest }) {
      await page.locator('[data-verified="true"]').waitFor();
      await look('overview');
      await button('Trust this signer…').click();
      await field('The fingerprint you were given').fill(fingerprint);
      await see('The fingerprints are the same');
      await field('The seal digest you were given').fill('0'.repeat(64));
      expect(await button('Trust this key').isDisabled()).toBe(true);
      await look('trust');
      await field('The seal digest you were given').fill(digest.toUpperCase());
      await see('The seal digests are the same');
      await button('Trust this key').click();
      await page.locator('[data-rung=signed][data-state=holds]').waitFor();
    },

    /** Makes the person's key on the way. Gives the ids that were drawn. */
    async drawSample(plan) {
      await goTo('Sampling');
      for (const [label, text] of Object.entries(plan)) await field(label).fill(text);
      await look('plan');
      await button('Draw and log').click();
      await createKey(page, name);
      const rows = page.getByRole('table', { name: /^Sample of/ }).locator('tbody tr');
      await rows.first().waitFor();
      await look('drawn');
      return rows.locator('td:nth-child(2)').allTextContents();
    },

    async recompute() {
      await button('Recompute').click();
      await see('The token matches');
      await look('recompute');
      await button('Close').click();
    },

    /** Concludes on the selected record by pressing that button, once it is on offer. */
    async conclude(id, buttonName, note) {
      await page.getByRole('heading', { name: id, exact: true }).waitFor();
      if (note) await field('Note').fill(note);
      await button(buttonName).click();
      await button('Withdraw').waitFor();
    },

    async completeReview(file) {
      await goTo('Reviews');
      await button('Complete…').click();
      await look('complete');
      await button('Complete and lock').click();
      await dialog.waitFor({ state: 'detached' });
      await save('Save a copy…', ws.path(file));
      await see('Saved a copy as');
      await look('reviews');
      return ws.path(file);
    },

    /** Makes the person's key on the way. */
    async countersign(review, note) {
      await goTo('Reviews');
      await look('no-review');
      await app.answerOpen(review);
      await button('Load a review…').click();
      await see('Signatures and chain verified');
      await look('loaded');
      await button('Trust this key…').click();
      await field('The fingerprint you were given').fill('SHA256:another');
      expect(await button('Trust this key').isDisabled()).toBe(true);
      await look('trust-reviewer');
      await field('The fingerprint you were given').fill('');
      await dialog.getByLabel('record that I made no comparison').check();
      await button('Trust this key').click();
      await see('Key trusted');
      await button('Countersign…').click();
      await dialog.getByLabel('Note').fill(note);
      await look('countersign');
      await button('Countersign', dialog).click();
      await createKey(page, name);
      await see('Countersigned by');
      expect(await button('Countersign…').count()).toBe(0);
    },

    async saveWorkpapers(stem) {
      await goTo('Workpapers');
      await field('Reference (optional)').fill('File B-12');
      for (const [format, extension] of Object.entries({ PDF: 'pdf', Excel: 'xlsx' })) {
        await save(`Save as ${format}…`, ws.path(`${stem}.${extension}`));
        await see(`Saved ${stem}.${extension}`);
      }
      await look('workpapers');
      return { pdf: ws.path(`${stem}.pdf`), xlsx: ws.path(`${stem}.xlsx`) };
    },

    /** Quits, and checks that nothing went wrong in the page and that the network was never asked for. */
    async leave() {
      expect(await attempted()).toEqual([]);
      // A request that the content security policy stopped would be here.
      expect(app.errors).toEqual([]);
      await app.close();
      expect(loggedAddresses(netLog)).toEqual([]);
    },
  };
}
