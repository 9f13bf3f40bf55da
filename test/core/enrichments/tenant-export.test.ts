import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, it } from 'vitest';
import { exportBundle } from '../../../core/author/export/export.js';
import { TENANT, call, enrichmentLedger, sha256, toCsv } from '../../support/enrichments.js';
import { smallLedger, testSigner } from '../../support/evidence.js';

const { ws, ledger, add, check } = enrichmentLedger();
const SHARED_FILE = 'ours-and-globex.csv';
const ours = (changes = {}) => call({ InputText: 'in', OutputText: 'out', ...changes });

/** Every cell that can name them does. */
function theirs(name, changes = {}) {
  const marked = Object.keys(ours()).map((column) => [column, `globex-${column}-${name}`]);
  const [InputHash, OutputHash] = ['Input', 'Output'].map((side) => sha256(`globex-${side}Text-${name}`));
  const typed = { InputHash, OutputHash, TokensUsed: 987654321, ProcessedAt: '2019-03-04 05:06:07', IsSuccess: 1 };
  return { ...Object.fromEntries(marked), ...typed, TenantId: 'globex', ...changes };
}

const mended = ours();
const ROWS = [
  theirs('good'),
  ours(),
  theirs('bad', { IsSuccess: 'globex-bit' }),
  theirs('lost', { TenantId: 'NULL' }),
  ours({ TokensUsed: 'globex slipped in' }),
  { ...mended, TenantId: '' },
  ours({ InputText: 'NULL' }),
];
const { InputHash, OutputHash } = ROWS[0];
const SIGNS = ['globex', '987654321', '2019-03-04', InputHash, OutputHash, sha256(toCsv(ROWS)), '048-217-009'];

/** The names and the bytes of all files, decompressed. */
function contentsOf(bundle) {
  const files = bundle.endsWith('.zip')
    ? [['', readFileSync(bundle)], ...Object.entries(unzipSync(readFileSync(bundle)))]
    : readdirSync(bundle, { recursive: true })
        .filter((name) => statSync(join(bundle, name)).isFile())
        .map((name) => [name, readFileSync(join(bundle, name))]);
  return files
    .flat()
    .map((part) => Buffer.from(part).toString('latin1').toLowerCase())
    .join('\n');
}

async function exported(name, tenant) {
  await exportBundle(ledger, ws.path(name), { signer: testSigner(), tenant });
  return ws.path(name);
}

const signsIn = (bundle) => SIGNS.filter((sign) => contentsOf(bundle).includes(sign));

beforeAll(async () => {
  await smallLedger(ws);
  await add(ROWS, { includeText: true, origin: 'The server shared with Globex' }, SHARED_FILE);
  await add([mended], {}, SHARED_FILE);
});

it('finds every sign of the other tenant in a whole export', async () => {
  expect(signsIn(await exported('whole.zip'))).toEqual(SIGNS);
});

it.each(['ours', 'ours.zip'])("has no byte of another tenant's, and all of its own, in %s", async (name) => {
  const bundle = await exported(name, TENANT.toLowerCase());
  expect(signsIn(bundle)).toEqual([]);
  const { counts, summary, findings } = await check(bundle);
  expect(counts).toEqual({ verified: 1, 'needs-review': 2, quarantined: 1 });
  expect(summary).toMatchObject({ errors: 0, records: { total: 0 } });
  expect(Object.keys(summary.kinds)).toEqual(['enrichments']);
  expect(findings.find(({ code }) => code === 'enrichment-unattributed').message).toContain('1 quarantined row ');
});

it('refuses a tenant that has no rows', async () => {
  await expect(exported('nobody', 'nobody')).rejects.toMatchObject({ code: 'unknown-tenant' });
  expect(existsSync(ws.path('nobody'))).toBe(false);
});
