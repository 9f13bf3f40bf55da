import { existsSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readStored, writeStored } from './stored-json.js';

/** Built once and kept: a new example would have a new seal, and so lose its sign-offs. */
export async function exampleBundle(userData: string): Promise<string> {
  const folder = join(userData, 'example');
  const marker = join(folder, 'built.json');
  const built = readStored<{ bundle: string }>(marker);
  if (built && existsSync(join(folder, built.bundle))) return join(folder, built.bundle);
  rmSync(folder, { recursive: true, force: true });
  const { buildExample } = await import('../../resources/example/build-example.js');
  const { bundle } = await buildExample(folder);
  writeStored(marker, { bundle: relative(folder, bundle) });
  return bundle;
}
