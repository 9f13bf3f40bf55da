// Electron's security checklist. The only address that is ever named is a listener of this test's own, on loopback.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { projectRoot, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { PASSPHRASE, createKey, goToEvidence, showRecord } from './support/auditor.js';
import { loggedAddresses, watchNetwork } from './support/network.js';
import { watchRequests } from './support/requests.js';

describe.skipIf(lacksWindow())('the shell', () => {
  const ws = workspace();
  const heard = [];
  const listener = createServer((request, response) => response.end(String(heard.push(request.url))));
  let app, page, origin, requests, attempted;
  let output = '';
  const button = (name) => page.getByRole('button', { name, exact: true });
  const ask = (name, input) => page.evaluate(([name, input]) => window.tieout.request(1, name, input), [name, input]);

  beforeAll(async () => {
    await new Promise((resolve) => listener.listen(0, '127.0.0.1', resolve));
    origin = `http://127.0.0.1:${listener.address().port}`;
    app = await launchApp({ args: [`--log-net-log=${ws.path('net-log.json')}`] });
    page = app.page;
    for (const stream of ['stdout', 'stderr']) app.electron.process()[stream].on('data', (text) => (output += text));
    requests = await watchRequests(app);
    attempted = await watchNetwork(app);
  });
  afterAll(() => listener.close());

  it('attempts no request in a whole engagement', async () => {
    await button('Open the example').click();
    await button('Trust this signer…').click();
    await page.getByLabel('record that I made no comparison').check();
    await button('Trust this key').click();
    await goToEvidence(page);
    await showRecord(page, '048-217-009');
    await button('Recompute').click();
    await page.getByText('The token matches').waitFor();
    await button('Close').click();
    await page.getByLabel('Note').pressSequentially(`Mispeled, ${origin}/note `);
    await button('Sign off').click();
    await createKey(page, 'Example Reviewer');
    await button('Withdraw').waitFor();
    for (const screen of await page.getByRole('navigation', { name: 'Screens' }).getByRole('button').all()) {
      await screen.click();
      await page.getByRole('heading').first().waitFor();
    }
    expect(await attempted()).toEqual([]);
    // A request that the content security policy stopped would be here.
    expect(app.errors).toEqual([]);
    expect(heard).toEqual([]);
  });

  it('keeps the private key and its passphrase out of the page, the logs and every file', async () => {
    const { key, protection } = JSON.parse(readFileSync(join(app.userData, 'identity.json'), 'utf8'));
    if (protection === 'passphrase') expect(atob(key.replace(/-----.*|\s/g, ''))).toContain('bcrypt');
    else expect(atob(key)).not.toContain('PRIVATE KEY');

    const replies = (await requests.identityReplies()).join();
    expect(replies).toContain('Example Reviewer');
    const files = readdirSync(app.userData, { recursive: true })
      .map((name) => join(app.userData, name))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
    const holding = (secret) => files.filter((path) => readFileSync(path).includes(secret));
    const secretPart = key
      .trim()
      .slice(-100, -40)
      .split('\n')
      .sort((a, b) => b.length - a.length)[0];
    expect(holding(secretPart)).toEqual([join(app.userData, 'identity.json')]);
    expect(holding(PASSPHRASE)).toEqual([]);
    for (const secret of [secretPart, PASSPHRASE]) expect(replies + output).not.toContain(secret);
  });

  it('runs the page sandboxed and isolated, with nothing but the bridge', async () => {
    const preferences = await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      nodeIntegrationInSubFrames: false,
      webSecurity: true,
      allowRunningInsecureContent: false,
      experimentalFeatures: false,
      webviewTag: false,
    });
    expect(page.url()).toBe('app://tieout/index.html');
    expect(await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window))).toEqual([]);
    expect(await page.evaluate(() => Object.keys(window.tieout))).toEqual(['request', 'cancel', 'drop', 'listen']);
  });

  it('has no spelling checker, which would download dictionaries', async () => {
    const spelling = await app.electron.evaluate(({ session: { defaultSession } }) =>
      defaultSession.isSpellCheckerEnabled(),
    );
    expect(spelling).toBe(false);
  });

  it('lets its policy stop inline scripts, evaluated text and every outside resource', async () => {
    await page.evaluate((origin) => {
      window.stopped = new Set();
      document.addEventListener('securitypolicyviolation', (event) => window.stopped.add(event.effectiveDirective));
      const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
      add('script', { textContent: 'window.ran = true' });
      add('style', { textContent: 'body { color: red }' });
      add('img', { src: `${origin}/image` });
      add('iframe', { src: `${origin}/frame` });
      setTimeout('window.ran = true');
      fetch(`${origin}/fetch`).catch(() => {});
    }, origin);
    await expect
      .poll(() => page.evaluate(() => [...window.stopped].sort()), { timeout: 60_000 })
      .toEqual(['connect-src', 'frame-src', 'img-src', 'script-src', 'script-src-elem', 'style-src-elem']);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  });

  it('cancels a request that no policy covers', async () => {
    const outcome = await app.electron.evaluate(
      ({ net }, url) => net.fetch(url).then(() => 'answered', String),
      `${origin}/main`,
    );
    expect(outcome).toContain('ERR_BLOCKED_BY_CLIENT');
    expect(await attempted()).toContain(`${origin}/main`);
  });

  it('denies every permission', async () => {
    const states = await page.evaluate(async () => {
      const names = ['geolocation', 'camera', 'microphone', 'clipboard-read'];
      const queried = await Promise.all(names.map((name) => navigator.permissions.query({ name })));
      return [...queried.map(({ state }) => state), await Notification.requestPermission()];
    });
    expect(new Set(states)).toEqual(new Set(['denied']));
  });

  it('refuses a request that is not in the contract, or that names a path', async () => {
    const refused = { ok: false, code: 'bad-request' };
    const bundle = join(app.userData, 'example/pima-county-example');
    expect(await ask('constructor', {})).toMatchObject(refused);
    expect(await ask('records.detail', { index: 0 })).toMatchObject({ ok: true });
    expect(await ask('records.detail', { index: '0' })).toMatchObject(refused);
    expect(await ask('bundle.open', { file: bundle })).toMatchObject(refused);
    expect(await page.evaluate((path) => window.tieout.drop([new File([''], path)]), bundle)).toEqual([]);
  });

  it('answers no page but its own window, even one with the same address and bridge', async () => {
    const reply = await app.electron.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL('app://tieout/index.html');
        return other.webContents
          .executeJavaScript("tieout.request(1, 'bundle.state', {})")
          .finally(() => other.destroy());
      },
      join(projectRoot, 'dist/main/preload/preload.cjs'),
    );
    expect(reply).toMatchObject({ ok: false, code: 'bad-sender' });
    expect(await ask('bundle.state', {})).toMatchObject({ ok: true });
  });

  it('opens no window and goes to no other page', async () => {
    const file = pathToFileURL(ws.write('page.html', 'A page')).href;
    expect(await page.evaluate((urls) => urls.map((url) => window.open(url)), [`${origin}/window`, file])).toEqual([
      null,
      null,
    ]);
    const outcome = await app.electron.evaluate(async ({ BrowserWindow }, url) => {
      const windows = BrowserWindow.getAllWindows();
      const { webContents } = windows[0];
      const navigation = new Promise((resolve) => webContents.once('will-frame-navigate', resolve));
      void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
      return [windows.length, (await navigation).defaultPrevented, webContents.getURL()];
    }, `${origin}/navigation`);
    expect(outcome).toEqual([1, true, 'app://tieout/index.html']);
  });

  it('resolves no name even with the filter lifted, and Chromium has logged no request but that one', async () => {
    const outcome = await app.electron.evaluate(({ net, session }, url) => {
      session.defaultSession.webRequest.onBeforeRequest(null);
      return net.fetch(url).then(() => 'answered', String);
    }, `${origin}/unfiltered`);
    expect(outcome).toContain('ERR_NAME_NOT_RESOLVED');
    await app.close();
    expect(loggedAddresses(ws.path('net-log.json'))).toEqual([`${origin}/unfiltered`]);

    await fetch(`${origin}/from-the-test`);
    expect(heard).toEqual(['/from-the-test']);
  });
});
