import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import * as tieout from '../../../core/index.js';
import { scenario } from '../../support/records.js';

const transform = 'z@1.0.0/load';
const table = (...rows) => ['parcel_id,raw_value', ...rows].join('\n');
const NONE = { new: 0, changed: 0, unchanged: 0, vanished: 0, outranked: 0 };
const codesOf = ({ notices }) => notices.map(({ code }) => code);

function months() {
  const made = scenario();
  const stamp = (content, options = {}, run = {}) =>
    made.stamp(content, { mapping: undefined, mappingVersion: undefined, identityMapping: true, ...options }, run);
  return { ...made, plain: stamp };
}

describe('what a stamp says of the ledger', () => {
  it('counts and lists the changes before anything is written, and retires what vanished on request', async () => {
    const { ledger, plain, outcomes } = months();
    await plain(table('A,R1', 'B,R1', 'C,R1', 'D,R1'), { asOf: '2026-06-01' });
    const july = [table('A,C2', 'B,R1', 'C,R1', 'E,R1'), { asOf: '2026-07-01' }];
    expect(await plain(...july, { dryRun: true })).toMatchObject({
      run: null,
      changes: { new: 1, changed: 1, unchanged: 2, vanished: 1, outranked: 0 },
      changeList: { changed: [{ id: 'A', before: 'R1', after: 'C2' }], vanished: [{ id: 'D', before: 'R1' }] },
      warnings: [],
    });
    expect(await tieout.ledgerRuns(ledger)).toHaveLength(1);
    await plain(...july);
    expect(await plain(july[0], { ...july[1], retireVanished: 'Merged.' })).toMatchObject({ accepted: 0, retired: 1 });
    expect(Object.keys(await outcomes())).toEqual(['A', 'B', 'C', 'E']);
  });

  it('retires earlier editions’ rows that have no id, and neither its own nor another table’s', async () => {
    const { ledger, plain } = months();
    await plain(table('N1,R1', ',North'));
    await plain(table('A,R1', ',May'), { asOf: '2026-05-01' });
    await plain(table('A,R1', ',June'), { asOf: '2026-06-01' });
    const july = () => plain(table('A,R1', ',July'), { retireVanished: 'A new edition.' });
    expect([(await july()).retiredRows, (await july()).appended]).toEqual([2, 0]);
    expect((await tieout.ledgerStatus(ledger)).records.quarantined).toBe(2);
  });

  it('warns of a mistyped year, and of every stamp that it outranks', async () => {
    const { plain } = months();
    expect(codesOf(await plain(table('A,R1'), { asOf: '2062-06-01' }))).toEqual(['future-date']);
    const later = await plain(table('A,C2'), { asOf: '2026-07-01' });
    expect([later.changes, later.notices]).toMatchObject([{ ...NONE, outranked: 1 }, [{ code: 'outranked', id: 'A' }]]);
  });

  it('says that a stamp with no date outranks one that is dated earlier', async () => {
    const { plain } = months();
    await plain(table('A,R1'));
    expect((await plain(table('A,C2'), { asOf: '2020-01-01' })).changes).toEqual({ ...NONE, outranked: 1 });
  });

  it('warns when a second town’s ids overwrite the first’s, and finds nothing vanished beside other ids', async () => {
    const { plain } = months();
    await plain(table('1,R1', '2,R1', '3,R1'));
    expect(await plain(table('N1,C2', 'N2,C2'))).toMatchObject({ changes: { ...NONE, new: 2 }, warnings: [] });
    expect(codesOf(await plain(table('1,X', '2,Y', '3,R1')))).toEqual(['changes-most']);
  });

  it('agrees with the verifier’s current values over any history', async () => {
    const rows = fc.dictionary(fc.constantFrom('A', 'B', 'C', 'D'), fc.constantFrom('R1', 'R2'), { minKeys: 1 });
    const step = fc.record({
      rows,
      month: fc.integer({ min: 1, max: 4 }),
      isVoided: fc.boolean(),
      retires: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 4 }), async (steps) => {
      const { ledger, plain } = months();
      const current = async () =>
        Object.fromEntries((await tieout.listRecords(ledger)).map(({ id, value }) => [id, value]));
      let before = {};
      for (const { rows, month, isVoided, retires } of steps) {
        const options = { asOf: `2026-0${month}-01`, retireVanished: retires ? 'Gone.' : undefined };
        const { changeList, run } = await plain(table(...Object.entries(rows).map(String)), options);
        const told = { ...before };
        for (const { id, after } of [...changeList.new, ...changeList.changed]) told[id] = after;
        for (const { id } of retires ? changeList.vanished : []) delete told[id];
        expect(await current()).toEqual(told);
        if (!isVoided || run === null) before = told;
        else await tieout.voidRun(ledger, run, { reason: 'A mistake.' });
        expect(await current()).toEqual(before);
      }
    });
    await fc.assert(property, { seed: 12, numRuns: Number(process.env.TIEOUT_RUNS ?? 12) });
  });
});

describe('the forecast', () => {
  it('says how many will fail and why, and which step would mend them', async () => {
    const { plain, summary } = months();
    const [records, source] = [table('A,R1', 'B,R2', 'C,R9'), table('A ,R1', 'B ,R2', 'C ,R3')];
    const { forecast, warnings } = await plain(records, { source }, { dryRun: true });
    expect(forecast).toMatchObject({
      verified: 0,
      failed: 3,
      mends: [{ option: 'idStep', steps: ['trim'], mended: 3 }],
    });
    expect(warnings.join()).toContain('3 ids match after trim');
    const mended = await plain(records, { source, idSteps: ['trim'] });
    expect(mended.forecast).toMatchObject({
      verified: 2,
      failed: 1,
      reasons: [{ code: 'source-mismatch', id: 'C' }],
      mends: [],
    });
    expect((await summary()).records).toMatchObject({ verified: 2, failed: 1 });
  });
});

describe('the pages of one download', () => {
  const page = (ids, more) =>
    JSON.stringify({
      features: ids.map((parcel_id) => ({ attributes: { parcel_id, raw_value: 'R1' } })),
      ...(more && { exceededTransferLimit: true }),
    });

  it('are accepted together, and only a whole download shows what vanished', async () => {
    const { ledger, file, findings } = months();
    const stamp = (pages, asOf, run = {}) =>
      tieout.stamp(
        ledger,
        pages.map((each) => file(each, 'json')),
        { transform, identityMapping: true, origin: 'GIS', asOf },
        run,
      );
    const june = await stamp([page(['A', 'B'], true), page(['C', 'D'], true), page(['E'])], '2026-06-01');
    expect([june.changes.new, june.warnings]).toEqual([5, []]);
    expect(codesOf({ notices: await findings() })).not.toContain('source-cut-short');
    const july = [page(['A', 'C'], true), page(['D', 'E'])];
    const first = await stamp(july.slice(0, 1), '2026-07-01', { dryRun: true });
    expect([first.changes.vanished, first.warnings]).toEqual([0, [expect.stringContaining('cut short')]]);
    expect((await stamp(july, '2026-07-01')).changeList.vanished).toMatchObject([{ id: 'B' }]);
  });
});

describe('the quarantine', () => {
  const records = table('A,PD-9', 'B,PD-9', 'C,', ',Commercial', 'D,Commercial');

  it('is grouped by reason, in the stamp and in the ledger', async () => {
    const { ledger, stamp } = scenario();
    const groups = [
      { cause: 'unmapped', count: 2, summary: 'code "PD-9" is not in the mapping', ids: ['A', 'B'] },
      { cause: 'blank-value', count: 1, summary: 'the code is blank', remedy: { options: ['keepBlank'] } },
      { cause: 'blank-id', count: 1, ids: [] },
    ];
    expect((await stamp(records)).quarantine).toMatchObject(groups);
    const { quarantineGroups } = await tieout.ledgerStatus(ledger);
    expect(quarantineGroups).toMatchObject(groups);
    await tieout.retire(ledger, { reason: 'A total.', entries: quarantineGroups[2].entries });
    expect((await tieout.ledgerStatus(ledger)).quarantineGroups).toHaveLength(2);
  });

  it('is taken in by a correction', async () => {
    const { ledger, file, stamp, outcomes } = scenario();
    await stamp(records);
    const mapping = file('raw,target\nCommercial,C-2\nPD-9,PD\n');
    await tieout.backfill(ledger, { transform, mapping });
    expect(await outcomes()).toMatchObject({ A: 'verified', B: 'verified', C: 'quarantined', D: 'verified' });
    await tieout.backfill(ledger, { transform, keepBlank: true });
    expect(await outcomes()).toMatchObject({ A: 'verified', C: 'verified' });
  });
});

describe('the library', () => {
  it('warns by name of an option that it does not know, wherever it is put', async () => {
    const { ledger, plain } = months();
    const emitted = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const { warnings, appended } = await plain(table('A,R1'), { dryRun: true, as_of: '2026-01-01' }, { dry_run: true });
    expect(appended).toBeGreaterThan(0);
    expect(warnings).toEqual([
      expect.stringMatching(/dryRun.*last argument/),
      expect.stringContaining('Did you mean asOf?'),
    ]);
    expect(emitted.mock.calls.join()).toContain('dry_run');
    expect((await tieout.retire(ledger, { ids: ['A'], reason: 'Gone.', dryRun: true })).warnings.join()).toContain(
      'dryRun',
    );
    emitted.mockRestore();
  });

  it('gives its own error for a number as an id', async () => {
    const { ledger, file, plain } = months();
    await plain(table('7,R1'));
    const calls = [
      () =>
        tieout.stampRows(ledger, [{ id: 7, raw: 'R1' }], {
          source: file(table('7,R1')),
          transform,
          identityMapping: true,
        }),
      () => tieout.retire(ledger, { ids: [7], reason: 'Gone.' }),
      () => tieout.declareIrrecoverable(ledger, { ids: [7], reason: 'Lost.' }),
      () => tieout.recordProvenance(ledger, [{ id: 7, events: [1] }], { sql: 'SELECT 1' }),
    ];
    for (const call of calls) await expect(call()).rejects.toMatchObject({ name: 'TieoutError', code: 'bad-row' });
  });
});
