import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { bundleArgument, hasLostSandbox, launchFolder } from '../../../main/desktop/launch-argument.js';

it.each([
  [['electron', '--no-sandbox', 'main.js', '--user-data-dir=data', 'a.zip'], false, resolve('here/a.zip')],
  [['electron', 'main.js'], false, undefined],
  [['tieout', '--no-sandbox', 'a.zip'], true, resolve('here/a.zip')],
  [['tieout', '-psn_0_1'], true, undefined],
])('finds the bundle in %j', (argv, isPackaged, bundle) => {
  expect(bundleArgument(argv, 'here', isPackaged)).toBe(bundle);
});

it('counts relative paths from the portable program, not from the folder that it unpacks to', () => {
  expect(launchFolder({ PORTABLE_EXECUTABLE_DIR: 'E:\\Tools' }, 'C:\\Temp\\app')).toBe('E:\\Tools');
  expect(launchFolder({}, 'here')).toBe('here');
});

it('notices an AppImage that was started without the sandbox', () => {
  expect(hasLostSandbox(['tieout', '--no-sandbox'], { APPIMAGE: 'Tieout.AppImage' })).toBe(true);
  expect(hasLostSandbox(['tieout'], { APPIMAGE: 'Tieout.AppImage' })).toBe(false);
  expect(hasLostSandbox(['tieout', '--no-sandbox'], {})).toBe(false);
});
