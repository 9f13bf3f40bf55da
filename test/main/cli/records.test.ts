import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { fileSource, openTable } from '../../../core/index.js';
import { sealed } from '../../support/evidence.js';
import { scenario, tokenOf } from '../../support/records.js';

const RECORDS = 'parcel_id,raw_value\n007,Commercial\n=1+1,Commercial\nB,PD-9\n';
const { ws, ledger, stamp } = scenario();
const shared = { dataset: 'parcels', field: 'zoning_code' };
let bundle;
beforeAll(async () => {
  await stamp(RECORDS);
  ({ bundle } = await sealed(ws, ledger));
});

it('lists a bundle as JSON, and a ledger as a table, by status', () => {
  const { status, json } = ws.tieout('records', bundle, '--json');
  expect([status, json().length]).toEqual([0, 3]);
  expect(json()[0]).toEqual({ ...shared, id: '007', value: 'C-2', token: tokenOf(RECORDS), status: 'verified' });
  const { stdout } = ws.tieout('records', ledger, '--status', 'failed,quarantined');
  expect(stdout).toMatch(/^Dataset.*\nparcels +zoning_code +B +quarantined .*PD-9.*\n1 record.\n$/);
  expect(ws.tieout('records', ledger, '--status', 'good')).toMatchObject({ status: 2, stdout: '' });
});

it('keeps ids as text in CSV and in a workbook, and replaces no file unasked', () => {
  const ids = parse(ws.tieout('records', bundle, '--csv').stdout, { columns: true, bom: true }).map(({ id }) => id);
  expect(ids).toEqual(['007', "'=1+1", 'B']);
  expect(ws.tieout('records', bundle, '--status', 'verified', '--output', 'list.xlsx').status).toBe(0);
  const workbook = fileSource(ws.path('list.xlsx'));
  const table = openTable(workbook);
  expect([...table.rows([table.columns.indexOf('id')])][0].cells).toEqual([['007', '=1+1']]);
  workbook.close();
  ws.write('mine.json', 'mine');
  expect(ws.tieout('records', bundle, '--output', 'mine.json').status).toBe(2);
  ws.tieout('records', bundle, '--output', 'mine.json', '--overwrite');
  expect(JSON.parse(readFileSync(ws.path('mine.json'), 'utf8'))).toHaveLength(3);
});

it('lists nothing from a bundle that was altered', async () => {
  await sealed(ws, ledger, 'altered');
  ws.write('altered/bag-info.txt', 'changed');
  expect(ws.tieout('records', 'altered', '--json')).toMatchObject({ status: 1, stdout: '' });
});
