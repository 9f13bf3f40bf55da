import { readFileSync, readdirSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { generateKey } from '../../../core/format/signing/keys.js';
import { checkSignature } from '../../../core/format/signing/sshsig.js';
import { IdentityStore } from '../../../main/engine/identity.js';
import { workspace } from '../../support/workspace.js';

const reversed = (text) => [...text].reverse().join('');
const withKeyStore = async (method, text) => (method === 'canProtect' ? true : reversed(text));
const withoutKeyStore = async () => false;

describe("the user's key", () => {
  it("is kept by the system's key store where there is one, and needs no passphrase", async () => {
    const ws = workspace();
    await new IdentityStore(ws.folder, withKeyStore).create(' Zoë Ito ', '');
    expect(readFileSync(ws.path('identity.json'), 'utf8')).not.toContain('PRIVATE KEY');
    if (process.platform !== 'win32') expect(statSync(ws.path('identity.json')).mode & 0o077).toBe(0);

    const restarted = new IdentityStore(ws.folder, withKeyStore);
    expect(restarted.needsPassphrase()).toBe(false);
    const signer = await restarted.signer();
    const message = Buffer.from('message');
    const { publicKey, fingerprint } = checkSignature(signer.sign('test', message), 'test', message);
    expect(restarted.current()).toEqual({ name: 'Zoë Ito', publicKey, fingerprint, protection: 'system' });

    const locked = new IdentityStore(ws.folder, () => Promise.reject(new Error('Locked')));
    await expect(locked.signer()).rejects.toMatchObject({ code: 'key-store' });
  });

  it('is never written unprotected', async () => {
    const ws = workspace();
    const store = new IdentityStore(ws.path('data'), withoutKeyStore);
    const bare = ws.write('key', generateKey('bare').privateKey);
    await expect(store.create('A', '')).rejects.toMatchObject({ code: 'short-passphrase' });
    await expect(store.create('A', 'seven..')).rejects.toMatchObject({ code: 'short-passphrase' });
    await expect(store.create('A', 'not used by this key', bare)).rejects.toMatchObject({ code: 'unprotected-key' });
    await expect(store.signer()).rejects.toMatchObject({ code: 'identity-needed' });
    expect(readdirSync(ws.folder)).toEqual(['key']);
  });

  it('can be one that the user already has, and is then locked after a restart', async () => {
    const ws = workspace();
    const { privateKey, publicKey } = generateKey('comment', 'short');
    const store = new IdentityStore(ws.folder, withoutKeyStore);
    await store.create('My Name', 'short', ws.write('key', privateKey));
    expect(await store.signer()).toMatchObject({ name: 'My Name', publicKey });

    const restarted = new IdentityStore(ws.folder, withoutKeyStore);
    expect(restarted.needsPassphrase()).toBe(true);
    await expect(restarted.signer()).rejects.toMatchObject({ code: 'passphrase-needed' });
  });

  it('is set aside rather than overwritten', async () => {
    const ws = workspace();
    const store = new IdentityStore(ws.folder, withKeyStore);
    await store.create('First', '');
    await expect(store.create('Second', '')).rejects.toMatchObject({ code: 'exists' });
    store.retire();
    await store.create('Second', '');
    expect((await store.signer()).name).toBe('Second');
    expect(readdirSync(ws.folder)).toHaveLength(2);
  });

  it('names its file when that is damaged', () => {
    const ws = workspace();
    ws.write('identity.json', '{"name":');
    expect(() => new IdentityStore(ws.folder, withKeyStore).current()).toThrow(/identity\.json: This settings file/);
  });
});
