import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Command } from 'commander';
import { isContentAddress } from '../../../core/format/hashing/address.js';
import { fileAddress } from '../../../core/format/hashing/file-address.js';
import { manifestDigest, payloadAddress } from '../../../core/format/hashing/python-json.js';
import { sqlFingerprint } from '../../../core/format/hashing/sql.js';
import { lineageToken } from '../../../core/format/hashing/token.js';
import { TieoutError, explainError } from '../../../core/platform/errors.js';
import { say, tell, terminalWork } from '../terminal.js';

/** The text as Python's `open(file, encoding="utf-8")` gives it, byte-order mark included; or UTF-16 with its mark. */
function readExactText(file: string): string {
  const bytes = readFileSync(file);
  const marked = getBOMEncoding(bytes);
  if (marked?.startsWith('utf-16') && bytes.length % 2 === 0) return new TextDecoder(marked).decode(bytes);
  if (isUtf8(bytes)) return bytes.toString('utf8');
  throw new TieoutError('encoding', 'This is not UTF-8 text, and a guess would give another hash.', {
    remedy: 'Save it as UTF-8.',
  });
}

function sayHashOfText(file: string, hash: (text: string) => string): void {
  try {
    say(hash(readExactText(file)));
  } catch (error) {
    const known = explainError(error, file);
    throw known ? new TieoutError(known.code, known.problem, { ...known, file }) : error;
  }
}

const withoutMark = (text: string): string => text.replace(/^\ufeff/, '');

export function register(program: Command): void {
  const hash = program
    .command('hash')
    .summary('print a hash, exactly as a Python pipeline computes it')
    .description('Print one of the hashes that evidence is built from, exactly as a Python pipeline computes it.')
    .addHelpText(
      'after',
      `
Examples:
  tieout hash address rezoning.pdf
  tieout hash token "$(tieout hash address rezoning.pdf)" zoning_extract@2.4.1/rezoning-pdf taxonomy@2026-06-01`,
    );
  const ofFile = (name: string, description: string): Command =>
    hash.command(name).description(description).argument('<FILE>');

  ofFile('address', "the content address of a file's raw bytes").action(async (file: string) => {
    say(await fileAddress(file, terminalWork));
  });
  ofFile('payload', 'the content address of JSON, whatever its spacing and key order').action((file: string) => {
    sayHashOfText(file, (text) => payloadAddress(withoutMark(text)));
  });
  ofFile('sql', 'the fingerprint of SQL, whatever its line ends and trailing spaces').action((file: string) => {
    sayHashOfText(file, (text) => {
      if (text === withoutMark(text)) return sqlFingerprint(text);
      tell(`The file's byte-order mark is hashed too. Without it: ${sqlFingerprint(withoutMark(text))}`);
      return sqlFingerprint(text);
    });
  });
  ofFile('manifest', 'the digest of a bare replay manifest').action((file: string) => {
    sayHashOfText(file, (text) => manifestDigest(withoutMark(text)));
  });
  hash
    .command('token')
    .description('the lineage token of a source, a transform and a mapping version')
    .argument('<ADDRESS>', 'sha256: and 64 hex digits')
    .argument('<TRANSFORM>', 'package@version/step')
    .argument('<MAPPING_VERSION>')
    .action((address: string, transform: string, mappingVersion: string) => {
      const token = lineageToken(address, transform, mappingVersion);
      if (!isContentAddress(address)) tell('Warning: ADDRESS is not sha256: and 64 lower-case hex digits.');
      say(token);
    });
}
