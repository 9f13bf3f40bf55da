import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folderBlobs } from '../../../core/verifier/bag/folder-blobs.js';
import { addressOf, makeBag, memberOf, noise, problemsOf, withBag } from '../../support/bags.js';
import { workspace } from '../../support/workspace.js';

describe.each([
  ['in memory', 5000],
  ['in a private copy', (16 << 20) + 1],
])('a blob held %s', (_, size) => {
  it('is what was hashed, whatever happens to the file', async () => {
    const bytes = Buffer.alloc(size, noise(1001));
    const [path, address] = [workspace().write('blob', bytes), addressOf(bytes)];
    const blobs = folderBlobs(
      () => path,
      () => [address],
    );
    expect(await blobs.check(address)).toMatchObject({ state: 'intact', size });
    const opened = await blobs.open(address, 'parcels.pdf');
    writeFileSync(path, 'x', { flag: 'r+' });
    expect(opened.bytes.name).toBe('parcels.pdf');
    expect(opened.bytes.read(0, size).equals(bytes)).toBe(true);
    opened.bytes.close();
    expect(await blobs.open(address, 'parcels.pdf')).toEqual({ state: 'altered' });
    rmSync(path);
    expect(await blobs.open(address, 'parcels.pdf')).toEqual({ state: 'missing' });
    blobs.close();
  });
});

it('looks for nothing that is not an address', async () => {
  const blobs = folderBlobs(
    () => expect.unreachable(),
    () => [],
  );
  expect((await blobs.check('sha256:../../key')).state).toBe('missing');
});

describe('enough blobs to be hashed on threads', () => {
  const documents = Array.from({ length: 700 }, (_, index) => `document ${index}`);

  it('gives each its own result', async () => {
    const ws = workspace();
    const bag = await makeBag(ws, 'bag', documents);
    expect(await problemsOf(bag)).toEqual([]);
    ws.write(`bag/${memberOf(documents[345])}`, 'other');
    await withBag(bag, async ({ blobs, checkFiles }) => {
      const [findings, ...checks] = await Promise.all([
        checkFiles({}),
        ...documents.map((text) => blobs.check(addressOf(text))),
      ]);
      expect(findings).toMatchObject([{ code: 'file-altered', path: memberOf(documents[345]) }]);
      expect(checks.map(({ state, size }) => (state === 'intact' ? size : state))).toEqual(
        documents.map((text) => text.length).with(345, 'altered'),
      );
    });
  });

  it('stops when cancelled or closed, and never calls the rest intact', async () => {
    const bag = await makeBag(workspace(), 'bag.zip', documents);
    await withBag(bag, ({ checkFiles }) =>
      expect(checkFiles({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' }),
    );
    await withBag(bag, ({ checkFiles, close }) =>
      Promise.all([expect(checkFiles({})).rejects.toMatchObject({ code: 'cancelled' }), close()]),
    );
    expect(await problemsOf(bag)).toEqual([]);
  });
});
