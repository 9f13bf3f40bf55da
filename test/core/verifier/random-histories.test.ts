// Random histories of stamps, judged by a model that knows nothing of batches or readings. It asks only: does anything
// enclosed contradict a current value, or go missing?
import { expect, it } from 'vitest';
import { voidRun } from '../../../core/author/records/void.js';
import { withExamination } from '../../../core/verifier/examination.js';
import { history, todoOf } from '../../support/histories.js';
import { dice, isLongRun } from '../../support/mutations.js';

const HISTORIES = isLongRun ? 3000 : 150;
const IDS = ['A', 'B', 'C'];

/** Each stamp has one or two sources. A source lists `says`, and `stamped` are the values that were taken from it. */
function randomHistory(roll) {
  const chance = (odds) => roll(100) < odds * 100;
  const truth = Object.fromEntries(IDS.map((id) => [id, 'TR']));
  const randomSource = (isOneOfTwo) => {
    for (const id of IDS) if (chance(0.15)) truth[id] = truth[id] === 'TR' ? 'C2' : 'TR';
    const says = IDS.filter((id) => id === 'A' || chance(0.8)).map((id) => [id, truth[id]]);
    const share = [0, 0.6, 1, 1][roll(4)];
    const taken = says.filter((_, at) => chance(share) || (isOneOfTwo && at === says.length - 1));
    return { says, stamped: taken.map(([id, code]) => [id, chance(0.05) ? 'SR' : code]) };
  };
  return Array.from({ length: 1 + roll(4) }, (_, order) => ({
    order,
    month: 1 + roll(3),
    isPartial: chance(0.4),
    isVoided: chance(0.1),
    sources: chance(0.25) ? [randomSource(true), randomSource(true)] : [randomSource(false)],
  }));
}

function model(stamps) {
  const inTime = stamps.toSorted((one, other) => one.month - other.month || one.order - other.order);
  const current = new Map();
  for (const stamp of inTime) {
    for (const source of stamp.sources) for (const [id, value] of source.stamped) current.set(id, { value, stamp });
  }
  const contradicted = new Set();
  let isMissing = current.size === 0;
  for (const stamp of stamps) {
    for (const { says, stamped } of stamp.sources) {
      for (const [id, code] of says) {
        const now = current.get(id);
        if (now?.value === code) continue;
        if (now && inTime.indexOf(stamp) >= inTime.indexOf(now.stamp)) contradicted.add(id);
        const isOutdated = now && now.stamp.month > stamp.month;
        if (!stamp.isPartial && !isOutdated && !stamped.some(([taken]) => taken === id)) isMissing = true;
      }
    }
  }
  return { current, contradicted, isMissing };
}

async function stampAll({ stamp, ledger }, stamps) {
  const voided = [];
  const lines = (header, rows, last) => [header, ...rows.map((row) => [...row, last].join()), ''].join('\n');
  for (const { order, month, isPartial, isVoided, sources } of stamps) {
    const files = sources.map(({ says }, at) => [
      `${at}.csv`,
      lines('parcel_id,raw_value,edition', says, `${order}.${at}`),
    ]);
    const options = { asOf: `2026-0${month}-01`, ...(isPartial && { partial: 'Some only' }) };
    const rows = sources.flatMap(({ stamped }, at) => stamped.map((row) => [...row, files[at][0]]));
    const given = sources.length === 1 ? { source: files[0][1] } : { sources: Object.fromEntries(files) };
    const { run } = await stamp(lines(`parcel_id,raw_value,${given.sources ? 'source' : 'file'},note`, rows, ''), {
      ...given,
      ...options,
    });
    if (isVoided) voided.push(run);
  }
  if (voided.length > 0) await voidRun(ledger, voided, { reason: 'A mistake' });
}

it('leaves nothing to do but accept voids, exactly when nothing enclosed contradicts a current value or is missing', async () => {
  let clean = 0;
  for (let seed = 1; seed <= HISTORIES; seed++) {
    const stamps = randomHistory(dice(seed));
    const { current, contradicted, isMissing } = model(stamps.filter(({ isVoided }) => !isVoided));
    const made = history();
    await stampAll(made, stamps);
    const found = await withExamination(made.ledger, (examination) => ({
      isClean: todoOf(examination.summary()).every((code) => code === 'void'),
      records: Array.from(examination.records.select(), (handle) => examination.records.row(handle))
        .map(({ id, value, status }) => [id, value, status === 'verified'])
        .sort(),
    }));
    const isClean = contradicted.size === 0 && !isMissing;
    const records = Array.from(current, ([id, { value }]) => [id, value, !contradicted.has(id)]).sort();
    expect(found, `seed ${seed}: ${JSON.stringify(stamps)}`).toEqual({ isClean, records });
    clean += Number(isClean);
  }
  expect(Math.min(clean, HISTORIES - clean)).toBeGreaterThan(HISTORIES / 5);
});
