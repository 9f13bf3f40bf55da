// An allowed_signers file (ssh-keygen(1), ALLOWED SIGNERS). Each line that is not blank or a # comment is:
//
//   principals  [options]  key-type  base64-key  [comment]
//
// The options are cert-authority, namespaces="…", valid-after="…" and valid-before="…". A line that cannot be read is
// an error, since skipping it or one of its options could change who is trusted.
import { TieoutError } from '../../platform/errors.js';
import { LIMITS } from '../../platform/limits.js';
import { quoted, visible } from '../../platform/portable/text.js';
import { instantMicros } from '../../platform/portable/time.js';
import { readKeyText } from './key-files.js';
import { KEY_TYPE, pointOf } from './public-key.js';
import { decodeBase64 } from './wire.js';

export interface TrustList {
  /**
   * The names under which this key is trusted now, in this namespace. Empty: it is not trusted. A line gives nothing to
   * a signer whose own name it excludes with `!`.
   */
  namesOf(publicKey: string, namespace: string, signer?: string): string[];
}

interface Restrictions {
  isAuthority?: boolean;
  namespaces?: string;
  validAfter?: number;
  validBefore?: number;
}

interface Grant extends Restrictions {
  readonly names: readonly string[];
  readonly principals: string;
  readonly publicKey: string;
}

class BadLine extends Error {}

const ANY_KEY_TYPE = /^(ssh|ecdsa|sk|rsa|webauthn)-[\w@.-]+$/;
const LONGEST_LINE = 1 << 15;

/** OpenSSH's patterns: `*` is any text and `?` any one character. */
function matches(text: string, pattern: string): boolean {
  let ends = [0];
  for (const char of pattern) {
    if (ends.length === 0) return false;
    const first = ends[0];
    ends =
      char === '*'
        ? Array.from({ length: text.length + 1 - first }, (_, step) => first + step)
        : ends.filter((at) => at < text.length && (char === '?' || char === text[at])).map((at) => at + 1);
  }
  return ends.includes(text.length);
}

/** A negated pattern overrules every other in its list. */
function isExcluded(text: string, list: string): boolean {
  return list.split(',').some((pattern) => pattern.startsWith('!') && matches(text, pattern.slice(1)));
}

function matchesList(text: string, list: string): boolean {
  return (
    !isExcluded(text, list) && list.split(',').some((pattern) => !pattern.startsWith('!') && matches(text, pattern))
  );
}

/** YYYYMMDD, YYYYMMDDHHMM or YYYYMMDDHHMMSS; local time unless Z or UTC follows. */
function parseTime(text: string): number {
  const match = /^(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?$/i.exec(text) ?? [];
  const [, year, month, day, hour = '00', minute = '00', second = '00', zone] = match;
  const local = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  if (Number.isNaN(instantMicros(`${local}Z`))) throw new BadLine(`${quoted(text)} is not a time such as 20261231.`);
  return Date.parse(zone ? `${local}Z` : local);
}

function parseOptions(text: string): Restrictions {
  const found: Restrictions = {};
  for (const option of text.match(/(?:"[^"]*"|[^,])+/g) ?? []) {
    const [, name, value] = /^([\w-]+)="([^"\\]*)"$/.exec(option) ?? [];
    const key = name?.toLowerCase();
    if (option.toLowerCase() === 'cert-authority') found.isAuthority = true;
    else if (key === 'namespaces' && found.namespaces === undefined) found.namespaces = value;
    else if (key === 'valid-after' && found.validAfter === undefined) found.validAfter = parseTime(value);
    else if (key === 'valid-before' && found.validBefore === undefined) found.validBefore = parseTime(value);
    else throw new BadLine(`${quoted(option)} is not a key type or an option, or it is given twice.`);
  }
  return found;
}

/** A pattern that matches the name. The file has no escapes, so `?` stands for what would mean something else. */
function principalFor(name: string): string {
  return name.replace(/[,"*]|^!/g, '?');
}

/** Undefined for a key of another type, which can sign nothing that Tieout accepts. */
function parseLine(line: string): Grant | undefined {
  if (line.length > LONGEST_LINE) throw new BadLine('The line is too long.');
  const [first, ...fields] = line.match(/(?:"[^"]*"|[^ \t])+/g)!;
  if (ANY_KEY_TYPE.test(first) && fields[0]?.startsWith('AAAA')) throw new BadLine('The key has no name before it.');
  if (fields.length < 2) throw new BadLine('This is not a name followed by a public key.');
  const options = ANY_KEY_TYPE.test(fields[0]) ? {} : parseOptions(fields.shift()!);
  const [type, encoded = '', ...rest] = fields;
  const blob = decodeBase64(encoded);
  if (!ANY_KEY_TYPE.test(type) || !blob?.length) throw new BadLine('The public key is incomplete or damaged.');
  if (type !== KEY_TYPE) return undefined;
  if (!pointOf(blob)) throw new BadLine('The public key is damaged, or is one for which anyone can sign.');
  const principals = first.replaceAll('"', '');
  const comment = rest.join(' ');
  const listed = principals.split(',').filter((name) => !name.startsWith('!') && !isExcluded(name, principals));
  const names = (principalFor(comment) === principals ? [comment] : listed).filter((name) => name !== '');
  return { ...options, names, principals, publicKey: `${type} ${encoded}` };
}

/** Validity is judged by this machine's clock: the time in a seal is only the signer's claim. */
function applies(grant: Grant, namespace: string): boolean {
  const { isAuthority, namespaces = '*', validAfter = -Infinity, validBefore = Infinity } = grant;
  return !isAuthority && matchesList(namespace, namespaces) && Date.now() >= validAfter && Date.now() <= validBefore;
}

export function parseTrustList(text: string, file?: string): TrustList {
  const grants = text.split(/\r\n?|\n/).flatMap((untrimmed, index) => {
    const line = untrimmed.trim();
    try {
      return line === '' || line.startsWith('#') ? [] : (parseLine(line) ?? []);
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      const remedy = 'Each line is a name and a key, as `tieout keygen` prints: ana@example.org ssh-ed25519 AAAA…';
      throw new TieoutError('bad-trust-list', error.message, { file, place: `line ${index + 1}`, remedy });
    }
  });
  return {
    namesOf: (publicKey, namespace, signer) => {
      const key = withoutComment(publicKey);
      const granted = grants.filter((grant) => grant.publicKey === key && applies(grant, namespace));
      const open = granted.filter((grant) => signer === undefined || !isExcluded(signer, grant.principals));
      return [...new Set(open.flatMap((grant) => grant.names))];
    },
  };
}

export function readTrustList(path: string): TrustList {
  return parseTrustList(readKeyText(path, 'a list of signers', LIMITS.trustListBytes), path);
}

function withoutComment(publicKey: string): string {
  return publicKey.trim().split(/\s+/, 2).join(' ');
}

/** One line, with no line break, that trusts this key and no other, whatever the name holds. */
export function allowedSignersLine(name: string, publicKey: string): string {
  const shown = visible(name.slice(0, 1000)).trim().replace(/\s+/g, ' ') || 'unnamed';
  const principal = principalFor(shown);
  const field = /^#| /.test(principal) || ANY_KEY_TYPE.test(principal) ? `"${principal}"` : principal;
  return `${field} ${withoutComment(publicKey)}${principal === shown ? '' : ` ${shown}`}`;
}
