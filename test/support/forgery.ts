// Bundles as their own signer could forge them: anything may be changed, and is then sealed again with the right key.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addressOf, memberOf } from './bags.js';
import { appendEntry, reseal } from './evidence.js';

let copies = 0;

/** Ways to change a log, given an open database and the bundle's folder. */
function toolsFor(db, bundle) {
  const find = (kind, holding = '') =>
    db.prepare('SELECT seq, body FROM entries WHERE kind = ? AND instr(body, ?) ORDER BY seq').get(kind, holding);
  const read = (kind, holding = '') => JSON.parse(find(kind, holding).body);
  const append = (kind, body) => appendEntry(db, kind, body);
  return {
    db,
    bundle,
    read,
    append,
    seqOf: (kind, holding = '') => find(kind, holding).seq,
    /** Replaces the first body of this kind that holds the text. `change` may give a value, text or bytes. */
    rewrite(kind, holding, change) {
      const { seq, body } = find(kind, holding);
      const changed = change(JSON.parse(body), body);
      const bytes = Buffer.from(
        typeof changed === 'string' || Buffer.isBuffer(changed) ? changed : JSON.stringify(changed),
      );
      db.prepare('UPDATE entries SET body = CAST(? AS TEXT) WHERE seq = ?').run(bytes, seq);
    },
    /** Puts a harmless repeat of a source's entry in an entry's place, so that later ones keep their positions. */
    drop(kind, holding) {
      db.prepare("UPDATE entries SET kind = 'source/1', body = ? WHERE seq = ?").run(
        find('source/1').body,
        find(kind, holding).seq,
      );
    },
    /** Adds a file and the entry that names it, and gives its address. */
    enclose(name, bytes, more = {}) {
      mkdirSync(dirname(join(bundle, memberOf(bytes))), { recursive: true });
      writeFileSync(join(bundle, memberOf(bytes)), bytes);
      const address = addressOf(bytes);
      append('source/1', { ...read('source/1', '"document"'), address, size: Buffer.byteLength(bytes), name, ...more });
      return address;
    },
  };
}

/** A forged copy of a folder bundle. `before` may change the copy's files first, the database's bytes included. */
export function forge(ws, original, edit, before = (_bundle) => {}) {
  const bundle = ws.path(`forged-${++copies}`);
  cpSync(original, bundle, { recursive: true });
  before(bundle);
  reseal(ws, bundle, (db) => edit(toolsFor(db, bundle)));
  return bundle;
}
