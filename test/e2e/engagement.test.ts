import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { read } from '../core/sources/tables/read.js';
import { lacksProgram, workspace } from '../support/workspace.js';
import { lacksWindow } from './support/app.js';
import { inkOn, showRecord } from './support/auditor.js';
import { ROWS_PER_PAGE, parcelAt, parcelTablePdf, zoneAt } from './support/documents.js';
import { sitDown } from './support/person.js';

const [ANALYST, AUDITOR, PARTNER] = ['analyst@example.org', 'ana@example.org', 'ben@example.org'];
const [GAP, DISPUTED] = ['007-00-0003', '007-00-0001'];
const OBJECTION = 'The minutes of June say Rural.';
const ACCEPTANCE = 'The county has no such zone.';

describe.skipIf(lacksWindow() || lacksProgram('pdftotext'))('a whole engagement in the window', () => {
  const ws = workspace();

  async function prepare() {
    const rows = Array.from({ length: ROWS_PER_PAGE }, (_, at) => `${parcelAt(at)},${zoneAt(at)}\n`);
    const county = `parcel_id,raw_value\n${DISPUTED},Commercial\n007-00-0002,Rural\n${GAP},Lunar\n`;
    const analyst = await sitDown(ws, ANALYST, { tour: 'small-analyst' });
    const { app, page, field } = analyst;
    await analyst.startLedger(
      'June ledger',
      ws.write('rezoned.csv', `parcel_id,raw_value\n${rows.join('')}`),
      ws.write('exhibit.pdf', await parcelTablePdf(1)),
      ws.write('taxonomy.csv', 'code,zone\nRural,RH\nSuburban,SR\nCommercial,C-2\n'),
    );
    await field('Id column in the source').fill('Parcel');
    await field('Raw code column in the source').fill('New zone');
    await field('Origin of the source').fill('A fictional county clerk');
    await field('Transform').fill('manual@1/copy-zones');
    expect(await analyst.previewAndStamp()).toEqual([20, 20, 0, 0, 0]);

    await page.getByRole('tab', { name: 'Add records' }).click();
    await app.dropFiles(page.getByText('Drop the records'), ws.write('county.csv', county));
    await field('The records file is itself the source').check();
    await field('Origin of the source').fill('A fictional county assessor');
    expect(await analyst.previewAndStamp()).toEqual([3, 2, 0, 1, 0]);
    const sent = await analyst.exportBundle('june.zip');
    await analyst.leave();
    return sent;
  }

  async function keyOf({ app, dialog, button }) {
    await app.chooseMenu('My Signing Key');
    const line = await dialog.locator('code', { hasText: 'ssh-ed25519' }).innerText();
    await button('Close').click();
    return line;
  }

  async function audit(sent) {
    const auditor = await sitDown(ws, AUDITOR, { args: [sent.bundle], tour: 'small-auditor' });
    const { page, button, conclude } = auditor;
    await auditor.trustSigner(sent);
    await auditor.verdict('Incomplete');

    const sample = await auditor.drawSample({ 'Confidence %': '80', 'Tolerable %': '45', Seed: 'dice 4 1 6 6 2' });
    expect(sample).toHaveLength(3);
    await button('Review these records').click();
    for (const id of sample) {
      await (id === GAP ? conclude(id, 'Accept gap', ACCEPTANCE) : conclude(id, 'Sign off'));
      await button('Next unreviewed').click();
    }
    await button('Remove this filter').click();

    expect(await showRecord(page, parcelAt(4))).toBe('drawn');
    expect(await inkOn(page, 1)).toBeGreaterThan(0.005);
    await auditor.recompute();
    await showRecord(page, GAP);
    await conclude(GAP, 'Accept gap', ACCEPTANCE);
    await auditor.verdict('Pass');
    await showRecord(page, DISPUTED);
    await conclude(DISPUTED, 'Exception', OBJECTION);
    await auditor.verdict('Incomplete');

    const review = await auditor.completeReview('ana.tieout-review');
    const key = await keyOf(auditor);
    await auditor.leave();
    return { review, key, sample };
  }

  async function countersignAndFile(sent, first) {
    const partner = await sitDown(ws, PARTNER, { args: [sent.bundle], tour: 'small-partner' });
    await partner.trustSigner(sent);
    await partner.countersign(first.review, 'I agree with the exception.');
    const review = await partner.completeReview('ben.tieout-review');
    const papers = await partner.saveWorkpapers('june');
    const key = await keyOf(partner);
    await partner.leave();
    return { review, key, ...papers };
  }

  it("goes from the analyst's files to a countersigned review and its workpaper", { timeout: 600_000 }, async () => {
    const sent = await prepare();
    const first = await audit(sent);
    const second = await countersignAndFile(sent, first);

    ws.write('signers', [sent.line, first.key, second.key, ''].join('\n'));
    const verify = (...reviews) =>
      ws.tieout('verify', sent.bundle, '--signers', 'signers', '--json', ...reviews.flatMap((at) => ['--review', at]));
    expect(verify().json().unsettled).toBe(1);
    const run = verify(first.review, second.review);
    const report = run.json();
    expect(run.status).toBe(3);
    expect(report).toMatchObject({
      verdict: 'incomplete',
      seal: { status: 'trusted', fingerprint: sent.fingerprint, digest: sent.digest },
      records: { total: 23, verified: 22, quarantined: 1 },
      omitted: 0,
      unsettled: 0,
      errors: 0,
      reviews: [AUDITOR, PARTNER].map((reviewer) => ({ reviewer, status: 'trusted', completed: true })),
    });
    expect(report.findings.filter(({ code }) => code.startsWith('review-'))).toMatchObject([
      { code: 'review-exception', message: expect.stringContaining(OBJECTION) },
    ]);

    const text = execFileSync('pdftotext', ['-raw', second.pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, '');
    const heads = report.reviews.map(({ head }) => head);
    const expected = ['Verdict: Incomplete', 'File B-12', sent.fingerprint, sent.digest, 'dice 4 1 6 6 2', OBJECTION];
    for (const words of [...expected, ACCEPTANCE, `Countersigned by ${PARTNER}`, ...first.sample, ...heads])
      expect(text).toContain(words.replace(/\s+/g, ''));

    expect(text.slice(0, text.indexOf('1.Scope'))).toMatch(
      /Sample1:3drawnatrandom.*upperdeviationlimit[\d.]+%at80%confidence/,
    );

    const rowsOf = (sheet) => read('june.xlsx', readFileSync(second.xlsx), { sheet }).rows;
    expect(rowsOf('Records')).toHaveLength(23);
    expect(rowsOf('Conclusions')).toEqual(
      expect.arrayContaining([
        expect.arrayContaining([AUDITOR, DISPUTED, OBJECTION]),
        expect.arrayContaining([AUDITOR, GAP, ACCEPTANCE]),
      ]),
    );
  });
});
