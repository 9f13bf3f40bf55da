import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { importFile } from '../../../core/author/import/ingest.js';
import { makeManifest, recordManifest } from '../../../core/author/manifests/record.js';
import { findSecret } from '../../../core/author/manifests/secrets.js';
import { unreadClaims, unwrap } from '../../../core/author/manifests/unwrap.js';
import { fileAddress } from '../../../core/format/hashing/file-address.js';
import { float } from '../../../core/format/hashing/python-json.js';
import { parsePythonJson } from '../../../core/format/hashing/python-json.js';
import { readManifest } from '../../../core/verifier/manifests/manifest.js';
import { Unreadable } from '../../../core/verifier/manifests/members.js';
import { BILLING, BILLING_DIGEST, OUTPUT, STAGE, checked, hex, pipeline, wrapped } from './support.js';

const read = (document) => readManifest(unwrap(parsePythonJson(JSON.stringify(document))), 1, '2026-07-01T00:00:00Z');
const days = [1, 2, 3].map((day) => ({
  interval: [day, day + 1],
  source_snapshot: `in-${day}`,
  output_snapshot: `out-${day}`,
}));
const { name, grain, ...COUNTS } = STAGE;

describe('files', () => {
  const lines = days.map((day) => JSON.stringify(day));
  it.each([
    ['an array', JSON.stringify(days, null, 2)],
    ['JSON Lines with CRLF and blanks', `\ufeff${lines.join('\r\n\r\n')}\r\n`],
    ['objects one after another', days.map((day) => JSON.stringify(day, null, 1)).join('\n')],
    ['a list under a key', JSON.stringify({ manifests: days })],
  ])('reads %s, and appends nothing the second time', async (_, text) => {
    const { add } = pipeline();
    expect(await add(text)).toMatchObject({ read: 3, accepted: 3, warnings: [] });
    expect(await add(days)).toMatchObject({ repeats: 3, appended: 0 });
  });

  it('reads a folder, and quarantines a broken file in it', async () => {
    const { ws, ledger, check } = pipeline();
    ws.write('runs/a.json', Buffer.from(`\ufeff${lines[0]}`, 'utf16le'));
    ws.write('runs/deeper/b.jsonl', `${lines[1]}\n${lines[2]}`);
    ws.write('runs/c.json', '{\n"a": ');
    ws.write('runs/notes.txt', 'x');
    const warnings = [expect.stringContaining('notes.txt')];
    expect(await importFile(ledger, 'manifests', ws.path('runs'))).toMatchObject({
      accepted: 3,
      quarantined: 1,
      warnings,
    });
    expect((await check()).result.quarantine()).toMatchObject([{ file: 'c.json', place: 'line 2, column 6' }]);
  });

  it('quarantines bad lines once, with line and reason but without their text', async () => {
    const { ws, add, check } = pipeline();
    const text = [
      lines[0],
      '{"password": "hunter2" oops}',
      '{"a": 1, "a": 2}',
      '7',
      '{"colour": "red"}',
      lines[1],
    ].join('\n');
    const { refusals } = await add(text);
    expect(refusals.map(({ place }) => place)).toEqual([2, 3, 4, 5].map((line) => `runs.json, line ${line}`));
    expect(await add(text)).toMatchObject({ quarantined: 4, appended: 0 });
    expect((await check()).result.counts.quarantined).toBe(4);
    expect(readFileSync(ws.path('ledger/evidence.sqlite'), 'latin1')).not.toContain('hunter2');
  });

  it.each([
    ['', 'empty-file'],
    ['[\n{"a": 1},\n{"a": }\n]', 'json-syntax'],
  ])('stores nothing from %j', async (text, code) => {
    const { ledger, add } = pipeline();
    await expect(add(text)).rejects.toMatchObject({ code, file: expect.stringContaining('runs.json') });
    expect(existsSync(ledger)).toBe(false);
  });
});

describe('spellings', () => {
  it.each([
    {
      manifest: BILLING,
      manifestDigest: `sha256:${BILLING_DIGEST}`,
      outputSha256: hex(OUTPUT),
      stageCounts: { bill: { grain, ...COUNTS } },
    },
    {
      Manifest: JSON.stringify(BILLING),
      claimed_digest: BILLING_DIGEST.toUpperCase(),
      output: { checksum: hex(OUTPUT) },
      grain,
      counts: COUNTS,
    },
    {
      manifest: BILLING,
      sha256: BILLING_DIGEST,
      checksum: hex(OUTPUT),
      stages: [{ stage: name, grain, counts: COUNTS, duration_ms: 5 }],
    },
    {
      manifest: BILLING,
      digest: BILLING_DIGEST,
      output_checksums: { 'snap-42': hex(OUTPUT) },
      grain,
      ...COUNTS,
      extracted: '1,147',
    },
    { ...BILLING, digest: BILLING_DIGEST, output_checksum: hex(OUTPUT), stages: [STAGE] },
    wrapped({ manifest: undefined, pinned: BILLING }),
    { ...BILLING, digest: BILLING_DIGEST, output_checksum: hex(OUTPUT), stages: [STAGE], run_id: 'r1' },
  ])('finds the same claims in form %#', async (document) => {
    const { runs, imported } = await checked(document);
    expect(runs).toMatchObject([{ status: 'verified', digest: BILLING_DIGEST, stages: [{ grain, ...COUNTS }] }]);
    expect(imported.warnings).toEqual([]);
  });

  it.each([
    [['orders@v3', { name: 'rates', snapshot: 12 }]],
    [{ orders: 'v3', rates: { version: 12 } }],
    [
      [
        { dataset: 'orders', snapshot_id: 'v3' },
        { table: 'rates', version: '12' },
      ],
    ],
  ])('reads explicit inputs %j', (inputs) => {
    expect(read({ inputs }).run.inputs).toMatchObject([
      { name: 'orders', version: 'v3' },
      { name: 'rates', version: '12' },
    ]);
  });

  it('takes a pipeline’s own settings for what they are', () => {
    const { run } = read({
      ...BILLING,
      stage: 'prod',
      stages: ['extract', 'load'],
      retention: '30d',
      config_hash: 'abc',
    });
    expect(run).toMatchObject({ stages: [], retention: [], claimedDigest: null });
  });

  it.each([
    [{ body_digest: hex('') }, /"body_digest" looks like a claim/],
    [{ claims: { output_checksum: hex('') } }, /"output_checksum" looks like a claim/],
    [{ digest: 7 }, /"digest" must be a hash/],
    [{ manifest_digest: hex('') }, /second digest/],
    [{ stages: [{ ...STAGE, rejected: 3 }] }, /"rejected" is not one of the stage counts/],
    [{ stages: [{ ...STAGE, deleted: -2 }] }, /"deleted" is not a count/],
    [{ stages: [{ ...STAGE, deleted: 'two' }] }, /"deleted" is not a count/],
    [{ stages: [{ name, accepted: 1 }] }, /no extracted count/],
    [{ stages: 'balanced' }, /"stages" looks like a claim/],
    [{ retention: '01/02/2027' }, /2026-06-30/],
  ])('quarantines a claim that it cannot check, until it is mended (%#)', async (claims, reason) => {
    const { add, check } = pipeline();
    expect((await add(wrapped(claims))).refusals).toMatchObject([{ reason: expect.stringMatching(reason) }]);
    expect((await check()).codes).toEqual(['warning run-quarantined']);
    await add(wrapped());
    expect((await check()).codes).toEqual([]);
  });

  it('warns of a claim in the manifest that nothing checks', async () => {
    const { warnings } = await pipeline().add({ ...BILLING, output_crc: '1a', metrics: { load: COUNTS } });
    expect(warnings.join()).toMatch(/"output_crc" is kept, but nothing checks it.*"extracted" is kept/);
  });

  it('reads any JSON or says why not, and never crashes', () => {
    const key = fc.constantFrom(
      ...Object.keys({ ...wrapped(), ...BILLING, ...STAGE }),
      ...[
        'inputs',
        'outputs',
        'output',
        'supersedes',
        'retention',
        'until',
        'consumers',
        'value',
        'algorithm',
        'repair',
        '__proto__',
        '',
      ],
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const property = fc.property(fc.dictionary(key, value), (document) => {
      const parsed = parsePythonJson(JSON.stringify(document));
      findSecret(parsed);
      try {
        expect(read(document).digest).toHaveLength(64);
        unreadClaims(unwrap(parsed));
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
      }
    });
    fc.assert(property, { seed: 5, numRuns: process.env.TIEOUT_LONG ? 40_000 : 500 });
  });
});

describe('a folder of outputs', () => {
  async function statusesWith(files, claimed, outputs = ['out-1', 'out-2', 'out-3']) {
    const { ws, add, check } = pipeline();
    for (const [file, content] of Object.entries(files)) ws.write(`out/${file}`, content);
    const documents = claimed.map((content, at) =>
      wrapped({ output_checksum: hex(content) }, { interval: [at, at + 1], outputs: [outputs[at]] }),
    );
    await add(documents, { sources: ws.path('out') });
    return (await check()).statuses;
  }

  it('matches by content, else by name so that a wrong checksum fails', async () => {
    const statuses = await statusesWith({ 'x.bin': 'one', 'OUT-2.csv': 'changed' }, ['one', 'two', 'three']);
    expect(statuses).toEqual(['verified', 'failed', 'needs-review']);
  });

  it('catches checksums that were swapped', async () => {
    expect(await statusesWith({ 'out-1.csv': 'one', 'out-2.csv': 'two' }, ['two', 'one'])).toEqual([
      'failed',
      'failed',
    ]);
  });

  it('does not blame an earlier run for a file that a later one overwrote', async () => {
    expect(await statusesWith({ 'daily.csv': 'new' }, ['old', 'new'], ['daily', 'daily'])).toEqual([
      'needs-review',
      'verified',
    ]);
  });
});

describe('the library', () => {
  it('makes and records a manifest that verifies', async () => {
    const { ws, ledger, check } = pipeline();
    const file = ws.write('out.csv', OUTPUT);
    expect(makeManifest(BILLING).digest).toBe(BILLING_DIGEST);
    const envelope = makeManifest(
      { ...BILLING, parameters: { rate: float(1) } },
      { output_checksum: await fileAddress(file), stages: [STAGE] },
    );
    await recordManifest(ledger, envelope, { outputFiles: [file] });
    expect((await check()).runs).toMatchObject([
      { status: 'verified', manifest: expect.stringContaining('"rate":1.0') },
    ]);
    expect((await recordManifest(ledger, envelope, { outputFiles: [file] })).appended).toBe(0);
  });

  it('throws back what it cannot store', async () => {
    const { ledger } = pipeline();
    expect(() => makeManifest({ parameters: { password: 'x' } })).toThrow(/"manifest.parameters.password"/);
    await expect(
      recordManifest(ledger, makeManifest(BILLING, { stages: [{ ...STAGE, deleted: 0.5 }] })),
    ).rejects.toThrow(/not a count/);
    expect(existsSync(ledger)).toBe(false);
  });
});
