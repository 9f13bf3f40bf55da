import type { ImportOptions } from './importer.js';

export function listOption(options: ImportOptions, name: string): string[] {
  const value = options[name];
  return typeof value === 'string' ? [value] : typeof value === 'object' ? [...value] : [];
}

/** The last one, if it was given more than once. */
export function textOption(options: ImportOptions, name: string): string | undefined {
  return listOption(options, name).at(-1);
}

export function flagOption(options: ImportOptions, name: string): boolean {
  return options[name] === true;
}

/** `sourceIdColumn` is `--source-id-column`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
