import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gate } from '../../../core/audit/provenance/query.js';
import { markRunGood } from '../../../core/author/provenance/record.js';
import { gateAnswers } from '../../../core/verifier/portable/provenance-words.js';
import { sealed } from '../../support/evidence.js';
import { FINGERPRINT, OTHER_FINGERPRINT, eventsTable, provenanceLedger, row } from '../../support/provenance.js';

const GOOD = [row('r1', 'a', '1,2'), row('r1', 'b', '3,3,4')];
const LATER = { time: '2026-06-08 06:00:00+00' };
const members = (...lines) =>
  `training_run_id,output_row_id${/,.*,/.test(lines[0]) ? ',used_at_utc' : ''}\n${lines.join('\n')}\n`;

async function gateOf(rows, options = {}) {
  const { ledger, add } = provenanceLedger();
  await add([...GOOD, ...rows], { good: ['r1'], ...options });
  return gate(ledger, { run: 'r2' });
}

describe('the three questions', () => {
  it('pass a run that equals its baseline, noting a row that it lacks', async () => {
    expect(await gateOf([row('r2', 'a', '1,2', LATER)])).toMatchObject({
      verdict: 'pass',
      baseline: 'r1',
      fingerprints: { [FINGERPRINT]: 1 },
      mismatched_rows: 0,
      phantom: [],
      dropped_rows: 1,
    });
  });

  it('fail a run with two fingerprints, even without a baseline', async () => {
    const rows = [row('r2', 'a', '1,2'), row('r2', 'c', '5'), row('r2', 'd', '6', { fingerprint: OTHER_FINGERPRINT })];
    expect(await gateOf(rows, { good: [] })).toMatchObject({
      verdict: 'fail',
      baseline: null,
      fingerprints: { [FINGERPRINT]: 2, [OTHER_FINGERPRINT]: 1 },
      mismatched_rows: 0,
      phantom: [],
    });
  });

  it('find a phantom change, with the ids where both sides are known', async () => {
    const events = eventsTable(['a', '1,2', 'r1'], ['b', '3,3,4', 'r1'], ['b', '3,4,9', 'r2']);
    expect(await gateOf([row('r2', 'a', '1,7'), row('r2', 'b', '3,4,9')], { events })).toMatchObject({
      verdict: 'fail',
      mismatched_rows: 2,
      phantom: ['a', 'b'],
      phantom_details: [
        { output_row_id: 'a', event_count: 2, added: null, removed: null },
        { output_row_id: 'b', event_count: 3, added: ['9'], removed: ['3'] },
      ],
    });
  });

  it('count rows that are missing or differ, and call no change of count a phantom', async () => {
    const other = { fingerprint: OTHER_FINGERPRINT };
    const result = await gateOf([
      row('r2', 'a', '1,2,5', other),
      row('r2', 'b', '3,3,4', other),
      row('r2', 'c', '6', other),
    ]);
    expect(result).toMatchObject({ verdict: 'fail', mismatched_rows: 3, missing_rows: 1, phantom: [] });
    expect(result.mismatches.map(({ difference }) => difference)).toEqual(['events', 'sql', 'missing']);
  });

  it('are asked of a first try that a retry put right', async () => {
    const result = await gateOf([row('r2', 'a', '1,7'), row('r2', 'a', '1,2', LATER)]);
    expect(result).toMatchObject({ rows: 1, fingerprints: { [FINGERPRINT]: 1 }, mismatched_rows: 1, phantom: ['a'] });
  });

  it('find a phantom against the previous observation when there is no baseline', async () => {
    expect(await gateOf([row('r2', 'a', '1,7', LATER)], { good: [] })).toMatchObject({
      verdict: 'fail',
      phantom: ['a'],
    });
  });

  it('do not pass a run with a contradicted or a quarantined row', async () => {
    const contradicted = await gateOf([row('r2', 'a', '1,2')], { events: eventsTable(['a', '1,7', 'r2']) });
    expect(contradicted).toMatchObject({ verdict: 'fail', mismatched_rows: 0, failed_rows: 1 });
    const refused = await gateOf([row('r2', 'a', '1,2'), row('r2', 'b', '9', { count: '' })]);
    expect(refused).toMatchObject({ verdict: 'incomplete', undecided_rows: 1 });
  });
});

it('takes the last good run as the baseline, unless one is named', async () => {
  const { ledger, add } = provenanceLedger();
  await add([row('r1', 'a', '1'), row('r2', 'a', '2'), row('r3', 'a', '2')], { good: ['r1'] });
  const baselineOf = async (run) => (await gate(ledger, { run })).baseline;
  expect([await markRunGood(ledger, 'r2'), await markRunGood(ledger, 'r2')]).toEqual([true, false]);
  expect([await baselineOf('r1'), await baselineOf('r2'), await baselineOf('r3')]).toEqual([null, 'r1', 'r2']);
  expect((await gate(ledger, { run: 'r3', baseline: 'r1' })).mismatched_rows).toBe(1);
  await markRunGood(ledger, 'r2', { withdraw: true });
  expect(await baselineOf('r3')).toBe('r1');
  await expect(gate(ledger, { run: 'r9' })).rejects.toMatchObject({ code: 'unknown-run' });
  await expect(gate(ledger, { run: 'r3', baseline: 'r9' })).rejects.toMatchObject({ code: 'unknown-run' });
  await expect(gate(ledger, { run: 'r3', baseline: 'r3' })).rejects.toMatchObject({ code: 'own-baseline' });
});

describe('membership as a table of its own', () => {
  const [first, second] = [row('', 'a', '1,2'), row('', 'a', '1,7', LATER)];

  it('ties each run to the observation that it was imported with', async () => {
    const { ledger, add } = provenanceLedger();
    await add([first], { members: members('r1,a'), good: ['r1'] });
    await add([first, second], { members: members('r1,a', 'r2,a') });
    expect(await gate(ledger, { run: 'r2' })).toMatchObject({ verdict: 'fail', phantom: ['a'] });
  });

  it('is undecided among several observations, until it gives times', async () => {
    const { ledger, add, check } = provenanceLedger();
    await add([second, first], { members: members('r1,a', 'r2,a'), good: ['r1'] });
    const undecided = await gate(ledger, { run: 'r2' });
    expect(undecided).toMatchObject({ verdict: 'incomplete', mismatched_rows: 0, undecided_rows: 1 });
    expect(gateAnswers(undecided).map(({ state }) => state)).toEqual(['undecided', 'undecided', 'undecided']);
    expect((await check()).codes).toContain('provenance-member-ambiguous');
    await add([], { members: members('r1,a,2026-06-02', 'r2,a,2026-06-08 06:00:00+00') });
    expect(await gate(ledger, { run: 'r2' })).toMatchObject({ verdict: 'fail', phantom: ['a'], undecided_rows: 0 });
  });
});

it('answers on the command line, and not from damaged evidence', async () => {
  const { ws, ledger, add } = provenanceLedger();
  const events = eventsTable(['a', '1,2', 'r1'], ['a', '1,7', 'r2']);
  await add([...GOOD, row('r2', 'a', '1,7'), row('r3', 'a', '1,2')], { events });
  expect(ws.tieout('mark-good', ledger, 'r1').stdout).toBe('Run r1 is now marked good.\n');
  const { bundle } = await sealed(ws, ledger);

  const failing = ws.tieout('gate', bundle, '--run', 'r2');
  expect(failing.status).toBe(1);
  expect(failing.stdout).toMatch(/FAIL +Did inputs change.*\n +a +2 events +added 7; removed 2/);
  const passing = ws.tieout('gate', bundle, '--run', 'r3', '--json');
  expect(passing.status).toBe(0);
  expect(passing.json()).toMatchObject({ fingerprints: { [FINGERPRINT]: 1 }, mismatched_rows: 0, phantom: [] });

  appendFileSync(join(bundle, 'README.txt'), '.');
  await expect(gate(bundle, { run: 'r3' })).rejects.toMatchObject({ damaged: true });
});
