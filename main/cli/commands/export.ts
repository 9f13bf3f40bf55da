import type { Command } from 'commander';
import { plural } from '../../../core/platform/portable/text.js';
import { countRows } from '../print-counts.js';
import { tellWarnings } from '../print-ingest.js';
import { columns, say, sayJson, tell, terminalWork } from '../terminal.js';

interface Flags {
  readonly key: string;
  readonly name?: string;
  readonly override?: string;
  readonly tenant?: string;
  readonly json?: boolean;
}

async function run(ledger: string, bundle: string, { key, json, ...options }: Flags): Promise<void> {
  const { signerFromFile } = await import('../signer.js');
  const { exportBundle } = await import('../../../core/author/export/export.js');
  const result = await exportBundle(ledger, bundle, { ...options, signer: await signerFromFile(key) }, terminalWork);
  const { summary, digest, fingerprint } = result;
  if (summary.errors > 0) {
    tell(
      `Warning: the auditor's verification will fail, with ${plural(summary.errors, 'error')}. "tieout verify" lists them.`,
    );
  }
  tellWarnings(result.warnings);
  if (json) return sayJson(result);
  say(`Sealed ${bundle}, reopened it and found it intact.`, ...columns(countRows(summary)), '');
  say(
    'Send these to the auditor by another channel than the bundle:',
    ...columns([
      ['key', fingerprint],
      ['seal digest', digest],
    ]),
  );
}

export function register(program: Command): void {
  program
    .command('export')
    .summary('seal a ledger into a signed bundle')
    .description('Seal a snapshot of the ledger. It succeeds only after reopening and verifying what it wrote.')
    .argument('<ledger>', "the ledger's folder")
    .argument('<bundle>', 'a new folder, or a new file ending in .zip')
    .requiredOption('--key <file>', 'your private key (OpenSSH, Ed25519)')
    .option('--name <id>', "the signer's name (default: the key's comment)")
    .option(
      '--override <reason>',
      "export although a run's counts do not balance; the reason is sealed, and the run still fails",
    )
    .option('--tenant <id>', "seal only this tenant's AI-enrichment rows")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', '\nExample:\n  tieout export ledger june.zip --key analyst-key')
    .action(run);
}
