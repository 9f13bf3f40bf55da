// A transform id is `package@version/step`, as in `zoning_extract@2.4.1/rezoning-pdf`. The version is never left out.
import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TieoutError, explainError } from '../../platform/errors.js';
import { requireTokenInput } from './token.js';

/** Stands for a version that cannot be found. Verification warns of it. */
const DEV_VERSION = '0.0.0-dev';

export interface TransformParts {
  readonly package: string;
  readonly version?: string | null;
  readonly step: string;
}

export function transformId({ package: name, version, step }: TransformParts): string {
  const found = version?.trim() || DEV_VERSION;
  requireTokenInput("transform's package", name);
  requireTokenInput("transform's version", found);
  requireTokenInput("transform's step", step);
  return `${name}@${found}/${step}`;
}

function readPackage(file: string): { name?: unknown; version?: unknown } {
  try {
    return (JSON.parse(readFileSync(file, 'utf8').replace(/^\ufeff/, '')) as object | null) ?? {};
  } catch (error) {
    const remedy = 'Name a package.json, or the folder that holds one.';
    throw explainError(error, file) ?? new TieoutError('transform-package', 'This is not JSON.', { file, remedy });
  }
}

/** Takes the package's name and version from a package.json, given as the file or its folder. */
export function transformIdFromPackage(path: string, step: string): string {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? basename(path) === 'package.json';
  const file = isFile ? path : join(path, 'package.json');
  const { name, version } = readPackage(file);
  if (typeof name !== 'string' || name.trim() === '') {
    throw new TieoutError('transform-package', 'The package has no name.', { file, remedy: 'Give it a "name".' });
  }
  return transformId({ package: name, version: typeof version === 'string' ? version : undefined, step });
}

export function isDevTransform(id: string): boolean {
  return id.includes(`@${DEV_VERSION}/`) || id.endsWith(`@${DEV_VERSION}`);
}

/** Whether the id fails to say which released code ran. */
export function lacksVersion(id: string): boolean {
  return isDevTransform(id) || !/.@[^/]/.test(id);
}
