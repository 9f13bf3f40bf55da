import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { TieoutError, explainError } from '../../../core/errors.js';
import { say, tell, terminalWork } from '../terminal.js';

const hashing = () => import('../../../core/hashing/index.js');

/** The text as Python's `open(file, encoding="utf-8")` gives it, byte-order mark included; or UTF-16 with its mark. */
function readExactText(file: string): string {
  const bytes = readFileSync(file);
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  if (utf16 && bytes.length % 2 === 0) return new TextDecoder(utf16).decode(bytes);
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
    say(await (await hashing()).fileAddress(file, terminalWork));
  });
  ofFile('payload', 'the content address of JSON, whatever its spacing and key order').action(async (file: string) => {
    const { payloadAddress } = await hashing();
    sayHashOfText(file, (text) => payloadAddress(withoutMark(text)));
  });
  ofFile('sql', 'the fingerprint of SQL, whatever its line ends and trailing spaces').action(async (file: string) => {
    const { sqlFingerprint } = await hashing();
    sayHashOfText(file, (text) => {
      if (text === withoutMark(text)) return sqlFingerprint(text);
      tell(`The file's byte-order mark is hashed too. Without it: ${sqlFingerprint(withoutMark(text))}`);
      return sqlFingerprint(text);
    });
  });
  ofFile('manifest', 'the digest of a bare replay manifest').action(async (file: string) => {
    const { manifestDigest } = await hashing();
    sayHashOfText(file, (text) => manifestDigest(withoutMark(text)));
  });
  hash
    .command('token')
    .description('the lineage token of a source, a transform and a mapping version')
    .argument('<ADDRESS>', 'sha256: and 64 hex digits')
    .argument('<TRANSFORM>', 'package@version/step')
    .argument('<MAPPING_VERSION>')
    .action(async (address: string, transform: string, mappingVersion: string) => {
      const token = (await hashing()).lineageToken(address, transform, mappingVersion);
      const { isContentAddress } = await import('../../../core/hashing/address.js');
      if (!isContentAddress(address)) tell('Warning: ADDRESS is not sha256: and 64 lower-case hex digits.');
      say(token);
    });
}
