// test/fixtures/gis/make-types.py gives the values that pyarrow wrote.
import { expect, it } from 'vitest';
import { gisBytes, readLayer } from '../../../support/layers.js';

it.each(['types.parquet', 'types-v2.parquet'])('%s loses no digit of any type', async (name) => {
  const { columns, rows, warnings } = await readLayer({ [name]: gisBytes(name) });
  expect(Object.fromEntries(columns.map((column, at) => [column, rows.map((row) => row[at])]))).toEqual({
    text: ['007', '', 'Peña'],
    long: ['9007199254740993', '', '-1'],
    unsigned: ['18446744073709551615', '0', ''],
    decimal: ['12345678901234567890.1', '-0.05', ''],
    single: ['0.1', '12', ''],
    double: ['1000000000000000000000', '', '0.00000015'],
    flag: ['true', 'false', ''],
    day: ['2026-06-03', '1969-12-31', ''],
    instant: ['2026-06-03T14:30:00.000000001Z', '1969-12-31T23:59:59.999999999Z', ''],
    local: ['2026-06-03T14:30:00', '', ''],
    bytes: ['00ff', 'R-1', ''],
    'site.zone': ['R-1', '', ''],
  });
  expect(warnings).toEqual([expect.stringContaining('lists are not read: "list"')]);
});

it('does not take text that begins with its signature for Parquet', async () => {
  expect((await readLayer({ 'a.csv': 'PAR1,PAR2\n1,2\n' })).format).toBe('delimited');
});
