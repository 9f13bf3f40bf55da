// Windows' answers are played back here; test/wine runs the real program on a Windows build of Node.
import * as fs from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { kindOfEntry, makeFolders, markAsFromOutside, moveFile, realPath } from '../../../core/platform/file-system.js';
import { workspace } from '../../support/workspace.js';

vi.mock('node:fs', async (original) => {
  const real = await original();
  const realpathSync = Object.assign((path) => real.realpathSync(path), { native: vi.fn(real.realpathSync.native) });
  const [mkdirSync, renameSync, writeFileSync] = [real.mkdirSync, real.renameSync, real.writeFileSync].map(vi.fn);
  return { ...real, mkdirSync, renameSync, writeFileSync, realpathSync };
});

const failing = (code) => () => {
  throw Object.assign(new Error(code), { code });
};
const runOn = (platform) => vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
afterEach(() => {
  vi.resetAllMocks();
  vi.restoreAllMocks();
});

it('does not ask to make a folder that exists, as a drive’s root does', () => {
  const ws = workspace();
  expect(makeFolders(ws.path('a/b'))).toBe(ws.path('a'));
  fs.mkdirSync.mockImplementation(failing('EPERM'));
  expect(makeFolders(ws.path('a/b'))).toBeUndefined();
});

describe('a rename', () => {
  it('waits on Windows for a scanner to let go', () => {
    const ws = workspace();
    runOn('win32');
    fs.renameSync.mockImplementationOnce(failing('EPERM')).mockImplementationOnce(failing('EBUSY'));
    moveFile(ws.write('a', 'text'), ws.path('b'));
    expect(fs.readFileSync(ws.path('b'), 'utf8')).toBe('text');
  });

  it.each([
    ['win32', 'ENOSPC'],
    ['linux', 'EPERM'],
  ])('is not tried again on %s after %s', (platform, code) => {
    const ws = workspace();
    runOn(platform);
    fs.renameSync.mockImplementationOnce(failing(code));
    expect(() => moveFile(ws.write('a', ''), ws.path('b'))).toThrow(code);
  });
});

it('takes a path as given on a drive that cannot resolve it, if it exists', () => {
  const ws = workspace();
  runOn('win32');
  fs.realpathSync.native.mockImplementation(failing('EISDIR'));
  expect(realPath(ws.write('a', ''))).toBe(ws.path('a'));
  expect(() => realPath(ws.path('b'))).toThrow('ENOENT');
});

it.skipIf(process.platform === 'win32')('tells a file in OneDrive from a link, whatever the listing says', () => {
  const ws = workspace();
  fs.symlinkSync(ws.folder, ws.path('link'));
  const listedAs = (kind) => ({
    isFile: () => false,
    isDirectory: () => kind === 'folder',
    isSymbolicLink: () => kind === 'link',
  });
  runOn('win32');
  expect(kindOfEntry(listedAs('link'), ws.write('file', '')).isFile()).toBe(true);
  expect(kindOfEntry(listedAs('folder'), ws.path('link')).isSymbolicLink()).toBe(true);
});

it('gives a saved source the Mark of the Web, on Windows alone, where the drive can hold it', () => {
  const ws = workspace();
  const mark = `${ws.write('a.xlsx', '')}:Zone.Identifier`;
  runOn('linux');
  markAsFromOutside(ws.path('a.xlsx'));
  expect(fs.existsSync(mark)).toBe(false);
  runOn('win32');
  markAsFromOutside(ws.path('a.xlsx'));
  expect(fs.readFileSync(mark, 'utf8')).toContain('ZoneId=3');
  fs.writeFileSync.mockImplementationOnce(failing('ENOENT'));
  expect(() => markAsFromOutside(ws.path('a.xlsx'))).not.toThrow();
});
