// Windsor's parcels with 17 zones changed and one row dropped, audited by two people, corrected, and audited again.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerExceptions, exceptionsToDo, stamp } from '../../core/index.js';
import { groupBy } from '../../core/platform/portable/group-by.js';
import { read } from '../core/sources/tables/read.js';
import { sealed } from '../support/evidence.js';
import { lacksProgram, lacksShared, projectRoot, shared, workspace } from '../support/workspace.js';
import { lacksWindow } from './support/app.js';
import { createKey, showRecord } from './support/auditor.js';
import { sitDown } from './support/person.js';

const [AUDITOR, PARTNER] = ['Auditor (fictional)', 'Partner (fictional)'];
const SEEDED = 17;
const ZONE = 3;
const PLAN = { 'Confidence %': '80', 'Tolerable %': '45' };
const SLOW = { timeout: 600_000 };
const BULK_REASON = 'Each is split between two zones, and a sample of them agreed.';

const lacksTools = lacksShared() || lacksWindow() || lacksProgram('pdftotext') || lacksProgram('unzip');

describe.skipIf(lacksTools)('an engagement with a second round', () => {
  const ws = workspace();
  const [ledger, register] = [ws.path('ledger'), ws.path('june.tieout-exceptions')];
  let auditor, partner, june, july, seeded, dropped, sound;
  let copies = 0;

  async function stampAndSeal(name, records, source, asOf) {
    const options = { idColumns: ['APN'], rawColumn: 'gnrl_p_', sourceIdColumns: ['APN'], sourceRawColumn: 'gnrl_p_' };
    await stamp(ledger, records, {
      ...{ ...options, source, asOf, nulls: ['NA'], mapping: ws.path('zones.csv') },
      ...{ transform: 'zoning@1.0.0/load', origin: 'OtheringBelonging/BayAreaZoning' },
    });
    const { bundle } = await sealed(ws, ledger, name);
    return { bundle, ...ws.tieout('verify', bundle, '--json').json().seal };
  }

  function prepareJune() {
    const [header, ...lines] = readFileSync(shared('data/tables/windsor-parcels.csv'), 'utf8').trim().split(/\r?\n/);
    const rows = lines.map((line) => line.split(','));
    const byId = groupBy(rows, ([id]) => id);
    const plain = rows.filter((row) => row[ZONE] === 'SR' && byId.get(row[0]).length === 1);
    const codes = new Set(rows.map((row) => row[ZONE]).filter((code) => code !== 'NA'));
    ws.write('zones.csv', `raw,target\n${[...codes].map((code) => `${code},${code.replace(/_.*/, '')}\n`).join('')}`);
    const wrong = Array.from({ length: SEEDED }, (_, at) => plain[100 * at + 50]);
    for (const row of wrong) row[ZONE] = 'VR';
    [seeded, dropped, sound] = [wrong.map(([id]) => id), plain[10][0], plain[20][0]];
    const write = (name, kept) => ws.write(name, `${[header, ...kept.map((row) => row.join())].join('\n')}\n`);
    const loaded = write(
      'loaded.csv',
      rows.filter(([id]) => id !== dropped),
    );
    return stampAndSeal('june.zip', loaded, write('june-parcels.csv', rows), '2026-06-01');
  }

  /** Presses the button, answers the dialog that it opens, and waits for the signature. */
  async function sign({ button, field, dialog, look }, opener, answers, confirm, within) {
    await button(opener, within).click();
    for (const [label, text] of Object.entries(answers)) await field(label, dialog).fill(text);
    await look(confirm.toLowerCase().replace(/\W+/g, '-'));
    await button(confirm, dialog).click();
    await dialog.waitFor({ state: 'detached' });
  }

  async function follow({ goTo, page }, todo) {
    await goTo('Overview');
    await page.getByRole('list', { name: 'Left to do' }).getByRole('button', { name: todo }).click();
  }

  async function draw(number, choices, fields = {}) {
    const { page, goTo, field, button } = auditor;
    await goTo('Sampling');
    for (const [label, text] of Object.entries(choices)) await field(label).selectOption({ label: text });
    const all = { ...PLAN, 'Key items (optional)': '', Seed: `dice 4 1 6 6 ${number}`, ...fields };
    for (const [label, text] of Object.entries(all)) await field(label).fill(text);
    await button('Draw and log').click();
    const card = page.locator('.card', { has: page.getByRole('heading', { name: `Sample ${number}`, exact: true }) });
    await card.waitFor();
    return card;
  }

  async function test(card, objections = {}) {
    const { page, goTo, conclude } = auditor;
    const rows = await card.locator('tbody tr').allInnerTexts();
    for (const [at, row] of rows.entries()) {
      const id = row.split('\t')[1].trim();
      if (!row.includes('Not reviewed') && !row.includes('Only ')) continue;
      await card.locator('tbody tr').nth(at).click();
      await page.getByRole('heading', { name: id, exact: true }).waitFor();
      await conclude(id, id in objections ? 'Exception' : 'Sign off', objections[id]);
      await goTo('Sampling');
    }
    await card.getByText(/, 0 not reviewed$/).waitFor();
  }

  async function showTokens({ goTo, page, sourceDrawn }) {
    await goTo('Evidence');
    await page.getByRole('tab', { name: 'Tokens' }).click();
    await page
      .getByRole('listbox')
      .getByRole('option', { name: /Needs review/ })
      .filter({ visible: true })
      .click();
    await sourceDrawn();
  }

  async function signOffTheRest() {
    await showTokens(auditor);
    const answer = { 'Why they need not be tested one by one': BULK_REASON };
    await sign(auditor, 'Sign off with the 42 unverified…', answer, 'Sign off in bulk');
  }

  async function acceptGaps() {
    const { button, field, dialog, see } = auditor;
    await follow(auditor, /^Accept 3 records in quarantine/);
    await button('Conclude on all these records').click();
    await field('Note', dialog).fill('These rows have no parcel or no zone.');
    await button('Accept the gaps in 3 records').click();
    await see('Recorded in your review');
    await button('Close').click();
  }

  async function describeEngagement(period, conclusion) {
    const { goTo, field, button, see } = auditor;
    await goTo('Workpapers');
    const typed = { Client: 'Town of Example (fictional)', Period: period, Conclusion: conclusion };
    for (const [label, text] of Object.entries(typed)) await field(label).fill(text);
    expect(await button('Save as PDF…').isDisabled()).toBe(true);
    await button('Sign into my review').click();
    await see(`Concluded by ${AUDITOR}`);
  }

  async function pass(from, to, isFirst) {
    const copy = ws.path(`copy-${++copies}.tieout-review`);
    await from.goTo('Reviews');
    await from.app.answerSave(copy);
    await from.button('Save a copy…').click();
    await from.see(`Saved a copy as ${copy}`);
    await to.goTo('Reviews');
    await to.app.answerOpen(copy);
    await to.button('Load a review…').click();
    if (isFirst) {
      const fingerprint = await from.page
        .getByText(/^SHA256:/)
        .filter({ visible: true })
        .first()
        .innerText();
      await to.button('Trust this key…').click();
      await to.field('The fingerprint you were given').fill(fingerprint);
      await to.dialog.getByRole('button', { name: /trust this key$/i }).click();
    }
    await to.see('Key trusted');
  }

  async function save({ app, button, see }, label, name) {
    await app.answerSave(ws.path(name));
    await button(label).click();
    await see(`Saved ${name}`);
    if (process.env.TIEOUT_TOUR) cpSync(ws.path(name), join(projectRoot, '.cache/screenshots', name));
    return ws.path(name);
  }

  async function open({ app, page }, { bundle }, name) {
    await app.dropFiles(page.locator('.top-bar'), bundle);
    await page.locator('.top-bar-title', { hasText: name }).waitFor();
    await page.locator('[data-verified="true"]').waitFor();
  }

  async function inspect({ app, look }, name) {
    await look(name);
    expect(await app.accessibilityProblems()).toEqual([]);
  }

  const headline = async ({ goTo, page }) => (await goTo('Overview'), page.locator('.verdict-basis').innerText());
  const textOf = (pdf) => execFileSync('pdftotext', ['-raw', pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ');

  it("covers only verified records with a token's sign-off, and says so", SLOW, async () => {
    june = await prepareJune();
    auditor = await sitDown(ws, AUDITOR, { args: [june.bundle], tour: 'round-auditor' });
    await auditor.trustSigner(june);
    await showTokens(auditor);
    await auditor.button('Sign off the verified').click();
    await createKey(auditor.page, AUDITOR);
    await auditor.see('8,869 signed off in bulk');
    await inspect(auditor, 'token');
    expect(await headline(auditor)).toBe(
      '8,869 of 8,914 items verified by machine. By reviewers: 0 tested one by one, 8,869 signed off in bulk, 0 gaps accepted, 45 not reviewed.',
    );
    await auditor.see('Review 42 records that no machine can decide');
  });

  it('holds the verdict back until each sample is tested or abandoned', SLOW, async () => {
    const first = await draw(1, {});
    await follow(auditor, /left in sample 1, or abandon it/);
    await sign(auditor, 'Abandon…', { Reason: 'Drawn before the key items were chosen.' }, 'Abandon the sample', first);
    await first.getByText(/so it supports no conclusion/).waitFor();

    const keys = [seeded[0], seeded[1], sound];
    const choices = { Population: 'Verified (8,869)', Strata: 'By source' };
    await auditor.field('Key items (optional)').fill('no-such-parcel');
    await auditor.see('The key item "no-such-parcel" is not a current record');
    const second = await draw(2, choices, { 'Key items (optional)': keys.join('\n') });
    await second.getByText(/3 drawn at random from 8,866 records .* 3 key items taken whole/).waitFor();
    const objection = 'The general plan has very low density here, so VR looks wrong.';
    await test(second, { [keys[0]]: objection, [keys[1]]: objection, [sound]: 'Was this not rezoned in May?' });
    await test(await draw(3, { Population: 'Needs review (42)', Strata: 'None' }));
    await inspect(auditor, 'samples');
    await signOffTheRest();
    await acceptGaps();
    expect(await headline(auditor)).toMatch(
      /9 tested one by one \(3 with an exception\).*1 sample abandoned\. 39 items were signed off though/,
    );
  });

  it('concludes on an omitted id, a mapping line and a source, and sends the register', SLOW, async () => {
    const { page, goTo, button, field, see } = auditor;
    await follow(auditor, /^Ask about 1 id/);
    await sign(auditor, 'Conclude…', { Note: 'The table lists it. Why was it not loaded?' }, 'Exception');
    await inspect(auditor, 'omitted');
    await goTo('Mappings');
    await page.getByRole('cell', { name: 'PD_VntgGrn' }).first().click();
    await field('Note').fill('This drops the name of the planned development.');
    await button('Exception').click();
    await button('Withdraw').waitFor();
    await inspect(auditor, 'mapping-line');
    await goTo('Sources');
    await page.getByRole('option', { name: /june-parcels/ }).click();
    await page.getByRole('heading', { name: 'june-parcels.csv' }).first().waitFor();
    await field('Note').fill('It is the table that the planning office sent.');
    await button('Sign off').click();
    await button('Withdraw').waitFor();
    await inspect(auditor, 'source');

    await follow(auditor, 'Resolve 5 exceptions.');
    await see('5 raised: 5 standing');
    await save(auditor, 'Save for the client…', 'june.tieout-exceptions');
    const book = readFileSync(await save(auditor, 'Save as Excel…', 'june-exceptions.xlsx'));
    expect(read('book.xlsx', book).rows.map(([number]) => number)).toEqual(['1', '2', '3', '4', '5']);
    await inspect(auditor, 'register');
    await describeEngagement('June 2026', 'Five exceptions went to the client. No conclusion until they are resolved.');
  });

  it("has a second reviewer's note answered and cleared", SLOW, async () => {
    partner = await sitDown(ws, PARTNER, { args: [june.bundle], tour: 'round-partner' });
    await partner.trustSigner(june);
    await pass(auditor, partner, true);
    await partner.button('Raise a note…', partner.page.getByRole('row', { name: BULK_REASON })).click();
    await partner.field('What should be done or explained').fill('Why are three of the 42 enough?');
    await partner.button('Raise the note').click();
    await createKey(partner.page, PARTNER);
    await partner.see('1 review note, 1 open');
    await pass(partner, auditor, true);
    await follow(auditor, 'Answer and clear 1 review note.');
    expect(await auditor.button('Clear…').count()).toBe(0);
    await sign(auditor, 'Reply…', { 'Your reply': 'All 42 come from one known split.' }, 'Reply');
    await sign(auditor, 'Complete…', {}, 'Complete and lock');
    await pass(auditor, partner);
    await partner.see('All 42 come from one known split.');
    await inspect(partner, 'note');
    await sign(partner, 'Clear…', {}, 'Clear the note');
    await sign(partner, 'Countersign…', {}, 'Countersign');
    await partner.verdict('Incomplete');
    await partner.goTo('Workpapers');
    const text = textOf(await save(partner, 'Save as PDF…', 'june.pdf'));
    expect(text).toContain(await headline(partner));
    for (const words of [
      '1 review note, all cleared',
      '9, of which 6 drawn at random and 3 picked by judgement',
      'Within tolerance, apart from its key items',
      `${AUDITOR}: ${BULK_REASON}`,
    ])
      expect(text).toContain(words);
    await inspect(partner, 'overview');
  });

  it('keeps the exceptions standing in the corrected bundle, and rolls forward', SLOW, async () => {
    const { page, goTo, button, see } = auditor;
    await answerExceptions(ledger, register, [
      { number: 3, answer: 'The May rezoning was withdrawn.', by: 'Planning (fictional)' },
      { number: 5, answer: 'The product shows only the kind of zone.', by: 'Planning (fictional)' },
    ]);
    const real = shared('data/tables/windsor-parcels.csv');
    july = await stampAndSeal('july.zip', real, real, '2026-07-01');
    expect((await exceptionsToDo(ledger, register)).map(({ progress }) => progress).join()).toBe(
      'corrected,corrected,answered,corrected,answered',
    );

    await open(auditor, july, 'july.zip');
    await follow(auditor, 'Resolve 2 exceptions.');
    await see('5 raised: 2 standing, 3 corrected, 0 cleared');
    await see('The May rezoning was withdrawn.');
    await inspect(auditor, 'answers');

    await goTo('Compare');
    await button('Compare with june.zip').click();
    await see(/^17 values changed, 4 added, 0 retired, [\d,]+ stamped again with the same value/);
    await see('VR → SR');
    await inspect(auditor, 'compare');
    // The 8,869 that verified, less the 17 that changed and the one under an exception, and June's 3 gaps.
    await sign(auditor, 'Roll forward…', {}, 'Rely on it for 8,854 records');
    await see(`Rolled forward by ${AUDITOR}`);
    const changed = await draw(1, { Population: 'Added or changed since the earlier bundle' });
    await changed.getByText(/from 18 records added or changed/).waitFor();
    await test(changed);

    await goTo('Evidence');
    await button('Remove this filter').click();
    await showRecord(page, sound);
    await auditor.conclude(sound, 'Sign off', 'The minutes of May show the application as withdrawn.');
    await goTo('Exceptions');
    await see('1 standing');
    await sign(auditor, 'Clear…', { 'Why it no longer stands': 'Agreed to the product sheet.' }, 'Clear the exception');
    await signOffTheRest();
    await acceptGaps();
    await auditor.verdict('Pass');
    await describeEngagement(
      'July 2026',
      'The 17 wrong zones are corrected. The zoning codes agree with their source.',
    );
    await inspect(auditor, 'first-page');
    await goTo('Reviews');
    await sign(auditor, 'Complete…', {}, 'Complete and lock');
  });

  it('files an archive whose own instructions give the verdict and the figures on screen', SLOW, async () => {
    await open(partner, july, 'july.zip');
    await pass(auditor, partner);
    await sign(partner, 'Countersign…', {}, 'Countersign');
    await sign(partner, 'Complete…', {}, 'Complete and lock');
    await partner.goTo('Compare');
    await partner.button('Compare with june.zip').click();
    await partner.see(`Rolled forward by ${AUDITOR}`);
    await partner.verdict('Pass');
    await partner.goTo('Workpapers');
    execFileSync('unzip', ['-q', await save(partner, 'Save the archive…', 'file.zip'), '-d', ws.path('.')]);
    await inspect(partner, 'workpapers');
    const onScreen = await headline(partner);
    const workDone = await partner.page.getByRole('table', { name: 'Work done' }).locator('tbody tr').allInnerTexts();
    await inspect(partner, 'pass');

    const cwd = ws.path('file');
    execSync('sha256sum -c SHA256SUMS', { cwd });
    const command = /^ +tieout (verify .*)$/m.exec(readFileSync(join(cwd, 'README.txt'), 'utf8'))[1].split(' ');
    const cli = join(projectRoot, 'dist/main/cli/tieout.js');
    const report = JSON.parse(execFileSync(process.execPath, [cli, ...command, '--json'], { cwd, maxBuffer: 1 << 28 }));
    expect(report).toMatchObject({
      verdict: 'pass',
      basis: { text: onScreen },
      since: { counts: { value_changed: SEEDED } },
    });

    const text = textOf(join(cwd, 'workpapers/workpaper.pdf'));
    const people = [`Prepared by ${AUDITOR}, completed`, `Reviewed by ${PARTNER}`];
    for (const words of [onScreen, ...people, 'Period July 2026', '0 standing, 3 corrected, 2 cleared'])
      expect(text).toContain(words);
    for (const row of workDone) expect(text).toContain(row.replace(/\s+/g, ' '));
    for (const folder of [ws.path('.'), partner.app.userData]) expect(text).not.toContain(folder);
    const sheet = read('book.xlsx', readFileSync(join(cwd, 'workpapers/workpaper.xlsx')), { sheet: 'Work done' });
    expect(sheet.rows.map((row) => row.join('\t'))).toEqual(workDone.map((row) => row.replaceAll(',', '')));
    await auditor.leave();
    await partner.leave();
  });
});
