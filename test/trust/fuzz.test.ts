// Seeded fuzzing of the parsers that meet a stranger's bytes first. Each may refuse, but never crash or be fooled.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { receiveSeal } from '../../core/format/bundle/seal.js';
import { generateKey, loadSigner } from '../../core/format/signing/keys.js';
import { checkSignature } from '../../core/format/signing/sshsig.js';
import { parseTrustList } from '../../core/format/signing/trust-list.js';
import { armour, dearmour } from '../../core/format/signing/wire.js';
import { TieoutError } from '../../core/platform/errors.js';
import { openBag } from '../../core/verifier/bag/open-bag.js';
import { withExamination } from '../../core/verifier/examination.js';
import { makeBag, sha256 } from '../support/bags.js';
import { sealed, smallLedger } from '../support/evidence.js';
import { forge } from '../support/forgery.js';
import { MUTATIONS, dice, isLongRun } from '../support/mutations.js';
import { workspace } from '../support/workspace.js';
import { buildZip, filesOf } from '../support/zips.js';

const SCALE = isLongRun ? 100 : 1;
const patience = { timeout: isLongRun ? 3_600_000 : undefined };
const EDGES = [0, 1, 0x7f, 0x80, 0xff];
const ws = workspace();
const { privateKey, publicKey } = generateKey('Ana');
let files, bundle;
beforeAll(async () => {
  files = filesOf(await makeBag(ws));
  ({ bundle } = await sealed(ws, await smallLedger(ws)));
});

/** Up to four changes. Those that keep the length get further into a format with offsets. */
function garble(bytes, roll) {
  let changed = Buffer.from(bytes);
  for (let left = 1 + roll(4); left > 0 && changed.length > 0; left--) {
    const at = roll(changed.length);
    if (roll(3) === 0) changed = Buffer.from(Object.values(MUTATIONS)[roll(6)](changed, at, roll));
    else changed.fill(roll(2) ? EDGES[roll(5)] : roll(256), at, Math.min(changed.length, at + 1 + roll(4)));
  }
  return changed;
}

async function fuzz(name, count, attempt) {
  for (let index = 0; index < count * SCALE; index++) {
    try {
      await attempt(dice(`${name} ${index}`));
    } catch (error) {
      if (!(error instanceof TieoutError)) throw new Error(`${name}, case ${index}`, { cause: error });
    }
  }
}

it('a private key is refused, or is the same key', patience, () => {
  const raw = dearmour('OPENSSH PRIVATE KEY', privateKey);
  return fuzz('key', 200, (roll) => {
    const signer = loadSigner(armour('OPENSSH PRIVATE KEY', garble(raw, roll)));
    expect(checkSignature(signer.sign('n', raw), 'n', raw).publicKey).toBe(publicKey);
  });
});

it('a signature checks only as it was made', patience, () => {
  const message = Buffer.from('message');
  const raw = dearmour('SSH SIGNATURE', loadSigner(privateKey).sign('n', message));
  return fuzz('signature', 200, (roll) => {
    const changed = garble(raw, roll);
    expect(checkSignature(armour('SSH SIGNATURE', changed), 'n', message) !== undefined).toBe(changed.equals(raw));
  });
});

it('a list of signers trusts no key that it does not spell out', patience, () => {
  const list = Buffer.from(
    `# c\n"Ana Ruiz",a namespaces="n,!m",valid-after="20200101Z" ${publicKey} note\ne ssh-rsa AAAA\n`,
  );
  return fuzz('list', 300, (roll) => {
    const text = garble(list, roll).toString();
    expect(parseTrustList(text).namesOf(publicKey, 'n').length === 0 || text.includes(publicKey.slice(12))).toBe(true);
  });
});

it('a seal is signed only as it was made', patience, () => {
  const [seal, signature] = ['seal.json', 'seal.json.sig'].map((name) => files.find((file) => file.name === name).data);
  return fuzz('seal', 200, (roll) => {
    const changed = garble(seal, roll);
    expect(receiveSeal(changed, signature.toString()).findings.length === 0).toBe(changed.equals(seal));
  });
});

it('a zip gives out no blob that is not its address', patience, () => {
  // Short files, so that most changes land in a header.
  const zip = buildZip(
    files.filter(({ data }) => data.length < 1500).map((file, at) => ({ ...file, method: at % 2 ? 8 : 0 })),
  );
  return fuzz('zip', 60, async (roll) => {
    const bag = await openBag(ws.write('fuzzed.zip', garble(zip, roll)));
    try {
      expect(await bag.checkFiles({})).not.toEqual([]);
      for (const address of bag.blobs.addresses()) {
        const { bytes } = await bag.blobs.open(address, 'blob');
        if (bytes) expect(`sha256:${sha256(bytes.read(0, bytes.size))}`).toBe(address);
      }
    } finally {
      await bag.close();
    }
  });
});

/** All that a screen would ask for. Damage must be a finding, so here even a TieoutError is a failure. */
async function readAll(path) {
  const job = (examination) => {
    const findings = [...examination.findings()];
    const rows = [...examination.records.select()].map((index) => examination.records.row(index));
    if (examination.isSound) for (const index of examination.records.select()) examination.records.detail(index);
    return { findings, rows, isSound: examination.isSound };
  };
  return withExamination(path, job).catch((cause) => Promise.reject(new Error('It threw.', { cause })));
}

it('a corrupt database gives findings', patience, () => {
  const copy = forge(ws, bundle, () => {}).slice(ws.folder.length);
  const database = readFileSync(ws.path(copy, 'data/evidence.sqlite'));
  // Pages are mostly empty, so the changes are aimed at the bytes in use.
  const used = [...database.keys()].filter((at) => database[at] !== 0 && (at % 4096 < 130 || at % 8 === 0));
  return fuzz('database', 20, async (roll) => {
    const changed = Buffer.from(database);
    for (let left = 1 + roll(3); left > 0; left--) changed[used[roll(used.length)] - roll(2) * roll(2)] = roll(256);
    ws.write(`${copy}/data/evidence.sqlite`, changed);
    expect((await readAll(ws.path(copy))).isSound).toBe(changed.equals(database));
  });
});

it('a signed log of garbled bodies verifies no wrong value', patience, () => {
  const truth = { '048-217-009': 'TR', '048-217-010': 'SR', '007': 'C-2' };
  const odd = [null, true, -1, 0, 3, 1.5, 1e99, '', ' ', 'SR', '007', '__proto__', '9999-12-31', [], {}, ['raw_value']];
  const spoil = (value, roll) => {
    if (typeof value !== 'object' || !value || Object.keys(value).length === 0 || roll(8) === 0)
      return odd[roll(odd.length)];
    const key = Object.keys(value)[roll(Object.keys(value).length)];
    return Object.assign(value, { [key]: spoil(value[key], roll) });
  };
  return fuzz('bodies', 20, async (roll) => {
    const path = forge(ws, bundle, (log) => {
      const entries = log.db.prepare('SELECT kind, body FROM entries').all();
      const { kind, body } = entries[roll(entries.length)];
      const changed = roll(4) ? JSON.stringify(spoil(JSON.parse(body), roll)) : garble(Buffer.from(body), roll);
      if (roll(2)) log.append(kind, changed);
      else log.rewrite(kind, body, () => changed);
    });
    for (const { id, value, status } of (await readAll(path)).rows)
      if (status === 'verified') expect(value).toBe(truth[id]);
  });
});
