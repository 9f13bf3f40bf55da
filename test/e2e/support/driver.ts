// Drives the real window. Free of the test runner, so that scripts can use it too.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { _electron } from 'playwright-core';
import { findElectron, sandboxFlags } from '../../../tooling/electron-runtime.mjs';
import { openDisplay } from './display.js';
import { startPackaged } from './packaged.js';

const root = resolve(import.meta.dirname, '../../..');
const ENTRY = join(root, 'dist/main/desktop/main.js');
const PATIENCE_MS = Number(process.env.TIEOUT_PATIENCE_MS ?? 60_000);

/** Runs in Electron's main process. A dialog with no answer waiting is cancelled, so that none can hang a test. */
function replaceDialogs({ dialog }) {
  const state = (globalThis.testDialogs = { open: [], save: [], message: [], shown: [] });
  const next = (type, args) => {
    state.shown.push({ type, ...args.at(-1) });
    return state[type].shift();
  };
  dialog.showOpenDialog = async (...args) => {
    const filePaths = next('open', args) ?? [];
    return { canceled: filePaths.length === 0, filePaths };
  };
  dialog.showSaveDialog = async (...args) => {
    const filePath = next('save', args) ?? '';
    return { canceled: filePath === '', filePath };
  };
  dialog.showMessageBox = async (...args) => {
    const { buttons = [], cancelId = 0 } = args.at(-1);
    const label = next('message', args);
    return { response: label === undefined ? cancelId : buttons.indexOf(label), checkboxChecked: false };
  };
}

export class AppDriver {
  /** Playwright's ElectronApplication and Page. Both are replaced by `restart`. */
  electron;
  page;
  /** Uncaught errors and console errors of the page. */
  errors = [];
  userData;
  #options;
  #display;
  #packaged;

  /**
   * `options`: `args`, `env`, `size` (1280×720 by default), `userData` (a folder to use and keep), and `executable`:
   * a packaged app, of which only the page can be driven.
   */
  static async launch(options = {}) {
    const driver = new AppDriver();
    driver.#options = options;
    driver.userData = options.userData ?? mkdtempSync(join(tmpdir(), 'tieout-user-data-'));
    try {
      await driver.#start(options.args ?? []);
    } catch (error) {
      await driver.close();
      throw error;
    }
    return driver;
  }

  async #start(args) {
    const { executable, size = [1280, 720] } = this.#options;
    this.#display = await openDisplay();
    const { ELECTRON_RUN_AS_NODE, ...env } = { ...process.env, ...this.#display.env, ...this.#options.env };
    const allArgs = [...sandboxFlags(), `--user-data-dir=${this.userData}`, ...args];
    if (executable) {
      this.#packaged = await startPackaged(executable, allArgs, env);
      this.page = this.#packaged.page;
    } else {
      await this.#startFromCheckout(allArgs, env);
    }
    this.page.setDefaultTimeout(PATIENCE_MS);
    this.page.on('pageerror', (error) => this.errors.push(String(error.stack ?? error)));
    this.page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    await this.page.waitForLoadState('domcontentloaded');
    if (this.electron) await this.resize(...size);
  }

  async #startFromCheckout(args, env) {
    const { runtime, problem } = findElectron();
    if (!runtime) throw new Error(problem);
    this.electron = await _electron.launch({
      executablePath: runtime.executable,
      args: [ENTRY, ...args],
      env,
      chromiumSandbox: sandboxFlags().length === 0,
      colorScheme: null,
      timeout: PATIENCE_MS,
    });
    await this.electron.evaluate(replaceDialogs);
    this.page = await this.electron.firstWindow({ timeout: PATIENCE_MS });
  }

  async #stop() {
    await this.electron?.close().catch(() => {});
    await this.#packaged?.close();
    this.#display?.close();
    this.electron = this.#packaged = this.#display = undefined;
  }

  /** Quits and starts again with the same user data. */
  async restart(args = []) {
    await this.#stop();
    await this.#start(args);
  }

  async close() {
    await this.#stop();
    if (!this.#options.userData) rmSync(this.userData, { recursive: true, force: true, maxRetries: 5 });
  }

  async resize(width, height) {
    await this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
      [width, height],
    );
  }

  /** 'light' or 'dark', as the system would ask for it. */
  async setTheme(theme) {
    await this.page.emulateMedia({ colorScheme: theme });
  }

  #answer(type, answer) {
    return this.electron.evaluate(
      (_, [type, answer]) => void globalThis.testDialogs[type].push(answer),
      [type, answer],
    );
  }

  /** Each queues the answer to one native dialog of its type. Call it before the click. */
  answerOpen = (...paths) => this.#answer('open', paths);
  answerSave = (path) => this.#answer('save', path);
  answerMessage = (buttonLabel) => this.#answer('message', buttonLabel);

  /** The options of each native dialog shown so far, with its `type`. */
  dialogsShown() {
    return this.electron.evaluate(() => globalThis.testDialogs.shown);
  }

  /** Drops real files on an element, as a file manager would. */
  async dropFiles(locator, ...files) {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, ...drag });
    await session.detach();
  }

  /** Chooses a native menu item by its label, without `&` or `…`. */
  chooseMenu(label) {
    return this.electron.evaluate(({ Menu }, wanted) => {
      const all = (menu) => menu.items.flatMap((item) => [item, ...(item.submenu ? all(item.submenu) : [])]);
      const item = all(Menu.getApplicationMenu()).find(({ label }) => label.replace(/[&…]/g, '') === wanted);
      if (!item?.enabled) throw new Error(`The menu has no enabled item "${wanted}".`);
      item.click();
    }, label);
  }

  /** Saves the window as a PNG. A bare name goes to .cache/screenshots. */
  async screenshot(name) {
    const path = name.endsWith('.png') ? name : join(root, '.cache/screenshots', `${name}.png`);
    mkdirSync(dirname(path), { recursive: true });
    await this.page.screenshot({ path, animations: 'disabled', caret: 'initial' });
    return path;
  }

  /** axe-core's violations, one line each. It is evaluated through the debugger, so the page's CSP stays in force. */
  async accessibilityProblems() {
    if (!(await this.page.evaluate(() => 'axe' in globalThis))) {
      await this.page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
    }
    const { violations } = await this.page.evaluate(() => globalThis.axe.run({ preload: false }));
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
  }
}
