import { expect, it } from 'vitest';
import { voidRun } from '../../../core/index.js';
import { history } from '../../support/histories.js';
import { codesOf } from '../../support/reviewing.js';

async function mistyped(later) {
  const made = history();
  const { run } = await made.stamp('parcel_id,raw_value\nA,TR\n', { asOf: '2962-06-01' });
  await made.stamp(`parcel_id,raw_value\n${later}\n`, { asOf: '2026-07-01' });
  return { made, run };
}

it('a future date that outranks a later, different stamp holds back pass, until it is accepted or voided', async () => {
  const { made, run } = await mistyped('A,C2');
  const report = await made.report();
  expect(report.verdict).toBe('incomplete');
  expect(codesOf(report)).toContain('future-date-outranks');
  expect((await made.accepted()).verdict).toBe('pass');
  await voidRun(made.ledger, run, { reason: 'The year was mistyped.' });
  expect(codesOf(await made.report())).not.toContain('future-date-outranks');
});

it.each(['A,TR\nB,C2', 'B,C2'])('a future date that nothing tells against passes: %j', async (later) => {
  const { made } = await mistyped(later);
  expect((await made.report()).verdict).toBe('pass');
});
