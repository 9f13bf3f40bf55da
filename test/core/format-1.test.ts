// What was stored with format 1 opens, whole, in every later version.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { ledgerStatus } from '../../core/author/records/status.js';
import { verify } from '../../core/verifier/verify.js';
import { PARCELS, TRANSFORM, appendEntry, reseal, sealed, smallLedger, testSigner } from '../support/evidence.js';
import { projectRoot, workspace } from '../support/workspace.js';

const fixture = (name = '') => join(projectRoot, 'test/fixtures/format-1', name);
const signers = fixture('allowed_signers');
const GAPS = { 'needs-review': 1, failed: 0, irrecoverable: 2, quarantined: 1, unstamped: 1 };
const JULY = {
  records: { total: 322, verified: 317, ...GAPS },
  kinds: {
    'row-provenance': { total: 62, verified: 60, quarantined: 2 },
    manifests: { total: 17, verified: 14, 'needs-review': 1, failed: 1, quarantined: 1 },
    enrichments: { total: 179, verified: 2, 'needs-review': 176, quarantined: 1 },
  },
};
const codes = ({ findings }, severity) =>
  findings.filter((finding) => finding.severity === severity).map(({ code }) => code);

it('keeps the fixtures as they were released', () => {
  const names = readdirSync(fixture(), { recursive: true }).filter(
    (name) => name !== 'README.md' && statSync(fixture(name)).isFile(),
  );
  const digest = names.sort().reduce((hash, name) => hash.update(readFileSync(fixture(name))), createHash('sha256'));
  expect(digest.digest('hex')).toBe('713743a9cccc72b4b86b430a2d0d44633e3a3b17e3dcbca2c27ba04351e664c2');
});

it('opens a bundle, which its reviews bring to a pass', async () => {
  const reviews = ['auditor', 'partner'].map((name) => fixture(`${name}.tieout-review`));
  expect(await verify(fixture('june.zip'), { signers })).toMatchObject({
    verdict: 'incomplete',
    records: { verified: 318, ...GAPS },
  });
  expect(await verify(fixture('june.zip'), { signers, reviews })).toMatchObject({
    verdict: 'pass',
    reviews: [
      { status: 'trusted', completed: true, head: '6b586b8cb2650f75571fcc729ae5823e1d91d1ba4eeb647c6dc5ca63b990c95e' },
      { status: 'trusted', head: '9cf33b65c099cb16c3adb6acfacc41cbf6ddef1dea67e62a4041b9c12cab943d' },
    ],
  });
});

it('opens the next period, with its overridden export, and one tenant’s bundle', async () => {
  const july = await verify(fixture('july.zip'), { signers, since: fixture('june.zip') });
  expect(july).toMatchObject(JULY);
  expect(codes(july, 'error')).toEqual(['stage-unbalanced']);
  const tenant = await verify(fixture('one-tenant.zip'), { signers });
  expect(tenant).toMatchObject({ errors: 0, kinds: { enrichments: { total: 23 } } });
  expect([...codes(july, 'warning'), ...codes(tenant, 'warning')]).not.toContain('unknown-kind');
});

it('opens a proof', async () => {
  expect(await verify(fixture('048-217-009.tieout-proof'), { signers })).toMatchObject({
    verdict: 'pass',
    records: { total: 1, verified: 1 },
  });
});

it('opens a ledger, and goes on from it', async () => {
  const ws = workspace();
  cpSync(fixture('ledger'), ws.path('ledger'), { recursive: true });
  expect(await ledgerStatus(ws.path('ledger'))).toMatchObject(JULY);
  await stamp(ws.path('ledger'), ws.write('more.csv', PARCELS), {
    transform: TRANSFORM,
    identityMapping: true,
    dataset: 'more',
  });
  ws.tieout('keygen', 'key', '--name', 'successor');
  expect(ws.tieout('export', 'ledger', 'august', '--key', 'key', '--override', 'Fictional deadline').status).toBe(0);
  const august = await verify(ws.path('august'), { since: fixture('july.zip') });
  expect([august.records.verified, codes(august, 'error')]).toEqual([320, ['stage-unbalanced']]);
});

it('says incomplete of a kind that it does not know, and refuses a newer format', async () => {
  const ws = workspace();
  const { bundle, signers: own } = await sealed(ws, await smallLedger(ws));
  expect((await verify(bundle, { signers: own })).verdict).toBe('pass');
  reseal(ws, bundle, (db) => appendEntry(db, 'value/2', { anything: true }));
  expect(await verify(bundle, { signers: own })).toMatchObject({
    verdict: 'incomplete',
    todo: [expect.stringContaining('newer Tieout')],
  });

  const seal = Buffer.from(
    JSON.stringify({ ...JSON.parse(readFileSync(join(bundle, 'seal.json'), 'utf8')), format: 2 }),
  );
  ws.write(`${bundle.slice(ws.folder.length)}/seal.json`, seal);
  ws.write(`${bundle.slice(ws.folder.length)}/seal.json.sig`, testSigner().sign('tieout-seal', seal));
  expect(ws.tieout('verify', bundle, '--signers', own)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/format 2.*newer/i),
  });
});
