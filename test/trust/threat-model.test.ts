import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectRoot } from '../support/workspace.js';

const page = readFileSync(join(projectRoot, 'docs/threat-model.md'), 'utf8');

it('each claim in the threat model names a test that exists', () => {
  const claims = page.slice(0, page.indexOf('## Beyond proof')).match(/^\| (?!Claim|-).*/gm);
  expect(claims.filter((claim) => !/`test\/|the same/.test(claim))).toEqual([]);
  expect(page.match(/(test|resources)\/[\w./-]+/g).filter((path) => !existsSync(join(projectRoot, path)))).toEqual([]);
});
