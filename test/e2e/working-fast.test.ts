// An auditor who types faster than the screen can follow, is interrupted, and looks things up.
import { beforeAll, describe, expect, it } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, showRecord } from './support/auditor.js';
import { watchRequests } from './support/requests.js';

const PATIENT = { timeout: 60_000 };
const idAt = (number) => `P-${String(number).padStart(3, '0')}`;

describe.skipIf(lacksWindow())('working fast', () => {
  const ws = workspace();
  let app, requests, evidence;
  const button = (name) => app.page.getByRole('button', { name, exact: true });
  const note = () => app.page.getByLabel('Note', { exact: true });
  const selected = (number) => app.page.getByRole('heading', { name: idAt(number), exact: true }).waitFor();
  const type = (keys) => app.page.keyboard.type(keys);
  const look = (name) => process.env.TIEOUT_TOUR && app.screenshot(`fast-${name}`);

  /** What stands on each of these records: its verdict, and its note if it has one. */
  const concluded = (...numbers) =>
    app.page.evaluate(async (numbers) => {
      const ask = async (name, input) =>
        (await tieout.request((globalThis.asked = (globalThis.asked ?? 0) + 1), name, input)).value;
      const on = async (number) => {
        const { seq } = (await ask('records.detail', { index: number - 1 })).record;
        const { conclusions } = await ask('conclusions.on', { subject: { type: 'entry', seq } });
        return conclusions.map(({ verdict, note }) => `${verdict} ${note}`.trim()).join(', ');
      };
      return Promise.all(numbers.map(on));
    }, numbers);

  beforeAll(async () => {
    const lines = Array.from({ length: 300 }, (_, at) => `${idAt(at + 1)},R-${at % 3}\n`).join('');
    const table = ws.write('parcels.csv', `parcel_id,raw_value\n${lines}`);
    await stamp(ws.path('ledger'), table, { transform: TRANSFORM, identityMapping: true });
    evidence = await sealed(ws, ws.path('ledger'));
    app = await launchApp({ args: [evidence.bundle] });
    requests = await watchRequests(app);
  });

  it('trusts a signer with no fingerprint only on record that none was compared', async () => {
    await button('Trust this signer…').click();
    expect(await button('Trust this key').isDisabled()).toBe(true);
    await app.page.getByLabel('Whose key it is').press('Enter');
    await app.page.getByLabel('record that I made no comparison').check();
    await look('trust');
    await button('Trust this key').click();
    await app.page.getByText('You trusted this key without comparing').waitFor();
    await app.chooseMenu('Trusted Keys');
    await app.page.getByRole('cell', { name: 'Not compared' }).waitFor();
    await button('Close').click();

    await button('Compare it now…').click();
    await app.page.getByLabel('The fingerprint you were given').fill(evidence.signer.fingerprint);
    await button('Trust this key').click();
    await app.page.getByText('It is the one that you were given').waitFor();
  });

  it('takes every key of a burst, each on its own record', async () => {
    await goToEvidence(app.page);
    await selected(1);
    await button('Sign off').click();
    await createKey(app.page, 'Example Reviewer');
    await button('Withdraw').waitFor();
    await type('nsnsjjxSee the minutes, not this annex\nnsjjjkks');
    await expect
      .poll(() => concluded(2, 3, 4, 5, 6, 7, 8), PATIENT)
      .toEqual(['sign-off', 'sign-off', '', 'exception See the minutes, not this annex', 'sign-off', 'sign-off', '']);
  });

  it('finds a record and signs it, never the one that was on screen', async () => {
    await type('j/P-250\ns/P-120\nxWrong!');
    await app.page.keyboard.press('Backspace');
    await app.page.keyboard.press('Enter');
    await expect.poll(() => concluded(8, 250, 120), PATIENT).toEqual(['', 'sign-off', 'exception Wrong']);
  });

  it('holds a sign-off until its evidence is drawn, and drops it at a click', async () => {
    await app.page.getByLabel('Search by id').fill('');
    await app.page.keyboard.press('Enter');
    let release = await requests.hold('viewers.table');
    await type('jsj');
    await selected(121);
    await app.page.getByText('2 keys are waiting').waitFor();
    expect(await concluded(121)).toEqual(['']);
    await release();
    await selected(122);
    expect(await concluded(121)).toEqual(['sign-off']);

    release = await requests.hold('viewers.table');
    await type('js');
    await app.page.getByText('1 key is waiting').waitFor();
    await app.page
      .getByRole('option')
      .filter({ hasText: idAt(122) })
      .click();
    await release();
    await type('jj');
    await selected(124);
    expect(await concluded(122, 123)).toEqual(['', '']);
  });

  it('follows the arrow keys to a row that has yet to load', async () => {
    for (const key of ['End', 'ArrowUp', 's']) await app.page.keyboard.press(key);
    await expect.poll(() => concluded(124, 299, 300), PATIENT).toEqual(['', 'sign-off', '']);
  });

  it('keeps a half-typed note with its record, and does not sign it on one key', async () => {
    await type('kxDoes not agr');
    await app.page.keyboard.press('Escape');
    await type('k');
    await selected(297);
    expect(await note().inputValue()).toBe('');
    await type('j');
    await app.page.getByText('You began this note earlier').waitFor();
    await type('xee\nkxBegun');
    await expect.poll(() => concluded(298), PATIENT).toEqual(['exception Does not agree']);
    await expect.poll(() => note().inputValue(), PATIENT).toBe('Begun');
    expect(app.errors).toEqual([]);

    await app.restart([evidence.bundle]);
    await goToEvidence(app.page);
    await showRecord(app.page, idAt(297));
    expect(await note().inputValue()).toBe('Begun');
    await showRecord(app.page, idAt(298));
    expect(await note().inputValue()).toBe('');
  });

  it('explains its words, and keeps the technical ones behind details', async () => {
    const help = app.page.getByRole('dialog', { name: 'Help' });
    await button('recipe').click();
    await help.getByText('It is a claim and can hide things').waitFor();
    await help.getByLabel('Find a word').fill('');
    await help.getByText('Quarantined', { exact: true }).waitFor();
    expect(await help.innerText()).not.toMatch(/rung|merkle|namespace/i);
    expect(await app.accessibilityProblems()).toEqual([]);
    await look('glossary');
    await help.getByText('Details: technical words').click();
    expect(await help.innerText()).toContain('Merkle');
    await button('Close').click();
    await button('Help').click();
    await help.getByText('Check who sent it.').waitFor();
    await look('help');
    await button('Close').click();

    for (const screen of await app.page.getByRole('navigation', { name: 'Screens' }).getByRole('button').all()) {
      await screen.click();
      await app.page.locator('.spinner:visible').first().waitFor({ state: 'hidden' });
      expect(await app.page.getByRole('main').innerText()).not.toMatch(/\brungs?\b|merkle|namespace/i);
    }
  });
});
