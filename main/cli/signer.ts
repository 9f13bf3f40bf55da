import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { readPrivateKey } from '../../core/format/signing/key-files.js';
import { loadSigner, type Signer } from '../../core/format/signing/keys.js';
import { TieoutError, errorCode } from '../../core/platform/errors.js';
import { visible } from '../../core/platform/portable/text.js';
import { tell } from './terminal.js';

const ATTEMPTS = 3;
const VARIABLE = 'TIEOUT_PASSPHRASE';

/** Reads a line from the terminal without showing it. */
async function askSecret(question: string): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: unseen, terminal: true, historySize: 0 });
  process.stderr.write(visible(question));
  try {
    for await (const line of lines) return line;
    throw new TieoutError('cancelled', 'Cancelled. Nothing was written.');
  } finally {
    lines.close();
    process.stderr.write('\n');
  }
}

/** The passphrase for a new key: from the environment, else asked twice on a terminal, else none. */
export async function newPassphrase(): Promise<string | undefined> {
  if (process.env[VARIABLE] || !process.stdin.isTTY) return process.env[VARIABLE];
  for (;;) {
    const passphrase = await askSecret('Passphrase for the key (empty for none): ');
    if (passphrase === '' || passphrase === (await askSecret('The same passphrase again: '))) return passphrase;
    tell('The two differ. Try again.');
  }
}

/** Loads a private key file. Its passphrase comes from the environment, or is asked for on a terminal. */
export async function signerFromFile(path: string): Promise<Signer> {
  const text = readPrivateKey(path);
  let passphrase = process.env[VARIABLE];
  for (let attempt = 0; ; attempt++) {
    try {
      return loadSigner(text, { passphrase, file: path });
    } catch (error) {
      const isLocked = ['passphrase-needed', 'wrong-passphrase'].includes(errorCode(error) ?? '');
      if (!isLocked || attempt === ATTEMPTS) throw error;
      const { code, problem } = error as TieoutError;
      if (!process.stdin.isTTY) {
        const remedy = `Run this in a terminal to be asked for it, or set ${VARIABLE}.`;
        throw new TieoutError(code, problem, { file: path, remedy });
      }
      if (passphrase) tell(problem);
      passphrase = await askSecret(`Passphrase for ${path}: `);
    }
  }
}
