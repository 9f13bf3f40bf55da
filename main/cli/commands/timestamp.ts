import type { Command } from 'commander';
import { authorityCommand } from '../../../core/verifier/portable/authority-command.js';
import { say, sayJson, terminalWork } from '../terminal.js';

const HELP = `
The request holds a hash and nothing else of the evidence. Take it to any RFC 3161 authority yourself, and keep the
reply beside the bundle, never inside it.

Example:
  tieout timestamp request june.zip june.tsq
  ${authorityCommand('june.tsq', 'june.tsr', process.platform === 'win32')}
  tieout verify june.zip --signers allowed_signers --timestamp june.tsr --roots authority.pem`;

async function request(subject: string, target: string, flags: { json?: boolean }): Promise<void> {
  const { requestTimestamp } = await import('../../../core/audit/timestamp/request.js');
  const written = await requestTimestamp(subject, target, terminalWork);
  if (flags.json) return sayJson(written);
  say(
    `Wrote ${target}, a request for the ${written.of} with the SHA-256 ${written.digest}.`,
    'Take it to an authority:',
    `  ${authorityCommand(target, `${target.replace(/\.tsq$/i, '')}.tsr`, process.platform === 'win32')}`,
  );
}

export function register(program: Command): void {
  program
    .command('timestamp')
    .description('have an outside authority attest when a seal or a review existed')
    .addHelpText('after', HELP)
    .command('request')
    .description('write an RFC 3161 request; "verify --timestamp" checks the reply')
    .argument('<BUNDLE|REVIEW>', 'a bundle or a proof, for its seal; or a review, as it stands')
    .argument('<FILE.tsq>', 'the request to write')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', HELP)
    .action(request);
}
