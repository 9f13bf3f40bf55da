// Copying the engagement's files into the archive's folder.
import { copyFileSync, cpSync, existsSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { explainError } from '../../platform/errors.js';
import { makeFolders, realPath } from '../../platform/file-system.js';

export class Shelf {
  private readonly taken = new Set<string>();

  constructor(readonly root: string) {}

  /** Gives the copy's place in the archive. Its name is one that any system and any shell takes as it is. */
  add(folder: string, path: string, wanted = basename(resolve(path))): string {
    const plain =
      wanted
        .replace(/[^\p{L}\p{N}._@-]+/gu, '-')
        .replace(/^[.-]+|-(?=\.)|\.+$/g, '')
        .slice(-100) || 'file';
    const ending = extname(plain);
    let name = `${folder}/${plain}`;
    for (let count = 2; this.taken.has(name.toLowerCase()); count++)
      name = `${folder}/${basename(plain, ending)}-${count}${ending}`;
    this.taken.add(name.toLowerCase());
    makeFolders(join(this.root, folder));
    try {
      if (statSync(path).isDirectory())
        cpSync(realPath(path), this.at(name), { recursive: true, verbatimSymlinks: true });
      else copyFileSync(path, this.at(name));
    } catch (error) {
      throw explainError(error, path) ?? error;
    }
    return name;
  }

  /** With the reviewer's own copies of sources, which are kept beside it. */
  addReview(folder: string, path: string, wanted?: string): string {
    const name = this.add(folder, path, wanted);
    if (existsSync(`${path}.copies`)) cpSync(`${path}.copies`, this.at(`${name}.copies`), { recursive: true });
    return name;
  }

  at(name: string): string {
    return join(this.root, name);
  }
}
