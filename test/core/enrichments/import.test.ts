import { appendFileSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { recordEnrichments } from '../../../core/author/enrichments/record.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { enrichmentHash } from '../../../core/format/enrichments/hashes.js';
import { personalDataIn } from '../../../core/format/enrichments/personal-data.js';
import { blobPath } from '../../../core/format/hashing/address.js';
import { call, enrichmentLedger, sha256, toCsv } from '../../support/enrichments.js';
import { appendEntry, reseal, sealed } from '../../support/evidence.js';

const NULLS = { InputHash: 'NULL', OutputHash: 'NULL', ResultSummary: 'NULL', TokensUsed: 'NULL' };
const TEXT = { InputText: 'in', OutputText: 'out' };
const statuses = ({ rows }) => rows.map(({ Status }) => Status);

describe('importing', () => {
  it("reads SQL Server's spellings, and only claims the rows", async () => {
    const { add, check } = enrichmentLedger();
    await add([call(), call({ ...NULLS, IsSuccess: 'False', ErrorMessage: 'Timed out, twice' })]);
    const { rows, codes, summary } = await check();
    expect(rows).toMatchObject([
      {
        SourceRecordId: '007',
        InputHash: sha256('in'),
        OutputHash: sha256('out'),
        TokensUsed: 100,
        ProcessedAt: '2026-06-16T09:30:00.1234567Z',
        IsSuccess: true,
        ErrorMessage: null,
      },
      { InputHash: null, ResultSummary: null, TokensUsed: null, IsSuccess: false, ErrorMessage: 'Timed out, twice' },
    ]);
    expect(summary.kinds.enrichments).toMatchObject({ total: 2, 'needs-review': 2 });
    expect(codes.filter((code) => code === 'enrichment-claimed')).toHaveLength(1);
  });

  it("skips sqlcmd's underline", async () => {
    const { ws, ledger } = enrichmentLedger();
    const underline = Object.fromEntries(Object.keys(call()).map((column) => [column, '-'.repeat(column.length)]));
    const result = await importFile(ledger, 'enrichments', ws.write('sqlcmd.csv', toCsv([underline, call()])));
    expect(result).toMatchObject({ read: 1, accepted: 1 });
  });

  it("reads a data frame's bits, and warns of a padded id, which a query would miss", async () => {
    const { accepted, warnings } = await enrichmentLedger().add([call({ IsSuccess: '1.0' }), call({ ModelId: 'm ' })]);
    expect(accepted).toBe(2);
    expect(warnings).toEqual([expect.stringContaining('line 3: ModelId has spaces around it')]);
  });

  it('appends only what is new, and quarantines an edited row', async () => {
    const { add, check } = enrichmentLedger();
    const first = call({ ProcessedAt: '2026-06-16 09:30:00.1200000' });
    await add([first]);
    const respelt = { ...first, LineageId: first.LineageId.toLowerCase(), ProcessedAt: '2026-06-16T09:30:00.12Z' };
    expect(await add([respelt])).toMatchObject({ repeats: 1, appended: 0 });
    const grown = await add([first, call(), { ...first, ResultSummary: 'Retail' }]);
    expect(grown).toMatchObject({ repeats: 1, accepted: 1, refusals: [{ place: 'line 4', id: first.LineageId }] });
    const { counts, rows } = await check();
    expect(counts).toEqual({ 'needs-review': 2, quarantined: 1 });
    expect(rows[0].ResultSummary).toBe('Residential');
  });

  it.each([
    ['TenantId', 'NULL'],
    ['ModelId', ''],
    ['InputHash', 'ABC123'],
    ['TokensUsed', '-17'],
    ['ProcessedAt', '16/06/2026'],
    ['IsSuccess', 'maybe'],
  ])('quarantines a row whose %s is "%s" until a later import mends it', async (column, value) => {
    const { add, check } = enrichmentLedger();
    const good = call();
    const { refusals } = await add([{ ...good, [column]: value }]);
    expect(refusals).toEqual([{ place: 'line 2', id: good.LineageId, reason: expect.stringContaining(column) }]);
    expect((await add([{ ...good, [column]: value }])).appended).toBe(0);
    await add([call()]);
    expect((await check()).counts).toEqual({ 'needs-review': 1, quarantined: 1 });
    await add([good]);
    expect((await check()).counts).toEqual({ 'needs-review': 2 });
  });
});

describe('text', () => {
  it('stays out of the ledger until it is asked for, and then upgrades the row', async () => {
    const { ledger, add, check } = enrichmentLedger();
    const secret = 'A confidential prompt';
    const rows = [call({ ...TEXT, InputText: secret, InputHash: sha256(secret) })];
    expect((await add(rows)).warnings.join()).toContain('--include-text');
    expect(readdirSync(join(ledger, 'blobs'))).toEqual([]);
    expect(readFileSync(join(ledger, 'evidence.sqlite')).includes(secret)).toBe(false);
    await add(rows, { includeText: true });
    expect((await add(rows, { includeText: true })).appended).toBe(0);
    expect((await check()).counts).toEqual({ verified: 1 });
  });

  it('verifies a row only when it gives every hash', async () => {
    const { add, check } = enrichmentLedger();
    const noOutput = { ...TEXT, OutputHash: 'NULL', OutputText: 'NULL' };
    const rows = [
      call({ ...TEXT, InputHash: sha256('in', 'utf16le') }),
      call({ ...noOutput, IsSuccess: 0 }),
      call(noOutput),
      call({ ...TEXT, InputText: 'NULL' }),
      call({ ...TEXT, OutputText: 'Out' }),
    ];
    await add(rows, { includeText: true });
    const checked = await check();
    expect(statuses(checked)).toEqual(['verified', 'verified', 'needs-review', 'needs-review', 'failed']);
    expect(checked.findings[0]).toMatchObject({ code: 'enrichment-text-mismatch', id: rows[4].LineageId });

    await add([{ ...rows[4], ...TEXT }], { includeText: true });
    expect(await check()).toMatchObject({
      counts: { verified: 3 },
      codes: expect.arrayContaining(['enrichment-text-replaced']),
    });
  });

  it('is found in a folder by its hash', async () => {
    const { ws, add, check } = enrichmentLedger();
    ws.write('texts/a.txt', '\ufeffin');
    ws.write('texts/b.txt', 'out');
    ws.write('texts/c.txt', 'other\n');
    await add([call(), call({ OutputHash: sha256('other') })], { texts: ws.path('texts') });
    expect(statuses(await check())).toEqual(['verified', 'needs-review']);
  });

  it('is hashed, and kept only on request, when a pipeline records it', async () => {
    const { ledger, check } = enrichmentLedger();
    const { InputHash, OutputHash, ErrorMessage, ...columns } = call({ IsSuccess: true, ProcessedAt: new Date(0) });
    const rows = [{ ...columns, InputText: 'abc', OutputText: 'é' }];
    await recordEnrichments(ledger, rows);
    const abc = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
    expect(enrichmentHash('abc')).toBe(abc);
    expect((await check()).rows).toMatchObject([{ InputHash: abc, OutputHash: sha256('é'), Status: 'needs-review' }]);
    await recordEnrichments(ledger, rows, { includeText: true });
    expect((await check()).counts).toEqual({ verified: 1 });
  });
});

describe('a dishonest signer', () => {
  const rowEntry = (db) => db.prepare("SELECT body FROM entries WHERE kind = 'enrichment-row/1'").pluck().get();
  const swapHash = "UPDATE entries SET body = replace(body, ?, ?) WHERE kind = 'enrichment-row/1'";

  it.each([
    ['edits a hash', (db) => db.prepare(swapHash).run(sha256('out'), sha256('x')), 'enrichment-text-mismatch'],
    [
      'edits a text',
      (_, data) => appendFileSync(join(data, blobPath(`sha256:${sha256('in')}`)), '!'),
      'enrichment-text-mismatch',
    ],
    ['logs a row twice', (db) => appendEntry(db, 'enrichment-row/1', rowEntry(db)), 'enrichment-repeated-id'],
  ])('who %s is caught', async (_, edit, code) => {
    const { ws, ledger, add, check } = enrichmentLedger();
    await add([call(TEXT)], { includeText: true });
    const { bundle } = await sealed(ws, ledger);
    expect(await check(bundle)).toMatchObject({ counts: { verified: 1 }, summary: { errors: 0 } });
    reseal(ws, bundle, edit);
    expect(await check(bundle)).toMatchObject({ counts: { failed: 1 }, codes: expect.arrayContaining([code]) });
  });
});

describe('personal data', () => {
  it.each([
    ['Write to jo.doe@example.org', 'an email address'],
    ['SSN 078-05-1120', 'a Social Security number'],
    ['Call (520) 555-0142', 'a phone number'],
    ['Call 520.555.0142.', 'a phone number'],
    ['+44 20 7946 0958', 'a phone number'],
    ['Paid with 4111 1111 1111 1111', 'a payment card number'],
    ['GB82 WEST 1234 5698 7654 32', 'a bank account number'],
    ['DOB: 1980-02-03', 'a date of birth'],
    ['Lives at 12 N Example Ave', 'a street address'],
    ['Parcel 048-217-009 is TR (0.94) on 2026-06-16 09:30:00+00', undefined],
    ['Order 4111 1111 1111 1112 by model@2', undefined],
    ['6F9619FF-8B86-D011-B42D-00C04FC964FF', undefined],
  ])('in "%s" is %s', (text, what) => expect(personalDataIn(text)).toBe(what));

  it('is warned of at import and in verification, without being repeated', async () => {
    const { add, check } = enrichmentLedger();
    const { warnings } = await add([call(), call({ ResultSummary: 'Ask jo.doe@example.org' })]);
    const finding = (await check()).findings.find(({ code }) => code === 'enrichment-personal-data');
    expect(warnings.join()).toContain('line 3: its ResultSummary seems to hold an email address');
    expect(finding.severity).toBe('warning');
    expect(warnings.join() + finding.message).not.toContain('jo.doe');
  });
});
