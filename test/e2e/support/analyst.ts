import { join } from 'node:path';
import { expect } from 'vitest';
import { projectRoot } from '../../support/workspace.js';

/** The controls of the analyst's screens. `current` gives the app, which a test launches after naming these. */
export function analystControls(current) {
  const page = () => current().page;
  const button = (name) => page().getByRole('button', { name, exact: true });
  const text = (words) => page().getByText(words).filter({ visible: true });
  const dialog = () => page().getByRole('dialog');
  return {
    ...{ button, text, dialog },
    field: (label) => page().getByLabel(label, { exact: true }).filter({ visible: true }),
    tab: (name) => page().getByRole('tab', { name }).click(),
    card: (title) => page().locator('.card', { has: page().getByRole('heading', { name: title }) }),
    row: (name) => page().getByRole('row', { name }).first().waitFor(),
    drop: (...files) => current().dropFiles(text(/^Drop th/), ...files),
    choose: async (label, path) => {
      await current().answerOpen(path);
      await button(`Choose: ${label}`).click();
    },
    newLedger: async (path) => {
      await current().answerSave(path);
      await button('New ledger…').click();
    },
    /** Gives the preview's text. */
    preview: async () => {
      await button('Preview…').click();
      return dialog().innerText();
    },
    /** Stamps what the preview shows. */
    commit: async (verb = 'Stamp') => {
      await button(`${verb} into the ledger`).click();
      await button('Go on to export').waitFor();
    },
    look: async (name) => {
      expect(await current().accessibilityProblems()).toEqual([]);
      await current().screenshot(`analyst-${name}`);
    },
    /** TIEOUT_SCREENSHOTS=1 remakes the pictures of docs/analyst-guide.md. */
    illustrate: async (name, part) => {
      if (!process.env.TIEOUT_SCREENSHOTS) return;
      await current().resize(1280, 900);
      await page().waitForFunction(() => innerHeight === 900);
      await part.screenshot({ path: join(projectRoot, `docs/images/analyst-${name}.png`) });
      await current().resize(1280, 720);
    },
  };
}
