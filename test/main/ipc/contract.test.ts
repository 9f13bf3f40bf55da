import { describe, expect, it } from 'vitest';
import { parseRequest } from '../../../main/ipc/contract.js';
import { fileToWrite } from '../../../main/ipc/fields.js';
import { grantFile } from '../../../main/ipc/file-handles.js';
import { workspace } from '../../support/workspace.js';

describe('the contract', () => {
  const path = workspace().path('picked');

  it('turns the handle of a picked file into its path, and refuses the path itself', () => {
    expect(parseRequest('bundle.open', { file: grantFile(path, 'read').handle }).input).toEqual({ file: path });
    expect(() => parseRequest('bundle.open', { file: path })).toThrow(/Not a file that the user picked/);
  });

  it('writes only where the user chose to save', () => {
    expect(fileToWrite.parse(grantFile(path, 'write').handle)).toBe(path);
    expect(fileToWrite.safeParse(grantFile(path, 'read').handle).success).toBe(false);
  });

  it.each([
    ['__proto__', {}],
    [7, {}],
    ['bundle.state', null],
    ['bundle.state', { extra: 1 }],
    ['records.page', { selection: 1, offset: -1, limit: 10 }],
    ['records.page', { selection: 1, offset: 0, limit: 1e6 }],
  ])('refuses %s with %j', (name, input) => {
    expect(() => parseRequest(name, input)).toThrow(expect.objectContaining({ code: 'bad-request' }));
  });
});
