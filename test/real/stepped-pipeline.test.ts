// A pipeline that shares nothing with Tieout cuts Santa Clara's zones to their codes, and pads the ids.
import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

const SOURCE = shared('data/tables/santa-clara-parcels.csv');
const PIPELINE = `
import csv, sys
out = csv.writer(sys.stdout)
out.writerow(["parcel_id", "target_value"])
for row in csv.DictReader(open(sys.argv[1], encoding="utf-8-sig", newline="")):
    zone = row["ZONGDSGN"]
    out.writerow([row["OBJECTID"].zfill(7), "UNZONED" if zone == "NA" else zone.split()[0]])
`;
const STEPS = ['--id-step', 'pad:7', '--raw-step', 'extract:^(\\S+)', '--null', 'NA', '--raw-step', 'default:UNZONED'];

describe.skipIf(lacksShared() || lacksProgram('python3'))("a Python pipeline's zones for Santa Clara", () => {
  const output = () => execFileSync('python3', ['-c', PIPELINE, SOURCE], { encoding: 'utf8' });

  function reportOn(records) {
    const ws = workspace();
    ws.write('signers', ws.tieout('keygen', 'key', '--name', 'analyst@example.org').stdout);
    const source = ['--source', SOURCE, '--source-id-column', 'OBJECTID', '--source-raw-column', 'ZONGDSGN'];
    const rest = ['--transform', 'z@1/a', '--identity-mapping', '--origin', 'City of Santa Clara'];
    ws.tieout('stamp', 'ledger', ws.write('zones.csv', records), ...source, ...STEPS, ...rest);
    ws.tieout('export', 'ledger', 'bundle', '--key', 'key', '--override', 'To see it fail');
    return ws.tieout('verify', 'bundle', '--signers', 'signers', '--json').json();
  }

  it('verify through steps', () => {
    expect(reportOn(output())).toMatchObject({ verdict: 'pass', records: { total: 27_111, verified: 27_111 } });
  });

  it('fail on the one record that is wrong', () => {
    const { verdict, records, findings } = reportOn(output().replace('0000005,PD', '0000005,PD-MC'));
    expect([verdict, records.verified, records.failed]).toEqual(['fail', 27_110, 1]);
    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ id: '0000005' }]);
  });
});
