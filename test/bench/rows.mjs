// A million rows: the plain case beside the Python recipe, then the cases that are not the best one.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { at, measure, peer, remove, report, shared, tieout, tieoutUnread, verifying, writeLines } from './harness.mjs';

const MILLION = 1_000_000;
const [TRANSFORM, VERSION] = ['zoning_extract@2.4.1/county-csv', 'taxonomy@2026-06-01'];
const AUDIT_COLUMNS = 'lineage_id,parcel_id,target_value,source_address,transform_id,mapping_version,recorded_at';
const MEMORY = { megabytes: 250 };

const baseline = (...args) => peer('python3', shared('bench/baseline.py'), ...args);
const mapped = (data) => ['--mapping', `${data}/mapping.csv`, '--mapping-version', VERSION, '--origin', 'Benchmark'];
const afresh =
  (name, ...args) =>
  () => (remove(name), tieout(...args));
const stamping = (ledger, data, records = `${data}/parcels.csv`, ...more) =>
  afresh(ledger, 'stamp', ledger, records, '--transform', TRANSFORM, ...mapped(data), ...more);
const exporting = (ledger, bundle) => afresh(bundle, 'export', ledger, bundle, '--key', 'key');

let plain;

/** Measures the plain case once, for whichever groups need it. */
export function plainCase() {
  if (plain) return plain;
  baseline('make', 'data', String(MILLION));
  const [stamp, pythonStamp] = measure([stamping('ledger', 'data'), () => baseline('stamp', 'data')]);
  const [exported] = measure([exporting('ledger', 'bundle')]);
  const [verify, pythonVerify] = measure([
    verifying('bundle', { verified: MILLION }),
    () => baseline('verify', 'data'),
  ]);
  return (plain = { stamp, pythonStamp, exported, verify, pythonVerify });
}

export function rows() {
  const { stamp, pythonStamp, exported, verify, pythonVerify } = plainCase();
  report('`stamp`, 1,000,000 rows', stamp, { beside: 'Python', theirs: pythonStamp, ratio: 0.6, ...MEMORY });
  report('`verify`, four rungs', verify, {
    beside: 'Python, tokens only',
    theirs: pythonVerify,
    ratio: 0.85,
    ...MEMORY,
  });
  report('`export`, with its verification', exported, MEMORY);
  const commands = {
    '`trace`': () => tieout('trace', 'bundle', '000-500-000'),
    '`status`': () => tieout('status', 'ledger'),
    '`proof`': afresh('proof', 'proof', 'bundle', '000-500-000', 'proof'),
    '`sample draw`': () => tieout('sample', 'draw', 'bundle', '--size', '60', '--seed', 'bench'),
    '`verify --since`': () => tieout('verify', 'bundle', '--since', 'bundle'),
    '`workpaper`, PDF': afresh('paper.pdf', 'workpaper', 'bundle', 'paper.pdf'),
    '`workpaper`, xlsx': afresh('paper.xlsx', 'workpaper', 'bundle', 'paper.xlsx'),
  };
  for (const [name, job] of Object.entries(commands)) report(name, measure([job], 1)[0], MEMORY);
}

export function steps() {
  const { verify } = plainCase();
  const three = ['--id-step', 'remove:-', 'pad:10', '--raw-step', 'trim'];
  const [stepped, theirs] = measure([stamping('other', 'data', undefined, ...three), stamping('plain', 'data')]);
  report('`stamp`, 1,000,000 rows with three steps', stepped, { beside: 'none', theirs, ratio: 1.3, ...MEMORY });
  exporting('other', 'other-bundle')();
  const [verified] = measure([verifying('other-bundle', { verified: MILLION })]);
  report('`verify`, the same', verified, { beside: 'none', theirs: verify, ratio: 1.3, ...MEMORY });
  remove('plain', 'other', 'other-bundle');
}

/** One parcel, stamped again and again, as an import of old audit rows can have it. */
function proofOfHistory(length) {
  const name = `history-${length}`;
  const source = 'parcel_id,raw_value\nA,TR\n';
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const inputs = [`sha256:${sha256(source)}`, TRANSFORM, 'identity@1'];
  const token = `lin:${sha256(['lineage-v1', ...inputs].join('\0'))}`;
  writeLines('one.csv', 'parcel_id,raw_value', 1, () => 'A,TR');
  writeLines(`${name}.csv`, AUDIT_COLUMNS, length, (row) =>
    [token, 'A', 'TR', ...inputs, new Date(Date.UTC(2020, 0, 1) + row * 60_000).toISOString()].join(),
  );
  tieout('import', name, 'audit-rows', `${name}.csv`, '--source', 'one.csv');
  exporting(name, `${name}-bundle`)();
  return afresh('proof', 'proof', `${name}-bundle`, 'A', 'proof');
}

export function longHistory() {
  const [long, theirs] = measure([proofOfHistory(20_000), proofOfHistory(5000)], 3);
  report('`proof`, a history of 20,000 rows', long, { beside: '5,000 rows', theirs, ratio: 4 });
}

function writeVariants() {
  const quote = (text) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const source = readFileSync(at('data/parcels.csv'));
  const [, ...parcels] = parse(source);
  const mapping = new Map(parse(readFileSync(at('data/mapping.csv'))));
  const digest = (name, data) => createHash(name).update(data).digest('hex');
  const address = `sha256:${digest('sha256', source)}`;
  const token = `lin:${digest('sha256', ['lineage-v1', address, TRANSFORM, VERSION].join('\0'))}`;
  const time = (row) =>
    `${new Date(Date.UTC(2026, 5, 1) + row * 7).toISOString().slice(0, 23).replace('T', ' ')}123+00`;
  const stamped = (row) => `${parcels[row][0]},${mapping.get(parcels[row][1])}`;

  // 618,033 shares no factor with a million, so this visits every row once, far from the one before.
  writeLines('shuffled.csv', 'parcel_id,raw_value', MILLION, (row) =>
    parcels[(row * 618_033) % MILLION].slice(0, 2).map(quote).join(),
  );
  writeLines(
    'july.csv',
    'parcel_id,raw_value',
    MILLION,
    (row) => `${parcels[row][0]},${quote(parcels[(row + 999) % MILLION][1])}`,
  );
  writeLines('audit.csv', AUDIT_COLUMNS, MILLION, (row) =>
    [token, stamped(row), address, TRANSFORM, VERSION, time(row)].join(),
  );
  writeLines('live.csv', 'parcel_id,zoning_code,lineage_id,last_updated', MILLION, (row) =>
    [stamped(row), token, time(row)].join(),
  );
  const provenanceColumns =
    'output_row_id,transformation_fingerprint,source_event_set_hash,source_event_count,source_event_checksum,produced_at_utc,training_run_id';
  const fingerprint = digest('sha256', 'SELECT 1');
  writeLines('provenance.csv', provenanceColumns, MILLION, (row) => {
    const key = row % (MILLION / 2);
    const hashes = [digest('md5', `row ${key}`), fingerprint, digest('md5', `${key}`), 1, digest('md5', `1|${key}`)];
    return [...hashes, time(row), row < MILLION / 2 ? 'first' : 'second'].join();
  });
}

export function variants() {
  const { stamp, verify } = plainCase();
  const against = (name, theirs) => (work, job) =>
    report(work, measure([job], 3)[0], { beside: `plain ${name}`, theirs, ratio: 3, ...MEMORY });
  const [writing, reading] = [against('`stamp`', stamp), against('`verify`', verify)];
  const sealAndVerify = (work, ledger, bundle = 'other-bundle') => {
    exporting(ledger, bundle)();
    reading(work, verifying(bundle, { verified: MILLION }));
  };
  const intoCopy =
    (...args) =>
    () => {
      remove('other');
      cpSync(at('ledger'), at('other'), { recursive: true });
      return tieout(...args);
    };
  writeVariants();

  writing(
    '`stamp`, rows shuffled against their source',
    stamping('other', 'data', 'shuffled.csv', '--source', 'data/parcels.csv'),
  );
  sealAndVerify('`verify`, the same', 'other');
  writing(
    '`import audit-rows`, a time on each',
    afresh('other', 'import', 'other', 'audit-rows', 'audit.csv', '--source', 'data/parcels.csv', ...mapped('data')),
  );
  sealAndVerify('`verify`, the same', 'other');
  writing('`import live-values`', intoCopy('import', 'other', 'live-values', 'live.csv'));
  sealAndVerify('`verify`, with that snapshot', 'other');
  writing(
    '`stamp`, a second million into the ledger',
    intoCopy('stamp', 'other', 'july.csv', '--transform', TRANSFORM, ...mapped('data')),
  );
  sealAndVerify('`verify`, both millions', 'other');
  const since = () => tieoutUnread('verify', 'other-bundle', '--since', 'bundle', '--json');
  report('The same `--since` the first, as JSON', measure([since], 1)[0]);
  writing('`stamp`, repeated', () =>
    tieout('stamp', 'ledger', 'data/parcels.csv', '--transform', TRANSFORM, ...mapped('data')),
  );
  sealAndVerify('`verify`, zipped', 'ledger', 'bundle.zip');
  writing(
    '`import row-provenance`, 1,000,000 rows',
    afresh('other', 'import', 'other', 'row-provenance', 'provenance.csv'),
  );
  exporting('other', 'other-bundle')();
  reading('`gate` on their bundle', () => tieout('gate', 'other-bundle', '--run', 'second', '--baseline', 'first'));
  remove('other', 'other-bundle', 'audit.csv', 'live.csv', 'provenance.csv');
}

export function tenMillion() {
  const { stamp, exported, verify } = plainCase();
  baseline('make', 'large-data', String(10 * MILLION));
  const jobs = [
    ['`stamp`', stamping('large', 'large-data'), stamp],
    ['`export`', exporting('large', 'large-bundle'), exported],
    ['`verify`', verifying('large-bundle', { verified: 10 * MILLION }), verify],
  ];
  for (const [name, job, theirs] of jobs) {
    report(`${name}, 10,000,000 rows`, measure([job], 1)[0], {
      beside: '1,000,000 rows',
      theirs,
      ratio: 12,
      megabytes: 1000,
    });
  }
  remove('large', 'large-bundle', 'large-data');
}
