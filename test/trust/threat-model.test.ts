import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { manualSection } from '../support/manual.js';
import { projectRoot } from '../support/workspace.js';

const page = manualSection('security.md', 'Threat model');

it('each claim in the threat model names a test that exists', () => {
  const claims = page.slice(0, page.indexOf('## Beyond proof')).match(/^\| (?!Claim|-).*/gm);
  expect(claims.filter((claim) => !/`test\/|the same/.test(claim))).toEqual([]);
  expect(page.match(/(test|resources)\/[\w./-]+/g).filter((path) => !existsSync(join(projectRoot, path)))).toEqual([]);
});
