import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { blobPath, contentAddress } from '../../core/format/hashing/address.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { workspace } from '../support/workspace.js';
import { xlsxFile } from '../support/xlsx.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, inkOn, showRecord } from './support/auditor.js';
import { PICTURE, parcelAt, parcelTablePdf, pdfFile, scannedPdf, zoneAt } from './support/documents.js';

/** More rows than a browser can lay out, so that the scroll bar is scaled. */
const LONG = 200_000;
const COLUMNS = { sourceIdColumns: ['Parcel'], sourceRawColumn: 'New zone' };
const claim = (index, raw = zoneAt(index)) => ({ id: parcelAt(index), raw });

async function sources() {
  const line = (at) => `${at === 9 || at === 150_000 ? 'twice' : `row-${at}`},<b>note ${at}</b>,${zoneAt(at)}\n`;
  const header = ['Parcel', 'New zone'];
  const feature = (Parcel, zone) => ({ type: 'Feature', geometry: null, properties: { Parcel, 'New zone': zone } });
  const prose = (pdf) =>
    pdf.text('Parcel 400 20 0001 is rezoned from Rural to Suburban.', { link: 'https://example.invalid/' });
  return [
    ['exhibit.pdf', await parcelTablePdf(30), [claim(25), claim(26, 'Lunar'), claim(490)]],
    ['prose.pdf', await pdfFile(prose), [{ id: '400-20-0001', raw: 'Suburban' }]],
    ['scan.pdf', await scannedPdf(), [{ id: 'scanned', raw: 'Rural' }]],
    ['locked.pdf', await pdfFile(prose, { userPassword: 'secret' }), [{ id: 'locked', raw: 'Rural' }]],
    ['broken.pdf', '%PDF-1.7\nnothing follows', [{ id: 'broken', raw: 'Rural' }]],
    [
      'long.csv',
      `Parcel,Note,New zone\n${Array.from({ length: LONG }, (_, at) => line(at)).join('')}`,
      [
        { id: 'row-123456', raw: zoneAt(123_456) },
        { id: 'twice', raw: 'Rural' },
      ],
    ],
    [
      'book.xlsx',
      xlsxFile({ Zones: [['Fictional zones'], header, ['other', 'Rural'], ['in-sheet', 'Suburban']] }),
      [{ id: 'in-sheet', raw: 'Suburban' }],
    ],
    [
      'map.geojson',
      JSON.stringify({ type: 'FeatureCollection', features: [feature(70, 'Rural'), feature(7007, 'Commercial')] }),
      [{ id: '7007', raw: 'Commercial' }],
    ],
    ['photo.png', readFileSync(PICTURE), [{ id: 'pictured', raw: 'Rural' }]],
    [
      'minutes.md',
      '# Minutes\n\nThe board <i>rezoned</i> 500.30.0001 to Rural. Ruralia is elsewhere.\n',
      [{ id: '500-30-0001', raw: 'Rural' }],
    ],
    ['survey.bin', Buffer.from([0, 1, 2, 3, 0, 255]), [{ id: 'binary', raw: 'Rural' }]],
  ];
}

describe.skipIf(lacksWindow())('the source viewer', () => {
  const ws = workspace();
  const bytesOf = {};
  let app, bundle;
  const viewer = () => app.page.getByTestId('source-viewer').filter({ visible: true });
  const button = (name) => app.page.getByRole('button', { name, exact: true });
  const show = (id) => showRecord(app.page, id);
  const legend = () => viewer().locator('.viewer-legend').first().innerText();
  const markedCells = () => viewer().locator('tr[data-look] td[data-role]').allInnerTexts();
  const enter = async (label, text) => {
    await viewer().getByLabel(label).fill(text);
    await viewer().getByLabel(label).press('Enter');
  };
  const look = async (name) => {
    expect(await app.accessibilityProblems()).toEqual([]);
    await app.screenshot(`viewer-${name}`);
  };
  /** The words that a reader finds under the middle of each mark; a mark that is out of view has none. */
  const markedWords = () =>
    viewer()
      .locator('.pdf-mark')
      .evaluateAll((marks) =>
        marks.map((mark) => {
          const { x, y, width, height } = mark.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2)?.closest('.pdf-text span')?.textContent;
        }),
      );

  beforeAll(async () => {
    for (const [name, content, rows] of await sources()) {
      const source = { name, bytes: (bytesOf[name] = Buffer.from(content)) };
      await stampRows(ws.path('ledger'), rows, {
        transform: TRANSFORM,
        identityMapping: true,
        partial: 'A test',
        source,
        ...COLUMNS,
      });
    }
    ({ bundle } = await sealed(ws, ws.path('ledger')));
    app = await launchApp({ args: [bundle] });
    await goToEvidence(app.page);
  });

  it('opens a PDF on the very cell, and draws only the pages near it', async () => {
    expect(await show(parcelAt(490))).toBe('drawn');
    expect(await legend()).toContain('Page 25: the verified cell in column "New zone"');
    expect(await inkOn(app.page, 25)).toBeGreaterThan(0.002);
    await expect.poll(markedWords, { timeout: 30_000 }).toEqual([parcelAt(490), zoneAt(490)]);
    expect(await viewer().locator('.pdf-page').count()).toBeLessThan(4);
    await look('cell');
  });

  it('keeps the marks on their words through zooming and rotating', async () => {
    for (const step of ['Zoom out', 'Rotate', 'Rotate', 'Rotate', 'Rotate']) {
      await button(step).click();
      await expect.poll(markedWords, { timeout: 30_000 }).toEqual([parcelAt(490), zoneAt(490)]);
    }
    await viewer().getByLabel('Zoom', { exact: true }).selectOption('Automatic');
  });

  it('is still on the cell after a visit to another screen', async () => {
    await app.page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Overview' }).click();
    await viewer().waitFor({ state: 'hidden' });
    await goToEvidence(app.page);
    await expect.poll(markedWords, { timeout: 30_000 }).toEqual([parcelAt(490), zoneAt(490)]);
  });

  it('jumps to a page, searches, and lets text be selected', async () => {
    await enter('Page number', '3');
    await viewer().getByText(parcelAt(40)).click({ clickCount: 3 });
    expect(await app.page.evaluate(() => String(getSelection()))).toContain(parcelAt(40));

    const activeHit = () => app.page.evaluate(() => [...(CSS.highlights.get('active-hit') ?? [])].map(String));
    await button('Search the document').click();
    await viewer().getByLabel('Find in the document').fill('owner 59');
    await viewer().getByText('1 of 11', { exact: true }).waitFor();
    await button('Next match').click();
    await expect.poll(() => viewer().getByLabel('Page number').inputValue()).toBe('30');
    await viewer().getByLabel('Find in the document').fill('300100333');
    await expect.poll(activeHit, { timeout: 30_000 }).toEqual([parcelAt(333)]);
    await look('search');
    await button('Close the search').click();
  });

  it('never draws a failed cell or a loose match as verified', async () => {
    const looks = () =>
      viewer()
        .locator('.pdf-mark')
        .evaluateAll((marks) => marks.map(({ dataset }) => dataset.look));
    await show(parcelAt(26));
    expect(await looks()).toEqual(['cell', 'cell']);
    await show('400-20-0001');
    expect(await looks()).toEqual(['loose', 'loose']);
    expect(await legend()).toContain('proves nothing');
    expect(await viewer().locator('a').count()).toBe(0);
  });

  it('ends on the last record asked for, however quickly the reviewer moves', async () => {
    await app.page.getByLabel('Search by id').fill('');
    for (const id of ['scanned', parcelAt(490), 'locked', parcelAt(25)])
      await app.page.getByRole('option', { name: id }).dispatchEvent('click');
    await expect.poll(markedWords, { timeout: 30_000 }).toEqual([parcelAt(25), zoneAt(25)]);
  });

  it('opens a long table on the row, steps through the rows of an id, and scrolls to both ends', async () => {
    expect(await show('row-123456')).toBe('drawn');
    expect(await legend()).toContain('Line 123,458, verified: column "New zone" says "Rural"');
    expect(await markedCells()).toEqual(['row-123456', 'Rural']);
    await viewer().getByRole('cell', { name: '<b>note 123456</b>' }).waitFor();
    await look('table');

    await show('twice');
    const marked = () => viewer().locator('tr[data-look] td:not([data-role])').first().innerText();
    const first = await marked();
    await button('Next row of this id').click();
    await expect
      .poll(async () => [first, await marked()].sort(), { timeout: 30_000 })
      .toEqual(['<b>note 150000</b>', '<b>note 9</b>']);
    await enter('Go to line', '77,777');
    await viewer().getByRole('row', { name: '77,777 row-77775' }).waitFor();
    await viewer().getByRole('group', { name: 'Table' }).press('End');
    await viewer()
      .getByRole('cell', { name: `row-${LONG - 1}` })
      .waitFor();
    await viewer().getByRole('group', { name: 'Table' }).press('Home');
    await viewer().getByRole('cell', { name: 'row-0' }).waitFor();
  });

  it.each([
    ['in-sheet', 'Row 4', 'Suburban'],
    ['7007', 'Feature 2', 'Commercial'],
  ])('shows %s at %s', async (id, place, raw) => {
    await show(id);
    expect(await legend()).toContain(`${place}, verified`);
    expect(await markedCells()).toEqual([id, raw]);
  });

  it('shows images, and text as text', async () => {
    await app.setTheme('dark');
    expect(await show('pictured')).toBe('drawn');
    expect(await inkOn(app.page, 1)).toBeGreaterThan(0.4);
    await look('image');
    await show('500-30-0001');
    expect(await viewer().locator('mark:not([data-role=passage])').allInnerTexts()).toEqual(['500.30.0001', 'Rural']);
    expect(await viewer().innerText()).toContain('<i>rezoned</i>');
    await look('text');
  });

  it.each([
    ['locked', 'protected by a password'],
    ['broken', 'This PDF is damaged'],
    ['binary', 'no viewer for this kind of file'],
  ])('says why %s cannot be shown', async (id, reason) => {
    expect(await show(id)).toBe('undrawable');
    expect(await viewer().innerText()).toContain(reason);
  });

  it('saves a copy, and recomputes from the bytes that it was given', async () => {
    await app.answerSave(join(bundle, 'copy.bin'));
    await button('Save a copy').click();
    await viewer().getByText('nothing is ever written into one').waitFor();
    await app.answerSave(ws.path('copy.bin'));
    await button('Save a copy').click();
    await viewer().getByText('Saved').waitFor();
    expect(readFileSync(ws.path('copy.bin'))).toEqual(bytesOf['survey.bin']);
    await look('other');

    await show('twice');
    await look('table-dark');
    await button('Recompute').click();
    await app.page.getByText('The token matches').waitFor();
    await button('Close').click();
  });

  it('keeps a box drawn on a scan with the conclusion, and shows it after a restart', async () => {
    /** Where the box is, in hundredths of the page. */
    const place = async () => {
      const [page, box] = await Promise.all(
        ['.pdf-page', '.pdf-region'].map((part) => viewer().locator(part).boundingBox()),
      );
      return [box.x - page.x, box.y - page.y, box.width, box.height].map((length) =>
        Math.round((100 * length) / page.width),
      );
    };
    await show('scanned');
    // The offer comes a moment after the page, and moves it down.
    await button('Read by OCR').waitFor();
    await button('Mark evidence').click();
    const { x, y, width } = await viewer().locator('.pdf-page').boundingBox();
    await app.page.mouse.move(x + 0.2 * width, y + 0.3 * width);
    await app.page.mouse.down();
    await app.page.mouse.move(x + 0.7 * width, y + 0.4 * width, { steps: 3 });
    await app.page.mouse.up();
    expect(await place()).toEqual([20, 30, 50, 10]);
    await look('box');
    await app.page.getByLabel('Note').fill('Read on the scan');
    await button('Sign off').click();
    await createKey(app.page, 'reviewer@example.org');
    await viewer().getByText('the box that a reviewer drew').waitFor();
    expect(app.errors).toEqual([]);

    await app.restart([bundle]);
    await goToEvidence(app.page);
    await show('scanned');
    await expect.poll(place, { timeout: 30_000 }).toEqual([20, 30, 50, 10]);
  });

  it('shows nothing of a source that is altered or missing, though it showed the original a moment ago', async () => {
    const blob = (name) => ws.path('tampered/data', blobPath(contentAddress(bytesOf[name])));
    cpSync(bundle, ws.path('tampered'), { recursive: true });
    ['scan.pdf', 'map.geojson'].forEach((name) => rmSync(blob(name)));
    writeFileSync(blob('scan.pdf'), Buffer.concat([bytesOf['scan.pdf'], Buffer.from('\n')]));
    await app.dropFiles(app.page.getByRole('banner'), ws.path('tampered'));
    await app.page.getByRole('banner').getByText('tampered').waitFor();
    await goToEvidence(app.page);
    expect(await show('7007')).toBe('missing');
    expect(await show('scanned')).toBe('altered');
    expect(await viewer().locator('canvas').count()).toBe(0);
    expect(await button('Save a copy').isDisabled()).toBe(true);
    await look('altered');
  });
});
