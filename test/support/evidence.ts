import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportBundle } from '../../core/author/export/export.js';
import { stamp } from '../../core/author/records/stamp.js';
import { generateKey, loadSigner } from '../../core/format/signing/keys.js';
import { allowedSignersLine } from '../../core/format/signing/trust-list.js';
import { loadSqlite } from '../../core/platform/node20.js';

export const TRANSFORM = 'zoning@1.0.0/load';
/** Fictional parcels. */
export const PARCELS =
  'parcel_id,raw_value\n048-217-009,Transitional-Res\n048-217-010,Suburban Ranch\n007,Commercial\n';
export const TAXONOMY = 'raw,target\nTransitional-Res,TR\nSuburban Ranch,SR\nCommercial,C-2\n';

const signers = new Map();

/** The same name gives the same key within a test file. */
export function testSigner(name = 'analyst@example.org') {
  if (!signers.has(name)) signers.set(name, loadSigner(generateKey(name).privateKey));
  return signers.get(name);
}

/** A ledger in which the three parcels verify. */
export async function smallLedger(ws, name = 'ledger') {
  const options = { transform: TRANSFORM, mapping: ws.write('taxonomy.csv', TAXONOMY), origin: 'A fictional county' };
  await stamp(ws.path(name), ws.write('parcels.csv', PARCELS), options);
  return ws.path(name);
}

let bundles = 0;

/** Exports the ledger, and writes a list that trusts its signer. A target that ends in .zip is zipped. */
export async function sealed(ws, ledger, target = `bundle-${++bundles}`) {
  const signer = testSigner();
  const bundle = target.startsWith(ws.folder) ? target : ws.path(target);
  await exportBundle(ledger, bundle, { signer });
  return {
    bundle,
    signer,
    signers: ws.write('allowed_signers', `${allowedSignersLine(signer.name, signer.publicKey)}\n`),
  };
}

const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();

/** RFC 6962's own recursive definition, written apart from the product's builder. */
export function referenceRoot(leaves) {
  if (leaves.length === 0) return sha256();
  if (leaves.length === 1) return sha256(Buffer.of(0), leaves[0]);
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return sha256(Buffer.of(1), referenceRoot(leaves.slice(0, split)), referenceRoot(leaves.slice(split)));
}

/** Runs `edit` on a database with its triggers lifted, then puts them back. */
export function editDatabase(path, edit) {
  const db = new (loadSqlite())(path);
  try {
    const triggers = db.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").all();
    for (const { name } of triggers) db.exec(`DROP TRIGGER ${name}`);
    edit(db);
    for (const { sql } of triggers) db.exec(sql);
    const query = 'SELECT salt, CAST(kind AS BLOB), CAST(body AS BLOB) FROM entries ORDER BY seq';
    const rows = db.prepare(query).raw().all();
    const leaves = rows.map(([salt, kind, body]) => Buffer.concat([salt, kind, Buffer.of(0), body]));
    return { size: leaves.length, root: referenceRoot(leaves).toString('hex') };
  } finally {
    db.close();
  }
}

/** A dishonest signer: edits a folder bundle's database and files, then seals it again with the same key. */
export function reseal(_ws, bundle, edit, signer = testSigner()) {
  const at = (name) => join(bundle, name);
  const log = editDatabase(at('data/evidence.sqlite'), (db) => edit(db, at('data')));
  const list = (names) => names.map((name) => `${sha256(readFileSync(at(name))).toString('hex')}  ${name}\n`).join('');
  const payload = readdirSync(at('data'), { recursive: true })
    .map((name) => `data/${name.replaceAll('\\', '/')}`)
    .filter((name) => statSync(at(name)).isFile())
    .sort();
  const oxum = `Payload-Oxum: ${payload.reduce((sum, name) => sum + statSync(at(name)).size, 0)}.${payload.length}`;
  writeFileSync(at('bag-info.txt'), readFileSync(at('bag-info.txt'), 'utf8').replace(/Payload-Oxum: .*/, oxum));
  writeFileSync(at('manifest-sha256.txt'), list(payload));
  writeFileSync(at('tagmanifest-sha256.txt'), list(['README.txt', 'bag-info.txt', 'bagit.txt', 'manifest-sha256.txt']));
  const tagmanifest_sha256 = sha256(readFileSync(at('tagmanifest-sha256.txt'))).toString('hex');
  const seal = { ...JSON.parse(readFileSync(at('seal.json'), 'utf8')), tagmanifest_sha256, log };
  writeFileSync(at('seal.json'), `${JSON.stringify(seal, null, 2)}\n`);
  writeFileSync(at('seal.json.sig'), signer.sign('tieout-seal', readFileSync(at('seal.json'))));
}

/** Appends an entry with a plain connection, as a dishonest signer or a newer Tieout would. Gives its position. */
export function appendEntry(db, kind, body) {
  const insert = 'INSERT INTO entries SELECT max(seq) + 1, ?, randomblob(16), CAST(? AS TEXT) FROM entries';
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
  return Number(db.prepare(insert).run(kind, bytes).lastInsertRowid);
}
