import { spawn } from 'node:child_process';
import { hasDisplay } from '../../../tooling/electron-runtime.mjs';

/** The user's display, or else an Xvfb of our own, which also ends by itself when its last window has gone. */
export async function openDisplay() {
  if (hasDisplay()) return { env: {}, close() {} };
  const args = ['-displayfd', '3', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-terminate', '20'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const number = await new Promise((resolve, reject) => {
    server.stdio[3].once('data', (data) => resolve(String(data).trim()));
    server.once('error', reject);
    server.once('exit', (code) => reject(new Error(`Xvfb ended with code ${code}.`)));
  });
  return { env: { DISPLAY: `:${number}` }, close: () => server.kill() };
}
