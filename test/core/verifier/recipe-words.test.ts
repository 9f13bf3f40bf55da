// What the auditor is told of a recipe, in `trace` and in the workpaper.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { bytesSource, openTable } from '../../../core/index.js';
import { history } from '../../support/histories.js';

const SOURCE =
  'Fictional parcels\nAPN,Zone,Use\n48-217-009,pd - Planned Development,Homes\n148217010,R1 - Houses,Shops\n';
const made = history();
const { ws } = made;
let bundle;

beforeAll(async () => {
  const mapping = ws.write('zones.csv', 'raw,target\nR1,Residential\nPD,Planned\nHomes,H\nShops,S\n');
  const shared = {
    source: { name: 'county.csv', bytes: SOURCE },
    sourceIdColumns: ['APN'],
    idSteps: ['remove:-', 'pad:9'],
    mapping,
  };
  const values = (one, other) => `parcel_id,target_value\n048217009,${one}\n148217010,${other}\n`;
  await made.stamp(values('Planned', 'Residential'), {
    ...shared,
    sourceRawColumn: 'Zone',
    rawSteps: ['extract:^(\\S+)', 'upper'],
  });
  await made.stamp(values('H', 'S'), { ...shared, sourceRawColumn: 'Use', field: 'land_use' });
  bundle = await made.seal();
});

const linesOf = (text) => text.split('\n').map((line) => line.trim().replace(/ {2,}/g, ' | '));

function sheet(path, name) {
  const table = openTable(bytesSource('paper.xlsx', readFileSync(ws.path(path))), { sheet: name });
  const [{ cells, count }] = table.rows(table.columns.map((_, at) => at));
  return Array.from({ length: count }, (_, row) => cells.map((column) => column[row]).join(' | '));
}

it('traces the cell through each step and the mapping line, and says what went unread', () => {
  const { stdout } = ws.tieout('trace', bundle, '048217009', '--field', 'zoning_code');
  expect(linesOf(stdout)).toEqual(
    expect.arrayContaining([
      'Id cell | "48-217-009"',
      'remove:- | "48217009"',
      'pad:9 | "048217009"',
      'Cell | "pd - Planned Development"',
      'extract:^(\\S+) | "pd"',
      'upper | "PD"',
      'zones.csv, line 3 | "PD" to "Planned"',
      'Gives | "Planned"',
      expect.stringMatching(/^Value step 1 .*\(changed 2\)$/),
      expect.stringMatching(/^Value step 2 .*\(changed 1\)$/),
      expect.stringMatching(/^Unread \| 1 line above the header, from "Fictional parcels"/),
    ]),
  );
  expect(stdout).not.toContain('later row');
});

it('says of a proof that a later row may exist', () => {
  ws.tieout('proof', bundle, '048217009', 'proof', '--field', 'zoning_code');
  expect(ws.tieout('trace', 'proof', '048217009').stdout).toContain('cannot show that no later row exists');
  expect(ws.tieout('trace', 'proof', '048217009', '--json').json().caveats).toHaveLength(1);
});

it("lists the recipes in the workbook, and names each field's own column", () => {
  expect(ws.tieout('workpaper', bundle, 'paper.xlsx').stderr).toBe('');
  expect(sheet('paper.xlsx', 'Tokens')).toEqual([expect.stringContaining('Zone (zoning_code); Use (land_use)')]);
  expect(sheet('paper.xlsx', 'Recipes').filter((row) => row.includes('| Value |'))).toEqual([
    expect.stringContaining('zoning_code | Value | "Zone"'),
    expect.stringContaining('land_use | Value | "Use"'),
  ]);
});
