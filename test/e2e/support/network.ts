import { readFileSync } from 'node:fs';

/** From now on notes each outside address that is asked for, even if it is blocked. Gives a function that lists them. */
export async function watchNetwork(app) {
  await app.electron.evaluate(({ session }) => {
    globalThis.attempted = [];
    const note = ({ url }) => void (/^(app|blob|data):/.test(url) || globalThis.attempted.push(url));
    session.defaultSession.webRequest.onErrorOccurred(note);
    session.defaultSession.webRequest.onSendHeaders(note);
  });
  return () => app.electron.evaluate(() => globalThis.attempted);
}

/** The addresses in the file that `--log-net-log` wrote, which covers Chromium from its start to its end. */
export function loggedAddresses(path) {
  const logged = readFileSync(path, 'utf8').matchAll(/"url":"((?:http|ws)[^"]*)"/g);
  return [...new Set([...logged].map(([, url]) => url))];
}
