import { parse } from 'node:path';
import { TieoutError } from '../../platform/errors.js';
import { isTokenInput, tokenPreimage } from '../portable/token-input.js';
import { addressHex, sha256Hex } from './address.js';

/** The mapping version of values that are taken as they stand. */
export const IDENTITY_MAPPING = 'identity@1';

export function requireTokenInput(name: string, text: string): void {
  if (isTokenInput(text)) return;
  throw new TieoutError('token-input', `The ${name} is empty or holds a NUL.`, {
    remedy: 'A token needs a source address, a transform id and a mapping version.',
  });
}

export function lineageToken(sourceAddress: string, transformId: string, mappingVersion: string): string {
  requireTokenInput('source address', sourceAddress);
  requireTokenInput('transform id', transformId);
  requireTokenInput('mapping version', mappingVersion);
  return `lin:${sha256Hex(tokenPreimage(sourceAddress, transformId, mappingVersion))}`;
}

/** `<file stem>@<first 12 hex of the table's SHA-256>`. */
export function defaultMappingVersion(fileName: string, address: string): string {
  return `${parse(fileName).name}@${addressHex(address).slice(0, 12)}`;
}
