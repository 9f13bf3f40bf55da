import { beforeAll, describe, expect, it } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { allowedSignersLine } from '../../core/format/signing/trust-list.js';
import { TAXONOMY, TRANSFORM, sealed, testSigner } from '../support/evidence.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { PASSPHRASE, createKey, goToEvidence, showRecord } from './support/auditor.js';
import { watchRequests } from './support/requests.js';

const DISGUISED = '<b>9</b>\u202e-1';
const PATIENT = { timeout: 60_000 };

describe.skipIf(lacksWindow())('the review screen', () => {
  const ws = workspace();
  let app, page, requests, evidence;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const goTo = (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click();
  const verdict = (word) => page.getByRole('status', { name: `Verdict: ${word}` }).waitFor();
  const selected = (id) => page.getByRole('heading', { name: id, exact: true }).waitFor();
  const rows = () => page.getByRole('listbox', { name: 'Records' }).getByRole('option');
  const expectIds = (ids) => expect.poll(() => rows().locator('strong').allInnerTexts(), PATIENT).toEqual(ids);
  const filter = (name, value) => page.getByRole('combobox', { name }).selectOption(value);
  const enabled = (name) => button(name).and(page.locator(':enabled')).waitFor();

  async function expectAccessible() {
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      expect(await app.accessibilityProblems()).toEqual([]);
    }
  }

  beforeAll(async () => {
    const options = { transform: TRANSFORM, mapping: ws.write('taxonomy.csv', TAXONOMY), origin: 'A fictional county' };
    const add = (name, lines, more) =>
      stamp(ws.path('ledger'), ws.write(name, `parcel_id,raw_value\n${lines.join('\n')}\n`), { ...options, ...more });
    await add(
      '2025.csv',
      ['A-1,Suburban Ranch', 'A-2,Commercial', 'A-3,Commercial', 'A-3,Suburban Ranch', 'G-1,Unknown', 'G-2,'],
      { asOf: '2025-01-01' },
    );
    await add('2026.csv', ['A-1,Transitional-Res', `${DISGUISED},Commercial`], { asOf: '2026-01-01' });
    evidence = await sealed(ws, ws.path('ledger'), 'county.zip');
    app = await launchApp();
    page = app.page;
    requests = await watchRequests(app);
  });

  it('says why something that is not a bundle cannot be opened', async () => {
    await app.answerOpen(ws.path('taxonomy.csv'));
    await button('Open a zip or proof…').click();
    expect(await page.getByRole('dialog').getByRole('alert').innerText()).toContain('taxonomy.csv');
    await button('Close').click();
  });

  it('opens a dropped zip, and calls nothing verified before the checks have run', async () => {
    const release = await requests.hold('bundle.verify');
    await app.dropFiles(page.getByRole('main'), evidence.bundle);
    await verdict('Checking');
    await page.getByText(evidence.signer.fingerprint, { exact: true }).waitFor();
    expect(await page.locator('.badge', { hasText: /Verified|Holds|Pass/ }).count()).toBe(0);
    await release();
    await verdict('Incomplete');
    for (const count of ['3 Verified', '1 Needs review', '2 Quarantined']) await button(count).waitFor();
    await expectAccessible();
  });

  it('fails a signer who is not on the list that was loaded, until that list is removed', async () => {
    await app.answerOpen(ws.write('strangers', allowedSignersLine('other', testSigner('other').publicKey)));
    await button('Load allowed_signers…').click();
    await verdict('Fail');
    await app.chooseMenu('Trusted Keys');
    await button('Remove').click();
    await button('Close').click();
    await verdict('Incomplete');
  });

  it('trusts a key only if the fingerprint that was pasted is its own', async () => {
    await button('Trust this signer…').click();
    await page.getByLabel('The fingerprint you were given').fill(testSigner('other').fingerprint);
    expect(await button('Trust this key').isDisabled()).toBe(true);
    await page.getByLabel('The fingerprint you were given').fill(` ${evidence.signer.fingerprint}\n`);
    await button('Trust this key').click();
    await page.locator('[data-rung=signed][data-state=holds]').waitFor();
  });

  it('shows markup and direction overrides as text', async () => {
    await goToEvidence(page);
    await expectIds(['A-1', 'A-2', 'A-3', 'G-1', 'G-2', '<b>9</b>\\u{202e}-1']);
    await rows().last().click();
    await selected('<b>9</b>\\u{202e}-1');
    await enabled('Sign off');
    expect(await page.locator('b').count()).toBe(0);
    expect(await page.locator('body').textContent()).not.toContain('\u202e');
    await expectAccessible();
  });

  it('filters by status, by value and by a pasted list of ids', async () => {
    await filter('Status', 'quarantined');
    await expectIds(['G-1', 'G-2']);
    await filter('Status', '');
    await button('Filter by ids, value or token').click();
    await page.getByLabel('List of ids').fill('a1\nA-2\nZ-9\n');
    await button('Apply').click();
    await expectIds(['A-1', 'A-2']);
    await page.getByText('1 id not found').waitFor();
    expect(await page.locator('.notice', { hasText: 'other case or punctuation' }).innerText()).toMatch(
      /^1 id .*\sa1\s*$/s,
    );
    await button('Filter by ids, value or token').click();
    await page.getByLabel('Value', { exact: true }).fill('TR');
    await button('Apply').click();
    await expectIds(['A-1']);
    await page.getByLabel('Search by id').fill('nothing');
    await button('Show all records').click();
    await expect.poll(() => rows().count(), PATIENT).toBe(6);
  });

  it('leads from a line of the mapping to the records that it affects', async () => {
    await goTo('Mappings');
    const line = page.getByRole('table', { name: 'Mapping table' }).getByRole('row', { name: /Commercial/ });
    await line.click();
    await page.locator('[data-testid=source-viewer][data-state=drawn]:visible').waitFor();
    expect(await app.accessibilityProblems()).toEqual([]);
    await line.getByRole('button', { name: 'Show 2 records' }).click();
    await expectIds(['A-2', '<b>9</b>\\u{202e}-1']);
    await button('Remove this filter').click();
  });

  it('leads from a record to its source and origin', async () => {
    await showRecord(page, 'A-1');
    await button('2026.csv').click();
    await page.getByRole('heading', { name: '1 token made from it' }).waitFor();
    expect(await page.getByRole('definition').allInnerTexts()).toContain('A fictional county');
    expect(await app.accessibilityProblems()).toEqual([]);
    await goTo('Evidence');
  });

  it('holds sign-off back while other evidence, or none, is on screen', async () => {
    await enabled('Sign off');
    await button('Show its source').click();
    await page.getByRole('region', { name: 'Source' }).getByText('2025.csv').first().waitFor();
    expect(await button('Sign off').isDisabled()).toBe(true);
    await button('Back to the current one').click();
    await enabled('Sign off');

    const release = await requests.hold('viewers.table');
    await page.getByLabel('Search by id').fill('A-2');
    await selected('A-2');
    await enabled('Exception');
    expect(await button('Sign off').isDisabled()).toBe(true);
    await release();
    await enabled('Sign off');
  });

  it('does not carry a note over to the next record', async () => {
    await page.getByRole('textbox', { name: 'Note' }).fill('Meant for A-2');
    await showRecord(page, 'A-1');
    expect(await page.getByRole('textbox', { name: 'Note' }).inputValue()).toBe('');
  });

  it('works through the list from the keyboard', async () => {
    await page.getByLabel('Search by id').fill('');
    await expect.poll(() => rows().count(), PATIENT).toBe(6);
    await page.keyboard.press('Enter');
    await enabled('Sign off');
    await page.keyboard.press('s');
    await createKey(page, 'Example Reviewer');
    await rows().first().getByText('Signed off').waitFor();

    await page.keyboard.press('n');
    await selected('A-2');
    await enabled('Exception');
    await page.keyboard.press('x');
    await page.keyboard.type(': not as in the minutes');
    await page.keyboard.press('Enter');
    await rows().nth(1).getByText('Exception').waitFor();
    await page.getByText('Meant for A-2: not as in the minutes').waitFor();

    await page.keyboard.press('k');
    await selected('A-1');
    await page.keyboard.press('n');
    await selected('A-3');
    await page.keyboard.press('?');
    await page.getByRole('dialog', { name: 'Help' }).getByRole('table', { name: 'Shortcuts' }).waitFor();
    await page.keyboard.press('Escape');
  });

  it('does not take a sentence that was typed outside a field for commands', async () => {
    await enabled('Sign off');
    const taken = await page.evaluate(() =>
      [...'it is just a note'].filter(
        (key) => !document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true })),
      ),
    );
    expect(taken).toEqual([]);
  });

  it('lists an exception among the findings, and wants a reason to clear it', async () => {
    await page.getByRole('tab', { name: 'Findings' }).click();
    await page.getByLabel('Search the findings').fill('minutes');
    await selected('A-2');
    await button('Withdraw').click();
    await page.getByText('Say why your exception no longer stands').waitFor();
    await page.keyboard.type('The minutes were corrected');
    await page.keyboard.press('Enter');
    await page.getByText('No finding matches').waitFor();
  });

  it('signs off many tokens at once, and records that it was in bulk', async () => {
    await page.getByRole('tab', { name: 'Tokens' }).click();
    await enabled('Sign off the verified');
    await page.getByText('zoning_code from column “raw_value”').waitFor();
    await button('Choose all tokens').click();
    await page.getByLabel('Also sign off 1 record that the machine could not verify').check();
    await page.getByRole('textbox', { name: 'Note' }).fill('Both rows of A-3 were agreed to the minutes');
    await button('Sign off 2 tokens').click();
    await page.getByText('Recorded in your review for 2 tokens').waitFor();
    expect(await app.accessibilityProblems()).toEqual([]);
    await page.getByRole('listbox', { name: 'Tokens' }).getByRole('option').first().click();
    await page.getByRole('region', { name: 'Conclusion on this token' }).getByText('in bulk').waitFor();
  });

  it('passes once the gaps are accepted, each with a note', async () => {
    await page.getByRole('tab', { name: 'Records' }).click();
    await filter('Conclusion', 'unreviewed');
    await expectIds(['G-1', 'G-2']);
    await enabled('Accept gap');
    expect(await button('Sign off').count()).toBe(0);
    await button('Conclude on all these records').click();
    const accept = button('Accept the gaps in 2 records');
    expect(await accept.isDisabled()).toBe(true);
    await page.getByRole('dialog').getByLabel('Note').fill('Roads, which have no zone');
    await verdict('Incomplete');
    await accept.click();
    await page.getByText('Recorded in your review for 2 records').waitFor();
    await button('Close').click();
    await verdict('Pass');
  });

  it('resizes a pane within limits, and resets it', async () => {
    const divider = page.getByRole('separator').first();
    const dragTo = async (to) => {
      const { x, y } = await divider.boundingBox();
      await page.mouse.move(x, y + 200);
      await page.mouse.down();
      await page.mouse.move(to, y + 200);
      await page.mouse.up();
    };
    const expectAt = (x) => expect.poll(async () => (await divider.boundingBox()).x, PATIENT).toBe(x);
    const start = (await divider.boundingBox()).x;
    await dragTo(start + 50);
    await expectAt(start + 50);
    await dragTo(5);
    await expectAt(start - 60);
    await app.chooseMenu('Reset the Panes');
    await expectAt(start);
  });

  it('says so when the engine dies, and recovers with every conclusion', async () => {
    await app.chooseMenu('Stop the Background Process');
    await page.getByRole('alert').getByText('The background process has stopped').waitFor();
    await button('Open the bundle again').click();
    await verdict('Pass');
    await goToEvidence(page);
    await showRecord(page, 'A-2');
    await button('Sign off').click();
    await page.getByLabel('Passphrase').fill(PASSPHRASE);
    await button('Unlock').click();
    await rows().first().getByText('Signed off', { exact: true }).waitFor();
  });

  it('reaches every row of a list of ten million', async () => {
    await requests.answer('records.select', () => ({
      selection: 1e9,
      count: 1e7,
      first: 0,
      unmatched: [],
      matchedLoosely: [],
    }));
    await requests.answer('records.page', ({ offset, limit }) =>
      Array.from({ length: limit }, (_, at) => ({
        index: 0,
        id: String(offset + at),
        value: null,
        field: '',
        status: 'pending',
      })),
    );
    const list = page.getByRole('listbox', { name: 'Records' });
    const ids = async () => (await rows().locator('strong').allInnerTexts()).map(Number);
    const expectFirst = (id) => expect.poll(async () => (await ids())[0], PATIENT).toBe(id);
    const expectLast = (id) => expect.poll(async () => (await ids()).at(-1), PATIENT).toBe(id);
    await page.getByLabel('Search by id').fill('many');
    await expectFirst(0);

    await list.press('End');
    await expectLast(9_999_999);
    const [last, frame] = [await rows().last().boundingBox(), await list.boundingBox()];
    expect(last.y + last.height).toBeCloseTo(frame.y + frame.height, 0);
    await list.press('Home');
    await expectFirst(0);

    await list.evaluate((element) => (element.scrollTop = (element.scrollHeight - element.clientHeight) / 2));
    await expect.poll(async () => Math.abs((await ids())[0] - 5e6), PATIENT).toBeLessThan(20);
    const [middle] = await ids();
    await list.hover();
    await page.mouse.wheel(0, 3 * last.height);
    await expectFirst(middle + 3);
    await goTo('Overview');
    await goTo('Evidence');
    await expectFirst(middle + 3);

    await list.evaluate((element) => (element.scrollTop = element.scrollHeight));
    await expectLast(9_999_999);
    expect(app.errors).toEqual([]);
  });
});
