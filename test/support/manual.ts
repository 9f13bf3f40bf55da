import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './workspace.js';

/** The text under one second-level heading of a page in docs/. */
export function manualSection(page, heading) {
  const sections = readFileSync(join(projectRoot, 'docs', page), 'utf8').split(/^## /m);
  return sections.find((section) => section.startsWith(`${heading}\n`));
}
