import { expect } from 'vitest';

/** The controls of the analyst's screens. `current` gives the app, which a test launches after naming these. */
export function analystControls(current) {
  const button = (name) => current().page.getByRole('button', { name, exact: true });
  return {
    button,
    field: (label) => current().page.getByLabel(label, { exact: true }).filter({ visible: true }),
    text: (words) => current().page.getByText(words).filter({ visible: true }),
    choose: async (label, path) => {
      await current().answerOpen(path);
      await button(`Choose: ${label}`).click();
    },
    look: async (name) => {
      expect(await current().accessibilityProblems()).toEqual([]);
      await current().screenshot(`analyst-${name}`);
    },
  };
}
