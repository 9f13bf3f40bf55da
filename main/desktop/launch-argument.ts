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

/**
 * The folder against which the command line's relative paths count. The portable program runs in a temporary folder
 * that is deleted when it ends, so there they count from where the program itself lies.
 */
export function launchFolder(environment: NodeJS.ProcessEnv, current: string): string {
  return environment.PORTABLE_EXECUTABLE_DIR || current;
}

/** An AppImage's start script adds `--no-sandbox` by itself where the system withholds user namespaces. */
export function hasLostSandbox(argv: readonly string[], environment: NodeJS.ProcessEnv): boolean {
  return Boolean(environment.APPIMAGE || environment.APPDIR) && argv.includes('--no-sandbox');
}
