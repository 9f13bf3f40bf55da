// Someone without the key changes a bundle. TIEOUT_LONG=1 runs over 10,000 cases here.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { verify } from '../../core/verifier/verify.js';
import { memberOf } from '../support/bags.js';
import { PARCELS, TAXONOMY, sealed, smallLedger } from '../support/evidence.js';
import { isLongRun, mutants } from '../support/mutations.js';
import { allHold, holdsToRungThree, lacksSecondOpinion, secondOpinion } from '../support/second-opinion.js';
import { workspace } from '../support/workspace.js';
import { buildZip, filesOf, unzipped } from '../support/zips.js';

const NAMES = [
  ...['seal.json.sig', 'seal.json', 'tagmanifest-sha256.txt', 'bagit.txt', 'bag-info.txt', 'README.txt'],
  ...['manifest-sha256.txt', 'data/evidence.sqlite', memberOf(PARCELS), memberOf(TAXONOMY)],
];
const [PER_FILE, PER_ZIP] = isLongRun ? [360, 3000] : [6, 30];
const patience = { timeout: isLongRun ? 3_600_000 : undefined };
const hasPython = !lacksSecondOpinion();

const ws = workspace();
let files, signers, zip;
beforeAll(async () => {
  const ledger = await smallLedger(ws);
  ({ signers } = await sealed(ws, ledger, 'bundle'));
  files = filesOf(ws.path('bundle'));
  zip = readFileSync((await sealed(ws, ledger, 'bundle.zip')).bundle);
});

const dataOf = (name) => files.find((file) => file.name === name).data;

/** Tieout's report, or 'refused' for a format or a zip that it cannot read. The Python verifier must agree. */
async function judge(path, label, holdsSameFiles = () => false) {
  const ours = verify(path, { signers }).catch((error) =>
    ['unknown-format', 'zip-unreadable'].includes(error.code) ? 'refused' : Promise.reject(error),
  );
  const [report, opinion] = await Promise.all([ours, hasPython && secondOpinion(path, signers)]);
  // Python's zipfile passes over the checksum and sizes that follow each file's data.
  if (hasPython && !(allHold(opinion) && holdsSameFiles()))
    expect(allHold(opinion), `${label}: the second opinion`).toBe(report !== 'refused' && holdsToRungThree(report));
  return report;
}

/** `changes` gives new bytes, or null to remove, by name. */
const CONTAINERS = {
  folder: async (changes, label) => {
    const put = (name, data) => {
      const path = join(ws.path('case'), name);
      mkdirSync(dirname(path), { recursive: true });
      if (data) writeFileSync(path, data);
      else rmSync(path, { force: true });
    };
    for (const [name, data] of Object.entries(changes)) put(name, data);
    try {
      return await judge(ws.path('case'), label);
    } finally {
      for (const name of Object.keys(changes)) put(name, NAMES.includes(name) && dataOf(name));
    }
  },
  zip: (changes, label) => {
    const all = { ...Object.fromEntries(files.map(({ name, data }) => [name, data])), ...changes };
    const entries = Object.entries(all).flatMap(([name, data], at) =>
      data ? { name, data, method: at % 2 ? 8 : 0 } : [],
    );
    return judge(ws.write('case.zip', buildZip(entries)), label);
  },
};

function expectNamed(report, names, label) {
  expect(report.verdict, label).toBe('fail');
  // A bad signature cannot tell which of the two files changed, so its finding names both.
  const isAbout = ({ path, message }) =>
    names.some((name) => path === name || (path?.startsWith('seal.json') && message.includes(name)));
  expect(
    report.findings.some((finding) => finding.severity === 'error' && isAbout(finding)),
    label,
  ).toBe(true);
}

/** Where the lines of a signature's armour break is no part of what it says. */
const unwrapped = (bytes) => bytes.toString('latin1').replace(/\r?\n/g, '');

describe.each(Object.entries(CONTAINERS))('in a %s', (container, withChanges) => {
  beforeAll(() => cpSync(ws.path('bundle'), ws.path('case'), { recursive: true }));

  it('the unchanged bundle passes, and the matrix covers all its files', async () => {
    expect((await withChanges({}, 'unchanged')).verdict).toBe('pass');
    expect(files.map(({ name }) => name).sort()).toEqual(NAMES.toSorted());
  });

  it.each(NAMES)('a change within %s fails, and is named', patience, async (name) => {
    for (const { label, changed } of mutants(dataOf(name), PER_FILE, `${container} ${name}`)) {
      const report = await withChanges({ [name]: changed }, label);
      if (report === 'refused') expect(JSON.parse(changed).format, label).not.toBe(1);
      else if (name === 'seal.json.sig' && report.verdict === 'pass')
        expect(unwrapped(changed), label).toBe(unwrapped(dataOf(name)));
      else expectNamed(report, [name], label);
    }
  });

  it.each(NAMES)('removing, renaming, copying or swapping %s fails, and is named', patience, async (name) => {
    const others = NAMES.filter((other) => other !== name);
    const cases = [
      { [name]: null },
      { [`${name}.bak`]: dataOf(name) },
      ...(isLongRun ? [{ [name]: null, [`${name}~`]: dataOf(name) }] : []),
      ...(isLongRun ? others : [others.at(NAMES.indexOf(name) - 1)]).map((other) => ({
        [name]: dataOf(other),
        [other]: dataOf(name),
      })),
    ];
    for (const changes of cases) {
      const label = `${container}: ${Object.keys(changes).join(', ')}`;
      expectNamed(await withChanges(changes, label), Object.keys(changes), label);
    }
  });
});

it("a change to the zip's own bytes fails, unless it unpacks to the very same files", patience, async () => {
  const original = unzipped(zip);
  expect((await judge(ws.write('raw.zip', zip), 'unchanged')).verdict).toBe('pass');
  // Most of a zip is data, so its directory gets as many flips again.
  const directory = zip.readUInt32LE(zip.length - 6);
  const inDirectory = [...mutants(zip.subarray(directory), PER_ZIP / 2, 'directory', ['flip'])];
  const cases = [
    ...mutants(zip, PER_ZIP, 'zip', ['flip', 'cut', 'flip', 'remove', 'flip', 'insert', 'append', 'swap']),
    ...inDirectory.map(({ label, changed }) => ({
      label,
      changed: Buffer.concat([zip.subarray(0, directory), changed]),
    })),
  ];
  for (const { label, changed } of cases) {
    const report = await judge(ws.write('raw.zip', changed), label, () =>
      isDeepStrictEqual(unzipped(changed), original),
    );
    if (report.verdict === 'pass') expect(unzipped(changed), label).toEqual(original);
    else if (report !== 'refused')
      expect([report.verdict, report.findings.some(({ path }) => path)], label).toEqual(['fail', true]);
  }
});

it('neither verifier passes the changes to a zip that a lenient reader passes over', async () => {
  const lastHeader = zip.lastIndexOf('PK\x01\x02', undefined, 'latin1');
  const endOfFirstStream = zip.indexOf('PK\x07\x08', 4, 'latin1') - 1;
  const flips = { 'a flag': [lastHeader + 9, 0x20], 'a length': [lastHeader + 32, 1], 'an end': [endOfFirstStream, 1] };
  for (const [label, [at, bit]] of Object.entries(flips)) {
    const report = await judge(ws.write('raw.zip', zip.with(at, zip[at] ^ bit)), label);
    expect(report.verdict ?? report, label).toBe(label === 'an end' ? 'fail' : 'refused');
  }
});
