import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { projectRoot, workspace } from '../support/workspace.js';
import { lacksWindow } from './support/app.js';
import { openDisplay } from './support/display.js';

function start(env, ...args) {
  const child = spawn(process.execPath, [join(projectRoot, 'tooling/start.mjs'), ...args], {
    env: { ...process.env, ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  return once(child, 'close').then(([status]) => ({ status, output }));
}

describe('npm start', () => {
  const ws = workspace();

  it.each([
    ...(process.platform === 'linux' ? [['no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }, 'no display']] : []),
    ['no Electron', { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: ws.folder }, 'which has no'],
  ])('with %s, traces the example and says why there is no window', async (_, env, reason) => {
    const { status, output } = await start(env);
    expect(output).toMatch(
      new RegExp(
        `tieout verify .*tieout trace .*048-217-009.*Transitional-Res.*There is no window\\. .*${reason}`,
        's',
      ),
    );
    expect(status).toBe(0);
  });

  it.skipIf(lacksWindow())('opens the window on the example, and ends when it is closed', async () => {
    const display = await openDisplay();
    const ended = start(display.env, `--user-data-dir=${ws.path('data')}`, '--remote-debugging-port=0');
    const port = () => readFileSync(ws.path('data/DevToolsActivePort'), 'utf8').split('\n')[0];
    await expect.poll(port, { timeout: 150_000 }).toMatch(/^\d+$/);
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    try {
      await page.getByRole('banner').getByText('pima-county-example').waitFor();
    } finally {
      await page.close();
    }
    expect(await ended).toMatchObject({ status: 0, output: expect.not.stringContaining('There is no window') });
    display.close();
  });
});
