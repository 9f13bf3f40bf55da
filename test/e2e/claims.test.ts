import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { importFile } from '../../core/author/import/ingest.js';
import { addEnrichments } from '../../resources/example/enrichments.js';
import { addProvenance } from '../../resources/example/provenance.js';
import { sealed } from '../support/evidence.js';
import { HEADER, row } from '../support/provenance.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';

describe.skipIf(lacksWindow())('the screens of row provenance and AI enrichment', () => {
  const ws = workspace();
  let app, page;

  const button = (name) => page.getByRole('button', { name, exact: true });
  const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const tab = (name) => page.getByRole('tab', { name }).click();
  const options = (list) => page.getByRole('listbox', { name: list }).getByRole('option');
  const goTo = (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();

  async function inspect(name) {
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      await app.screenshot(`${name}-${theme}`);
      expect(await app.accessibilityProblems()).toEqual([]);
    }
  }

  beforeAll(async () => {
    const ledger = ws.path('ledger');
    await addProvenance(ledger, ws.folder);
    await addEnrichments(ledger, ws.folder);
    await importFile(
      ledger,
      'row-provenance',
      ws.write('late.csv', `${HEADER}\n${row('', 'x', '1', { count: '' })}\n`),
    );
    app = await launchApp({ args: [(await sealed(ws, ledger)).bundle], size: [1280, 720] });
    page = app.page;
    await page.locator('[data-verified="true"]').waitFor();
  });

  it("shows a phantom change, a row's events and the SQL, and signs off a run", async () => {
    await see('1 recent run fails the gate');
    await inspect('overview-gate');
    await button('See the runs').click();
    await see('The run fails the gate, against forecast-2026-w24');
    const phantom = page.getByRole('table', { name: 'Phantom changes' }).getByRole('cell');
    expect((await phantom.allInnerTexts()).slice(1)).toEqual(['10', '10412', '9928']);
    await options('Runs').first().getByText('Fails gate').waitFor();
    await inspect('provenance-gate');

    await tab('Rows');
    await options('Output rows').first().click();
    await see('9800, 9804, 9812');
    await inspect('provenance-rows');

    await options('Runs').filter({ hasText: 'w24' }).click();
    await see('The run passes the gate');
    await tab('SQL');
    await see('GROUP BY 1, 2;');
    await button('Sign off').click();
    await page.getByLabel('Your name').fill('auditor@example.org');
    await page.getByLabel('Passphrase', { exact: true }).fill('a long test passphrase');
    await page.getByLabel('Repeat the passphrase').fill('a long test passphrase');
    await button('Create my key').click();
    await options('Runs').filter({ hasText: 'w24' }).getByText('Signed off').waitFor();
    await inspect('provenance-sql');

    await options('Runs').last().click();
    await see('source_event_count is blank.');
    await inspect('provenance-quarantine');
    expect(app.errors).toEqual([]);
  });

  it("charts usage, saves a model's records, checks a held text, and signs off a model", async () => {
    await goTo('AI enrichment');
    await page.getByRole('img', { name: /Bar chart of tokens per day/ }).waitFor();
    await inspect('enrichments-usage');

    await tab('Models');
    await app.answerSave(ws.path('redo.csv'));
    await button('Save for re-processing…').click();
    await see(/Saved \d+ records/);
    expect(readFileSync(ws.path('redo.csv'), 'utf8')).toContain('dbo.Permits,048-217-009,');
    await page.getByRole('button', { name: /^Sign off with the \d+ unverified/ }).click();
    await page.getByLabel('Why they need not be tested one by one').fill('Their texts are held by the client');
    await button('Sign off in bulk').click();
    await options('Model versions').first().getByText('Signed off').waitFor();
    await inspect('enrichments-models');

    await tab('History');
    const history = options('Enrichments, newest first');
    await page.getByLabel('Record id').fill('048-217-009');
    await expect.poll(() => history.count()).toBe(2);
    await history.filter({ hasText: 'landuse-1.4' }).click();
    await see('Enclosed output');
    await page.getByLabel('Check a text that you hold').fill('Something else');
    await button('Check').click();
    await see('neither the input hash nor the output hash');
    await app.answerOpen(join(ws.folder, 'enrichment-texts', '048-217-009-input.txt'));
    await button('Check a file…').click();
    await see('Matches the input hash');
    await inspect('enrichments-history');

    await page.getByLabel('Tenant', { exact: true }).selectOption('flood-control');
    await page.getByLabel('Record id').fill('048-217-009');
    await see('No enrichment matches');
    expect(app.errors).toEqual([]);
  });
});
