import { describe, expect, it } from 'vitest';
import { importFile } from '../../core/author/import/ingest.js';
import { stamp } from '../../core/author/records/stamp.js';
import { addManifests } from '../../resources/example/manifests.js';
import { wrapped } from '../core/manifests/support.js';
import { PARCELS, TRANSFORM, sealed } from '../support/evidence.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';

describe.skipIf(lacksWindow())('the Runs screen', () => {
  it('shows what was checked, takes a sign-off, and traces a bad input to its records', async () => {
    const ws = workspace();
    const ledger = ws.path('ledger');
    await stamp(ledger, ws.write('parcels.csv', PARCELS), { transform: TRANSFORM, identityMapping: true });
    await addManifests(ledger, ws.path('inputs'));
    const faulty = `${JSON.stringify(wrapped({ digest: 'f'.repeat(64) }))}\n{"torn": `;
    await importFile(ledger, 'manifests', ws.write('faulty.jsonl', faulty));
    const app = await launchApp({ args: [(await sealed(ws, ledger)).bundle], size: [1280, 720] });
    const { page } = app;
    const button = (name) => page.getByRole('button', { name, exact: true });
    const run = page.getByRole('region', { name: 'The run' });

    async function inspect(name) {
      for (const theme of ['dark', 'light']) {
        await app.setTheme(theme);
        await app.screenshot(`runs-${name}-${theme}`);
        expect(await app.accessibilityProblems()).toEqual([]);
      }
    }

    await page.locator('[data-verified="true"]').waitFor();
    await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Runs' }).click();
    await run.getByText(/It claims the digest "f+", but hashes to 19214e2e/).waitFor();
    await page.getByText('can only take an exception').waitFor();
    expect(await button('Sign off').isDisabled()).toBe(true);
    await inspect('failed');

    const correction = page.getByRole('option', { name: /Correction/ });
    await correction.click();
    await run.getByText('billing-2026-06-corrected)').waitFor();
    await run.getByText('1,147 extracted = 1,139 accepted + 6 quarantined + 2 deleted').waitFor();
    await button('Sign off').click();
    await page.getByLabel('Your name').fill('auditor@example.org');
    await page.getByLabel('Passphrase', { exact: true }).fill('correct horse battery');
    await page.getByLabel('Repeat the passphrase').fill('correct horse battery');
    await button('Create my key').click();
    await correction.getByText('Signed off').waitFor();
    await inspect('verified');

    await page.getByRole('tab', { name: 'Impact graph' }).click();
    const graph = page.getByRole('group', { name: 'Graph of runs and their data' });
    await graph.waitFor();
    await inspect('graph');
    await graph.getByRole('button', { name: /^Data fee_rates rates-13/ }).click();
    const listed = (name) => page.getByRole('list', { name }).getByRole('listitem').allInnerTexts();
    await expect.poll(() => listed('Outputs')).toEqual(['impact_fees', 'fee_notices']);
    expect(await listed('Consumers to tell')).toEqual(['General ledger', 'Mail house']);

    const name = page.getByLabel('Input, source, transform, mapping version or token');
    await name.fill('no such thing');
    await name.press('Enter');
    await page.getByRole('alert').getByText('is called "no such thing"').waitFor();
    await name.fill('parcels.csv');
    await name.press('Enter');
    await graph.getByText('3 records affected').waitFor();
    await inspect('impact');

    await page.getByRole('tab', { name: /Quarantined/ }).click();
    await page.getByRole('cell', { name: 'faulty.jsonl' }).waitFor();
    await inspect('quarantine');

    await page.getByRole('tab', { name: 'Impact graph' }).click();
    await button('Show 3 records').click();
    await page.getByText('Affected by parcels.csv').waitFor();
    expect(app.errors).toEqual([]);
  });
});
