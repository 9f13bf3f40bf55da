import { existsSync, readFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { ledgerStatus } from '../../core/author/records/status.js';
import { verify } from '../../core/verifier/verify.js';
import { workspace } from '../support/workspace.js';
import { analystControls } from './support/analyst.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey } from './support/auditor.js';
import { ROWS_PER_PAGE, parcelAt, parcelTablePdf, zoneAt } from './support/documents.js';

describe.skipIf(lacksWindow())('the analyst, without a terminal', () => {
  const ws = workspace();
  const ledger = ws.path('June ledger');
  let app;
  const { button, field, text, dialog, tab, card, choose, look, illustrate } = analystControls(() => app);

  beforeAll(async () => {
    app = await launchApp();
    await button('Prepare a bundle').click();
  });

  it('refuses a folder that is not a ledger, and creates one', async () => {
    await app.answerOpen(ws.folder);
    await button('Open a ledger…').click();
    await text('This is not a ledger.').waitFor();
    await look('start');
    await app.answerSave(ledger);
    await button('New ledger…').click();
    await text('This ledger is empty').waitFor();
    expect((await ledgerStatus(ledger)).records.total).toBe(0);
  });

  it('shows what would be stamped, quarantined and omitted, and stores nothing until told to', async () => {
    const rows = Array.from(
      { length: 2 * ROWS_PER_PAGE - 2 },
      (_, at) => `${parcelAt(at)},${at === 5 ? 'Lunar' : zoneAt(at)}`,
    );
    const files = [
      ws.write('exhibit.pdf', await parcelTablePdf(2)),
      ws.write('taxonomy.csv', 'code,zone\nRural,RH\nSuburban,SR\nCommercial,C-2\n'),
      ws.write('parcels.csv', `number,code\n${rows.join('\n')}\n`),
    ];
    await button('Add records').click();
    await app.dropFiles(text('Drop the records'), ...files);
    await field('Id column').selectOption('number');
    await field('Raw code column').selectOption('code');
    await field('Id column in the source').fill('Parcel');
    expect(
      await field('Id column in the source').evaluate(({ list }) => [...list.options].map(({ value }) => value)),
    ).toEqual(['Parcel', 'Owner', 'New zone']);
    await field('Raw code column in the source').fill('New zone');
    await text('Tieout reads 40 rows under these headers.').waitFor();
    await field('Origin of the source').fill('A fictional county clerk');
    await field('Retrieved on').fill('2026-06-17');
    await field('Retrieved by').fill('analyst@example.org');
    await text('Enter the transform.').waitFor();
    expect(await button('Preview…').isDisabled()).toBe(true);
    await field('Transform').fill('manual@1/copy-zones');
    await field('In effect from').fill('2026-06-16');
    await look('form');
    await illustrate('source', card('Where they came from'));

    await button('Preview…').click();
    await dialog().waitFor();
    expect(await dialog().getByRole('definition').allInnerTexts()).toEqual(['38', '37', '0', '1', '2']);
    expect(await dialog().innerText()).toContain(`${parcelAt(38)}, ${parcelAt(39)}`);
    expect(
      await dialog()
        .getByRole('row', { name: parcelAt(5) })
        .innerText(),
    ).toContain('Lunar');
    await look('preview');
    await button('Go back').click();
    expect((await ledgerStatus(ledger)).records.total).toBe(0);

    await field('Why only part of the source').fill('Two parcels are on appeal');
    await button('Preview…').click();
    await button('Stamp into the ledger').click();
    await app.page.getByRole('heading', { name: '38 records' }).waitFor();
    await look('coverage');
    expect(await ledgerStatus(ledger)).toMatchObject({
      records: { verified: 37, quarantined: 1 },
      omitted: 0,
      tokens: [
        {
          transformId: 'manual@1/copy-zones',
          source: {
            name: 'exhibit.pdf',
            origin: 'A fictional county clerk',
            retrieved_at: expect.stringMatching(/^2026-06-17/),
            retrieved_by: 'analyst@example.org',
          },
        },
      ],
    });
  });

  it('names the line of a malformed file', async () => {
    await tab('Add records');
    await choose('Records file', ws.write('short.csv', 'parcel_id,raw_value\n1,A\n2,B\n3\n4,C\n'));
    expect(await app.page.getByRole('alert').innerText()).toContain('short.csv, line 4');
    expect(await button('Preview…').isDisabled()).toBe(true);
  });

  it('reads a JSON dictionary as a mapping', async () => {
    await choose('Mapping table', ws.write('codes.json', '{"Rural": "RH", "Suburban": "SR"}'));
    await app.page.getByRole('row', { name: 'Suburban SR' }).waitFor();
  });

  it('cancels a long preview, and leaves the ledger as it was', async () => {
    const { entries } = await ledgerStatus(ledger);
    const rows = Array.from({ length: 400_000 }, (_, at) => `long-${at},Rural\n`);
    await choose('Records file', ws.write('long.csv', `parcel_id,raw_value\n${rows.join('')}`));
    await field('The records file is itself the source').check();
    await text('Nothing is stored until').waitFor();
    // Both clicks are made inside the page, so that the second cannot come too late.
    await button('Preview…').evaluate(async (preview) => {
      preview.click();
      await new Promise(requestAnimationFrame);
      preview.parentElement.querySelector('.progress button').click();
    });
    await text('Nothing is stored until').waitFor();
    expect(await dialog().count()).toBe(0);
    expect((await ledgerStatus(ledger)).entries).toBe(entries);
  });

  it('declares a quarantined record irrecoverable, and retires another', async () => {
    await tab('Quarantine and gaps');
    await field(parcelAt(5)).check();
    await look('gaps');
    await button('Declare irrecoverable…').click();
    await field('Reason').fill('The 1998 ordinance was never scanned');
    await look('declare');
    await button('Record this for good').click();
    await text('No row has been refused.').waitFor();

    await button('Retire…').click();
    await field('Ids').fill('no-such-parcel');
    await field('Reason').fill('Merged with its neighbour');
    await button('Record this for good').click();
    expect(await dialog().getByRole('alert').innerText()).toMatch(/no record "no-such-parcel".*“Dataset” and “Field”/);
    await field('Ids').fill(parcelAt(0));
    await button('Record this for good').click();
    await text('Retired 1 record.').waitFor();
    expect(await ledgerStatus(ledger)).toMatchObject({
      records: { verified: 36, irrecoverable: 1, quarantined: 0 },
      retired: 1,
    });
  });

  it('exports, and gives what the auditor needs in order to trust the bundle', async () => {
    const bundle = ws.path('june');
    await tab('Export and sign');
    await field('Save as a folder').check();
    await look('export');
    await app.answerSave(bundle);
    await button('Export and sign…').click();
    await createKey(app.page, 'analyst@example.org');
    await text('Sealed, signed and read back').waitFor();
    await look('exported');
    await illustrate('send', card('Send these by another channel'));

    const [fingerprint, digest, line] = await app.page.locator('dd code').filter({ visible: true }).allInnerTexts();
    expect(digest).toBe(
      createHash('sha256')
        .update(readFileSync(ws.path('june/seal.json')))
        .digest('hex'),
    );
    expect((await verify(bundle, { signers: ws.write('signers', `${line}\n`) })).seal).toMatchObject({
      status: 'trusted',
      fingerprint,
    });
  });

  it('imports a run that does not balance, and exports it only with a reason', async () => {
    const stages = [
      { name: 'load', grain: 'parcel', extracted: 1147, accepted: 1139, quarantined: 6, deleted: 1, published: 1139 },
    ];
    const manifest = { source_snapshot: 'snap-41', code_digest: 'billing-v3', output_snapshot: 'snap-42' };
    await tab('Import from a pipeline');
    await look('import');
    await app.page.getByRole('radio', { name: /manifests/i }).check();
    await choose('Exported file', ws.write('run.json', JSON.stringify({ manifest, stages })));
    await button('Preview…').click();
    await button('Import into the ledger').click();
    await text('Imported 1 row.').waitFor();

    const bundle = ws.path('july.zip');
    await tab('Export and sign');
    await app.answerSave(bundle);
    await button('Export and sign…').click();
    expect(await app.page.getByRole('alert').innerText()).toMatch(/1,147.*1,139 .*6 .*1\b/s);
    expect(existsSync(bundle)).toBe(false);
    await field('Reason for exporting anyway').fill('The missing row is being traced');
    await look('refused');
    await button('Export anyway').click();
    await text('The auditor’s verdict will be “fail”').waitFor();
    expect((await verify(bundle)).verdict).toBe('fail');
  });

  it('finds the ledger again after a restart', async () => {
    expect(app.errors).toEqual([]);
    await app.restart();
    await app.setTheme('dark');
    await button('Prepare a bundle').click();
    await app.page.getByRole('button', { name: /June ledger/ }).click();
    await app.page.getByRole('heading', { name: '37 records, and 1 retired one' }).waitFor();
    await look('coverage-dark');
  });
});
