import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { GLOSSARY, meaningOf } from '../../renderer/help/glossary.js';
import { projectRoot } from '../support/workspace.js';

it('is the same in the manual as in the app', async () => {
  const sections = GLOSSARY.map(
    ({ title, entries }) =>
      `## ${title}\n\n${entries.map(({ term, meaning }) => `- **${term}.** ${meaning}\n`).join('')}`,
  );
  const origin = '<!-- Written from renderer/help/glossary.ts by `npx vitest run glossary --update`. -->';
  const page = `# Glossary\n\n${origin}\n\nThe app shows the same list under Help.\n\n${sections.join('\n')}`;
  await expect(page).toMatchFileSnapshot(join(projectRoot, 'docs/glossary.md'));
});

it('has every word that a screen links to it', () => {
  const folder = join(projectRoot, 'renderer');
  const linked = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.tsx'))
    .flatMap((name) => [...readFileSync(join(folder, name), 'utf8').matchAll(/<Term(?: of="([^"]+)")?>([^<{]+)</g)])
    .map(([, of, word]) => of ?? word.trim());
  expect(linked).toContain('recipe');
  expect(linked.filter((term) => !meaningOf(term))).toEqual([]);
});
