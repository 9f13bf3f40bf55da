import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { openBag } from '../../../core/verifier/bag/open-bag.js';
import { TABLE, makeBag, memberOf, noise, problemsOf } from '../../support/bags.js';
import { lacksProgram, workspace } from '../../support/workspace.js';
import { buildZip, filesOf, le } from '../../support/zips.js';

const ws = workspace();
const LARGE = noise(1_500_000);
const BLOB = memberOf(TABLE);
const UNREADABLE = { code: 'zip-unreadable', damaged: false };
let files;
beforeAll(async () => void (files = filesOf(await makeBag(ws, 'bag', [TABLE, LARGE]))));

const problemsIn = (bytes) => problemsOf(ws.write('out/case.zip', bytes));
const changing = (name, change) => buildZip(files.map((file) => (file.name === name ? { ...file, ...change } : file)));
const renamed = (rename) => files.map((file) => ({ ...file, name: rename(file.name) }));
const unicodePath = (name, other) =>
  Buffer.concat([le(2, 0x7075), le(2, 5 + Buffer.byteLength(other)), le(1, 1), le(4, crc32(name)), Buffer.from(other)]);

describe('a bundle that was zipped again', () => {
  it.each([
    ['as it is', (name) => name],
    ['in one folder', (name) => `Evidence año 2026/${name}`],
    ['by Windows PowerShell', (name) => `bag/${name}`.replaceAll('/', '\\')],
    ['by tar', (name) => `./${name}`],
  ])('passes %s', async (_, rename) => {
    expect(await problemsIn(buildZip(renamed(rename)))).toEqual([]);
  });

  it('passes with its folder’s name in two encodings', async () => {
    const both = files.map(({ name, data }) => ({
      name: `a_o/${name}`,
      data,
      extras: unicodePath(`a_o/${name}`, `año/${name}`),
    }));
    expect(await problemsIn(buildZip(both))).toEqual([]);
  });

  it('passes from macOS, with a warning', async () => {
    const added = [{ name: 'bag/' }, { name: '__MACOSX/' }, { name: '__MACOSX/bag/._seal.json', data: 'x' }];
    expect(await problemsIn(buildZip([...added, ...renamed((name) => `bag/${name}`)]))).toEqual([
      'file-ignored __MACOSX',
    ]);
  });

  it.skipIf(lacksProgram('python3')).each([
    ['plainly', 'open(sys.argv[1], "wb")', 'False'],
    ['as zip64', 'open(sys.argv[1], "wb")', 'True'],
    ['into a pipe', 'sys.stdout.buffer', 'False'],
    ['into a pipe as zip64', 'sys.stdout.buffer', 'True'],
  ])('passes from Python, %s', async (how, target, isWide) => {
    const script = `
import pathlib, sys, zipfile
if ${isWide}: zipfile.ZIP64_LIMIT = 10
with zipfile.ZipFile(${target}, "w", zipfile.ZIP_DEFLATED) as out:
    out.comment = b"for the auditor"
    for path in pathlib.Path("bag").rglob("*"): out.write(path)`;
    const { stdout } = spawnSync('python3', ['-c', script, 'python.zip'], { cwd: ws.folder, maxBuffer: 1 << 26 });
    expect(await problemsIn(how.includes('pipe') ? stdout : readFileSync(ws.path('python.zip')))).toEqual([]);
  });
});

describe.skipIf(lacksProgram('7zz'))('a bundle that 7-Zip packed with Deflate64', () => {
  // Repeats 40,000 bytes apart need the distance codes that Deflate lacks.
  const FAR = Buffer.concat([...Array(20).fill(noise(40_000)), Buffer.alloc(70_000), Buffer.from(TABLE)]);

  it('passes, and fails with any byte of its data changed', async () => {
    const folder = await makeBag(ws, 'far', [TABLE, FAR]);
    spawnSync('7zz', ['a', '-tzip', '-mm=Deflate64', ws.path('far.zip'), '.'], { cwd: folder });
    const zip = readFileSync(ws.path('far.zip'));
    const data = zip.indexOf(memberOf(FAR)) + memberOf(FAR).length;
    expect([zip[zip.indexOf(memberOf(FAR)) - 22], zip.length < 80_000]).toEqual([9, true]);
    expect(await problemsIn(zip)).toEqual([]);
    for (const at of [50, 20_000, 40_500].map((offset) => data + offset)) {
      expect(await problemsIn(zip.with(at, zip[at] ^ 4))).not.toEqual([]);
    }
  });
});

it('passes a zip64 whose disk numbers are 0xFFFF, but not a part of a split zip', async () => {
  const zip = buildZip(files);
  const stop = zip.length - 22;
  const [count, length, offset] = [le(8, files.length), ...[12, 16].map((at) => le(8, zip.readUInt32LE(stop + at)))];
  const end64 = [le(4, 0x06064b50), le(8, 44), le(4, 0), le(8, 0), count, count, length, offset];
  const locator = [le(4, 0x07064b50), le(4, 0), le(8, stop), le(4, 1)];
  const end = [le(4, 0x06054b50), Buffer.alloc(16, 0xff), le(2, 0)];
  expect(await problemsIn(Buffer.concat([zip.subarray(0, stop), ...end64, ...locator, ...end]))).toEqual([]);
  await expect(problemsIn(zip.with(stop + 4, 1))).rejects.toMatchObject(UNREADABLE);
});

describe('an added entry', () => {
  it.each([
    ...['../escaped', 'data/../../escaped', '/escaped', 'C:/escaped', 'a/.. /b', 'seal.json\0x', '../.DS_Store'].map(
      (name) => [{ name }, `path-unsafe ${name}`],
    ),
    [{ name: '..\\escaped' }, 'path-unsafe ../escaped'],
    [{ name: 'notes.txt' }, 'file-unlisted notes.txt'],
    [{ name: 'seal.json.' }, 'file-unlisted seal.json.'],
    [{ name: 'data/./evidence.sqlite' }, 'file-unlisted data/./evidence.sqlite'],
    [{ name: BLOB, data: TABLE }, `zip-name-repeated ${BLOB}`],
    [{ name: 'SEAL.JSON' }, 'zip-name-repeated SEAL.JSON'],
    [{ name: 'data\\evidence.sqlite' }, 'zip-name-repeated data/evidence.sqlite'],
    [{ name: 'seal.json/.DS_Store' }, 'zip-name-repeated seal.json/.DS_Store'],
    [{ name: '.DS_Store', data: '..', mode: 0o120777 }, 'file-link .DS_Store'],
    [{ name: 'pipe', mode: 0o010644 }, 'file-special pipe'],
    [{ name: 'folder/', data: 'hidden' }, 'file-special folder/'],
    [{ name: 'aaaaaaaa/', local: { name: 'seal.json' } }, 'zip-damaged aaaaaaaa/'],
  ])('%j fails', async (entry, problem) => {
    expect(await problemsIn(buildZip([...files, entry]))).toEqual([problem]);
    expect([readdirSync(ws.path('out')), readdirSync(ws.folder).includes('escaped')]).toEqual([['case.zip'], false]);
  });

  it('fails beside the wrapping folder', async () => {
    const zip = buildZip([...renamed((name) => `bag/${name}`), { name: 'README.txt' }, { name: 'other/seal.json' }]);
    expect(await problemsIn(zip)).toEqual(['file-unlisted README.txt', 'file-unlisted other/seal.json']);
  });

  it('fails wherever it hides from the central directory', async () => {
    for (let at = 0; at <= files.length; at++) {
      const zip = buildZip(files.toSpliced(at, 0, { name: BLOB, data: 'forged', unlisted: true }));
      expect(await problemsIn(zip)).toContain(`zip-damaged ${files[at - 1]?.name ?? 'case.zip'}`);
    }
  });
});

describe('an entry that two programs could read differently', () => {
  it.each([
    ['another local name', { local: { name: BLOB.toUpperCase() } }],
    ['another local size', { local: { size: 1 } }],
    ['another local method', { local: { method: 8 } }],
    ['another local checksum', { local: { crc: 1 } }],
    ['a wrong checksum', { crc: 1 }],
    ['another name in an extra field', { local: { extras: unicodePath(BLOB, 'seal.json') } }],
    ['corrupt compressed data', { method: 8, packed: Buffer.from([0xff, 0xff]) }],
    ['compressed data cut short', { method: 8, packed: deflateRawSync(TABLE).subarray(0, -3) }],
    ['fewer bytes than it says', { method: 8, size: TABLE.length + 1 }],
  ])('fails with %s', async (_, change) => {
    expect(await problemsIn(changing(BLOB, change))).toEqual([`zip-damaged ${BLOB}`]);
  });

  it.each([
    ['small', TABLE],
    ['large', LARGE],
  ])('fails with bytes after a %s compressed file', async (_, data) => {
    for (const hidden of [1, 3 << 20]) {
      const packed = Buffer.concat([deflateRawSync(data), Buffer.alloc(hidden)]);
      expect(await problemsIn(changing(memberOf(data), { method: 8, packed }))).toEqual([
        `zip-damaged ${memberOf(data)}`,
      ]);
    }
  });

  it('fails when it shares its bytes with another', async () => {
    expect(await problemsIn(changing('seal.json.sig', { central: { offset: 0 } }))).toContain(
      'zip-damaged seal.json.sig',
    );
  });

  it.each([{ flags: 1 }, { method: 12 }])('says to unpack %j by hand, and accuses nothing', async (change) => {
    await expect(problemsIn(changing(BLOB, change))).rejects.toMatchObject(UNREADABLE);
  });
});

describe('a bomb', () => {
  const packed = deflateRawSync(Buffer.alloc(8 << 20));

  it.each([100, 2 << 20])('is stopped at the %i bytes that it declares', async (size) => {
    expect(await problemsIn(changing(BLOB, { method: 8, packed, size }))).toEqual([`zip-bomb ${BLOB}`]);
  });

  it.each([BLOB, 'data/evidence.sqlite'])('that declares its size is not unpacked: %s', async (name) => {
    expect(await problemsIn(changing(name, { method: 8, packed, size: 4e9 }))).toEqual([`zip-bomb ${name}`]);
  });

  it('of a billion entries is refused from its count', async () => {
    const end64 = [le(4, 0x06064b50), le(8, 44), le(4, 0), le(8, 0), le(8, 1e9), le(8, 1e9), le(8, 0), le(8, 0)];
    const locator = [le(4, 0x07064b50), le(4, 0), le(8, 0), le(4, 1)];
    const end = [le(4, 0x06054b50), le(4, 0), le(4, 0xffffffff), le(8, 0), le(2, 0)];
    expect(await problemsIn(Buffer.concat([...end64, ...locator, ...end]))).toEqual(['limit-exceeded case.zip']);
  });
});

it('cannot read a zip that was cut or moved, and calls one that was extended damaged', async () => {
  const zip = buildZip(files);
  const cut = [0, 2, 100, zip.length - 30, zip.length - 1].map((length) => zip.subarray(0, length));
  for (const bytes of [...cut, Buffer.concat([le(1, 0), zip]), Buffer.concat([zip, zip])]) {
    await expect(problemsIn(bytes)).rejects.toMatchObject(UNREADABLE);
  }
  expect(await problemsIn(Buffer.concat([zip, le(1, 0)]))).toEqual(['zip-damaged case.zip']);
});

it('throws for a zip of something else', async () => {
  for (const entries of [[], [{ name: 'xl/workbook.xml' }], renamed((name) => `two/deep/${name}`)]) {
    await expect(openBag(ws.write('other.zip', buildZip(entries)))).rejects.toMatchObject({ code: 'not-a-bundle' });
  }
});
