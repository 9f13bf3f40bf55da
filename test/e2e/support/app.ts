import { spawnSync } from 'node:child_process';
import { afterAll } from 'vitest';
import { findElectron, hasDisplay } from '../../../tooling/electron-runtime.mjs';
import { lacks } from '../../support/workspace.js';
import { AppDriver } from './driver.js';

/** For `describe.skipIf`: says aloud why the window cannot be run here, and never skips in CI. */
export function lacksWindow() {
  if (lacks('a display or Xvfb', hasDisplay() || !spawnSync('Xvfb', ['-help']).error)) return true;
  const { runtime, problem } = findElectron();
  if (lacks(`Electron (${problem})`, runtime)) return true;
  const { status, stderr } = spawnSync(runtime.executable, ['-p', '0'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  });
  return lacks(`the libraries that Electron loads (${stderr?.trim()})`, status === 0);
}

const running = [];
afterAll(() => Promise.all(running.splice(0).map((app) => app.close())));

/** Starts the built app with empty user data. It is closed at the latest after the test file. */
export async function launchApp(options = {}) {
  const app = await AppDriver.launch(options);
  running.push(app);
  return app;
}
