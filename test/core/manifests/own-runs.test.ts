import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportBundle } from '../../../core/author/export/export.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { verify } from '../../../core/verifier/verify.js';
import {
  PARCELS,
  TAXONOMY,
  TRANSFORM,
  appendEntry,
  reseal,
  sealed,
  smallLedger,
  testSigner,
} from '../../support/evidence.js';
import { OUTPUT, STAGE, hex, pipeline, wrapped } from './support.js';

const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ code }) => code);
const bodyOf = (db, kind) => JSON.parse(db.prepare('SELECT body FROM entries WHERE kind = ?').pluck().get(kind));

describe("Tieout's own runs", () => {
  it('balance, hold no paths, and do not hold back a pass', async () => {
    const { ws, ledger, check } = pipeline();
    const options = {
      transform: TRANSFORM,
      mapping: ws.write('taxonomy.csv', TAXONOMY),
      origin: 'https://county.example/a?b=1',
    };
    await stamp(ledger, ws.write('parcels.csv', `${PARCELS}007,Commercial\n`), options);
    const { bundle, signers } = await sealed(ws, ledger);
    expect(await verify(bundle, { signers })).toMatchObject({
      verdict: 'pass',
      kinds: { manifests: { total: 1, verified: 1 } },
    });

    const rows =
      'lineage_id,parcel_id,target_value,source_address,transform_id,mapping_version,recorded_at\n,1,A,,,,\n';
    await importFile(ledger, 'audit-rows', ws.write('audit.csv', rows), {
      mapping: [`v2=${options.mapping}`],
      sources: ws.folder,
    });
    const [stamped, imported] = (await check()).result.runs;
    expect(stamped.stages).toMatchObject([{ extracted: 4, accepted: 3, quarantined: 0, deleted: 1, published: 3 }]);
    expect(stamped.manifest).toContain(options.origin);
    expect(imported).toMatchObject({
      job: 'tieout import audit-rows',
      manifest: expect.stringContaining('v2=taxonomy.csv'),
    });
    expect(stamped.manifest + imported.manifest).not.toContain(ws.folder);
  });

  it('refuse a stamp whose origin holds a password', async () => {
    const { ws, ledger } = pipeline();
    const options = { transform: TRANSFORM, identityMapping: true, origin: 'ftp://me:hunter2@county.example/' };
    await expect(stamp(ledger, ws.write('parcels.csv', PARCELS), options)).rejects.toMatchObject({ code: 'secret' });
    expect(existsSync(ledger)).toBe(false);
  });
});

describe('a dishonest signer', () => {
  it.each([
    ['calls a run Tieout’s own', {}, 'own-run-false'],
    ['hides unbalanced counts in one', { read: 9 }, 'stage-unbalanced'],
    ['gives one a link', { supersedes: hex('') }, 'entry-malformed'],
  ])('%s', async (_, change, code) => {
    const { ws } = pipeline();
    const { bundle, signers } = await sealed(ws, await smallLedger(ws));
    reseal(ws, bundle, (db) =>
      appendEntry(db, 'tieout-run/1', { ...bodyOf(db, 'tieout-run/1'), entries: 1, ...change }),
    );
    expect(errorsOf(await verify(bundle, { signers }))).toContain(code);
  });

  it('cannot pass a bundle that holds nothing but own runs', async () => {
    const { ws } = pipeline();
    const { bundle, signers } = await sealed(ws, await smallLedger(ws));
    reseal(ws, bundle, (db) => {
      const filler = JSON.stringify(bodyOf(db, 'source/1'));
      db.prepare(
        "UPDATE entries SET kind = 'source/1', body = ? WHERE kind NOT IN ('ledger/1', 'source/1', 'tieout-run/1')",
      ).run(filler);
    });
    const report = await verify(bundle, { signers });
    expect([report.verdict, errorsOf(report), report.kinds.manifests.verified]).toEqual(['incomplete', [], 1]);
  });

  it.each([
    ['edits a manifest', 'manifest/1', ['rates-12', 'rates-13'], 'manifest-digest'],
    ['stores it in another form than is hashed', 'manifest/1', ['[47,48]', '[47, 48]'], 'entry-malformed'],
    ['pads it past the limit', 'manifest/1', ['rates-12', 'x'.repeat(1 << 20)], 'entry-malformed'],
    ['makes its counts unreadable', 'manifest/1', [':1147', ':null'], 'entry-malformed'],
    [
      'points an output at another checksum',
      'manifest-output/1',
      ['"checksum":"sha256:', '"checksum":"md5:'],
      'entry-malformed',
    ],
  ])('%s', async (_, kind, [from, to], code) => {
    const { ws, ledger, add } = pipeline();
    await add(wrapped(), { source: ws.write('out.csv', OUTPUT) });
    const { bundle, signers } = await sealed(ws, ledger);
    expect((await verify(bundle, { signers })).verdict).toBe('pass');
    reseal(ws, bundle, (db) =>
      db.prepare('UPDATE entries SET body = replace(body, ?, ?) WHERE kind = ?').run(from, to, kind),
    );
    expect(errorsOf(await verify(bundle, { signers }))).toContain(code);
  });
});

it('export refuses counts that do not balance, and an override does not clear them', async () => {
  const { ws, ledger, add } = pipeline();
  await add(wrapped({ stages: [{ ...STAGE, deleted: 1 }] }));
  const [bundle, signer] = [ws.path('bundle'), testSigner()];
  const arithmetic = '1,147 extracted, but 1,139 accepted + 6 quarantined + 1 deleted = 1,146 (off by 1)';
  await expect(exportBundle(ledger, bundle, { signer })).rejects.toThrow(arithmetic);
  expect(existsSync(bundle)).toBe(false);
  await exportBundle(ledger, bundle, { signer, override: 'Under investigation' });
  const report = await verify(bundle);
  expect([report.verdict, errorsOf(report)]).toEqual(['fail', ['stage-unbalanced']]);
});
