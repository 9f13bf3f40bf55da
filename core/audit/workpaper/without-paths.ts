// A workpaper leaves the reviewer's computer, so it names that computer's files without their folders.
import { basename, resolve } from 'node:path';

/** `paths` are the files that were given. Paths inside the bundle are the evidence's own, and stay. */
export function pathHider(paths: readonly string[]): (text: string) => string {
  const named = paths.flatMap((path) => [path, resolve(path)].map((form) => [form, basename(resolve(path))] as const));
  // The longest first, since one path may be part of another.
  const withFolders = named
    .filter(([path, name]) => path !== name && path.includes(name))
    .sort(([a], [b]) => b.length - a.length);
  return (text) =>
    withFolders.reduce((left, [path, name]) => (left.includes(path) ? left.replaceAll(path, () => name) : left), text);
}
