// Records whose source is prose: their viewers, their place in the queue, and the list of quotations.
import { strToU8, zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, showRecord } from './support/auditor.js';
import { pdfFile } from './support/documents.js';
import { watchNetwork } from './support/network.js';

const PATIENT = { timeout: 60_000 };
const rezones = (id, zone) => `Parcel ${id} is hereby rezoned from R-1 to ${zone}.`;
const filler = (count) =>
  Array.from({ length: count }, (_, at) => `The fictional council then heard item ${at}, on the upkeep of its parks.`);
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join('\n');

const HTML = `<!doctype html><html><head><style>.gone { display: none }</style></head><body>
<h1>Minutes of a fictional council</h1>
<script>document.title = 'ran'</script><img src="pixel.png" onerror="document.title = 'ran'">
${paragraphs(filler(4000))}
<h2>Rezonings</h2>
<p>${rezones('100-10-001', 'C-2')} <a href="minutes-2.html">More</a></p>
<p>${rezones('100-10-002', 'M-1')}</p>
<p class="gone">${rezones('100-10-003', 'C-2')}</p>
<p><s>${rezones('100-10-004', 'C-2')}</s></p>
<table><tr><th>Member</th><th>Seat</th></tr><tr><td>First member</td><td>North ward</td></tr></table>
${paragraphs(filler(4000))}</body></html>`;

function docx(...runsOfParagraphs) {
  const run = ([text, properties = '']) => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
  const body = runsOfParagraphs.map((runs) => `<w:p>${runs.map(run).join('')}</w:p>`).join('');
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zipSync({
    'word/document.xml': strToU8(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`),
  });
}

const ORDINANCE = [
  'ORDINANCE NO. 26-1 (FICTIONAL)',
  'BE IT ORDAINED by the City Council of the City of Example:',
  `Section 1. ${rezones('300-30-001', 'C-2')}`,
  'PASSED AND ADOPTED by the City Council on June 3, 2026.',
];

describe.skipIf(lacksWindow())('records from prose', () => {
  const ws = workspace();
  let app, page, attempted;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const viewer = () => page.getByRole('region', { name: 'Source' });
  const passage = () => page.getByRole('region', { name: 'Passage' });
  const marked = (role) => viewer().locator(`mark[data-role=${role}]`);
  const rows = () => page.getByRole('listbox', { name: 'Records' }).getByRole('option');
  const expectIds = (ids) => expect.poll(() => rows().locator('strong').allInnerTexts(), PATIENT).toEqual(ids);
  const look = (name) => process.env.TIEOUT_TOUR && app.screenshot(`passages-${name}`);
  const isInView = (locator) =>
    locator.evaluate((element) => {
      const { x, y, height } = element.getClientRects()[0];
      return element.contains(document.elementFromPoint(x + 3, y + height / 2));
    });

  beforeAll(async () => {
    const add = (name, content, claims, more) =>
      stampRows(
        ws.path('ledger'),
        claims.map((id) => ({ id, raw: 'C-2' })),
        { transform: TRANSFORM, identityMapping: true, source: ws.write(name, content), read: 'passage', ...more },
      );
    await add('minutes.html', HTML, ['100-10-001', '100-10-002', '100-10-003', '100-10-004']);
    const hidden = ['Never shown.', '<w:vanish/>'];
    await add('agenda.docx', docx([['A fictional agenda']], [[rezones('200-20-001', 'C-2')], hidden]), ['200-20-001']);
    const text = Buffer.from(`Urz\xb9d: a fictional notice.\n\n${rezones('250-25-001', 'C-2')}\n`, 'latin1');
    await add('notice.txt', text, ['250-25-001'], { encoding: 'windows-1250' });
    const pdf = await pdfFile((document) => {
      document.text('Contents').moveDown().text('Parcel 300-30-001 ........ 3').addPage().text(filler(3).join(' '));
      document.addPage();
      for (const paragraph of ORDINANCE) document.text(paragraph).moveDown();
    });
    await add('ordinance.pdf', pdf, ['300-30-001'], { read: 'rezoning' });
    const denial = 'The motion to rezone parcel 400-40-001 from R-1 to C-2 failed, 2 to 5.\n';
    await add('denial.txt', denial, ['400-40-001'], { read: 'rezoning' });
    app = await launchApp({ args: [(await sealed(ws, ws.path('ledger'))).bundle] });
    page = app.page;
    attempted = await watchNetwork(app);
    await goToEvidence(page);
  });

  it('puts what differs first, then what was not found, and filters by match', async () => {
    const agreeing = ['100-10-001', '200-20-001', '250-25-001', '300-30-001', '400-40-001'];
    await expectIds(['100-10-002', '100-10-003', '100-10-004', ...agreeing]);
    await passage().getByText('Differs').waitFor();
    await marked('id').waitFor();
    await look('queue');
    await page.getByLabel('Match', { exact: true }).selectOption({ label: 'Not found (2)' });
    await expectIds(['100-10-003', '100-10-004']);
    await page.getByLabel('Match', { exact: true }).selectOption('');
  });

  it('opens a long web page on its passage, and runs and fetches nothing', async () => {
    expect(await showRecord(page, '100-10-001')).toBe('drawn');
    expect(await marked('id').innerText()).toBe('100-10-001');
    expect(await marked('value').innerText()).toBe('C-2');
    expect(await isInView(marked('id'))).toBe(true);
    expect(await passage().innerText()).toMatch(/Agrees.*is hereby rezoned from R-1 to C-2.*Why it needs review/s);
    expect(await viewer().locator('a, img, script, style, iframe').count()).toBe(0);
    expect(await page.title()).not.toContain('ran');
    expect(await attempted()).toEqual([]);
    for (const theme of ['dark', 'light']) {
      await app.setTheme(theme);
      expect(await app.accessibilityProblems()).toEqual([]);
    }
    await look('html');
  });

  it('leaves hidden text out until it is asked for, and marks neither it nor struck-out text', async () => {
    expect(await viewer().innerText()).not.toContain('100-10-003');
    expect(await viewer().locator('del').allInnerTexts()).toEqual([rezones('100-10-004', 'C-2')]);
    await showRecord(page, '100-10-003');
    expect(await passage().innerText()).toMatch(/Not found.*hidden, deleted or struck out/s);
    await viewer().getByLabel('Find in the document').fill('100-10-003');
    await viewer().getByText('No matches').waitFor();
    await viewer().getByLabel('Show hidden text').check();
    expect(await viewer().locator('.prose-hit del[data-mark=hidden]').innerText()).toBe('100-10-003');
    expect(await isInView(viewer().locator('.prose-hit'))).toBe(true);
    expect(await viewer().locator('mark').count()).toBe(0);
    await look('hidden');
  });

  it('draws the rest of a long document as it is scrolled to', async () => {
    await viewer().getByRole('group', { name: 'Text of the source' }).press('Home');
    await viewer().getByText('Minutes of a fictional council').waitFor();
  });

  it('shows a Word document, and text in its sealed encoding', async () => {
    expect(await showRecord(page, '200-20-001')).toBe('drawn');
    expect(await marked('id').innerText()).toBe('200-20-001');
    expect(await viewer().innerText()).not.toContain('Never shown');
    expect(await showRecord(page, '250-25-001')).toBe('drawn');
    expect(await marked('id').innerText()).toBe('250-25-001');
    expect(await viewer().innerText()).toContain('Urząd');
  });

  it('opens a PDF on its passage, not on its contents, and says who found the page', async () => {
    expect(await showRecord(page, '300-30-001')).toBe('drawn');
    await look('pdf');
    await page.locator('.pdf-page[data-page="3"] .pdf-mark[data-role=passage]').first().waitFor();
    expect(await page.locator('.pdf-page[data-page="1"] .pdf-mark').count()).toBe(0);
    expect(await passage().innerText()).toContain('Found on page 3');
    expect(await page.getByRole('list', { name: 'Lineage' }).innerText()).toContain('Tieout found the id at page 3');
  });

  it('signs off the ticked quotations together, and counts that as bulk', async () => {
    await page.getByLabel('Search by id').fill('');
    await expect.poll(() => rows().count(), PATIENT).toBe(8);
    await button('Quotations…').click();
    const dialog = page.getByRole('dialog', { name: 'Quotations that agree' });
    const items = dialog.getByRole('listitem');
    await expect.poll(() => items.count(), PATIENT).toBe(5);
    expect(await dialog.getByLabel('400-40-001 = C-2').isChecked()).toBe(false);
    expect(await items.last().innerText()).toContain('A motion on the matter failed');
    expect(await dialog.getByLabel('300-30-001 = C-2').isChecked()).toBe(true);
    for (const id of ['100-10-001', '200-20-001']) await dialog.getByLabel(`${id} = C-2`).check();
    expect(await app.accessibilityProblems()).toEqual([]);
    await look('quotations');
    await button('Sign off 3 ticked').click();
    await createKey(page, 'Example Reviewer');
    await expect.poll(() => items.count(), PATIENT).toBe(2);

    await dialog.getByRole('button', { name: 'notice.txt' }).click();
    await page.getByRole('heading', { name: '250-25-001' }).waitFor();
    await showRecord(page, '200-20-001');
    const panel = page.getByRole('region', { name: 'Conclusion on this record' });
    await panel.getByText('Read as a list of quotations.').waitFor();
    await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Overview' }).click();
    const basis = await page.evaluate(async () => (await tieout.request(1, 'bundle.state', {})).value.summary.basis);
    expect(basis).toMatchObject({ tested_one_by_one: 0, signed_off_in_bulk: 3 });
    expect(app.errors).toEqual([]);
  });
});
