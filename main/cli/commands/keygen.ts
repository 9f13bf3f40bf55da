import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { say } from '../terminal.js';

const HELP = `
Writes the private key to KEY and the public key to KEY.pub, in OpenSSH's format, and never overwrites a file.
Prints one line for an allowed_signers file. Give that line to your auditor, and keep KEY to yourself.
On a terminal it offers a passphrase; a script can set TIEOUT_PASSPHRASE.

Example:
  tieout keygen analyst.key --name analyst@example.org > allowed_signers`;

export function register(program: Command): void {
  program
    .command('keygen')
    .description('make a key for signing bundles and reviews')
    .argument('<KEY>', 'where to write the private key')
    .requiredOption('--name <ID>', 'whose key it is: a name or an email address')
    .addHelpText('after', HELP)
    .action(async (path: string, options: { name: string }) => {
      const { keyExists, writeKeyFiles } = await import('../../../core/format/signing/key-files.js');
      const { checkedSignerName } = await import('../../../core/format/signing/keys.js');
      const { allowedSignersLine } = await import('../../../core/format/signing/trust-list.js');
      const { newPassphrase } = await import('../signer.js');
      // Refuse before asking for a passphrase that would go unused.
      const name = checkedSignerName(options.name);
      const taken = [path, `${path}.pub`].find((file) => existsSync(file));
      if (taken) throw keyExists(taken);
      say(allowedSignersLine(name, writeKeyFiles(path, name, await newPassphrase())));
    });
}
