import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { writeProof } from '../../../core/audit/proof/write-proof.js';
import { Review } from '../../../core/audit/review/review.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { retire } from '../../../core/author/records/declare.js';
import { verify } from '../../../core/verifier/verify.js';
import { sealed } from '../../support/evidence.js';
import { SIGNERS, ana, codesOf, examined, mixedLedger, stampTable } from '../../support/reviewing.js';
import { lacksProgram, projectRoot, workspace } from '../../support/workspace.js';

const ws = workspace();
const signers = ws.write('signers', SIGNERS);
let whole, bytes;
let proofs = 0;
const cut = (id, from = whole, target = ws.path(`${++proofs}.tieout-proof`)) =>
  writeProof(from.examination, from.row(id).index, target);
const check = (content) => verify(ws.write('given.tieout-proof', content), { signers });

/** The proof with its header, and perhaps its blobs, changed. */
function edited(edit) {
  const [start, end] = [bytes.indexOf('{'), bytes.indexOf('\n', bytes.indexOf('{'))];
  const header = JSON.parse(bytes.subarray(start, end));
  const blobs = edit(header, bytes.subarray(end + 1)) ?? bytes.subarray(end + 1);
  return Buffer.concat([Buffer.from(`tieout-proof 1\n${JSON.stringify(header)}\n`), blobs]);
}

beforeAll(async () => {
  const ledger = await mixedLedger(ws, { failing: true });
  await stampTable(ws, 'ledger', 'july.csv', 'parcel_id,raw_value\n048-217-010,Commercial\n');
  await retire(ledger, { ids: ['P-2'], reason: 'Merged' });
  whole = await examined((await sealed(ws, ledger, 'whole.zip')).bundle);
  bytes = readFileSync((await cut('048-217-009')).path);
});

describe('a proof', () => {
  it.each([
    ['048-217-009', 'verified', 'pass'],
    ['048-217-010', 'verified', 'pass'],
    ['P-1', 'needs-review', 'incomplete'],
    ['Q-1', 'quarantined', 'incomplete'],
    ['F-1', 'failed', 'fail'],
  ])('of %s shows alone what the bundle does: %s', async (id, status, verdict) => {
    const { path } = await cut(id);
    const report = await verify(path, { signers });
    expect(report).toMatchObject({ type: 'proof', verdict, records: { total: 1, [status]: 1 }, omitted: 0 });
    expect(report.seal.digest).toBe(whole.examination.evidence.seal.digest);
    expect(report.not_proven.join()).toMatch(/no later row/);
    const history = ({ examination, row }) => examination.records.detail(row(id).index).history;
    expect(history(await examined(path))).toEqual(history(whole));
  });

  it('lists what it discloses, and holds nothing of other sources', async () => {
    const { files, summary, path } = await cut('P-1');
    expect(files.map(({ name }) => name).sort()).toEqual(['minutes.bin', 'taxonomy.csv']);
    expect(summary.join()).toMatch(/The whole source "minutes.bin"/);
    expect(readFileSync(path, 'latin1')).not.toMatch(/048-217|parcels\.csv|F-1/);
  });

  it('carries the live row that fails a record', async () => {
    const live = `parcel_id,zoning_code,lineage_id\n007,TR,${whole.row('007').token}\n`;
    await importFile(await mixedLedger(ws, { name: 'live' }), 'live-values', ws.write('live.csv', live));
    const { path } = await cut('007', await examined((await sealed(ws, ws.path('live'))).bundle));
    expect((await verify(path, { signers })).records).toMatchObject({ total: 1, failed: 1 });
  });

  it('is refused where it would show more than the bundle does', async () => {
    const { examination, row } = whole;
    const records = Object.create(examination.records);
    const ownRowsOnly = (detail) => detail.supportingEntries.filter((seq) => seq !== detail.seq);
    records.detail = (index) => ({
      ...examination.records.detail(index),
      supportingEntries: ownRowsOnly(examination.records.detail(index)),
    });
    const forgetful = { examination: Object.create(examination, { records: { value: records } }), row };
    await expect(cut('048-217-010', forgetful, ws.write('refused/x', '') + '2')).rejects.toThrow(/would not show that/);
    expect(readdirSync(ws.path('refused'))).toEqual(['x']);
  });

  it('takes a review of its bundle', async () => {
    const review = Review.open(whole.examination, ws.path('review'), ana);
    review.conclude({ verdict: 'sign-off', subjects: [whole.tokenOf('P-1'), whole.record('007')] });
    const verdictOf = async (id) => (await verify((await cut(id)).path, { signers, reviews: [review.path] })).verdict;
    expect([await verdictOf('P-1'), await verdictOf('Q-1')]).toEqual(['pass', 'incomplete']);
  });

  it('spans a log and a source of many slices', async () => {
    const rows = Array.from({ length: 13_000 }, (_, at) => `L-${at},Commercial,${'.'.repeat(90)}\n`);
    await stampTable(ws, 'long', 'long.csv', `parcel_id,raw_value,padding\n${rows.join('')}`);
    const long = await examined((await sealed(ws, ws.path('long'))).bundle);
    for (const id of ['L-4100', 'L-12999'])
      expect((await verify((await cut(id, long)).path, { signers })).verdict).toBe('pass');
  });

  it('is not cut over a file, into or from a damaged bundle, or of a retired record', async () => {
    await expect(cut('007', whole, signers)).rejects.toThrow(/already exists/);
    await expect(cut('P-2')).rejects.toThrow(/is retired/);
    const { bundle } = await sealed(ws, ws.path('ledger'));
    await expect(cut('007', await examined(bundle), join(bundle, 'proof'))).rejects.toThrow(/into a bundle/);
    appendFileSync(join(bundle, 'bagit.txt'), '\n');
    await expect(cut('007', await examined(bundle), ws.path('none'))).rejects.toThrow(/damaged/);
    expect(existsSync(ws.path('none'))).toBe(false);
  });
});

describe('an altered proof', () => {
  it('has a twin that passes', async () => {
    expect((await check(edited(() => {}))).verdict).toBe('pass');
  });

  const value = ({ entries }) => entries.find(({ kind }) => kind === 'value/1');
  it.each([
    [
      'another value',
      'proof-entry-unproven',
      () => edited((h) => void (value(h).body = value(h).body.replace('TR', 'SR'))),
    ],
    ['an entry moved', 'proof-entry-unproven', () => edited((h) => void value(h).seq++)],
    ['its first entry dropped', 'proof-malformed', () => edited((h) => void h.entries.shift())],
    ['an entry repeated', 'proof-malformed', () => edited((h) => void h.entries.push(h.entries.at(-1)))],
    ['an extra key', 'proof-malformed', () => edited((h) => void (h.verdict = 'pass'))],
    ['its files dropped', 'proof-file-missing', () => edited((h) => ((h.blobs = []), Buffer.alloc(0)))],
    [
      'a file added',
      'proof-file-unlisted',
      () => edited((h) => void h.blobs.push({ address: `sha256:${'f'.repeat(64)}`, size: 0 })),
    ],
    [
      'a source changed',
      'proof-file-altered',
      () => edited((_, blobs) => Buffer.from(blobs.toString().replace('007', '008'))),
    ],
    ['a seal changed', 'seal-signature-invalid', () => edited((h) => void (h.seal += '\n'))],
    ['a space in its header', 'proof-malformed', () => bytes.toString().replace('{"seal"', '{ "seal"')],
    ['a byte added', 'proof-malformed', () => Buffer.concat([bytes, Buffer.of(10)])],
    ['a byte cut', 'proof-malformed', () => bytes.subarray(0, -1)],
    ['nothing left', 'proof-malformed', () => ''],
  ])('fails with %s', async (_, code, content) => {
    const report = await check(content());
    expect(report.verdict).toBe('fail');
    expect(codesOf(report)).toContain(code);
  });

  it('is refused if its format is newer', async () => {
    await expect(check(bytes.toString().replace('proof 1', 'proof 2'))).rejects.toThrow(/format 2.*Update/);
  });

  it.skipIf(lacksProgram('python3'))('is told from its twin by the checker in docs/format.md', () => {
    const [, code] = /```python\n(.*?)```/s.exec(readFileSync(join(projectRoot, 'docs/format.md'), 'utf8'));
    const run = (content) =>
      execFileSync('python3', ['-c', code, ws.write('given', content)], {
        cwd: ws.folder,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    expect(run(bytes)).toMatch(/value\/1 \[\d+,"048-217-009","TR"/);
    expect(() => run(edited((h) => void value(h).seq++))).toThrow();
  });
});
