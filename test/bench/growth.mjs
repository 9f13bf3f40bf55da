// What a write costs in an old ledger, beside what it cost in a young one.
import { stampRows } from '../../dist/core/index.js';
import { at, median, remove, report, tieout, writeLines } from './harness.mjs';

const PARCELS = 100_000;
const MONTHS = 60;
const ROWS_PER_CALL = 20;
/** One call is too short to time, so each figure is that of this many calls up to it. */
const CALLS_TIMED = 50;

async function manyCalls() {
  const seconds = [];
  for (let call = 0; call < 1500; call++) {
    const rows = Array.from({ length: ROWS_PER_CALL }, (_, row) => ({ id: `${call}-${row}`, raw: `Z${row}` }));
    const reply = JSON.stringify(rows.map(({ id, raw }) => ({ parcel_id: id, raw_value: raw })));
    const options = { source: { name: `${call}.json`, bytes: Buffer.from(reply) }, identityMapping: true };
    const started = performance.now();
    const { forecast } = await stampRows(at('calls'), rows, { ...options, transform: 'service@1.0.0/load' });
    seconds.push((performance.now() - started) / 1000);
    if (forecast.verified !== ROWS_PER_CALL) throw new Error(`Call ${call} gave ${JSON.stringify(forecast)}.`);
  }
  const upTo = (call) => ({ seconds: median(seconds.slice(call - CALLS_TIMED, call)) * CALLS_TIMED });
  report(`${CALLS_TIMED} \`stampRows\` calls, up to the 1,500th`, upTo(1500), {
    beside: 'up to the 150th',
    theirs: upTo(150),
    ratio: 1.5,
  });
  remove('calls');
}

function manyMonths() {
  const runs = Array.from({ length: MONTHS }, (_, month) => {
    // Each month rezones another hundredth of the parcels.
    const zone = (parcel) => `Z${(parcel + (parcel % 100 < month ? 1 : 0)) % 40}`;
    writeLines(
      'month.csv',
      'parcel_id,raw_value',
      PARCELS,
      (parcel) => `${String(parcel).padStart(9, '0')},${zone(parcel)}`,
    );
    const asOf = new Date(Date.UTC(2020, month)).toISOString().slice(0, 10);
    const run = tieout(
      'stamp',
      'months',
      'month.csv',
      '--transform',
      'roll@1.0.0/load',
      '--identity-mapping',
      '--as-of',
      asOf,
      '--json',
    );
    const { changed } = JSON.parse(run.stdout).changes;
    if (changed !== (month && PARCELS / 100)) throw new Error(`Month ${month} changed ${changed} records.`);
    return run;
  });
  report('`stamp`, the 60th month of 100,000 parcels', runs.at(-1), {
    beside: 'the second',
    theirs: runs[1],
    ratio: 2,
  });
  remove('months', 'month.csv');
}

export async function growth() {
  await manyCalls();
  manyMonths();
}
