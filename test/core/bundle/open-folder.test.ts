import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { LIMITS } from '../../../core/platform/limits.js';
import { openBag } from '../../../core/verifier/bag/open-bag.js';
import {
  DATABASE_BYTES,
  SCAN,
  TABLE,
  addressOf,
  editFile,
  findingsOf,
  makeBag,
  memberOf,
  problemsOf,
  sha256,
  signAgain,
  withBag,
} from '../../support/bags.js';
import { workspace } from '../../support/workspace.js';
import { filesOf } from '../../support/zips.js';

const MANIFEST = 'manifest-sha256.txt';
let original;
beforeAll(async () => void (original = await makeBag(workspace())));

function copy() {
  const ws = workspace();
  cpSync(original, ws.path('bag'), { recursive: true });
  const at = (name) => ws.path('bag', name);
  return { ws, bag: ws.path('bag'), at, put: (name, data = 'x') => ws.write(`bag/${name}`, data) };
}

it.each([
  ['seal.json', 'seal-missing'],
  ['seal.json.sig', 'seal-signature-missing'],
  ...['tagmanifest-sha256.txt', MANIFEST, 'bagit.txt', 'README.txt', 'data/evidence.sqlite', memberOf(SCAN)].map(
    (name) => [name, 'file-missing'],
  ),
])('names a missing %s, and nothing else', async (name, code) => {
  const { bag, at } = copy();
  rmSync(at(name));
  expect(await problemsOf(bag)).toEqual([`${code} ${name}`]);
});

it('reports every problem, and still gives what can be had', async () => {
  const { bag, at, put } = copy();
  put('data/evidence.sqlite-wal');
  put('data/evidence.sqlite', `${DATABASE_BYTES}!`);
  put(memberOf(SCAN));
  rmSync(at('bag-info.txt'));
  editFile(at('seal.json'), (text) => text.replace('Ana', 'Eva'));
  expect(await problemsOf(bag)).toEqual([
    `file-altered ${memberOf(SCAN)}`,
    'file-altered data/evidence.sqlite',
    'file-missing bag-info.txt',
    'file-unlisted data/evidence.sqlite-wal',
    'seal-signature-invalid seal.json.sig',
  ]);
  await withBag(bag, async ({ blobs, databasePath, seal }) => {
    expect(seal.signedBy).toBeUndefined();
    expect(readFileSync(databasePath, 'utf8')).toBe(`${DATABASE_BYTES}!`);
    const states = [TABLE, SCAN, 'absent'].map(async (bytes) => (await blobs.check(addressOf(bytes))).state);
    expect(await Promise.all(states)).toEqual(['intact', 'altered', 'missing']);
  });
});

it('warns of litter and ignores it, but not of what merely resembles it', async () => {
  const { bag, put } = copy();
  const litter = ['.DS_Store', 'data/._evidence.sqlite', 'data/Thumbs.db', 'desktop.ini'];
  [...litter, '__MACOSX/a/._b', '__MACOSX/._c'].forEach((name) => put(name));
  expect(await problemsOf(bag)).toEqual([...litter, '__MACOSX'].map((name) => `file-ignored ${name}`).sort());
  expect((await findingsOf(bag)).every(({ severity }) => severity === 'warning')).toBe(true);
  const lookalikes = ['._folder/parcels.csv', 'my.DS_Store', 'x__MACOSX/a'];
  lookalikes.forEach((name) => put(name));
  expect((await problemsOf(bag)).slice(5)).toEqual(lookalikes.map((name) => `file-unlisted ${name}`));
});

describe.skipIf(process.platform === 'win32')('links and special files', () => {
  it.each([memberOf(TABLE), 'data/blobs', 'data', 'seal.json'])(
    'refuses %s as a link, even to the right bytes',
    async (name) => {
      const { ws, bag, at } = copy();
      renameSync(at(name), ws.path('elsewhere'));
      symlinkSync(ws.path('elsewhere'), at(name));
      expect(await problemsOf(bag)).toContain(`file-link ${name}`);
      if (name !== 'seal.json')
        expect(await withBag(bag, ({ blobs }) => blobs.open(addressOf(TABLE), 't'))).toEqual({ state: 'missing' });
    },
  );

  it('does not wait on a pipe, even one made after opening', async () => {
    const { bag, at } = copy();
    await withBag(bag, async (opened) => {
      rmSync(at('README.txt'));
      spawnSync('mkfifo', [at('README.txt')]);
      expect(await opened.checkFiles({})).toMatchObject([{ code: 'file-special', path: 'README.txt' }]);
    });
    expect(await problemsOf(bag)).toEqual(['file-special README.txt']);
    await expect(openBag(at('README.txt'))).rejects.toMatchObject({ code: 'not-a-bundle' });
  });

  it('opens a bundle that the user reaches through a link', async () => {
    const { ws, bag } = copy();
    symlinkSync(bag, ws.path('shortcut'));
    expect(await problemsOf(ws.path('shortcut'))).toEqual([]);
  });
});

it.each(['seal.json', 'tagmanifest-sha256.txt', MANIFEST, 'README.txt', memberOf(TABLE)])(
  'fails %s with other line endings, and says that this is why',
  async (name) => {
    const { bag, at } = copy();
    editFile(at(name), (text) => text.replaceAll('\n', '\r\n'));
    expect(await findingsOf(bag)).toMatchObject([
      { severity: 'error', path: name, message: expect.stringContaining('line endings') },
    ]);
    editFile(at(name), (text) => text.replace('a', 'b'));
    expect(JSON.stringify(await findingsOf(bag))).not.toContain('line endings');
  },
);

it('sees line endings that were lost, and a CRLF that straddles two chunks', async () => {
  const ws = workspace();
  const [windows, unix] = ['a\r\nb\r\n', `${'x'.repeat((1 << 20) - 1)}\ny\n`];
  const bag = await makeBag(ws, 'bag', [windows, unix]);
  ws.write(`bag/${memberOf(windows)}`, 'a\nb\n');
  ws.write(`bag/${memberOf(unix)}`, unix.replaceAll('\n', '\r\n'));
  expect((await findingsOf(bag)).map(({ message }) => message.includes('line endings'))).toEqual([true, true]);
});

describe('a manifest that the signer wrote and signed', () => {
  async function afterEditing(change, prepare = (_copy) => {}) {
    const made = copy();
    prepare(made);
    editFile(made.at(MANIFEST), change);
    signAgain(made.bag);
    return problemsOf(made.bag);
  }

  it('passes in any spelling that BagIt allows', async () => {
    expect(await afterEditing((text) => text.replaceAll('  ', '\t').replaceAll('\n', '\r\n'))).toEqual([]);
  });

  it.each(['../outside', 'data/../../outside', '/outside', 'C:\\outside', 'data\\..\\..\\outside', '~/outside'])(
    'may not list %s',
    async (path) => {
      const outside = ({ ws }) => ws.write('outside', 'x');
      expect(await afterEditing((text) => `${text}${sha256('x')}  ${path}\n`, outside)).toEqual([
        `path-unsafe ${MANIFEST}`,
      ]);
    },
  );

  it.each([
    ['list a file twice', (text) => text + text.split('\n')[0]],
    ['leave out the database', (text) => text.replace(/.*evidence.sqlite\n/, '')],
    ['hold other text', (text) => `${text}all is well\n`],
    ['list what is no part of the format', (text) => `${text}${sha256('x')}  data/evidence.sqlite-wal\n`],
  ])('may not %s', async (_, change) => {
    expect(await afterEditing(change)).toEqual([`bag-manifest-malformed ${MANIFEST}`]);
  });

  it('may not keep other bytes under a blob’s name', async () => {
    const relisted = (text) => text.replace(`${sha256(TABLE)} `, `${sha256('x')} `);
    const problems = await afterEditing(relisted, ({ put }) => put(memberOf(TABLE)));
    expect(problems).toEqual([`blob-misnamed ${memberOf(TABLE)}`, `file-altered ${memberOf(TABLE)}`]);
  });

  it('may not escape the tag manifest', async () => {
    const unlist = ({ at }) => editFile(at('tagmanifest-sha256.txt'), (text) => text.replace(/.*manifest.*\n/, ''));
    expect(await afterEditing((text) => text, unlist)).toEqual(['bag-manifest-malformed tagmanifest-sha256.txt']);
  });
});

describe('a seal that the signer wrote and signed', () => {
  function resigned(change) {
    const { bag, at } = copy();
    editFile(at('seal.json'), change);
    signAgain(bag);
    return bag;
  }

  it.each([
    ['a key twice', (text) => text.replace('{', '{"signer": "Eva",')],
    ['a key that the format lacks', (text) => text.replace('{', '{"verdict": "pass",')],
    ['invalid UTF-8', (text) => text.replace('Ana', '\xff')],
    ['a byte-order mark', (text) => `\xef\xbb\xbf${text}`],
    ['no time', (text) => text.replace('2026-06', '2026-13')],
    ['deep nesting', () => '['.repeat(30_000) + ']'.repeat(30_000)],
    ['null', () => 'null'],
  ])('may not hold %s', async (_, change) => {
    expect(await problemsOf(resigned(change))).toEqual(['seal-malformed seal.json']);
  });

  it('is refused, not failed, in a later format', async () => {
    const bag = resigned((text) => text.replace('"format": 1', '"format": 2, "new": true'));
    await expect(openBag(bag)).rejects.toMatchObject({ code: 'unknown-format', damaged: false });
  });
});

it.each(
  [
    ['seal.json', LIMITS.smallFileBytes],
    [MANIFEST, LIMITS.manifestBytes],
    ['data/evidence.sqlite', LIMITS.databaseBytes],
    [memberOf(SCAN), LIMITS.blobBytes],
  ].slice(0, process.platform === 'win32' ? 2 : undefined),
)('does not read %s past its limit', async (name, limit) => {
  const { bag, at } = copy();
  truncateSync(at(name), limit + 1);
  expect(await problemsOf(bag)).toContain(`limit-exceeded ${name}`);
});

it('throws for what is plainly no bundle, and points to one inside', async () => {
  const { ws, at } = copy();
  mkdirSync(ws.path('empty'));
  for (const path of [ws.path('empty'), ws.write('notes.txt', 'notes'), at('seal.json'), ws.folder]) {
    await expect(openBag(path)).rejects.toMatchObject({ code: 'not-a-bundle', damaged: false });
  }
  await expect(openBag(ws.folder)).rejects.toThrow(ws.path('bag'));
  await expect(openBag(ws.path('absent'))).rejects.toMatchObject({ code: 'io', damaged: false });
});

it('reads its own copy of the database, and leaves nothing behind', async () => {
  const { bag, at } = copy();
  const copyPath = await withBag(bag, async ({ databasePath, checkFiles }) => {
    await checkFiles({});
    expect(filesOf(bag)).toEqual(filesOf(original));
    writeFileSync(at('data/evidence.sqlite'), 'changed later');
    expect(readFileSync(databasePath, 'utf8')).toBe(DATABASE_BYTES);
    return databasePath;
  });
  expect(existsSync(dirname(copyPath))).toBe(false);
});
