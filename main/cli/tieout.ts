#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { errorCode, explainError } from '../../core/platform/errors.js';
import { VERSION } from '../../core/platform/version.js';
import { EXIT, tell } from './terminal.js';

/** In the order of the help. If the command that is asked for has a file of its name, only that one is loaded. */
const MODULES = new Map<string, () => Promise<{ register(program: Command): void }>>([
  ['keygen', () => import('./commands/keygen.js')],
  ['extract', () => import('./commands/extract.js')],
  ['stamp', () => import('./commands/stamp.js')],
  ['run', () => import('./commands/run.js')],
  ['import', () => import('./commands/import.js')],
  ['status', () => import('./commands/status.js')],
  ['records', () => import('./commands/records.js')],
  ['restamp', () => import('./commands/restamp.js')],
  ['declare', () => import('./commands/declare.js')],
  ['void', () => import('./commands/void.js')],
  ['withhold', () => import('./commands/withhold.js')],
  ['export', () => import('./commands/export.js')],
  ['verify', () => import('./commands/verify.js')],
  ['trace', () => import('./commands/trace.js')],
  ['review', () => import('./commands/review.js')],
  ['own-copy', () => import('./commands/own-copy.js')],
  ['timestamp', () => import('./commands/timestamp.js')],
  ['sample', () => import('./commands/sample.js')],
  ['exceptions', () => import('./commands/exceptions.js')],
  ['proof', () => import('./commands/proof.js')],
  ['workpaper', () => import('./commands/workpaper.js')],
  ['archive', () => import('./commands/archive.js')],
  ['gate', () => import('./commands/gate.js')],
  ['impact', () => import('./commands/impact.js')],
  ['enrichments', () => import('./commands/enrichments.js')],
  ['hash', () => import('./commands/hash.js')],
]);

const program = new Command('tieout')
  .description('Seal records with their source documents, and check them offline.')
  .version(VERSION)
  .exitOverride()
  .showHelpAfterError('(--help shows the options)')
  .addHelpText(
    'after',
    '\nExit codes: 0 done or pass; 1 fail, or damaged evidence; 2 could not run, and wrote nothing;\n3 incomplete, or rows were quarantined.',
  );

// A reader that has seen enough, such as `head`, is no failure; the exit code stays that of the verdict.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') tell(`tieout: The output could not be written: ${error.message}`);
  process.exit(errorCode(error) === 'EPIPE' ? process.exitCode : EXIT.couldNotRun);
});
// Leaving through exit() removes the private copies; SQLite rolls back an unfinished write.
for (const [signal, number] of [
  ['SIGINT', 2],
  ['SIGTERM', 15],
] as const)
  process.on(signal, () => process.exit(128 + number));

try {
  const only = MODULES.get(process.argv[2]);
  for (const load of only ? [only] : MODULES.values()) (await load()).register(program);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun;
  else {
    const known = explainError(error);
    tell(`tieout: ${known?.message ?? `An internal error stopped this command. ${(error as Error).stack}`}`);
    process.exitCode = known?.damaged ? EXIT.fail : EXIT.couldNotRun;
  }
}
