import { beforeAll, describe, expect, it } from 'vitest';
import { generateKey } from '../../../core/format/signing/keys.js';
import { allowedSignersLine } from '../../../core/format/signing/trust-list.js';
import { sealed } from '../../support/evidence.js';
import { SIGNERS, mixedLedger, stampTable } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const ws = workspace();
const run = (line, ...more) => ws.tieout(...line.split(' '), ...more);

beforeAll(async () => {
  await sealed(ws, await mixedLedger(ws), 'june.zip');
  await stampTable(ws, 'ledger', 'july.csv', 'parcel_id,raw_value\n007,Suburban Ranch\n');
  await sealed(ws, ws.path('ledger'), 'july.zip');
  const lines = ['first', 'second'].map((name) => {
    const { privateKey, publicKey } = generateKey(name);
    ws.write(`${name}.key`, privateKey);
    return `${allowedSignersLine(name, publicKey)}\n`;
  });
  ws.write('signers', SIGNERS + lines.join(''));
});

describe('the command line', () => {
  it('prints a sample size and a limit, and nothing else', () => {
    expect(run('sample size --confidence 95% --tolerable 5 --expected 1')).toMatchObject({ status: 0, stdout: '93\n' });
    expect(run('sample limit --confidence 95 --size 20 --deviations 0')).toMatchObject({ status: 0, stdout: '14.0\n' });
    expect(run('sample size --confidence high --tolerable 5 --expected 1')).toMatchObject({ status: 2, stdout: '' });
  });

  it('takes a review from its sample to its countersignature', () => {
    const drawn = run('sample draw june.zip --size 3 --seed 1');
    expect(drawn.stdout).toMatch(/^(\S+\n){3}$/);
    expect(run('sample draw june.zip --size 3 --seed 1 --review one --key first.key').stdout).toBe(drawn.stdout);
    expect(run('sample evaluate june.zip one --signers signers').status).toBe(3);
    expect(run('review sign-off june.zip one --key first.key --id Q-1')).toMatchObject({ status: 2, stdout: '' });
    expect(run('review sign-off june.zip one --key first.key --all').stdout).toMatch(/in bulk/);
    expect(run('review accept june.zip one --key first.key --id Q-1 --note', 'Agreed \x1b[2J').status).toBe(0);
    expect(run('review complete june.zip one --key first.key').status).toBe(0);
    expect(run('review countersign june.zip two one --key second.key').status).toBe(0);

    const { stdout } = run('review list june.zip one two --signers signers');
    expect(stdout).toContain('Gap accepted: Q-1. Note: Agreed \\u{1b}[2J');
    expect(stdout).toContain('Countersigned by second');
    const unfinished = run('verify june.zip --signers signers --review one --review two');
    expect(unfinished).toMatchObject({ status: 3, stdout: expect.stringContaining('left in sample 1') });

    const next = run('verify july.zip --signers signers --since june.zip --since-review one');
    expect(next.stdout).toMatch(/only appended to.*007 +zoning_code +C-2 → SR.*5 records concluded before/s);
    expect(next.status).toBe(3);
  });

  it('says which records were drawn where an id has several fields', async () => {
    const table = 'parcel_id,raw_value\n007,Suburban Ranch\n';
    for (const field of ['old', 'new']) await stampTable(ws, 'fields', 'one.csv', table, { field });
    await sealed(ws, ws.path('fields'), 'fields.zip');
    const { stdout, stderr } = run('sample draw fields.zip --size 2 --seed 1');
    expect(stdout).toBe('007\n007\n');
    expect(stderr).toMatch(/several datasets or fields.*007 +parcels +old/s);
  });

  it('cuts a proof that verifies alone', () => {
    expect(run('proof june.zip 048217009 none').stderr).toContain('Did you mean "048-217-009"?');
    expect(run('proof june.zip 048-217-009 parcel').stdout).toMatch(/The whole source "parcels.csv".*no later row/s);
    expect(run('verify parcel --signers signers --json').json()).toMatchObject({ type: 'proof', verdict: 'pass' });
  });
});
