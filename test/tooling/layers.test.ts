import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { projectRoot } from '../support/workspace.js';

const eslint = new ESLint({ cwd: projectRoot });

it.each([
  ['core/verifier/a.ts', "export * from '../sources/b.js';", true],
  ['core/audit/a/a.ts', "export * from '../../verifier/b.js';", true],
  ['core/verifier/a.ts', "export * from '../author/b.js';", false],
  ['core/format/a.ts', "import type { B } from '../sources/b.js';\nexport type A = B;", false],
  ['core/platform/a.ts', "export type A = import('../format/b.js').B;", false],
  ['core/author/a.ts', "await import('../audit/b.js');", false],
  ['core/audit/a.ts', "export * from '../../main/b.js';", false],
  ['core/other/a.ts', 'export {};', false],
  ['core/verifier/portable/a.ts', "export * from '../../platform/portable/b.js';", true],
  ['core/verifier/portable/a.ts', "export * from '../../platform/b.js';", false],
  ['renderer/a/a.ts', "export * from '../../core/verifier/portable/b.js';", true],
  ['renderer/a/a.ts', "export * from '../../core/verifier/b.js';", false],
])('in %s, %s is allowed: %s', async (filePath, code, isAllowed) => {
  const [{ errorCount }] = await eslint.lintText(code, { filePath });
  expect(errorCount).toBe(isAllowed ? 0 : 1);
});
