// One of the analyst's own files, read where it lies.
import { readdirSync, statSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { fileSource, type ByteSource } from '../../../core/platform/byte-source.js';
import type { Siblings } from '../../../core/sources/table/table-reader.js';

export async function withFile<T>(
  path: string,
  job: (bytes: ByteSource, siblings: Siblings) => T | Promise<T>,
): Promise<T> {
  const { dir, name: stem } = parse(path);
  const opened = [fileSource(path, basename(path))];
  const siblings: Siblings = (extension) => {
    const name = readdirSync(dir).find((each) => each.toLowerCase() === `${stem}.${extension}`.toLowerCase());
    if (name !== undefined) opened.push(fileSource(join(dir, name), name));
    return name === undefined ? undefined : opened.at(-1);
  };
  try {
    return await job(opened[0], siblings);
  } finally {
    for (const bytes of opened) bytes.close();
  }
}

/** Keeps what was last made of a file, which is asked for again at every change to a form, until the file changes. */
export function lastReading<T>(): (path: string, choices: unknown, read: () => Promise<T>) => Promise<T> {
  let latest: { readonly key: string; readonly reading: T } | undefined;
  return async (path, choices, read) => {
    const { size, mtimeMs } = statSync(path);
    const key = JSON.stringify([path, size, mtimeMs, choices]);
    if (latest?.key !== key) latest = { key, reading: await read() };
    return latest.reading;
  };
}
