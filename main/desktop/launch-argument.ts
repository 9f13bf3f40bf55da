import { resolve } from 'node:path';

/**
 * The bundle that a command line names. Run from a checkout, Electron's first plain argument is the app itself, and
 * switches may come before it.
 */
export function bundleArgument(argv: readonly string[], folder: string, isPackaged: boolean): string | undefined {
  const plain = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const path = plain[isPackaged ? 0 : 1];
  return path ? resolve(folder, path) : undefined;
}
