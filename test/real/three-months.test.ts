// A real table through three months, on the command line, with the usual mistake.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { lacksShared, shared, workspace } from '../support/workspace.js';

const [REZONED, SPLIT, VANISHED] = ['063430030', '071021100', '074362170'];
const NONE = { new: 0, changed: 0, unchanged: 0, vanished: 0, outranked: 0 };
const csv = (rows) => rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\n`).join('');

describe.skipIf(lacksShared())('Menlo Park from May to July', () => {
  const ws = workspace();
  const may = shared('data/tables/menlo-park-parcels.csv');
  let header, rows, zoneAt, zones;
  const rezoned = (row, zone) => row.with(zoneAt, zone);
  const writeMapping = (codes) =>
    ws.write('zones.csv', csv([['code', 'zone'], ...codes.map((code) => [code, `MP-${code}`])]));
  const run = (file, asOf, ...more) => ws.tieout('run', 'zoning.json', file, '--as-of', asOf, '--json', ...more);

  it('May: stamps the table, and saves the job', () => {
    [header, ...rows] = parse(readFileSync(may));
    zoneAt = header.indexOf('gpz_z_labe');
    zones = [...new Set(rows.map((row) => row[zoneAt]))].filter((code) => code !== 'NA');
    writeMapping(zones);
    const keys = ['analyst', 'auditor'].map(
      (name) => ws.tieout('keygen', name, '--name', `${name}@example.org`).stdout,
    );
    ws.write('signers', keys.join(''));
    const recipe = '--id-column apn --raw-column gpz_z_labe --null NA --mapping zones.csv --transform roll@1.0.0/load';
    const more = ['--origin', 'The city', '--as-of', '2026-05-01', '--save-job', 'zoning.json', '--json'];
    const stamped = ws.tieout('stamp', 'ledger', may, ...recipe.split(' '), ...more).json();
    expect([stamped.changes, stamped.quarantined]).toEqual([{ ...NONE, new: 9412 }, 3]);
    expect(ws.tieout('export', 'ledger', 'may.zip', '--key', 'analyst').status).toBe(0);
  });

  it('June: a new code is quarantined until the mapping has it', () => {
    rows = rows.map((row) => (row[0] === REZONED ? rezoned(row, 'PD-9') : row));
    const june = ws.write('inbox/menlo-park-parcels-june.csv', csv([header, ...rows]));
    const rehearsal = run(june, '2026-06-01', '--dry-run').json().stamps[0];
    expect(rehearsal.quarantine).toContainEqual(
      expect.objectContaining({ count: 1, summary: 'code "PD-9" is not in the mapping', ids: [REZONED] }),
    );
    writeMapping([...zones, 'PD-9']);
    const { changes, changeList } = run(june, '2026-06-01').json().stamps[0];
    expect(changes).toEqual({ ...NONE, changed: 1, unchanged: 9411 });
    expect(changeList.changed).toEqual([{ id: REZONED, before: 'MP-R2', after: 'MP-PD-9' }]);
  });

  it('July: another town’s file does not fit, a wrong one is voided, and the right one splits and loses a parcel', () => {
    const misfit = run(shared('data/tables/windsor-parcels.csv'), '2026-07-01');
    expect([misfit.status, misfit.stderr]).toEqual([2, expect.stringContaining('There is no column "gpz_z_labe"')]);

    const shifted = rows.map((row, at) => rezoned(row, zones[at % zones.length]));
    const wrong = run(ws.write('inbox/draft.csv', csv([header, ...shifted])), '2026-07-15').json().stamps[0];
    expect(wrong.notices.map(({ code }) => code)).toContain('changes-most');
    expect(ws.tieout('void', 'ledger', String(wrong.run), '--reason', 'It was a draft.').status).toBe(0);

    rows = rows.flatMap((row) =>
      row[0] === VANISHED ? [] : row[0] === SPLIT ? [row.with(0, '071021101'), row.with(0, '071021102')] : [row],
    );
    const july = ws.write('inbox/menlo-park-parcels-july.csv', csv([header, ...rows]));
    const { changes, retired } = run(july, '2026-07-01', '--retire-vanished', 'Split or merged.').json().stamps[0];
    expect([changes, retired]).toEqual([{ ...NONE, new: 2, unchanged: 9410, vanished: 2 }, 2]);
    expect(ws.tieout('export', 'ledger', 'july.zip', '--key', 'analyst').status).toBe(0);
  });

  it('the auditor’s comparison shows exactly those, and passes once the void is accepted', () => {
    const verify = (...more) => ws.tieout('verify', 'july.zip', '--signers', 'signers', '--json', ...more).json();
    const { since, verdict, findings, records } = verify('--since', 'may.zip');
    const ids = (list) => since[list].map(({ id }) => id).sort();
    expect(['value_changed', 'added', 'retired', 'removed'].map(ids)).toEqual([
      [REZONED],
      ['071021101', '071021102'],
      [SPLIT, VANISHED],
      [],
    ]);
    expect([verdict, records.verified, records.failed]).toEqual(['incomplete', 9412, 0]);
    const voids = findings.filter(({ code }) => code === 'run-voided');
    expect(voids.map(({ message }) => message)).toEqual([expect.stringMatching(/draft\.csv.*It was a draft/)]);

    const accept = (...subject) =>
      ws.tieout(
        'review',
        'accept',
        'july.zip',
        'july.tieout-review',
        '--key',
        'auditor',
        '--note',
        'Seen.',
        ...subject,
      );
    const quarantined = ws.tieout('status', 'ledger', '--json').json().quarantine;
    accept(...quarantined.flatMap(({ seq }) => ['--entry', String(seq)]));
    expect(verify('--review', 'july.tieout-review').verdict).toBe('incomplete');
    const voided = ws
      .tieout('runs', 'ledger', '--json')
      .json()
      .find((each) => each.voided);
    expect(accept('--group', `void:${voided.run}`).stderr).toBe('');
    expect(verify('--review', 'july.tieout-review').verdict).toBe('pass');
  });
});
