// The shipped app has Node's inspector fused off, so it is driven through Chromium's own debugging port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';

export async function startPackaged(executable, args, env) {
  const child = spawn(executable, ['--remote-debugging-port=0', ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const close = async () => {
    child.kill();
    await exited;
  };
  try {
    let said = '';
    const endpoint = await new Promise((resolve, reject) => {
      child.stderr.on('data', (data) => {
        const address = /DevTools listening on (ws:\S+)\s/.exec((said += data))?.[1];
        if (address) resolve(address);
      });
      exited.then(() => reject(new Error(`The app ended at once:\n${said}`)), reject);
    });
    const [context] = (await chromium.connectOverCDP(endpoint)).contexts();
    return { page: context.pages()[0] ?? (await context.waitForEvent('page')), close };
  } catch (error) {
    await close();
    throw error;
  }
}
