// An output's checksum: SHA-256, SHA-512, SHA-1 or MD5 in hex, known by its prefix or else by its length. It may be of
// the file's raw bytes or, for JSON, of either of Python's structured forms.
import { isUtf8 } from 'node:buffer';
import { createHash, hash } from 'node:crypto';
import { dumpPythonJson, parsePythonJson } from '../../format/hashing/python-json.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { checkpoint, type Work } from '../../platform/work.js';

const BY_LENGTH: Readonly<Record<number, string>> = { 32: 'md5', 40: 'sha1', 64: 'sha256', 128: 'sha512' };
const CHUNK = 1 << 20;
/** A larger file is compared by its raw bytes only, as the structured form is made in memory. */
const STRUCTURED_LIMIT = 32 << 20;

/** `sha256:` and lower-case hex, or the like. A form that is not known stays as it is. */
export function normalizeChecksum(text: string): string {
  const [, prefix, digits] = /^(?:(md5|sha-?(?:1|256|512))[:=-])?(.*)$/is.exec(text.trim())!;
  const algorithm = prefix?.replace('-', '') ?? (/^[0-9a-f]+$/i.test(digits) ? BY_LENGTH[digits.length] : undefined);
  const isBase64 = /^[A-Za-z0-9+/]+=+$/.test(digits);
  if (algorithm === undefined) return text;
  return `${algorithm}:${isBase64 ? Buffer.from(digits, 'base64').toString('hex') : digits}`.toLowerCase();
}

/** Undefined if the checksum cannot be recomputed. */
export function algorithmOf(checksum: string): string | undefined {
  return /^(md5|sha1|sha256|sha512):/.exec(checksum)?.[1];
}

function structuredForms(bytes: ByteSource): string[] {
  if (bytes.size > STRUCTURED_LIMIT || !/^\s*[[{]/.test(bytes.read(0, 256).toString())) return [];
  const content = bytes.read(0, bytes.size);
  if (!isUtf8(content)) return [];
  try {
    // With a repeated key, the file would show a value that the checksum does not cover.
    const value = parsePythonJson(content.toString().replace(/^\ufeff/, ''), { uniqueKeys: true });
    return [true, false].map((ensureAscii) => dumpPythonJson(value, { ensureAscii }));
  } catch (error) {
    if (error instanceof TieoutError) return [];
    throw error;
  }
}

/** Every checksum that these bytes answer to under one algorithm; that of the raw bytes comes first. */
export async function checksumsOf(bytes: ByteSource, algorithm: string, work: Work): Promise<string[]> {
  const raw = createHash(algorithm);
  for (let at = 0; at < bytes.size; at += CHUNK) {
    raw.update(bytes.read(at, CHUNK));
    await checkpoint(work, `Checking ${bytes.name}`, at, bytes.size);
  }
  const structured = structuredForms(bytes).map((form) => hash(algorithm, form, 'hex'));
  return [raw.digest('hex'), ...structured].map((digits) => `${algorithm}:${digits}`);
}
