import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { blobPath } from '../../../core/format/hashing/address.js';
import { BILLING, BILLING_DIGEST, OUTPUT, STAGE, checked, digestOf, hex, pipeline, wrapped } from './support.js';

const CORRECTED = { ...BILLING, rate_snapshot: 'rates-13', output_snapshot: 'snap-43' };

describe('one manifest', () => {
  it('is verified when its digest and its enclosed output recompute', async () => {
    const { runs, codes } = await checked(wrapped({ digest: BILLING_DIGEST }));
    expect(codes).toEqual([]);
    expect(runs).toMatchObject([{ status: 'verified', id: BILLING_DIGEST, interval: ['47', '48'] }]);
    expect(runs[0].inputs.map(({ name }) => name)).toEqual(['rates-12', 'snap-41']);
    expect(runs[0].stages[0].arithmetic[0].text).toBe('1,147 extracted = 1,139 accepted + 6 quarantined + 2 deleted');
  });

  it.each([
    ['a changed manifest', { manifest: CORRECTED }, 'manifest-digest'],
    ['a digest that is no digest', { digest: 'abc' }, 'manifest-digest'],
    ['a wrong checksum', { output_checksum: hex('other') }, 'output-checksum'],
    ['a wrong MD5', { output_checksum: hex('other', 'md5') }, 'output-checksum'],
    ['a lost row', { stages: [{ ...STAGE, deleted: 1 }] }, 'stage-unbalanced'],
    ['more published than accepted', { stages: [{ ...STAGE, published: 1140 }] }, 'stage-unbalanced'],
    ['a missing link', { supersedes: hex('gone') }, 'manifest-link-missing'],
    ['a correction of nothing', { run_type: 'correction' }, 'manifest-link-missing'],
    ['a link to itself', { supersedes: BILLING_DIGEST }, 'manifest-cycle'],
  ])('fails for %s', async (_, claims, code) => {
    expect(await checked(wrapped(claims))).toMatchObject({
      statuses: ['failed'],
      codes: [`error ${code}`],
      summary: { verdict: 'fail' },
    });
  });

  it.each([
    ['a bare manifest', BILLING, /No digest/],
    ['no digest', wrapped({ digest: undefined }), /No digest/],
    ['no checksum', wrapped({ output_checksum: undefined }), /No output checksum/],
    ['an unknown checksum', wrapped({ output_checksum: 'crc32:1a2b3c4d' }), /cannot be recomputed/],
    ['no grain', wrapped({ stages: [{ ...STAGE, grain: undefined }] }), /no grain/],
    ['no published count', wrapped({ stages: [{ ...STAGE, published: undefined }] }), /published/],
    ['a second output', wrapped({}, { ...BILLING, outputs: ['audit@1'] }), /No checksum is claimed by name/],
    ['a replay of nothing', wrapped({ run_type: 'replay' }), /no earlier run/],
  ])('needs review with %s', async (_, document, doubt) => {
    const { runs, codes } = await checked(document);
    expect([runs[0].status, codes]).toEqual(['needs-review', []]);
    expect(runs[0].doubts[0]).toMatch(doubt);
  });

  it('needs review until its output is enclosed, and fails if that is then altered', async () => {
    const { ws, add, check } = pipeline();
    await add(wrapped());
    expect((await check()).statuses).toEqual(['needs-review']);
    expect(await add(wrapped(), { source: ws.write('out.csv', OUTPUT) })).toMatchObject({ accepted: 0, repeats: 1 });
    expect((await check()).statuses).toEqual(['verified']);
    writeFileSync(ws.path('ledger', blobPath(`sha256:${hex(OUTPUT)}`)), OUTPUT.replace('10', '90'));
    expect(await check()).toMatchObject({ statuses: ['failed'], codes: ['error output-damaged'] });
  });

  it.each([
    [`SHA256:${hex(OUTPUT).toUpperCase()}`, OUTPUT],
    [hex(OUTPUT, 'md5'), OUTPUT],
    [`md5:${Buffer.from(hex(OUTPUT, 'md5'), 'hex').toString('base64')}`, OUTPUT],
    [{ algorithm: 'sha-512', value: hex(OUTPUT, 'sha512') }, OUTPUT],
    [hex('{"a":1.0,"b":"\\u00e9"}'), '{"b": "é",\n "a": 1.00}'],
  ])('recomputes a checksum in any usual form (%#)', async (output_checksum, output) => {
    expect((await checked(wrapped({ output_checksum }), output)).statuses).toEqual(['verified']);
    expect((await checked(wrapped({ output_checksum }), output.replace('1', '2'))).statuses).toEqual(['failed']);
  });

  it('warns of inputs without a version, and of those past retention', async () => {
    const manifest = { inputs: ['orders', 'rates@latest', 'zones@7'], output_snapshot: 's' };
    const { runs } = await checked(wrapped({ retention: { zones: '2020-01-31', rates: '2999-01-01' } }, manifest));
    expect(runs[0].findings.map(({ code, severity, message }) => [code, severity, /"(.*?)"/.exec(message)[1]])).toEqual(
      [
        ['input-unversioned', 'warning', 'orders'],
        ['input-unversioned', 'warning', 'rates'],
        ['input-expired', 'warning', 'zones'],
      ],
    );
  });
});

describe('between manifests', () => {
  it('tells an identical replay from a failed retry', async () => {
    const same = await checked([wrapped({ run_id: 'a' }), wrapped({ run_id: 'b', run_type: 'replay' })]);
    expect(same.runs).toMatchObject([
      { status: 'verified', label: 'run' },
      { status: 'verified', label: 'identical-replay' },
    ]);
    const other = await checked([wrapped(), wrapped({ output_checksum: hex('other') })]);
    expect(other).toMatchObject({
      statuses: ['failed', 'failed'],
      codes: ['error failed-retry', 'error failed-retry'],
    });
  });

  it('sees a failed retry whose checksums lie inside the manifests', async () => {
    const attempt = (run_id, checksum) => ({ run_id, inputs: ['a@1'], outputs: [{ name: 'b', checksum }] });
    expect((await checked([attempt('1', hex(OUTPUT)), attempt('2', hex('x'))])).statuses).toEqual(['failed', 'failed']);
  });

  it('does not take the next run over unpinned inputs for a retry', async () => {
    const day = (run_id, checksum) => ({ run_id, inputs: ['a'], outputs: [{ name: 'b', checksum }] });
    expect((await checked([day('1', hex(OUTPUT)), day('2', hex('x'))])).statuses).toEqual([
      'needs-review',
      'needs-review',
    ]);
  });

  it('cannot be made to pass a retry by a change of algorithm', async () => {
    const { ws, add, check } = pipeline();
    const source = [ws.write('a', OUTPUT), ws.write('b', 'other')];
    await add([wrapped(), wrapped({ output_checksum: hex('other', 'md5') })], { source });
    expect((await check()).statuses).toEqual(['needs-review', 'needs-review']);
  });

  it.each([`sha256:${BILLING_DIGEST}`, 'first'])('links a correction to %s, in either order', async (supersedes) => {
    const { runs, codes } = await checked([
      wrapped({ run_id: 'second', supersedes }, CORRECTED),
      wrapped({ run_id: 'first' }),
    ]);
    expect(codes).toEqual([]);
    expect(runs).toMatchObject([{ label: 'correction', supersedes: ['first'] }, { supersededBy: ['second'] }]);
  });

  it('fails the members of a cycle, and only those', async () => {
    const [a, b, c] = [1, 2, 3].map((n) => ({ ...BILLING, output_snapshot: `s${n}` }));
    const links = [
      wrapped({ supersedes: [digestOf(b), digestOf(c)] }, a),
      wrapped({ supersedes: digestOf(a) }, b),
      wrapped({}, c),
    ];
    expect((await checked(links)).statuses).toEqual(['failed', 'failed', 'verified']);
  });

  it('leaves a corrected fault for a person to accept', async () => {
    const unbalanced = wrapped({ stages: [{ ...STAGE, deleted: 0 }] });
    const { statuses, codes, result } = await checked([unbalanced, wrapped({ supersedes: BILLING_DIGEST }, CORRECTED)]);
    expect([statuses, codes, result.exportRefusals]).toEqual([
      ['needs-review', 'verified'],
      ['warning stage-unbalanced'],
      [],
    ]);
  });

  it('labels a forward repair, and fails one that calls itself a replay', async () => {
    const after = (claims) => checked([wrapped(), wrapped({ supersedes: BILLING_DIGEST, ...claims }, CORRECTED)]);
    for (const claims of [
      { run_type: 'forward-repair' },
      { forward_repair: true },
      { repair: 'forward' },
      { kind: 'forward_repair' },
    ]) {
      expect(await after(claims)).toMatchObject({
        runs: [{}, { label: 'forward-repair' }],
        codes: ['warning forward-repair'],
      });
    }
    expect((await after({ run_type: 'identical_replay' })).codes).toEqual(['error replay-not-identical']);
    expect((await after({ supersedes: undefined, replay_of: BILLING_DIGEST })).codes).toEqual([
      'error replay-not-identical',
    ]);
  });

  it('does not verify two manifests that wrote one snapshot with no link', async () => {
    const rivals = await checked([wrapped(), wrapped({}, { ...BILLING, rate_snapshot: 'rates-13' })]);
    expect(rivals).toMatchObject({ statuses: ['needs-review', 'needs-review'], codes: ['warning manifest-unlinked'] });
  });
});

it('gives the workpaper its runs and their arithmetic, failures first', async () => {
  const { result } = await checked([wrapped(), wrapped({ stages: [{ ...STAGE, published: 9 }] }, CORRECTED)]);
  const [runs, stages] = result.tables();
  expect(runs.rows.map((row) => row.slice(1))).toEqual([
    ['47 to 48', 'rates-13, snap-41', 'snap-43', 'Failed'],
    ['47 to 48', 'rates-12, snap-41', 'snap-42', 'Verified'],
  ]);
  expect(stages.rows.map((row) => row.at(-1))).toEqual(['No', 'Yes', 'Yes']);
  expect(stages.rows[0][3]).toContain('9 published, but 1,139 accepted (off by 1,130)');
});
