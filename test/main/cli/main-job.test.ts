import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { blobPath } from '../../../core/format/hashing/address.js';
import { readSigner } from '../../../core/format/signing/key-files.js';
import { VERSION } from '../../../core/platform/version.js';
import { PARCELS, TAXONOMY, TRANSFORM, appendEntry, reseal } from '../../support/evidence.js';
import { addressOf, tokenOf } from '../../support/records.js';
import { projectRoot, workspace } from '../../support/workspace.js';

const ws = workspace();
const MAPPED = ['--transform', TRANSFORM, '--mapping', 'taxonomy.csv', '--mapping-version', 'taxonomy@1'];
let copies = 0;
const freshBundle = () => {
  const bundle = `copy-${++copies}`;
  expect(ws.tieout('export', 'ledger', bundle, '--key', 'key').status).toBe(0);
  return ws.path(bundle);
};

beforeAll(() => {
  ws.write('parcels.csv', PARCELS);
  ws.write('taxonomy.csv', TAXONOMY);
  ws.write('signers', ws.tieout('keygen', 'key', '--name', 'analyst@example.org').stdout);
  ws.write('strangers', ws.tieout('keygen', 'other', '--name', 'other@example.org').stdout);
  expect(ws.tieout('stamp', 'ledger', 'parcels.csv', ...MAPPED, '--origin', 'A fictional county')).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(ws.tieout('export', 'ledger', 'june.zip', '--key', 'key').status).toBe(0);
});

describe('verify', () => {
  it('passes with a trusted signer, in the published JSON', () => {
    const run = ws.tieout('verify', 'june.zip', '--signers', 'signers', '--json');
    expect(run.status).toBe(0);
    expect(run.json()).toMatchObject({
      schema_version: 1,
      verdict: 'pass',
      seal: {
        status: 'trusted',
        digest: expect.stringMatching(/^[0-9a-f]{64}$/),
        fingerprint: expect.stringMatching(/^SHA256:/),
        signer: 'analyst@example.org',
      },
      records: { total: 3, verified: 3, 'needs-review': 0, failed: 0, irrecoverable: 0, quarantined: 0, unstamped: 0 },
      omitted: 0,
      findings: [],
    });
  });

  it('is incomplete with no list, and fails a signer who is not on the list', () => {
    expect(ws.tieout('verify', 'june.zip')).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/Left to do\n.*SHA256:[^]*INCOMPLETE/),
    });
    const run = ws.tieout('verify', 'june.zip', '--signers', 'strangers', '--json');
    expect([run.status, run.json().seal.status, run.json().findings[0].code]).toEqual([
      1,
      'untrusted',
      'signer-untrusted',
    ]);
  });

  it('is incomplete with a kind that it does not know', () => {
    const bundle = freshBundle();
    reseal(ws, bundle, (db) => appendEntry(db, 'hologram/7', { new: true }), readSigner(ws.path('key')));
    const run = ws.tieout('verify', bundle, '--signers', 'signers', '--json');
    expect([run.status, run.json().records.verified, run.json().findings[0].code]).toEqual([3, 3, 'unknown-kind']);
  });

  it('is incomplete when empty, and when an id is omitted', () => {
    ws.write('none.csv', 'parcel_id,raw_value\n');
    ws.write('one.csv', 'parcel_id,raw_value\n007,Commercial\n');
    ws.tieout('stamp', 'empty', 'none.csv', ...MAPPED);
    ws.tieout('stamp', 'short', 'one.csv', '--source', 'parcels.csv', ...MAPPED);
    for (const [ledger, todo] of [
      ['empty', /none here/],
      ['short', /2 ids/],
    ]) {
      ws.tieout('export', ledger, `${ledger}.zip`, '--key', 'key');
      expect(ws.tieout('verify', `${ledger}.zip`, '--signers', 'signers')).toMatchObject({
        status: 3,
        stdout: expect.stringMatching(todo),
      });
    }
  });
});

describe('trace', () => {
  it('answers in sentences, and in JSON', () => {
    const { status, stdout } = ws.tieout('trace', 'june.zip', '048-217-009');
    expect(status).toBe(0);
    expect(stdout).toContain(
      '048-217-009 has zoning_code "TR".\nIt comes from parcels.csv, line 2, where column "raw_value" says "Transitional-Res"',
    );
    expect(stdout).toContain('Mapping taxonomy@1 turns "Transitional-Res" into "TR"');
    expect(ws.tieout('trace', 'june.zip', '007', '--json').json()).toMatchObject({
      id: '007',
      status: 'verified',
      seal: { status: 'signer-unchecked' },
      history: [{ lineage_id: tokenOf(PARCELS), parcel_id: '007', target_value: 'C-2', raw_value: 'Commercial' }],
    });
  });

  it('says why a quarantined or omitted id has no value', () => {
    ws.write('claims.csv', 'parcel_id,raw_value,target_value\n007,C-2,C-2\n');
    ws.tieout('stamp', 'gaps', 'claims.csv', '--source', 'parcels.csv', ...MAPPED);
    expect(ws.tieout('trace', 'gaps', '007').stdout).toMatch(/^007 has no stamped zoning_code\.\n.*one of its results/);
    expect(ws.tieout('trace', 'gaps', '048-217-009')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('parcels.csv lists it (line 2), but its zoning_code was not stamped'),
    });
  });

  it.each([`data/${blobPath(addressOf(PARCELS))}`, 'bag-info.txt', 'seal.json'])(
    'never says verified when %s was altered',
    (name) => {
      const path = join(freshBundle(), name);
      writeFileSync(path, `${readFileSync(path, 'utf8')} `);
      const run = ws.tieout('trace', `copy-${copies}`, '007', '--json');
      expect([run.status, run.json().status]).toEqual([1, 'failed']);
      expect(run.stdout).not.toContain('"verified"');
    },
  );
});

it('exits 3 when rows are quarantined, shows them in status, and keeps escapes off the terminal', () => {
  ws.write('odd.csv', 'parcel_id,raw_value\n\x1b[2J\u202e1,Farm\n2,Commercial\n');
  const runs = [ws.tieout('stamp', 'odd', 'odd.csv', ...MAPPED), ws.tieout('status', 'odd')];
  expect(runs.map(({ status }) => status)).toEqual([3, 0]);
  for (const { stdout } of runs) expect(stdout).toMatch(/\\u\{1b\}\[2J\\u\{202e\}1 .*no value for the code "Farm"/);
});

it.each([
  [['stamp', 'new', 'absent.csv', ...MAPPED], /absent\.csv: There is no such file/],
  [['stamp', 'new', 'parcels.csv', '--transform', TRANSFORM], /--identity-mapping/],
  [['stamp', 'new', 'parcels.csv', '--nonsense'], /transform|unknown option/],
  [['import', 'new', 'nonsense', 'parcels.csv'], /audit-rows, live-values/],
  [['import', 'new', 'live-values', 'parcels.csv', '--events', 'x'], /--events does not apply/],
  [['export', 'ledger', 'june.zip', '--key', 'key'], /exists/],
  [['export', 'new', 'new.zip', '--key', 'key'], /no ledger/],
  [['verify', 'ledger'], /is a ledger/],
  [['verify', 'new'], /no such file/],
  [['trace', 'june.zip', '048217009'], /Did you mean "048-217-009"/],
])('exits 2 and writes nothing for %j', (args, message) => {
  expect(ws.tieout(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(existsSync(ws.path('new'))).toBe(false);
});

it('has the version of its package, and every command in the manual', () => {
  expect(JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8')).version).toBe(VERSION);
  const commands = ws
    .tieout('--help')
    .stdout.split('Commands:')[1]
    .match(/(?<=^ {2})[a-z-]+/gm);
  const manual = readFileSync(join(projectRoot, 'docs/cli.md'), 'utf8');
  expect(commands.length).toBeGreaterThan(15);
  expect(commands.filter((name) => name !== 'help' && !manual.includes(`tieout ${name} `))).toEqual([]);
});
