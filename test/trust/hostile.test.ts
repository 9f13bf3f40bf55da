// Bundles made to harm whoever opens them, given to the real command line under a cap on memory and time.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { beforeAll, expect, it } from 'vitest';
import { lineageToken } from '../../core/format/hashing/token.js';
import { LIMITS } from '../../core/platform/limits.js';
import { loadSqlite } from '../../core/platform/node20.js';
import { exhibit, pdfOf, stream } from '../core/sources/pdf/handmade.js';
import { memberOf, noise } from '../support/bags.js';
import { PARCELS, sealed, smallLedger } from '../support/evidence.js';
import { forge } from '../support/forgery.js';
import { isLongRun } from '../support/mutations.js';
import { cliPath, workspace } from '../support/workspace.js';
import { buildZip, filesOf } from '../support/zips.js';

const ID = '048-217-009';
const MOST_MEGABYTES = 500;
const MOST_SECONDS = 150;
// On Linux a child's maxRSS starts from its parent's, and the test itself may be holding a large file.
const REPORT_PEAK = `import { readFileSync, writeFileSync } from 'node:fs';
  const onLinux = () => /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  const kilobytes = process.platform === 'linux' ? onLinux : () => process.resourceUsage().maxRSS;
  process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(kilobytes() / 1024)));`;

const ws = workspace();
let bundle, signers;
beforeAll(async () => {
  ({ bundle, signers } = await sealed(ws, await smallLedger(ws)));
  mkdirSync(ws.path('temporary'));
});

/** The command must end by itself, within the caps, without a crash, and leave no temporary file. */
function capped(...args) {
  const temporary = ws.path('temporary');
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary, PEAK_FILE: ws.write('peak', 'Infinity') };
  const flags = ['--max-old-space-size=256', '--import', `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`];
  const options = { env, encoding: 'utf8', timeout: MOST_SECONDS * 1000, maxBuffer: 1 << 28 };
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [...flags, cliPath, ...args], options);
  expect(signal).toBeNull();
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(Number(readFileSync(ws.path('peak'), 'utf8'))).toBeLessThan(MOST_MEGABYTES);
  expect(readdirSync(temporary)).toEqual([]);
  return { status, stdout, stderr };
}

function expectOutcome(path, status, code) {
  const result = capped('verify', path, '--signers', signers, '--json');
  expect(JSON.parse(result.stdout).findings.map((finding) => finding.code)).toContain(code);
  expect(result.status).toBe(status);
}

const forged = (edit) => forge(ws, bundle, edit);
function damaged(change) {
  const copy = forged(() => {});
  change((name) => join(copy, name));
  return copy;
}

/** A gigabyte of zeros in place of a source. */
function bomb(size) {
  const megabyte = deflateRawSync(Buffer.alloc(1 << 20), { finishFlush: constants.Z_SYNC_FLUSH });
  const packed = Buffer.concat([...new Array(1024).fill(megabyte), Buffer.of(3, 0)]);
  const files = filesOf(bundle).map((file) =>
    file.name === memberOf(PARCELS) ? { ...file, method: 8, packed, size } : file,
  );
  return ws.write('bomb.zip', buildZip(files));
}

/** The record's latest value cites this file. */
const citing = (name, bytes, read = {}, rows = [[ID, 'TR']]) =>
  forged((log) => {
    const first = log.read('batch/1');
    const source_address = log.enclose(name, bytes);
    const token = lineageToken(source_address, first.transform_id, first.mapping_version);
    const batch = log.append('batch/1', { ...first, source_address, token, read: { ...first.read, ...read } });
    log.db.transaction(() => rows.forEach(([id, value]) => log.append('value/1', [batch, id, value, null, null])))();
  });
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const farEntry = (seq) =>
  forged(({ db }) => db.exec(`UPDATE entries SET seq = ${seq} WHERE seq = (SELECT max(seq) FROM entries)`));
const ENDLESS =
  'WITH RECURSIVE endless(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM endless) SELECT n AS seq FROM endless';

it.each([
  ['a zip bomb', () => bomb(1 << 30), 'zip-bomb'],
  ['a zip bomb that understates its size', () => bomb(2 << 20), 'zip-bomb'],
  [
    'a manifest of twenty million lines',
    () => damaged((at) => writeFileSync(at('manifest-sha256.txt'), Buffer.alloc(2e7, '\n'))),
    'bag-manifest-malformed',
  ],
  [
    'a database of noise',
    () => damaged((at) => writeFileSync(at('data/evidence.sqlite'), noise(1 << 16))),
    'database-corrupt',
  ],
  ['an entry numbered a trillion', () => farEntry(1e12), 'limit-exceeded'],
  ['an entry numbered just within the limit', () => farEntry(LIMITS.entries - 1), 'log-gap'],
  [
    'a body past the limit',
    () => forged((log) => log.append('value/1', `"${'x'.repeat(LIMITS.bodyBytes)}"`)),
    'entry-malformed',
  ],
  ['a body nested a million deep', () => forged((log) => log.append('value/1', nested(1e6))), 'entry-malformed'],
  [
    'a view that never ends, in place of the log',
    () =>
      damaged((at) =>
        new (loadSqlite())(at('data/evidence.sqlite'))
          .exec(`DROP TABLE entries; CREATE VIEW entries AS ${ENDLESS}`)
          .close(),
      ),
    'schema-mismatch',
  ],
])('%s fails', (_, make, code) => expectOutcome(make(), 1, code));

it.skipIf(process.platform === 'win32')('a source past the limit is refused unread', () => {
  expectOutcome(
    damaged((at) => truncateSync(at(memberOf(PARCELS)), LIMITS.blobBytes + 1)),
    1,
    'limit-exceeded',
  );
});

const PDF_COLUMNS = { id_columns: ['Parcel'], raw_column: 'New zone' };

it.each([
  ['JSON nested a million deep', () => citing('deep.json', `[{"parcel_id":${nested(1e6)}}]`), 'source-unreadable'],
  [
    'a PDF whose pages form a loop',
    () =>
      citing('loop.pdf', pdfOf([exhibit()]).toString('latin1').replace('/Kids[3 0 R]', '/Kids[2 0 R]'), PDF_COLUMNS),
    'pdf-undecided',
  ],
])('a source that is %s needs review', (_, make, code) => expectOutcome(make(), 3, code));

it("a PDF's scripts and links do nothing, and its table is still read", () => {
  const script = '/OpenAction<</S/JavaScript/JS(while (true) {})>>';
  const link = '/Annots[<</Subtype/Link/Rect[0 0 20 20]/A<</S/Launch/F(calculator)>>>>]';
  expectOutcome(
    citing('active.pdf', pdfOf([{ content: exhibit(), entries: link }], { catalog: script }), PDF_COLUMNS),
    1,
    'mapping-mismatch',
  );
});

it.runIf(isLongRun)('a PDF that would take years to draw needs review', () => {
  const form = (content, next) =>
    stream(`/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X ${next} 0 R>>>>`, content);
  const objects = Array.from({ length: 20 }, (_, depth) => form(depth < 19 ? '/X Do '.repeat(10) : '', 4 + depth));
  const pdf = pdfOf([`${exhibit()} /X Do`], { objects, resources: '/XObject<</X 3 0 R>>' });
  expectOutcome(citing('endless.pdf', pdf, PDF_COLUMNS), 3, 'pdf-undecided');
});

it.runIf(isLongRun)('a table that is one line of 200 MB needs review', () => {
  expectOutcome(
    citing('wide.csv', Buffer.alloc(2e8, 'x').fill('parcel_id,raw_value\n"', 0, 21)),
    3,
    'source-unreadable',
  );
});

it.runIf(isLongRun)('one id with 100,000 values and rows is not quadratic', () => {
  const rows = Array.from({ length: 1e5 }, (_, index) => [ID, `code ${index}`]);
  expectOutcome(citing('one-id.csv', `parcel_id,raw_value\n${rows.join('\n')}\n`, {}, rows), 3, 'several-values');
});

it('terminal escapes and direction overrides are spelt out wherever they are printed', () => {
  const disguise = '\u001b[2J\u009b31m\u202e\u0007\r\nVerdict: PASS\n';
  const path = forged((log) => {
    log.rewrite('source/1', 'parcels.csv', (source) => ({
      ...source,
      name: `${disguise}.csv`,
      origin: disguise,
      retrieved_by: disguise,
    }));
    log.rewrite('batch/1', '', (batch) => ({ ...batch, partial: disguise }));
    log.append('value/1', [log.seqOf('batch/1'), disguise, disguise, disguise, null]);
    log.append('override/1', { reason: disguise, refusals: [disguise], recorded_at: '2026-01-01' });
  });
  const zip = ws.write('disguised.zip', buildZip([...filesOf(path), { name: disguise }]));
  for (const args of [
    ['verify', zip],
    ['verify', zip, '--json'],
    ['trace', path, ID],
    ['trace', path, disguise],
  ]) {
    const { stdout, stderr } = capped(...args);
    expect(stdout).toMatch(/\\u\{?(00)?1b/);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e|^Verdict: PASS/mu);
  }
});
