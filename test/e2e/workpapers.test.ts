import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildExample } from '../../resources/example/build-example.js';
import { read } from '../core/sources/tables/read.js';
import { lacksProgram, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { goToEvidence, showRecord } from './support/auditor.js';

describe.skipIf(lacksWindow() || lacksProgram('pdftotext'))('workpapers in the window', () => {
  const ws = workspace();
  const textOf = (path) => execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ');
  let app;
  beforeAll(async () => {
    app = await launchApp({ args: [(await buildExample(ws.path('example'))).bundle] });
    await app.page.locator('[data-verified="true"]').waitFor();
  });

  async function save(button, name) {
    await app.answerSave(ws.path(name));
    await app.page.getByRole('button', { name: button }).click();
    await app.page.getByText(`Saved ${name}`).waitFor();
    return ws.path(name);
  }

  it('saves the report, the workbook and a list', async () => {
    const { page } = app;
    await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Workpapers' }).click();
    await page.getByLabel('Reference').fill('File B-12');
    expect(textOf(await save('Save as PDF', 'report.pdf'))).toMatch(/Verdict: Incomplete.*Reference File B-12/);
    const book = readFileSync(await save('Save as Excel', 'lists.xlsx'));
    expect(read('lists.xlsx', book, { sheet: 'Records' }).rows.map(([id]) => id)).toContain('048-217-009');
    await page.getByLabel('List', { exact: true }).selectOption('findings');
    expect(readFileSync(await save('Save as CSV', 'findings.csv'), 'utf8')).toContain('warning,irrecoverable,');
    await app.screenshot('workpapers');
    expect(await app.accessibilityProblems()).toEqual([]);
  });

  it("saves one record's sheet with a picture of its source", async () => {
    const { page } = app;
    await goToEvidence(page);
    await showRecord(page, '048-217-009');
    await page.getByRole('button', { name: 'Save sheet' }).click();
    const sheet = await save('Save as PDF', 'sheet.pdf');
    await app.screenshot('record-sheet-dialog');
    expect(await app.accessibilityProblems()).toEqual([]);
    expect(textOf(sheet)).toMatch(/Record 048-217-009.*The source says Transitional-Res/);
    expect(execFileSync('pdfimages', ['-list', sheet], { encoding: 'utf8' })).toMatch(/^ +1 +0 image/m);
    expect(app.errors).toEqual([]);
  });
});
