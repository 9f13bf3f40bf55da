import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readSigner, writeKeyFiles } from '../../../../core/format/signing/key-files.js';
import { generateKey, loadSigner } from '../../../../core/format/signing/keys.js';
import { checkSignature } from '../../../../core/format/signing/sshsig.js';
import { allowedSignersLine, parseTrustList } from '../../../../core/format/signing/trust-list.js';
import { cliPath, lacksProgram, workspace } from '../../../support/workspace.js';

const MESSAGE = Buffer.from('what was sealed\n');
const sshKeygen = (args, input = MESSAGE) => spawnSync('ssh-keygen', args, { input, encoding: 'utf8' });
const withCode = (code) => expect.objectContaining({ code });

describe.skipIf(lacksProgram('ssh-keygen'))('with OpenSSH', () => {
  it.each(['ana@example.org', 'Ana Ruiz', 'Ruiz, Ana "CPA"', '山田 太郎', '#1', '!x*', 'ssh-team'])(
    'ssh-keygen verifies our signature as %s',
    (name) => {
      const ws = workspace();
      const signer = loadSigner(generateKey(name).privateKey);
      const line = allowedSignersLine(signer.name, signer.publicKey);
      const signature = ws.write('sig', signer.sign('tieout-seal', MESSAGE));
      const args = ['-Y', 'verify', '-f', ws.write('list', line), '-I', name, '-n', 'tieout-seal', '-s', signature];
      expect(sshKeygen(args).stdout).toContain(signer.fingerprint);
      expect(sshKeygen(args, Buffer.from('something else')).status).not.toBe(0);
      expect(parseTrustList(line).namesOf(signer.publicKey, 'tieout-seal')).toEqual([name]);
    },
  );

  it.each(['sha256', 'sha512'])('ssh-keygen signs with our key and %s, and we verify it', (hash) => {
    const key = workspace().path('key');
    const publicKey = writeKeyFiles(key, 'Ana Ruiz');
    const { stdout } = sshKeygen(['-Y', 'sign', '-f', key, '-n', 'tieout-seal', '-O', `hashalg=${hash}`]);
    expect(checkSignature(stdout, 'tieout-seal', MESSAGE).publicKey).toBe(publicKey);
    expect(checkSignature(stdout, 'tieout-review', MESSAGE)).toBeUndefined();
    expect(stdout === readSigner(key).sign('tieout-seal', MESSAGE)).toBe(hash === 'sha512');
  });

  it('ssh-keygen opens our protected key with its passphrase only', () => {
    const key = workspace().path('key');
    const publicKey = writeKeyFiles(key, 'Ana', 'contraseña larga');
    expect(sshKeygen(['-y', '-P', 'contraseña larga', '-f', key]).stdout).toBe(`${publicKey} Ana\n`);
    expect(sshKeygen(['-y', '-P', '', '-f', key]).status).not.toBe(0);
  });

  it.each(['aes256-ctr', 'aes128-cbc', 'aes256-gcm@openssh.com'])('we open a key protected with %s', (cipher) => {
    const key = workspace().path('key');
    sshKeygen(['-t', 'ed25519', '-N', 'secret', '-a', '1', '-Z', cipher, '-C', 'Ana Ruiz', '-f', key]);
    const { publicKey, name } = readSigner(key, 'secret');
    expect(`${publicKey} ${name}\n`).toBe(readFileSync(`${key}.pub`, 'utf8'));
    expect(() => readSigner(key)).toThrow(withCode('passphrase-needed'));
    expect(() => readSigner(key, 'guess')).toThrow(withCode('wrong-passphrase'));
  });

  it('says what is wrong with a key that cannot be used', () => {
    const ws = workspace();
    sshKeygen(['-t', 'ecdsa', '-N', '', '-f', ws.path('ecdsa')]);
    sshKeygen([
      '-t',
      'ed25519',
      '-N',
      'secret',
      '-a',
      '1',
      '-Z',
      'chacha20-poly1305@openssh.com',
      '-f',
      ws.path('key'),
    ]);
    expect(() => readSigner(ws.path('ecdsa'))).toThrow(/only with Ed25519/);
    expect(() => readSigner(ws.path('key'))).toThrow(/ssh-keygen -p/);
    expect(() => readSigner(ws.path('key.pub'))).toThrow(/is a public key/);
    expect(() => readSigner(ws.write('large', Buffer.alloc(1 << 17)))).toThrow(withCode('limit-exceeded'));
    const { stdout } = sshKeygen(['-Y', 'sign', '-f', ws.path('ecdsa'), '-n', 'tieout-seal']);
    expect(stdout).toContain('BEGIN SSH SIGNATURE');
    expect(checkSignature(stdout, 'tieout-seal', MESSAGE)).toBeUndefined();
  });
});

it('reads a key that Windows has re-saved', () => {
  const { privateKey, publicKey } = generateKey('Ana');
  const resaved = Buffer.from(`\ufeff${privateKey.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(readSigner(workspace().write('key', resaved)).publicKey).toBe(publicKey);
});

it.each(['', ' ', 'Ana\nmallory ssh-ed25519 AAAA', 'a\u202eb', 'x'.repeat(201)])('refuses the name %j', (name) => {
  expect(() => generateKey(name)).toThrow(withCode('bad-name'));
});

describe('tieout keygen', () => {
  it('prints only the line for allowed_signers, and never overwrites', () => {
    const ws = workspace();
    const { status, stdout, stderr } = ws.tieout('keygen', 'key', '--name', 'Ana Ruiz');
    const signer = readSigner(ws.path('key'));
    expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: `"Ana Ruiz" ${signer.publicKey}\n`, stderr: '' });
    expect(readFileSync(ws.path('key.pub'), 'utf8')).toBe(`${signer.publicKey} Ana Ruiz\n`);
    if (process.platform !== 'win32') expect(statSync(ws.path('key')).mode & 0o777).toBe(0o600);
    expect(ws.tieout('keygen', 'key', '--name', 'Eva')).toMatchObject({ status: 2, stdout: '' });
    expect(readSigner(ws.path('key')).publicKey).toBe(signer.publicKey);
  });

  it('writes neither file if the public one is taken', () => {
    const ws = workspace();
    ws.write('key.pub', 'mine');
    expect(() => writeKeyFiles(ws.path('key'), 'Ana')).toThrow(withCode('exists'));
    expect([existsSync(ws.path('key')), readFileSync(ws.path('key.pub'), 'utf8')]).toEqual([false, 'mine']);
  });

  it.skipIf(process.platform === 'win32' || lacksProgram('python3'))(
    'asks for a passphrase on a terminal, unseen',
    () => {
      const key = workspace().path('key');
      const typist = `
import os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
screen = b''
for prompt in (b'none): ', b'again: ', b'ssh-ed25519'):
    while prompt not in screen: screen += os.read(terminal, 1000)
    if prompt.endswith(b': '): os.write(terminal, b'open sesame\\r')
print(screen.decode(), os.waitpid(pid, 0)[1])`;
      const args = ['-c', typist, process.execPath, cliPath, 'keygen', key, '--name', 'Ana'];
      const { stdout } = spawnSync('python3', args, { encoding: 'utf8', timeout: 120_000 });
      expect(stdout).toMatch(/ 0\n$/);
      expect(stdout).not.toContain('sesame');
      expect(readSigner(key, 'open sesame').name).toBe('Ana');
      expect(() => readSigner(key)).toThrow(withCode('passphrase-needed'));
    },
  );
});
