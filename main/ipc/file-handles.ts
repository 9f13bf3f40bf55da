// The renderer never names a path. The user picks a file, and the renderer gets a handle that stands for it.
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';

/** What the user agreed to: a file picked for opening cannot be named as the target of a save. */
export type Access = 'read' | 'write';

export interface PickedFile {
  readonly handle: string;
  readonly name: string;
  /** For showing only: no request takes a path. */
  readonly path: string;
  readonly isFolder: boolean;
}

const grants = new Map<string, { readonly path: string; readonly access: Access }>();

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function grantFile(chosen: string, access: Access): PickedFile {
  const handle = randomUUID();
  const path = resolve(chosen);
  grants.set(handle, { path, access });
  return { handle, name: basename(path), path, isFolder: isFolder(path) };
}

/** What was picked for saving may be read back. */
export function grantedPath(handle: string, access: Access): string | undefined {
  const grant = grants.get(handle);
  return grant && (access === 'read' || grant.access === 'write') ? grant.path : undefined;
}
