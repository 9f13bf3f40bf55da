// The window on a million records and on the 107-page PDF. Waits are timed inside the page, to the frame that shows
// the result, so that the driver's own round trips do not count.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { RUNS, at, median, report, root } from './harness.mjs';
import { guideBundle } from './pdf.mjs';
import { plainCase } from './rows.mjs';

const PARCELS = ['000-999-990', '000-500-000', '000-000-123', '000-750-001', '000-250-002'];
/** How long the reviewer looks at the overview, and at each record, before going on. */
const READING_MS = 1000;
const LOTS = ['2398-14', '15501-2', '401-1', '7405-1001', '2132-47'];

/** The window tests' driver is TypeScript. It is put as deep as its source, since it finds the checkout from there. */
export async function loadDriver() {
  const outfile = join(root, '.cache/bench/support/driver.mjs');
  const entryPoints = [join(root, 'test/e2e/support/driver.ts')];
  await build({ entryPoints, outfile, bundle: true, format: 'esm', packages: 'external', external: ['*.mjs'] });
  return (await import(pathToFileURL(outfile).href)).AppDriver;
}

/** Runs in the page or in the main process: how late a timer fires is how long the process was frozen. */
export function watchForFreezes() {
  let last = performance.now();
  globalThis.longestFreeze = 0;
  setInterval(() => {
    const now = performance.now();
    globalThis.longestFreeze = Math.max(globalThis.longestFreeze, now - last);
    last = now;
  }, 5);
}

/** Runs in the page. Gives the seconds until the record is shown, and until its source is drawn and marked. */
async function search(id) {
  const box = globalThis.document.querySelector('.list-controls input');
  const shows = (selector) => [...globalThis.document.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const started = performance.now();
  const until = async (isDone) => {
    // Asking at every frame would itself keep the compositor busy.
    while (!isDone()) {
      if (performance.now() - started > 60_000) throw new Error(`${id} was not shown.`);
      await new Promise((resume) => setTimeout(resume, 5));
    }
    await new Promise(globalThis.requestAnimationFrame);
    return (performance.now() - started) / 1000;
  };
  box.select();
  globalThis.document.execCommand('insertText', false, id);
  const found = await until(() => shows('.detail-header h2').some(({ textContent }) => textContent === id));
  // Sign-off is held back until this record's own page or row has been drawn.
  const drawn = await until(() => shows('button[title^="Sign off"]:enabled').length > 0);
  return { found, drawn: drawn - found };
}

async function searchFor({ page }, ids) {
  await page.locator('[data-verified="true"]').waitFor();
  await page.waitForTimeout(READING_MS);
  await page.getByRole('button', { name: 'Review the evidence' }).click();
  await page.getByLabel('Search by id').waitFor();
  const timings = [];
  for (const id of ids) {
    timings.push(await page.evaluate(search, id));
    await page.waitForTimeout(READING_MS);
  }
  return timings;
}

/** Runs in the page. Gives the seconds from a key until the next record can be signed off, or this one shows as signed. */
async function press(key) {
  const { document, KeyboardEvent } = globalThis;
  const shows = (selector) => [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
  const title = () => shows('.detail-header h2')?.textContent;
  const before = title();
  const isDone = () =>
    key === 's' ? shows('button[title^="Withdraw"]') : title() !== before && shows('button[title^="Sign off"]:enabled');
  const started = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
  while (!isDone()) {
    if (performance.now() - started > 60_000) throw new Error(`The key ${key} did nothing.`);
    await new Promise((resume) => setTimeout(resume, 5));
  }
  await new Promise(globalThis.requestAnimationFrame);
  return (performance.now() - started) / 1000;
}

/** Each key follows the last at once, so work that a conclusion leaves running counts against the next move. */
async function workThrough({ page }) {
  await page.getByRole('button', { name: 'Sign off', exact: true }).click();
  await page.getByLabel('Your name').fill('Bench');
  await page.getByLabel('Passphrase', { exact: true }).fill('a fictional passphrase');
  await page.getByLabel('Repeat the passphrase').fill('a fictional passphrase');
  await page.getByRole('button', { name: 'Create my key' }).click();
  await page.getByRole('button', { name: 'Withdraw' }).waitFor();
  await page.waitForTimeout(READING_MS);
  const [moves, conclusions] = [[], []];
  for (const key of 'njnjnjnjnj') {
    moves.push(await page.evaluate(press, key));
    conclusions.push(await page.evaluate(press, 's'));
  }
  return { next: Math.max(...moves), concluding: Math.max(...conclusions) };
}

async function scroll({ page }) {
  await page.getByLabel('Search by id').fill('');
  await page.getByText('1,000,000 records').filter({ visible: true }).waitFor();
  for (const part of [page.getByRole('listbox', { name: 'Records' }), page.getByTestId('source-viewer')]) {
    await part.filter({ visible: true }).hover();
    for (const distance of [300, 30_000, -3_000_000])
      for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, distance);
  }
}

export async function session(AppDriver, bundle, job) {
  const app = await AppDriver.launch({ args: [bundle] });
  try {
    const result = await job(app);
    if (app.errors.length > 0) throw new Error(app.errors.join('\n'));
    return result;
  } finally {
    await app.close();
  }
}

async function onAMillion(app) {
  const { page, electron } = app;
  const freezes = [page, electron];
  await Promise.all(freezes.map((each) => each.evaluate(watchForFreezes)));
  const launched = await electron.evaluate(() => process.getCreationTime());
  const sinceLaunch = async (selector) => {
    const moment = await page.waitForFunction((it) => globalThis.document.querySelector(it) && Date.now(), selector);
    return ((await moment.jsonValue()) - launched) / 1000;
  };
  const overview = await sinceLaunch('.verdict-actions button');
  const verified = await sinceLaunch('[data-verified="true"]');
  await page.getByRole('button', { name: '1,000,000 Verified' }).waitFor();
  const [first, ...later] = await searchFor(app, PARCELS);
  await scroll(app);
  const [renderer, main] = await Promise.all(freezes.map((each) => each.evaluate('longestFreeze / 1000')));
  return {
    ...(await workThrough(app)),
    overview,
    verified,
    ...slowest([first, ...later]),
    firstRow: first.drawn,
    row: slowest(later).drawn,
    renderer,
    main,
  };
}

async function onTheGuide(app) {
  const [first, ...later] = await searchFor(app, LOTS);
  return { firstPage: first.drawn, page: slowest(later).drawn };
}

const slowest = (timings) => ({
  found: Math.max(...timings.map(({ found }) => found)),
  drawn: Math.max(...timings.map(({ drawn }) => drawn)),
});

export async function inWindow() {
  plainCase();
  const guide = guideBundle();
  const AppDriver = await loadDriver();
  const rounds = [];
  for (let round = 0; round < Math.min(RUNS, 3); round++) {
    const million = await session(AppDriver, at('bundle'), onAMillion);
    rounds.push({ ...million, ...(await session(AppDriver, guide, onTheGuide)) });
  }
  const line = (work, name, seconds) =>
    report(work, { seconds: median(rounds.map((round) => round[name])) }, { seconds });
  line('Window, 1,000,000 records: from launch to the overview', 'overview', 2);
  line('The same, to the verdict', 'verified');
  line('Finding a parcel, slowest of five', 'found', 0.2);
  line('Then its row in the source, the first time', 'firstRow', 0.5);
  line('The same, slowest of the next four', 'row', 0.5);
  line('Moving to the next record, until it can be signed off, slowest of ten', 'next', 0.2);
  line('Signing it off, slowest of ten', 'concluding', 0.2);
  line('A page of the 107-page PDF, the first time', 'firstPage', 0.5);
  line('The same, slowest of the next four', 'page', 0.5);
  line('Longest freeze of the page, while opening, searching and scrolling', 'renderer', 0.1);
  line('The same, of the main process', 'main', 0.1);
}
