import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { bundleArgument } from '../../../main/desktop/launch-argument.js';

it.each([
  [['electron', '--no-sandbox', 'main.js', '--user-data-dir=data', 'a.zip'], false, resolve('here/a.zip')],
  [['electron', 'main.js'], false, undefined],
  [['tieout', '--no-sandbox', 'a.zip'], true, resolve('here/a.zip')],
  [['tieout', '-psn_0_1'], true, undefined],
])('finds the bundle in %j', (argv, isPackaged, bundle) => {
  expect(bundleArgument(argv, 'here', isPackaged)).toBe(bundle);
});
