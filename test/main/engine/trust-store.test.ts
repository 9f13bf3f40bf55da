import { describe, expect, it } from 'vitest';
import { TrustStore } from '../../../main/engine/trust-store.js';
import { testSigner } from '../../support/evidence.js';
import { workspace } from '../../support/workspace.js';

const [analyst, stranger] = [testSigner('analyst').publicKey, testSigner('stranger').publicKey];

describe('the trusted keys', () => {
  it('does not let a key that seals also review, nor the other way round', () => {
    const { folder } = workspace();
    new TrustStore(folder).addKey('Analyst', analyst, 'signer');
    new TrustStore(folder).addKey('Colleague', stranger, 'reviewer');
    const list = new TrustStore(folder).list();
    expect([list.namesOf(analyst, 'tieout-seal'), list.namesOf(analyst, 'tieout-review')]).toEqual([['Analyst'], []]);
    expect([list.namesOf(stranger, 'tieout-seal'), list.namesOf(stranger, 'tieout-review')]).toEqual([
      [],
      ['Colleague'],
    ]);
  });

  it('judges a stranger only against a list that was given for that seal', () => {
    const ws = workspace();
    const store = new TrustStore(ws.folder);
    store.addList(ws.write('allowed', `analyst ${analyst}\n`), 'this seal');
    expect(store.listForSeal('this seal', stranger).namesOf(stranger, 'tieout-seal')).toEqual([]);
    expect(store.listForSeal('another seal', stranger)).toBeUndefined();
    expect(store.listForSeal('another seal', analyst).namesOf(analyst, 'tieout-seal')).toEqual(['analyst']);
    store.remove(store.entries()[0].id);
    expect(store.listForSeal('this seal', analyst)).toBeUndefined();
  });

  it("keeps a list's restrictions, and stores nothing of a list that cannot be read", () => {
    const ws = workspace();
    const store = new TrustStore(ws.folder);
    expect(() => store.addList(ws.write('bad', `analyst ${analyst}\nnonsense\n`), null)).toThrow(/line 2/);
    expect(store.entries()).toEqual([]);
    store.addList(ws.write('expired', `analyst valid-before="20010101" ${analyst}\n`), null);
    expect(store.list().namesOf(analyst, 'tieout-seal')).toEqual([]);
  });
});
