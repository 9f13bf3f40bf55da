import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { jobSchema, ledgerRuns, listRecords, matchJobFiles, readJob, runJob, saveJob } from '../../../core/index.js';
import { projectRoot, workspace } from '../../support/workspace.js';

const transform = 'parcels@1.0.0/load';
const JUNE = 'APN,Zone,Use\n1,r1 ,Home\n2,c2,Shop\n';
const JULY = 'APN,Zone,Use\n1,c2,Home\n3,c2,Shop\n2,c2,Shop\n';

/** The job that the manual shows. */
function documented() {
  const ws = workspace();
  const text = /```json\n(.*?)```/s.exec(readFileSync(join(projectRoot, 'docs/stamping.md'), 'utf8'))[1];
  ws.write('taxonomy.csv', 'code,zone\nr1,R1\nc2,C2\n');
  ws.write('parcels-2026-06.csv', JUNE);
  return { ws, job: ws.write('zoning.json', text), ledger: ws.path('ledger') };
}

it('publishes the schema that it reads by', () => {
  expect(JSON.parse(readFileSync(join(projectRoot, 'docs/job.schema.json'), 'utf8'))).toEqual(jobSchema());
});

describe('running a job', () => {
  it('stamps several fields, month after month', async () => {
    const { ws, job, ledger } = documented();
    expect((await runJob(job, { asOf: '2026-06-01' })).changes).toMatchObject({ new: 4 });
    expect((await runJob(job, { asOf: '2026-06-01' })).appended).toBe(0);
    const july = { files: [ws.write('inbox/export (1).csv', JULY)], asOf: '2026-07-01' };
    const rehearsal = await runJob(job, july, { dryRun: true });
    expect(rehearsal.preview.counts).toMatchObject({ total: 6, verified: 6 });
    expect(await ledgerRuns(ledger)).toHaveLength(2);
    const { stamps, changes, warnings } = await runJob(job, july);
    expect([changes, warnings]).toEqual([{ new: 2, changed: 1, unchanged: 3, vanished: 0, outranked: 0 }, []]);
    expect(stamps[0]).toMatchObject({
      name: 'zoning_code',
      changeList: { changed: [{ id: '1', before: 'R1', after: 'C2' }] },
    });
    expect((await ledgerRuns(ledger)).slice(2).map(({ run }) => run)).toEqual(stamps.map(({ run }) => run));
    expect(await listRecords(ledger, { statuses: ['verified'] })).toHaveLength(6);
  });

  it('names every place that no longer fits, and writes none of the stamps', async () => {
    const { ws, job, ledger } = documented();
    const renamed = (header) => ({ files: [ws.write('in/parcels-2026-07.csv', JULY.replace('APN,Zone,Use', header))] });
    const error = await runJob(job, renamed('APN,Zone,LandUse')).catch((thrown) => thrown);
    expect(error.misfits).toMatchObject([
      { stamp: 'land_use', file: expect.stringContaining('parcels-2026-07.csv'), code: 'missing-column' },
    ]);
    expect(error.message).toMatch(/no column "Use".*"LandUse".*the job's "rawColumn"/);
    expect((await runJob(job, renamed('PIN,Zone,Use')).catch((thrown) => thrown)).misfits).toHaveLength(2);
    expect(existsSync(ledger)).toBe(false);
  });

  it('warns when last period’s file is stamped under a new date', async () => {
    const { job } = documented();
    await runJob(job, { asOf: '2026-06-01' });
    expect((await runJob(job, { asOf: '2026-07-01' })).warnings).toEqual([
      expect.stringContaining('already had this very source'),
    ]);
  });

  it('says that a mapping given for one run is not the job’s from then on', async () => {
    const { ws, job } = documented();
    const files = [ws.write('in/parcels-2026-07.csv', JULY), ws.write('in/taxonomy-july.csv', 'code,zone\nc2,SHOPS\n')];
    const { stamps, warnings } = await runJob(job, { files });
    expect([stamps[0].changeList.new[0].after, warnings]).toEqual([
      'SHOPS',
      [expect.stringContaining('still names taxonomy.csv')],
    ]);
  });

  it('takes a ledger among the command line’s files as the ledger', async () => {
    const { ws, job, ledger } = documented();
    await runJob(job, { ledger: ws.path('other') });
    expect(ws.tieout('run', job, 'other', '--json').json()).toMatchObject({ ledger: 'other', appended: 0 });
    expect(existsSync(ledger)).toBe(false);
  });

  it('does not choose between two months that a pattern fits', async () => {
    const { ws, job } = documented();
    const july = ws.write('parcels-2026-07.csv', JULY);
    await expect(runJob(job)).rejects.toThrow('"parcels-2026-06.csv", "parcels-2026-07.csv"');
    expect((await runJob(job, { assign: { 'parcels-*.csv': july }, only: ['land_use'] })).changes.new).toBe(3);
  });
});

describe('this period’s files', () => {
  function matched(named, given) {
    const ws = workspace();
    for (const name of [...named.flat(), 'map.csv']) ws.write(name, '');
    const stamps = named.map((records) => ({ records, transform, mapping: 'map.csv' }));
    const job = ws.write('job.json', JSON.stringify({ tieout_job: 1, stamps }));
    const { inputs } = matchJobFiles(job, { files: given.map((name) => ws.write(`new/${name}`, '')) });
    return inputs
      .filter(({ role }) => role === 'records')
      .map(({ paths }) => paths.map((path) => basename(path)).join());
  }

  it.each([
    [
      ['ward-1-june.csv', 'ward-2-june.csv'],
      ['Ward-2-July.csv', 'ward-1-jul.csv'],
      ['ward-1-jul.csv', 'Ward-2-July.csv'],
    ],
    [
      ['north_20260601.csv', 'south_06-01-2026.csv'],
      ['south_07-01-2026.csv', 'north_20260701 (1).csv'],
      ['north_20260701 (1).csv', 'south_07-01-2026.csv'],
    ],
    [
      ['roll-v17.csv', 'uses.xlsx'],
      ['download.xlsx', 'roll-v18.csv'],
      ['roll-v18.csv', 'download.xlsx'],
    ],
    [
      [['page-1.json', 'page-2.json']],
      ['page-10.json', 'page-1.json', 'page-2.json'],
      ['page-1.json,page-2.json,page-10.json'],
    ],
    // Never a guess, and never last period's file.
    [
      ['north.csv', 'south.csv'],
      ['a.csv', 'b.csv'],
      ['', ''],
    ],
    [['north.csv', 'south.csv'], ['a.csv'], ['', '']],
    [['north.csv', 'south.csv'], ['north.csv'], ['north.csv', '']],
    [
      ['ward-1.csv', 'ward-2.csv'],
      ['ward-1.csv', 'ward-1 (1).csv'],
      ['ward-1.csv', ''],
    ],
    [
      ['ward-1.csv', 'ward-2.csv'],
      ['ward-1.csv', 'ward-3.csv'],
      ['ward-1.csv', ''],
    ],
    [['north.csv'], ['map.csv'], ['']],
  ])('stand for %j as %j', (named, given, expected) => {
    expect(matched(named, given)).toEqual(expected);
  });
});

describe('a job’s file', () => {
  const stamp = { records: 'a.csv', transform };
  it.each([
    ['{\n"tieout_job": 1,\n"ledger": "C:\\ledgers"}', /line 3: This is not JSON.*Write \/ in paths/],
    [{ tieout_job: 2, stamps: [stamp] }, /not a job that this Tieout can run/],
    [
      { tieout_job: 1, stamps: [stamp, { ...stamp, 'id-column': 'APN' }] },
      /stamp 2: There is no key "id-column". Write "idColumns"/,
    ],
    [{ tieout_job: 1, stamps: [{ ...stamp, nulls: 'NA' }] }, /stamp 1, nulls: .*expected array/],
    [{ tieout_job: 1, stamps: [{ records: 'a.csv' }] }, /stamp 1: It has no "transform"/],
    [{ tieout_job: 1, stamps: [stamp], mapping: 'm.csv' }, /Put it in a stamp/],
  ])('is refused by place: %j', (content, message) => {
    const file = workspace().write('job.json', typeof content === 'string' ? content : JSON.stringify(content));
    expect(() => readJob(file)).toThrow(message);
  });

  it('is read as Notepad or PowerShell saves it', () => {
    const text = `\ufeff${JSON.stringify({ tieout_job: 1, stamps: [stamp] })}\r\n`;
    for (const encoding of ['utf8', 'utf16le'])
      expect(readJob(workspace().write('job.json', Buffer.from(text, encoding))).stamps).toMatchObject([stamp]);
  });

  it('keeps a saved stamp’s recipe and not its dates, and replaces only its own earlier form', () => {
    const ws = workspace();
    const job = ws.path('job.json');
    const save = (records, options = {}) =>
      saveJob(job, { ledger: ws.path('ledger'), records: ws.path('in', records), options: { transform, ...options } });
    expect([save('north-june.csv'), save('south-june.csv')]).toEqual(['zoning_code', 'zoning_code 2']);
    save('north-july.csv', { asOf: '2026-07-01', idSteps: ['trim'], thenMappings: [ws.path('then.csv')] });
    expect(readJob(job)).toEqual({
      ledger: 'ledger',
      stamps: [
        { name: 'zoning_code', records: 'in/north-july.csv', transform, idSteps: ['trim'], thenMappings: ['then.csv'] },
        { name: 'zoning_code 2', records: 'in/south-june.csv', transform },
      ],
    });
  });

  it('keeps its defaults from a stamp that had none of them, and is never saved over another file', () => {
    const { ws, job } = documented();
    saveJob(job, { records: ws.path('other.csv'), options: { transform, field: 'ward' } });
    expect(readJob(job).stamps.map(({ idColumns }) => idColumns)).toEqual([['APN'], ['APN'], undefined]);
    expect(() => saveJob(ws.path('taxonomy.csv'), { records: 'a.csv', options: { transform } })).toThrow('not JSON');
  });
});
