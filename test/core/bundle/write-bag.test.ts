import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeBag } from '../../../core/author/export/write-bag.js';
import { fileAddress } from '../../../core/format/hashing/file-address.js';
import { allowedSignersLine } from '../../../core/format/signing/trust-list.js';
import {
  DATABASE_BYTES,
  SCAN,
  TABLE,
  addressOf,
  bagContent,
  bagSigner,
  editFile,
  makeBag,
  memberOf,
  noise,
  problemsOf,
  sha256,
  withBag,
} from '../../support/bags.js';
import { lacksProgram, workspace } from '../../support/workspace.js';

const run = (program, args, cwd = undefined) => spawnSync(program, args, { cwd, encoding: 'utf8' });
const LARGE_TEXT = Array.from({ length: 300_000 }, (_, row) => `${row},R-${row % 7}\n`).join('');

describe.each(['bag', 'bag.zip', 'BAG.ZIP'])('writing %s', (name) => {
  it('gives back what went in', async () => {
    const ws = workspace();
    const documents = [TABLE, SCAN, '', LARGE_TEXT, noise(2_500_000)];
    const path = await makeBag(ws, name, [...documents, TABLE]);
    expect(statSync(path).isFile()).toBe(name !== 'bag');
    expect(readdirSync(ws.folder).sort()).toEqual([name, 'in'].sort());
    await withBag(path, async (bag) => {
      expect(await bag.checkFiles({})).toEqual([]);
      expect(bag.seal.content).toMatchObject({ format: 1, signer: 'Ana Ruiz', log: { size: 0, root: sha256('') } });
      expect(bag.seal.signedBy.fingerprint).toBe(bagSigner.fingerprint);
      expect(readFileSync(bag.databasePath, 'utf8')).toBe(DATABASE_BYTES);
      expect([...bag.blobs.addresses()].sort()).toEqual(documents.map(addressOf).sort());
      for (const document of documents) {
        const { bytes } = await bag.blobs.open(addressOf(document), 'document');
        expect(bytes.read(0, bytes.size).equals(Buffer.from(document))).toBe(true);
      }
    });
  });
});

describe.each(['out/new/bag', 'out/new/bag.zip'])('when %s cannot be finished', (name) => {
  it.each([
    ['a changed document', ({ blobs }) => writeFileSync(blobs[1].path, 'other'), { damaged: true }],
    ['a missing document', ({ blobs }) => rmSync(blobs[0].path), { damaged: true }],
    ['a refusal', (content) => (content.confirm = () => Promise.reject(new Error('no'))), { message: 'no' }],
    ['a cancellation', (content, stop) => (content.confirm = async () => stop.abort()), { code: 'cancelled' }],
    ['too many documents', (content) => (content.blobs = new Array(500_000)), { code: 'limit-exceeded' }],
  ])('%s leaves nothing', async (_, spoil, error) => {
    const ws = workspace();
    const [content, stop] = [bagContent(ws), new AbortController()];
    spoil(content, stop);
    await expect(writeBag(ws.path(name), content, { signal: stop.signal })).rejects.toMatchObject(error);
    expect(readdirSync(ws.folder)).toEqual(['in']);
  });
});

describe.each(['bag', 'bag.zip'])('a target named %s', (name) => {
  const occupants = [
    ['a file', (path) => writeFileSync(path, 'mine'), (path) => readFileSync(path, 'utf8') === 'mine'],
    ['an empty folder', (path) => mkdirSync(path), (path) => readdirSync(path).length === 0],
  ];

  it.each(occupants)('is refused if it is %s, or becomes one meanwhile', async (_, occupy, isUntouched) => {
    const ws = workspace();
    const late = { ...bagContent(ws), confirm: async () => occupy(ws.path(name)) };
    await expect(writeBag(ws.path(name), late)).rejects.toMatchObject({ code: 'exists' });
    await expect(makeBag(ws, name)).rejects.toMatchObject({ code: 'exists' });
    expect(isUntouched(ws.path(name))).toBe(true);
    expect(readdirSync(ws.folder).sort()).toEqual([name, 'in']);
  });
});

it('sweeps what a killed export left', async () => {
  const ws = workspace();
  ws.write(`.tieout-export-${run(process.execPath, ['-e', '']).pid}-abc/bundle/seal.json`, '{}');
  await makeBag(ws);
  expect(readdirSync(ws.folder).sort()).toEqual(['bag', 'in']);
});

describe.skipIf(lacksProgram('bagit.py') || lacksProgram('python3'))('other programs', () => {
  it.each(['bag', 'bag.zip'])('bagit.py accepts %s, and refuses it once changed', async (name) => {
    const ws = workspace();
    const path = await makeBag(ws, name, [TABLE, SCAN, LARGE_TEXT]);
    if (name !== 'bag') expect(run('python3', ['-m', 'zipfile', '-e', path, ws.path('bag')]).status).toBe(0);
    expect(run('bagit.py', ['--validate', ws.path('bag')]).status).toBe(0);
    editFile(ws.path('bag', memberOf(TABLE)), (text) => text.replace('0', '1'));
    expect(run('bagit.py', ['--validate', ws.path('bag')]).status).toBe(1);
  });

  it('stores what does not compress, and never packs zeros as tightly as a bomb', async () => {
    const zeros = Buffer.alloc(4 << 20);
    const path = await makeBag(workspace(), 'bag.zip', [SCAN, LARGE_TEXT, zeros]);
    const script =
      'import json,sys,zipfile; print(json.dumps({i.filename: i.file_size / i.compress_size for i in zipfile.ZipFile(sys.argv[1]).infolist()}))';
    const ratios = JSON.parse(run('python3', ['-c', script, path]).stdout);
    expect(ratios[memberOf(SCAN)]).toBe(1);
    expect(ratios[memberOf(LARGE_TEXT)]).toBeGreaterThan(2);
    expect(ratios[memberOf(zeros)]).toBeLessThanOrEqual(200);
  });

  it.runIf(process.env.TIEOUT_LONG)(
    'writes zip64 for a 5 GB file and for 70,000 files',
    { timeout: 1_800_000 },
    async () => {
      const ws = workspace();
      const content = bagContent(
        ws,
        Array.from({ length: 70_000 }, (_, index) => `${index}`),
      );
      const large = ws.write('large', '');
      // Noise where the writer samples, so that the file is stored and later offsets pass 4 GB too.
      truncateSync(large, 2.5e9 - 10_000);
      writeFileSync(large, noise(20_000), { flag: 'a' });
      truncateSync(large, 5e9);
      content.blobs.unshift({ address: await fileAddress(large), path: large });
      await writeBag(ws.path('bag.zip'), content);
      expect(statSync(ws.path('bag.zip')).size).toBeGreaterThan(5e9);
      expect(await problemsOf(ws.path('bag.zip'))).toEqual([]);
      expect(run('python3', ['-m', 'zipfile', '-t', ws.path('bag.zip')]).stdout).toBe('Done testing\n');
    },
  );
});

describe.skipIf(lacksProgram('ssh-keygen') || lacksProgram('sha256sum'))("README.txt's commands", () => {
  async function follow(change, line = allowedSignersLine('Ana Ruiz, CPA', bagSigner.publicKey)) {
    const ws = workspace();
    const bag = await makeBag(ws);
    ws.write('allowed_signers', `${line}\n`);
    const commands = readFileSync(join(bag, 'README.txt'), 'utf8').match(/^ {4,8}\S.*/gm);
    change(bag);
    return run('sh', ['-ec', commands.join('\n')], bag);
  }

  it('pass a good bundle', async () => {
    const { status, stdout } = await follow(() => {});
    expect(stdout).toContain(bagSigner.fingerprint);
    expect(status).toBe(0);
  });

  it.each([
    ['the seal', (bag) => editFile(join(bag, 'seal.json'), (text) => text.replace('Ana', 'Eva'))],
    ['the tag manifest', (bag) => editFile(join(bag, 'tagmanifest-sha256.txt'), (text) => text.trimEnd())],
    ['a tag file', (bag) => writeFileSync(join(bag, 'bag-info.txt'), '')],
    ['a document', (bag) => writeFileSync(join(bag, memberOf(SCAN)), '')],
    ['the set of files', (bag) => writeFileSync(join(bag, 'data/extra'), '')],
    [
      'a file into a link',
      (bag) => {
        rmSync(join(bag, memberOf(SCAN)));
        symlinkSync(join(bag, '../in', sha256(SCAN)), join(bag, memberOf(SCAN)));
      },
    ],
  ])('catch a change of %s', async (_, change) => {
    expect((await follow(change)).status).not.toBe(0);
  });

  it('refuse a signer who is not on the list', async () => {
    expect((await follow(() => {}, '# nobody')).status).not.toBe(0);
  });
});
