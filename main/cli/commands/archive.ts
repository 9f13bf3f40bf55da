import type { Command } from 'commander';
import { verifyOptionsOf } from '../in-hand-flags.js';
import { addPaperFlags, type PaperFlags } from '../paper-flags.js';
import { EXIT, say, sayJson, terminalWork } from '../terminal.js';

const HELP = `
The archive is written whatever the verdict; the exit code is 1 if that is "fail".

Example:
  tieout archive june.zip june-file.zip --signers allowed_signers --review mine.tieout-review`;

export function register(program: Command): void {
  const command = program
    .command('archive')
    .description('write the audit file: bundle, reviews, trust list, workpapers, and how to check them')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<FILE>', 'the zip to write, or a folder if it does not end in .zip');
  addPaperFlags(command)
    .addHelpText('after', HELP)
    .action(async (bundle: string, target: string, flags: PaperFlags) => {
      const { writeArchive } = await import('../../../core/audit/archive/write-archive.js');
      const written = await writeArchive(bundle, target, { ...flags, ...verifyOptionsOf(flags), ...terminalWork });
      if (flags.json) sayJson(written);
      else say(`Wrote ${written.path}. The verdict is "${written.verdict}".`, written.basis.text);
      if (written.verdict === 'fail') process.exitCode = EXIT.fail;
    });
}
