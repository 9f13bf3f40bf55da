import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { sandboxFlags } from '../../tooling/electron-runtime.mjs';
import { projectRoot, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { PASSPHRASE, createKey, goToEvidence, inkOn, showRecord } from './support/auditor.js';

const PARCEL = '048-217-009';
const PDF = 'rezoning-ordinance-june-2026.pdf';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const contentsOf = (folder) => filesIn(folder).map((path) => [path, readFileSync(path, 'base64')]);

describe.skipIf(lacksWindow())('the main job', () => {
  const ws = workspace();
  let app, bundle, asSealed;
  const button = (name) => app.page.getByRole('button', { name, exact: true });
  const detail = () => app.page.getByRole('region', { name: 'Selected item' });

  /** TIEOUT_SCREENSHOTS=1 makes the pictures of the auditor's guide. */
  const picture = (name) =>
    process.env.TIEOUT_SCREENSHOTS && app.screenshot(join(projectRoot, `docs/images/auditor-${name}.png`));

  beforeAll(async () => {
    mkdirSync(ws.path('tmp'));
    app = await launchApp({ env: { TMPDIR: ws.path('tmp'), TEMP: ws.path('tmp'), TMP: ws.path('tmp') } });
    bundle = join(app.userData, 'example/pima-county-example');
  });

  it('opens the example, finds the parcel and draws its page', async () => {
    await button('Open the example').waitFor();
    expect(await app.accessibilityProblems()).toEqual([]);
    await button('Open the example').click();
    await app.page.getByRole('heading', { name: 'Completeness' }).waitFor();
    await picture('overview');
    await goToEvidence(app.page);
    asSealed = contentsOf(bundle);

    await app.page.getByLabel('Search by id').fill('048 217.009');
    await app.page.getByRole('heading', { name: PARCEL }).waitFor();
    expect(await showRecord(app.page, PARCEL)).toBe('drawn');
    const lineage = await detail().getByRole('list', { name: 'Lineage' }).innerText();
    expect(lineage).toContain(PDF);
    const passage = await detail().getByRole('region', { name: 'Passage' }).innerText();
    expect(passage).toMatch(/Agrees.*Found on page 1.*048-217-009/s);
    expect(lineage).toContain('Transitional-Res → TR');
    expect(await detail().getByRole('list', { name: 'History' }).innerText()).toContain('Value: SR → TR');

    const page = Number(/at page (\d+)/.exec(lineage)[1]);
    expect(await inkOn(app.page, page)).toBeGreaterThan(0.01);
    for (const role of ['id', 'raw', 'passage'])
      await app.page.locator(`.pdf-page[data-page="${page}"] .pdf-mark[data-role=${role}]`).first().waitFor();
    await app.page.getByText('passage that verifies this record').waitFor();
    await picture('record');
  });

  it('recomputes the token, and its sha256sum line gives the same', async () => {
    await button('Recompute').click();
    const dialog = app.page.getByRole('dialog', { name: 'Recompute the token' });
    await dialog.getByText('The token matches').waitFor();
    await picture('recompute');
    await button('Copy the sha256sum line').click();
    await button('Copied').waitFor();
    const line = await app.electron.evaluate(({ clipboard }) => clipboard.readText());
    const hex = execFileSync('sh', ['-c', line], { cwd: bundle, encoding: 'utf8' }).slice(0, 64);
    expect(await dialog.getByText(`lin:${hex}`).count()).toBe(2);
    await button('Close').click();
    await detail().getByText('Matched here').waitFor();
    expect(await detail().getByText('Signed off').count()).toBe(0);
  });

  it('signs off, and finds the sign-off after a restart', async () => {
    await app.page.getByLabel('Note').fill('Agreed to Section 1.');
    await button('Sign off').click();
    await createKey(app.page, 'Example Reviewer');
    await button('Withdraw').waitFor();
    expect(app.errors).toEqual([]);

    const privateCopies = () => readdirSync(ws.path('tmp')).filter((name) => name.startsWith('tieout-scratch-'));
    expect(privateCopies()).not.toEqual([]);
    await app.restart();
    expect(privateCopies()).toEqual([]);
    await app.page.getByRole('button', { name: /^pima-county-example/ }).click();
    await goToEvidence(app.page);
    await showRecord(app.page, PARCEL);
    const panel = app.page.getByRole('region', { name: 'Conclusion on this record' });
    await panel.getByText('Agreed to Section 1.').waitFor();
    expect(await panel.innerText()).toMatch(/Signed off\s+Example Reviewer/);
    expect(contentsOf(bundle)).toEqual(asSealed);
  });

  it('asks for the passphrase before it signs again, and the command line accepts the review', async () => {
    await button('Withdraw').click();
    await app.page.getByLabel('Passphrase').fill('not the passphrase');
    await button('Unlock').click();
    await app.page.getByText('The passphrase is wrong').waitFor();
    await app.page.getByLabel('Passphrase').fill(PASSPHRASE);
    await button('Unlock').click();
    await app.page.getByText('Replaced or withdrawn (2)').waitFor();

    const { publicKey } = JSON.parse(readFileSync(join(app.userData, 'identity.json'), 'utf8'));
    const analyst = readFileSync(join(app.userData, 'example/allowed_signers'), 'utf8');
    const signers = ws.write('signers', `${analyst}reviewer ${publicKey}\n`);
    const review = filesIn(join(app.userData, 'reviews')).find((path) => path.endsWith('.tieout-review'));
    const report = ws.tieout('verify', bundle, '--signers', signers, '--review', review, '--json').json();
    expect(report.reviews).toMatchObject([{ reviewer: 'Example Reviewer', status: 'trusted', conclusions: 2 }]);
  });

  it('names the failure when one byte of the PDF is changed', async () => {
    cpSync(bundle, ws.path('tampered'), { recursive: true });
    const pdf = filesIn(ws.path('tampered/data/blobs')).find((path) => readFileSync(path, 'latin1').startsWith('%PDF'));
    const bytes = readFileSync(pdf);
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(pdf, bytes);
    // Started again, the app hands its argument to the window that is open.
    const { execPath, env } = await app.electron.evaluate(() => ({
      execPath: process.execPath,
      env: { ...process.env },
    }));
    const args = [
      join(projectRoot, 'dist/main/desktop/main.js'),
      ...sandboxFlags(),
      `--user-data-dir=${app.userData}`,
      'tampered',
    ];
    await promisify(execFile)(execPath, args, { env, cwd: ws.folder });

    const verdict = app.page.getByRole('region', { name: 'Verdict' });
    await verdict.getByRole('heading', { name: 'Fail', exact: true }).waitFor();
    await app.page.getByRole('list', { name: 'What failed' }).getByText(`${PDF} was altered`).waitFor();
    expect(await app.page.locator('[data-rung=intact]').getAttribute('data-state')).toBe('fails');

    await goToEvidence(app.page);
    expect(await showRecord(app.page, PARCEL)).toBe('altered');
    await detail().getByText('can only take an exception').waitFor();
    expect(await detail().getByText('Failed', { exact: true }).count()).toBe(1);
    expect(await button('Sign off').isDisabled()).toBe(true);
    expect(await button('Recompute').isDisabled()).toBe(true);
    expect(await button('Exception').isEnabled()).toBe(true);

    expect(await showRecord(app.page, '048-214-001')).toBe('drawn');
    await detail().getByText('nothing in it can be signed off').waitFor();
    expect(await button('Sign off').isDisabled()).toBe(true);
    expect(app.errors).toEqual([]);
  });
});
