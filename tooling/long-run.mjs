// The tests with their full tamper matrix, fuzzing and kills. Setting a variable in an npm script fails on Windows.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './outputs.mjs';

await import('./build.mjs');
const vitest = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', '--testTimeout=3600000', ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, vitest, {
  cwd: root,
  stdio: 'inherit',
  env: { ...process.env, TIEOUT_LONG: '1' },
});
process.exitCode = status ?? 1;
