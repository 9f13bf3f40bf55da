// Someone without the keys changes a review or a proof. TIEOUT_LONG=1 runs 3,000 cases here.
import { appendFileSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { writeProof } from '../../core/audit/proof/write-proof.js';
import { Review } from '../../core/audit/review/review.js';
import { stamp } from '../../core/author/records/stamp.js';
import { allowedSignersLine } from '../../core/format/signing/trust-list.js';
import { withExamination } from '../../core/verifier/examination.js';
import { verify } from '../../core/verifier/verify.js';
import { TRANSFORM, sealed, smallLedger, testSigner } from '../support/evidence.js';
import { isLongRun, mutants } from '../support/mutations.js';
import { workspace } from '../support/workspace.js';

const CASES = isLongRun ? 1500 : 30;
const patience = { timeout: isLongRun ? 3_600_000 : undefined };
const ws = workspace();
let bundle, signers, review, proof;

beforeAll(async () => {
  const ledger = await smallLedger(ws);
  const prose = {
    transform: TRANSFORM,
    mapping: ws.path('taxonomy.csv'),
    source: ws.write('minutes.html', '<p>Rezoned.</p>'),
  };
  await stamp(ledger, ws.write('rezoned.csv', 'parcel_id,raw_value\n900,Commercial\n'), prose);
  ({ bundle, signers } = await sealed(ws, ledger));
  const reviewer = testSigner('auditor@example.org');
  appendFileSync(signers, `${allowedSignersLine(reviewer.name, reviewer.publicKey)}\n`);
  await withExamination(bundle, async (examination) => {
    const indexes = [...examination.records.select()];
    const own = Review.open(examination, ws.path('good.tieout-review'), reviewer);
    for (const index of indexes.toReversed()) {
      own.conclude({ verdict: 'sign-off', subjects: [{ type: 'entry', seq: examination.records.row(index).seq }] });
    }
    await writeProof(examination, indexes[0], ws.path('good.tieout-proof'));
  });
  [review, proof] = ['review', 'proof'].map((what) => readFileSync(ws.path(`good.tieout-${what}`)));
});

/** A format that this version does not know is refused, which is no pass either. */
const unlessRefused = (report) =>
  report.catch((error) => (/-format$/.test(error.code) ? undefined : Promise.reject(error)));

describe('a review', () => {
  const path = ws.path('case.tieout-review');
  const withReview = (bytes) => verify(bundle, { signers, reviews: [ws.write('case.tieout-review', bytes)] });
  const linesOf = (bytes) => bytes.toString().match(/.*\n/g) ?? [];

  async function expectCaught(changed, label) {
    const report = await unlessRefused(withReview(changed));
    if (!report) return expect(changed.toString('latin1', 0, 12), label).not.toBe('{"format":1,');
    expect(report.verdict, label).toBe('fail');
    expect(report.findings, label).toContainEqual(expect.objectContaining({ severity: 'error', path }));
  }

  it('unchanged, is what makes the bundle pass', async () => {
    expect((await verify(bundle, { signers })).verdict).toBe('incomplete');
    expect((await withReview(review)).verdict).toBe('pass');
  });

  it('fails with any change to its bytes, and is named', patience, async () => {
    for (const { label, changed } of mutants(review, CASES, 'review')) {
      const isEarlierState = changed.at(-1) === 10 && review.subarray(0, changed.length).equals(changed);
      if (!isEarlierState) await expectCaught(changed, label);
    }
  });

  it('fails with a line removed, repeated or moved', async () => {
    const lines = linesOf(review);
    for (let at = 0; at < lines.length - 1; at++) {
      await expectCaught(Buffer.from(lines.toSpliced(at, 1).join('')), `without line ${at}`);
      await expectCaught(Buffer.from(lines.toSpliced(at, 0, lines[at]).join('')), `line ${at} twice`);
      await expectCaught(Buffer.from(lines.toSpliced(at, 2, lines[at + 1], lines[at]).join('')), `line ${at} later`);
    }
  });

  it('shows another head when it is cut between lines', async () => {
    const heads = new Set();
    const lines = linesOf(review);
    for (let kept = 1; kept <= lines.length; kept++)
      heads.add((await withReview(lines.slice(0, kept).join(''))).reviews[0].head);
    expect(heads.size).toBe(4);
  });
});

describe('a proof', () => {
  const withProof = (bytes) => verify(ws.write('case.tieout-proof', bytes), { signers });
  /** Where the lines of a signature's armour break is no part of what it says. */
  const unwrapped = (bytes) =>
    bytes.toString('latin1').replace(/"signature":"[^"]*"/, (text) => text.replaceAll('\\n', ''));

  it('passes unchanged', async () => {
    expect(await withProof(proof)).toMatchObject({ verdict: 'pass', records: { total: 1, verified: 1 } });
  });

  it('fails with any change to its bytes, and names the file or entry', patience, async () => {
    for (const { label, changed } of mutants(proof, CASES, 'proof')) {
      const report = await unlessRefused(withProof(changed));
      if (!report) expect(changed.toString(), label).not.toMatch(/^tieout-proof 1\n.*\\"format\\": 1,/);
      else if (report.verdict === 'pass') expect(unwrapped(changed), label).toBe(unwrapped(proof));
      else {
        const isNamed = report.findings.some(
          ({ severity, path, seq }) => severity === 'error' && (path ?? seq) !== undefined,
        );
        expect([report.verdict, isNamed], label).toEqual(['fail', true]);
      }
    }
  });

  it('does not pass without any one entry that the value rests on', async () => {
    const [first, header] = proof.toString().split('\n', 2);
    const blobs = proof.subarray(Buffer.byteLength(`${first}\n${header}\n`));
    const content = JSON.parse(header);
    for (const [at, { kind }] of content.entries.entries()) {
      // Each of these two says again what the batch and the other do, for a plain table.
      if (kind === 'mapping/1' || kind === 'recipe/1') continue;
      const shorter = JSON.stringify({ ...content, entries: content.entries.toSpliced(at, 1) });
      const report = await withProof(Buffer.concat([Buffer.from(`${first}\n${shorter}\n`), blobs]));
      expect(report.verdict, `without ${kind}`).not.toBe('pass');
    }
  });
});
