import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { read } from '../core/sources/tables/read.js';
import { lacksShared, shared } from '../support/workspace.js';

const bytesOf = (name) => readFileSync(shared('data', name));

describe.skipIf(lacksShared())('the public tables', () => {
  it.each([
    'tables/menlo-park-parcels.csv',
    'tables/windsor-parcels.csv',
    'tables/lookup-chicago.csv',
    'pdf/nycha-block-lot-guide-08272018.csv',
  ])('reads %s as csv-parse does', (name) => {
    const { columns, rows, warnings } = read(name, bytesOf(name));
    expect(JSON.stringify([columns, ...rows])).toBe(JSON.stringify(parse(bytesOf(name))));
    expect(warnings).toEqual([]);
  });

  it('reads the features of Minneapolis as JSON.parse does', () => {
    const name = 'tables/minneapolis-districts.geojson';
    const expected = JSON.parse(bytesOf(name)).features.map(
      ({ properties }) => `${properties.FID} ${properties.ZONE_CODE}`,
    );
    expect(read(name, bytesOf(name)).rows.map(([id, code]) => `${id} ${code}`)).toEqual(expected);
  });

  it.each([{ expectColumns: ['Zone Class', 'Zone Category'] }, { sheet: 'last_updated_092518' }])(
    'finds the header of the Los Angeles workbook on row 2, given %j',
    (options) => {
      const name = 'tables/lookup-los-angeles-master.xlsx';
      const table = read(name, bytesOf(name), options);
      expect(table.headerPlace).toBe('sheet last_updated_092518, row 2');
      expect(table.rows[0].slice(0, 5)).toEqual(['617', '4', '(WC)COLLEGE', '115.546953572', 'Commercial']);
    },
  );
});
