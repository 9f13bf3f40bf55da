import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { stream, text } from '../core/sources/pdf/handmade.js';
import { testAuthority } from '../support/authority.js';
import { PARCELS, sealed } from '../support/evidence.js';
import { stampTable } from '../support/reviewing.js';
import { revised, signedPdf } from '../support/signed-pdfs.js';
import { lacksProgram, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, showRecord } from './support/auditor.js';

describe.skipIf(lacksWindow() || lacksProgram('openssl') || lacksProgram('pdftotext'))(
  'outside evidence in the window',
  () => {
    const ws = workspace();
    let app, pki, bundle;
    const button = (name) => app.page.getByRole('button', { name, exact: true });
    const see = (words) => app.page.getByText(words).filter({ visible: true }).first().waitFor();
    const drop = (card, file) => app.dropFiles(app.page.getByRole('heading', { name: card }), file);
    async function goTo(name) {
      await app.page.locator('[data-verified="true"]').waitFor();
      await app.page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();
    }
    async function look(name) {
      await app.screenshot(name);
      expect(await app.accessibilityProblems()).toEqual([]);
    }
    async function signIn(origin) {
      await app.page.getByLabel('Where and how you got it').fill(origin);
      await button('Sign into my review').click();
    }

    beforeAll(async () => {
      pki = testAuthority(ws);
      const clerk = pki.certify('Fictional Clerk', 'documents', pki.root);
      const ordinance = signedPdf([text(72, 700, 'P-1 is rezoned Commercial.')], (bytes) =>
        pki.cms(bytes, clerk, '-md sha256'),
      );
      const amended = revised(ordinance, { 5: stream('', text(72, 700, 'P-2 is rezoned Commercial.')) });
      await stampTable(ws, 'ledger', 'parcels.csv', PARCELS.replace('Suburban Ranch', 'Commercial'));
      await stampTable(ws, 'ledger', 'a.csv', 'parcel_id,raw_value\nP-1,Commercial\n', {
        source: ws.write('ordinance.pdf', ordinance),
      });
      await stampTable(ws, 'ledger', 'b.csv', 'parcel_id,raw_value\nP-2,Commercial\n', {
        source: ws.write('amended.pdf', amended),
      });
      ({ bundle } = await sealed(ws, ws.path('ledger')));
      app = await launchApp({ args: [bundle] });
      await goTo('Outside');
    });

    it("exposes an edited source with the county's copy, down to the record", async () => {
      await see('Your own copies');
      await look('outside-start');
      await drop('Your own copies', ws.write('county/parcels.csv', PARCELS));
      await app.page.getByRole('row', { name: '048-217-010 Another value Commercial Suburban Ranch' }).waitFor();
      await look('outside-compare');
      await signIn("The fictional county's portal");
      await createKey(app.page, 'A fictional auditor');
      await button('Judge…').click();
      await app.page.getByLabel('Why').fill('The county never published this value.');
      await button('Sign my judgement').click();
      await button('Judge again…').waitFor();
      await look('outside-judged');
      await button('Show the records that differ').click();
      await showRecord(app.page, '048-217-010');
      await see(/has "Suburban Ranch" for this id, where the bundle has "Commercial"/);
      await look('outside-record');
    });

    it('reconciles the population and the mapping', async () => {
      await goTo('Outside');
      await drop(
        'Your own copies',
        ws.write('roll.csv', 'Owner,Account\nA,048-217-009\nB,048-217-010\nC,007\nD,P-1\nE,P-2\n'),
      );
      await app.page.getByLabel('Compare it with').selectOption({ index: 4 });
      await see('It is not clear which column holds the ids');
      await app.page.getByLabel('Column of ids').selectOption('Account');
      await see('on all 5 ids');
      await look('outside-population');
      await signIn("The fictional assessor's roll");
      await app.page.getByRole('dialog').waitFor({ state: 'detached' });
      await drop(
        'Your own copies',
        ws.write('approved/taxonomy.csv', 'raw,target\nTransitional-Res,TR\nSuburban Ranch,SR\nCommercial,C-1\n'),
      );
      await app.page.getByRole('row', { name: 'Commercial Another value C-2 C-1 4' }).waitFor();
      await button('Cancel').click();
    });

    it('trusts a timestamp and a signature only under a root, and remembers both', async () => {
      await app.answerSave(ws.path('seal.tsq'));
      await button('Request for the seal…').click();
      await see('--data-binary "@seal.tsq"');
      await drop('Independent time', pki.reply(pki.request('another seal')));
      await see('for neither this seal nor a review');
      await look('outside-request');
      await drop('Independent time', pki.reply(ws.path('seal.tsq')));
      await see('This timestamp is unchecked');
      await drop('Your roots', pki.certify('Fictional Stranger', 'authority').cert);
      await app.page.getByRole('status', { name: 'Verdict: Fail' }).waitFor();
      await drop('Your roots', pki.root.cert);
      await see('attests that the seal existed by');
      await button('Remove Fictional Stranger').click();
      await button('Remove Fictional Stranger').waitFor({ state: 'detached' });
      await look('outside-trusted');
      expect(app.errors).toEqual([]);

      await app.restart([bundle]);
      await see(/only that all of it existed by/);
      await look('outside-overview');
      await goTo('Outside');
      await see('ordinance.pdf: Trusted');
      await see('the content of page 1 changed');
    });

    it('puts it all in the workpaper', async () => {
      await goTo('Workpapers');
      await app.answerSave(ws.path('report.pdf'));
      await button(/^Save as PDF/).click();
      await see('Saved report.pdf');
      const words = execFileSync('pdftotext', ['-layout', ws.path('report.pdf'), '-'], { encoding: 'utf8' }).replace(
        /\s+/g,
        ' ',
      );
      expect(words).toMatch(
        /Outside evidence.*fictional county's portal.*048-217-010 Another value.*Fictional Clerk.*the seal existed by/,
      );
      expect(app.errors).toEqual([]);
    });
  },
);
