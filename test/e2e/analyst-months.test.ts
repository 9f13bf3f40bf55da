import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { listRecords } from '../../core/audit/records/list-records.js';
import { ledgerStatus } from '../../core/author/records/status.js';
import { lacksShared, shared, workspace } from '../support/workspace.js';
import { analystControls } from './support/analyst.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey } from './support/auditor.js';

const WINDSOR = shared('data/tables/windsor-parcels.csv');
const SANTA_CLARA = shared('data/tables/santa-clara-parcels.csv');
const [REZONED, SPLIT, VANISHED] = ['066-365-015', '164-020-013', '066-100-071'];

const rowsOf = (path) => parse(readFileSync(path), { columns: true, bom: true });
const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');

describe.skipIf(lacksShared() || lacksWindow())('an analyst’s months, on real tables', () => {
  const ws = workspace();
  let app;
  const { button, field, text, dialog, tab, row, drop, choose, preview, commit, newLedger, look } = analystControls(
    () => app,
  );
  const changes = async () => (await dialog().getByRole('group', { name: 'Changes' }).innerText()).replace(/\s+/g, ' ');

  beforeAll(async () => {
    app = await launchApp();
    await button('Prepare a bundle').click();
  });

  it('verifies a separate pipeline’s Santa Clara through steps, and fails only its one wrong value', async () => {
    const zones = rowsOf(SANTA_CLARA).map(({ OBJECTID: id, ZONGDSGN: zone }) => ({
      parcel_id: id.padStart(7, '0'),
      target_value: id === '5' ? 'PD-MC' : zone.split(' ')[0],
    }));
    await newLedger(ws.path('Santa Clara'));
    await tab('Add records');
    await drop(ws.write('records.csv', csv(zones)), SANTA_CLARA);
    await field('Id column in the source').selectOption('OBJECTID');
    await field('Raw code column in the source').selectOption('ZONGDSGN');
    await field('Take the codes as they stand').check();
    await field('Transform').fill('zones@1.0.0/load');
    expect(await preview()).toContain('27,111 ids match after “Pad with zeros: 7”');
    await button('Add this step').click();
    await text(/values match after/).waitFor();
    await button('Add this step').click();
    await text('1 record would fail').waitFor();
    await look('santa-clara');
    await commit();
    expect(await ledgerStatus(ws.path('Santa Clara'))).toMatchObject({
      records: { verified: 27_110, failed: 1 },
      failures: [{ id: '0000005' }],
    });
    await button('Close the ledger').click();
  });

  it('takes Windsor through three months and a wrong file, and the auditor sees just what changed', async () => {
    const ledger = ws.path('Windsor');
    const june = rowsOf(WINDSOR);
    const july = june.flatMap((each) => {
      if (each.APN === SPLIT) return ['A', 'B'].map((half) => ({ ...each, APN: SPLIT + half }));
      return each.APN === REZONED ? { ...each, gnrl_p_: 'PD-9' } : each;
    });
    const august = july.filter(({ APN }) => APN !== VANISHED);
    const wrong = august.map((each) => ({ ...each, gnrl_p_: 'TC' }));
    const codes = [...new Set(june.map(({ gnrl_p_ }) => gnrl_p_))];
    const mapping = (known) => csv(known.map((code) => ({ code, zone: `Z-${code}` })));
    const repeat = async (asOf, ...files) => {
      await tab('Repeat a job');
      await drop(...files);
      await field('In effect from').fill(asOf);
      return preview();
    };
    const seal = async (name, isFirst) => {
      await tab('Quarantine and gaps');
      await app.page
        .getByRole('row', { name: 'the id is blank' })
        .getByRole('button', { name: 'Retire these…' })
        .click();
      await field('Reason').fill('Not parcels');
      await button('Record this for good').click();
      await text('No row has been refused.').waitFor();
      await tab('Export and sign');
      await app.answerSave(ws.path(name));
      await button('Export and sign…').click();
      if (isFirst) await createKey(app.page, 'analyst@example.org');
      await text('Sealed, signed and read back').waitFor();
    };

    await newLedger(ledger);
    await tab('Add records');
    await drop(WINDSOR, ws.write('mapping.csv', mapping(codes)));
    await field('Raw code column').selectOption('gnrl_p_');
    await field('Origin of the source').fill('OtheringBelonging/BayAreaZoning');
    await field('Transform').fill('manual@1/copy-zones');
    await field('Texts that mean blank').fill('NA');
    await field('A record may have several values').check();
    await field('In effect from').fill('2026-06-01');
    await preview();
    await commit();
    expect((await ledgerStatus(ledger)).records).toMatchObject({ total: 8915, verified: 8912, quarantined: 3 });
    await look('stamped');
    await app.answerSave(ws.path('monthly.tieout-job.json'));
    await button('Save as a job…').click();
    await text('Saved in monthly.tieout-job.json').waitFor();
    await seal('june.zip', true);

    await tab('Repeat a job');
    await drop(ws.write('renamed/windsor-parcels.csv', csv(july).replace('gnrl_p_', 'zone')));
    await button('Preview…').click();
    await text(/does not fit.*no column "gnrl_p_".*“Raw code column”/s).waitFor();
    await look('misfit');
    await button('Clear the files').click();

    const said = await repeat('2026-07-01', ws.write('windsor-parcels-2026-07.csv', csv(july)));
    expect(said).toContain('1 row: code "PD-9" is not in the mapping');
    expect(await changes()).toBe('New 2 Changed 0 Unchanged 8,910 Vanished 1 Outranked 0');
    await field('Retire the 1 record that vanished').check();
    await look('month');
    await commit();
    await button('See the quarantine').click();
    await look('quarantine');
    await button('Correct…').click();
    await choose('Mapping table', ws.write('mapping.csv', mapping([...codes, 'PD-9'])));
    await preview();
    await row(`${REZONED} (none) Z-PD-9`);
    await commit('Re-stamp');

    expect(await repeat('2026-08-01', ws.write('windsor-parcels-draft.csv', csv(wrong)))).toMatch(
      /This changes 8,\d+ of/,
    );
    await commit();
    await tab('Runs and sources');
    await app.page
      .getByRole('row', { name: 'windsor-parcels-draft.csv' })
      .getByRole('button', { name: 'Void' })
      .click();
    await row(`${REZONED} Z-TC Z-PD-9`);
    await field('Reason').fill('A draft was dropped by mistake');
    await look('void');
    await button('Void this run').click();
    await row(/Voided: A draft/);

    await repeat('2026-08-01', ws.write('windsor-parcels-2026-08.csv', csv(august)));
    expect(await changes()).toBe('New 0 Changed 0 Unchanged 8,912 Vanished 1 Outranked 0');
    await field('Retire the 1 record that vanished').check();
    await commit();
    await seal('august.zip');
    const retired = await listRecords(ledger, { statuses: ['retired'] });
    expect(retired.flatMap(({ id }) => id || []).sort()).toEqual([VANISHED, SPLIT]);
    expect(app.errors).toEqual([]);

    await app.restart([ws.path('august.zip')]);
    await text('A draft was dropped by mistake').first().waitFor();
    await app.page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Compare' }).click();
    await app.answerOpen(ws.path('june.zip'));
    await app.page.getByRole('button', { name: 'Choose a zip…' }).click();
    await text('Z-SR → Z-PD-9').waitFor();
    await look('compared');
    const { since } = ws.tieout('verify', 'august.zip', '--since', 'june.zip', '--json').json();
    expect(since.counts).toMatchObject({ value_changed: 1, added: 2, retired: 2, removed: 0 });
  });
});
