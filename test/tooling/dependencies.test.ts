import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectRoot } from '../support/workspace.js';

it('the command line and the library import only packages that are installed with them', () => {
  const { dependencies } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
  const imported = ['core', 'main/cli']
    .flatMap((folder) => readdirSync(join(projectRoot, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /(?<!\.d)\.ts$/.test(path))
    .map((path) => readFileSync(join(projectRoot, path), 'utf8').replace(/^import type [^;]*;/gm, ''))
    .flatMap((code) => [
      ...code.matchAll(/(?:^(?:import|export)\b[^;']* from |\b(?:import|require)\()'((?:@[\w-]+\/)?\w[\w.-]*)['/]/gm),
    ])
    .map(([, name]) => name);
  expect(imported).toContain('commander');
  expect([...new Set(imported)].filter((name) => !(name in dependencies))).toEqual([]);
});
