import { beforeAll, describe, expect, it } from 'vitest';
import { PARCELS, TAXONOMY, TRANSFORM } from '../support/evidence.js';
import { auditRow, scenario, tokenOf } from '../support/records.js';
import { analystControls } from './support/analyst.js';
import { lacksWindow, launchApp } from './support/app.js';

const UNARCHIVED = 'parcel_id,raw_value\n1,Commercial\n';

describe.skipIf(lacksWindow())('correcting a ledger in the window', () => {
  const { ws, ledger, audit, live, outcomes, detail } = scenario();
  let app;
  const { button, field, text, choose, preview, commit, tab, look } = analystControls(() => app);

  beforeAll(async () => {
    await audit([auditRow('007', 'C-2'), auditRow('048-217-009', 'SR')]);
    app = await launchApp();
    await button('Prepare a bundle').click();
    await app.answerOpen(ledger);
    await button('Open a ledger…').click();
  });

  it('backfills under a new transform and mapping, and stores nothing until told to', async () => {
    await button('Correct records').click();
    await text('Enter the new transform.').waitFor();
    await field('New transform').fill(TRANSFORM);
    expect(await preview()).toContain('No record would change.');
    expect(await button('Re-stamp into the ledger').isDisabled()).toBe(true);
    await button('Go back').click();

    await field('Records to correct').selectOption(TRANSFORM);
    await field('New transform').fill('zoning@2.0.0/load');
    await field('A corrected table').check();
    await choose('Mapping table', ws.write('corrected.csv', TAXONOMY.replace('C-2', 'C-3')));
    await field('Mapping version').fill('taxonomy@2');
    await text('Nothing is stored until').waitFor();
    await look('backfill');
    expect(await preview()).toMatch(
      /Rows to re-stamp\s+2.*2 values would change.*007\s+C-2\s+C-3\s+048-217-009\s+SR\s+TR/s,
    );
    await look('backfill-preview');
    expect(await outcomes()).toEqual({ '007': 'verified', '048-217-009': 'failed: mapping-mismatch' });

    await button('Re-stamp into the ledger').click();
    await text('Re-stamped 2 rows.').waitFor();
    expect(await outcomes()).toEqual({ '007': 'verified', '048-217-009': 'verified' });
    expect((await detail('007')).history).toMatchObject([
      { target_value: 'C-2', current: false },
      { target_value: 'C-3', via: 'backfill', transform_id: 'zoning@2.0.0/load', mapping_version: 'taxonomy@2' },
    ]);
  });

  it('reconciles the live rows whose token it can reproduce, and says what is left', async () => {
    await live([
      `048-217-010,SR,${tokenOf(PARCELS)},`,
      `1,C-2,${tokenOf(UNARCHIVED, 'new@2/x')},`,
      '2,C-2,lin:unknown,',
    ]);
    await app.page.getByRole('tab', { name: 'Correct' }).click();
    await field('Live rows have a token but no audit row').check();
    expect(await preview()).toMatch(/token of 2 live rows.*“Folder of sources” or “Further transforms to try”/s);
    await button('Go back').click();

    ws.write('kept/one.csv', UNARCHIVED);
    await choose('Folder of sources', ws.path('kept'));
    await field('Further transforms to try').fill('new@2/x');
    await look('reconcile');
    expect(await preview()).toMatch(
      /Rows to re-stamp\s+2.*1 record would fail.*token of 1 live row.*No value would change/s,
    );
    expect((await outcomes())[1]).toBe('failed: live-token-unknown');
    await button('Re-stamp into the ledger').click();
    await text('Re-stamped 2 rows.').waitFor();
    expect(await outcomes()).toMatchObject({
      '048-217-010': 'verified',
      1: 'verified',
      2: 'failed: live-token-unknown',
    });
  });

  it('stamps live values that never were, from a source', async () => {
    await live(['300,C-2,,']);
    expect((await outcomes())[300]).toBe('unstamped');
    await tab('Correct');
    await field('Live values were never stamped').check();
    await field('Transform').fill('zoning@3.0.0/load');
    await choose('Mapping table', ws.path('taxonomy.csv'));
    await choose('Source document', ws.write('roll.csv', 'apn,zone\n300,Commercial\n'));
    await field('Id column in the source').selectOption('apn');
    await field('Raw code column in the source').selectOption('zone');
    await look('unstamped');
    await preview();
    await commit('Re-stamp');
    expect((await detail('300')).history.at(-1)).toMatchObject({ target_value: 'C-2', via: 'backfill' });
    expect(app.errors).toEqual([]);
  });
});
