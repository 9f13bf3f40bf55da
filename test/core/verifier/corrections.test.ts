// Voids and withheld files, as entries that any writer could have appended.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { writeProof } from '../../../core/audit/proof/write-proof.js';
import { withExamination } from '../../../core/verifier/examination.js';
import { verify } from '../../../core/verifier/verify.js';
import { addressOf, memberOf } from '../../support/bags.js';
import { forge } from '../../support/forgery.js';
import { history, todoOf } from '../../support/histories.js';
import { codesOf } from '../../support/reviewing.js';

const JUNE = 'parcel_id,raw_value\nA,Transitional\nB,Ranch\n';
const DRAFT = 'parcel_id,raw_value\nA,Commercial\nC,Ranch\n';
const MAPPING = 'raw,target\nTransitional,TR\nRanch,SR\nCommercial,C-2\n';
const WHY = { reason: 'A mistake', recorded_at: '2026-07-02T08:00:00Z' };
const made = history();
const { ws, signers } = made;
let bundle, runs;

beforeAll(async () => {
  const mapping = ws.write('taxonomy.csv', MAPPING);
  runs = [
    await made.stamp(JUNE, { mapping, asOf: '2026-06-01' }),
    await made.stamp(DRAFT, { mapping, asOf: '2062-07-01' }),
  ].map(({ run }) => run);
  bundle = await made.seal();
});

const recordsOf = (path) =>
  withExamination(path, ({ records }) =>
    Array.from(records.select(), (handle) => records.row(handle)).map(
      ({ id, value, status }) => `${id} ${value} ${status}`,
    ),
  );

async function proofOf(path, id) {
  const proof = `${path}-${id}.tieout-proof`;
  await withExamination(path, (examination) => writeProof(examination, examination.records.find(id)[0], proof));
  return verify(proof, { signers });
}

describe('a voided run', () => {
  const voiding = (run, more = (_log) => {}) =>
    forge(ws, bundle, (log) => [log.append('void/1', { run, ...WHY }), more(log)]);

  it('stops counting, and holds back the verdict until it is accepted', async () => {
    const voided = voiding(runs[1]);
    expect(await recordsOf(bundle)).toEqual(['A C-2 verified', 'B SR verified', 'C SR verified']);
    expect(await recordsOf(voided)).toEqual(['A TR verified', 'B SR verified']);
    const report = await verify(voided, { signers });
    expect([report.verdict, todoOf(report), codesOf(report)]).toEqual(['incomplete', ['void'], ['run-voided']]);
    expect(await made.accepted(voided)).toMatchObject({ verdict: 'pass' });
  });

  it("stays in a record's history and in its proof", async () => {
    const voided = voiding(runs[1]);
    expect(ws.tieout('trace', voided, 'A').stdout).toMatch(/TR +verified, current.*\n.*C-2 +voided/);
    expect(await proofOf(voided, 'A')).toMatchObject({ verdict: 'incomplete', records: { verified: 1 } });
  });

  it('fails if it names no run, or its batch is used again', async () => {
    const reuse = (log) => log.append('value/1', [log.seqOf('batch/1', '2062'), 'C', 'SR']);
    for (const forged of [voiding(runs[1] - 1), voiding(runs[1] + 5), voiding(runs[1], reuse)]) {
      const report = await verify(forged, { signers });
      expect([report.verdict, codesOf(report)]).toEqual(['fail', expect.arrayContaining(['entry-malformed'])]);
    }
  });
});

describe('a withheld file', () => {
  const remove = (content) => (copy) => rmSync(join(copy, memberOf(content)));
  const withhold = (content) => (log) => log.append('withheld/1', { address: addressOf(content), ...WHY });
  const withholding = (content) => forge(ws, bundle, withhold(content), remove(content));

  it('verifies nothing that rests on it, even once it is accepted', async () => {
    const withheld = withholding(DRAFT);
    expect(await recordsOf(withheld)).toEqual(['A C-2 needs-review', 'B SR verified', 'C SR needs-review']);
    expect(todoOf(await verify(withheld, { signers }))).toEqual(['needs-review', 'withheld']);
    expect(await made.accepted(withheld)).toMatchObject({ verdict: 'incomplete', errors: 0 });
    expect(await proofOf(withheld, 'C')).toMatchObject({ verdict: 'incomplete', records: { verified: 0 } });
  });

  it('verifies nothing if it is the mapping, or is enclosed all the same', async () => {
    expect(await verify(withholding(MAPPING), { signers })).toMatchObject({
      errors: 0,
      records: { 'needs-review': 3 },
    });
    expect(await recordsOf(forge(ws, bundle, withhold(DRAFT)))).toContain('C SR needs-review');
  });

  it('passes once accepted, if its run was voided too', async () => {
    const both = forge(ws, withholding(DRAFT), (log) => log.append('void/1', { run: runs[1], ...WHY }));
    expect(todoOf(await verify(both, { signers }))).toEqual(['void', 'withheld']);
    expect(await made.accepted(both)).toMatchObject({ verdict: 'pass' });
  });

  it('fails if it is left out with no such entry, or after it was enclosed again', async () => {
    const again = (log) => [withhold(DRAFT)(log), log.append('source/1', log.read('source/1', addressOf(DRAFT)))];
    for (const edit of [() => {}, again])
      expect(await verify(forge(ws, bundle, edit, remove(DRAFT)), { signers })).toMatchObject({ verdict: 'fail' });
  });
});
