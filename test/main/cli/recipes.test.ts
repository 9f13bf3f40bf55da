// Every flag of a recipe, from the command line to the verifier's status of each record.
import { existsSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { listRecords } from '../../../core/index.js';
import { workspace } from '../../support/workspace.js';
import { xlsxFile } from '../../support/xlsx.js';

const HEADER = 'parcel_id,raw_value\n';
const latin2 = (text) => Buffer.from(text.replace('Łą', '\xa3\xb9'), 'latin1');

/** `flags` are split at spaces. The first file is the records. */
function stamp(files, flags) {
  const ws = workspace();
  for (const [name, content] of Object.entries(files)) ws.write(name, content);
  const mapping = flags.includes('--mapping ') ? [] : ['--identity-mapping'];
  const args = [Object.keys(files)[0], '--transform', 'z@1.0.0/load', ...mapping, ...flags.split(' ')];
  return { ws, ...ws.tieout('stamp', 'ledger', ...args) };
}

// prettier-ignore
it.each([
  ['--encoding windows-1250', { 'a.csv': latin2(`${HEADER}A,Łąka\n`) }, ['A=Łąka']],
  ['--separator ~ --header-row 2', { 'a.txt': 'Roll, June, 2026\nparcel_id~raw_value\nA~R,1\n' }, ['A=R,1']],
  ['--no-quotes', { 'a.csv': `${HEADER}A,"\nB,R1\nC,"\n` }, ['A="', 'B=R1', 'C="']],
  ['--escapes --separator tab', { 'a.txt': 'parcel_id\traw_value\nA\tR\\\\1\n' }, ['A=R\\1']],
  ['--member b.csv', { 'a.zip': zipSync({ 'a.csv': Buffer.from(`${HEADER}A,R1\n`), 'b.csv': Buffer.from(`${HEADER}B,R2\n`) }) }, ['B=R2']],
  ['--layout parcel_id:1-3,raw_value:4-6 --header-row 0', { 'a.txt': '007R-1\n008R-2\n' }, ['007=R-1', '008=R-2']],
  ['--format delimited', { 'a.json': `${HEADER}A,R1\n` }, ['A=R1']],
  ['--sheet One --more-sheets Two', { 'a.xlsx': xlsxFile({ One: [['parcel_id', 'raw_value'], ['A', 'R1']], Two: [['parcel_id', 'raw_value'], ['B', 'R2']] }) }, ['A=R1', 'B=R2']],
  ['--id-step trim remove:- --id-step pad:5 --raw-step extract:^(\\S+) upper', { 'a.csv': `${HEADER} 1-23,pd - Planned\n` }, ['00123=PD']],
  ['--raw-step default:1 number:2 --null NA', { 'a.csv': `${HEADER}A,"1,234.5"\nB,NA\nC,many\n` }, ['A=1234.50', 'B=1.00', 'C quarantined']],
  ['--raw-step date:MM/dd/yyyy --id-step lower', { 'a.csv': `${HEADER}A,06/03/2026\n` }, ['a=2026-06-03']],
  ['--several-values --mapping m.csv', { 'a.csv': `${HEADER}A,tc\nA,pi\nA,\nB,pi\n`, 'm.csv': 'raw,target\ntc,TC\npi,PI\n' }, ['A=PI; TC', 'B=PI']],
  ['--keep-blank', { 'a.csv': `${HEADER}A,\nB,R1\n` }, ['A=(blank)', 'B=R1']],
  ['--mapping m.csv --then-mapping n.csv --then-raw-column zone --then-target-column use',
    { 'a.csv': `${HEADER}A,r\n`, 'm.csv': 'raw,target\nr,R1\n', 'n.csv': 'use,zone\nHomes,R1\n' }, ['A=Homes']],
  ['--mapping m.csv --key-column town --mapping-key-column place --mapping-raw-column code --mapping-target-column zone',
    { 'a.csv': 'parcel_id,raw_value,town\nA,r,North\nB,r,South\nC,r,West\n', 'm.csv': 'place,code,zone\nNorth,r,R1\nSouth,r,RURAL\n' }, ['A=R1', 'B=RURAL', 'C quarantined']],
  ['--mapping m.txt --mapping-encoding windows-1250 --mapping-separator ~ --mapping-header-row 2',
    { 'a.csv': `${HEADER}A,m\n`, 'm.txt': latin2('Codes\nraw~target\nm~Łąka\n') }, ['A=Łąka']],
  ['--source s.csv --records-separator ~ --records-encoding windows-1250 --source-id-column= --source-raw-column Zone',
    { 'a.txt': latin2('parcel_id~raw_value\nA~Łąka\nB~R9\n'), 's.csv': ',Zone\nA,Łąka\nB,R2\n' }, ['A=Łąka', 'B failed']],
  ['--source s.csv --id-step pad:3 --raw-step extract:^(\\w+)', { 'a.csv': `${HEADER}001,PD\n002,R1\n`, 's.csv': `${HEADER}1,PD - Planned\n2,R2 - Duplex\n` }, ['001=PD', '002 failed']],
  ['--source s.csv --read passage', { 'a.csv': `${HEADER}A-1,R1\n`, 's.csv': `${HEADER}A-1,R1\n` }, ['A-1 needs-review']],
])('%s', async (flags, files, expected) => {
  const { ws, status, stderr } = stamp(files, flags);
  expect(status, stderr).toBe(expected.some((each) => each.endsWith('quarantined')) ? 3 : 0);
  expect(stderr).not.toContain('ignored');
  const records = await listRecords(ws.path('ledger'));
  expect(records.map(({ id, value, status }) => (status === 'verified' ? `${id}=${value}` : `${id} ${status}`))).toEqual(expected);
});

it.each([
  ['--id-step squeeze', 'squeeze'],
  ['--raw-step extract:(a)\\1', 'extract:(a)'],
  ['--encoding klingon', 'klingon'],
  ['--read skim', '--read'],
  ['--source-pages 9-3', '--source-pages'],
  ['--header-row first', '--header-row'],
  ['--then-mapping a.csv', '--then-mapping'],
  ['--save-job a.csv', 'not JSON'],
])('refuses %s by name, and writes nothing', (flags, named) => {
  const { ws, status, stderr } = stamp({ 'a.csv': `${HEADER}A,R1\n` }, flags);
  expect([status, stderr, existsSync(ws.path('ledger'))]).toEqual([2, expect.stringContaining(named), false]);
});

it('shows the first rows before and after each step', () => {
  const { stdout } = stamp(
    { 'a.csv': `${HEADER}1-23,pd \n` },
    '--id-step remove:- pad:5 --raw-step trim upper --dry-run',
  );
  expect(stdout).toMatch(/2 +1-23 +123 +00123 +"pd " +pd +PD/);
});

it('says that an option was of no use', () => {
  const { stderr } = stamp({ 'a.csv': `${HEADER}A,R1\n` }, '--member b.csv');
  expect(stderr).toContain('--member does not apply to a.csv');
});

it('names a remedy in the spelling for the file at fault', () => {
  const two = zipSync({ 'a.csv': Buffer.from(`${HEADER}A,R1\n`), 'b.csv': Buffer.from(`${HEADER}B,R2\n`) });
  expect(stamp({ 'a.zip': two }, '--dry-run').stderr).toContain(' --member');
  expect(stamp({ 'a.zip': two, 's.csv': HEADER }, '--source s.csv').stderr).toContain('--records-member');
  const mapping = latin2('raw,target\nm,Łąka\n');
  expect(stamp({ 'a.csv': `${HEADER}A,m\n`, 'm.csv': mapping }, '--mapping m.csv').stderr).toContain(
    '--mapping-encoding',
  );
});
