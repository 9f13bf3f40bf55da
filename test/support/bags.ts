// Bags with a stand-alone payload, for testing the container apart from the log that it carries.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeBag } from '../../core/author/export/write-bag.js';
import { generateKey, loadSigner } from '../../core/format/signing/keys.js';
import { openBag } from '../../core/verifier/bag/open-bag.js';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const addressOf = (bytes) => `sha256:${sha256(bytes)}`;
export const memberOf = (bytes) => `data/blobs/${sha256(bytes).slice(0, 2)}/${sha256(bytes)}`;

/** The same bytes for the same seed, which do not compress. */
export const noise = (length, seed = 0) => createHash('shake256', { outputLength: length }).update(`${seed}`).digest();

export const bagSigner = loadSigner(generateKey('Ana Ruiz').privateKey);
export const TABLE = `parcel_id,raw_value\n${'048-217-009,Transitional-Res\n'.repeat(40)}`;
export const SCAN = noise(3000);
export const DATABASE_BYTES = 'The container never looks inside the database.';

export function bagContent(ws, documents = [TABLE, SCAN]) {
  return {
    ledgerId: 'a-ledger',
    signer: bagSigner,
    signerName: bagSigner.name,
    sealedAt: '2026-06-16T09:30:00.000Z',
    writeDatabase: async (path) => {
      writeFileSync(path, DATABASE_BYTES);
      return { size: 0, root: sha256('') };
    },
    blobs: documents.map((bytes) => ({ address: addressOf(bytes), path: ws.write(`in/${sha256(bytes)}`, bytes) })),
    confirm: async () => {},
  };
}

export async function makeBag(ws, name = 'bag', documents = undefined) {
  await writeBag(ws.path(name), bagContent(ws, documents));
  return ws.path(name);
}

export async function withBag(path, job) {
  const bag = await openBag(path);
  try {
    return await job(bag);
  } finally {
    await bag.close();
  }
}

export const findingsOf = (path) => withBag(path, (bag) => bag.checkFiles({}));

/** Each finding as "code path", sorted. */
export const problemsOf = async (path) => (await findingsOf(path)).map(({ code, path }) => `${code} ${path}`).sort();

export function editFile(path, change) {
  writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
}

/** Signs a folder's seal again after its tag files were edited, as the holder of the key can. */
export function signAgain(folder, signer = bagSigner) {
  const digestOf = (name) => sha256(readFileSync(join(folder, name)));
  editFile(join(folder, 'tagmanifest-sha256.txt'), (text) =>
    text.replace(/^\w{64}( +)([\w-]+\.txt)$/gm, (_, gap, name) => digestOf(name) + gap + name),
  );
  editFile(join(folder, 'seal.json'), (text) =>
    text.replace(/(?<="tagmanifest_sha256": ")\w+/, digestOf('tagmanifest-sha256.txt')),
  );
  writeFileSync(join(folder, 'seal.json.sig'), signer.sign('tieout-seal', readFileSync(join(folder, 'seal.json'))));
}
