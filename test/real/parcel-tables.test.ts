import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

const NONE = { verified: 0, 'needs-review': 0, failed: 0, irrecoverable: 0, quarantined: 0, unstamped: 0 };

function seal(file, id, raw, ...more) {
  const ws = workspace();
  ws.write('signers', ws.tieout('keygen', 'key', '--name', 'analyst@example.org').stdout);
  const columns = ['--id-column', id, '--raw-column', raw, ...more];
  const stamped = ws.tieout(
    'stamp',
    'ledger',
    shared('data/tables', file),
    ...columns,
    '--transform',
    'z@1/a',
    '--identity-mapping',
    '--null',
    'NA',
    '--json',
  );
  expect(ws.tieout('export', 'ledger', 'bundle', '--key', 'key').status).toBe(0);
  return {
    ws,
    rows: stamped.json().read,
    report: ws.tieout('verify', 'bundle', '--signers', 'signers', '--json').json(),
  };
}

describe.skipIf(lacksShared())('public parcel tables', () => {
  describe.each([
    ['menlo-park-parcels.csv', 'apn', 'gpz_z_labe', 9416, { total: 9415, verified: 9412, quarantined: 3 }],
    [
      'windsor-parcels.csv',
      'APN',
      'gnrl_p_',
      9057,
      { total: 8915, verified: 8870, 'needs-review': 42, quarantined: 3 },
    ],
    ['minneapolis-districts.geojson', 'FID', 'ZONE_CODE', 2063, { total: 2063, verified: 2063 }],
  ])('%s', (file, id, raw, rows, counts) => {
    let made;

    it('gives the counts that were computed independently', () => {
      made = seal(file, id, raw);
      expect([made.rows, made.report.records, made.report.omitted]).toEqual([rows, { ...NONE, ...counts }, 0]);
    });

    it.skipIf(['bagit.py', 'sha256sum', 'ssh-keygen'].some(lacksProgram))(
      'is accepted by bagit.py, sha256sum and ssh-keygen',
      () => {
        const cwd = made.ws.path('bundle');
        const run = (program, ...args) =>
          spawnSync(program, args, { cwd, input: readFileSync(`${cwd}/seal.json`) }).status;
        expect([
          run('bagit.py', '--validate', '.'),
          run('sha256sum', '--check', '--strict', 'tagmanifest-sha256.txt', 'manifest-sha256.txt'),
          run(
            'ssh-keygen',
            '-Y',
            'verify',
            '-f',
            '../signers',
            '-I',
            'analyst@example.org',
            '-n',
            'tieout-seal',
            '-s',
            'seal.json.sig',
          ),
        ]).toEqual([0, 0, 0]);
      },
    );
  });

  it("verifies Windsor's parcels that lie in two zones, given --several-values", () => {
    const { report } = seal('windsor-parcels.csv', 'APN', 'gnrl_p_', '--several-values');
    expect([report.records, report.omitted]).toEqual([{ ...NONE, total: 8915, verified: 8912, quarantined: 3 }, 0]);
  });

  it("fails Windsor's values when they come from the plausible wrong column", () => {
    const { report } = seal('windsor-parcels.csv', 'APN', 'GP', '--source-raw-column', 'gnrl_p_');
    expect(report.verdict).toBe('fail');
    expect(report.findings.some(({ code }) => code === 'source-mismatch')).toBe(true);
  });
});
