// A log is append-only and goes to outsiders, so a secret must be stopped before it is stored. This is a net for
// mistakes, not a guarantee: it goes by the names of keys and by the shapes of values.
import { PythonFloat, type ParsedJson } from '../../format/hashing/python-json-parser.js';
import { TieoutError, type ErrorPlace } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { firstText, isObject, snakeCase } from '../../verifier/manifests/members.js';

const words = (list: string): RegExp => new RegExp(`(^|_)(${list.trim().split(/\s+/).join('|')})$`);

const PASSWORD =
  /(password|passwd|passphrase|secret|credential)s?(_|\d*$)|(^|_)(pwd|pass|pw|creds|authorization|auth)$/;
const PRIVATE_KEY = words(`
  (api|access|private|secret|signing|encryption|master|account|client|auth|app|application|license|subscription)_?keys?
  (ssh|hmac|shared|sas|storage|service|admin|session|consumer|deploy|crypto|aes|gpg|pgp|tls|ssl)_?keys?`);
const TOKEN = /token$|(^|_)(jwt|bearer)$|(api|access|auth|refresh)_tokens$/;
/** Says something about a secret without being one: `password_file`, `secret_name`. */
const ABOUT_A_SECRET = words(`
  names? ids? refs? reference arn path file env var version snapshot count length type kind method mode provider source
  store manager backend scope url uri hash digest sha256 fingerprint policy at date days ttl expiry region user username`);
const PUBLIC_TOKEN = words(`
  (lineage|page|next|continuation|resume|sync|cursor|offset|idempotency|checkpoint|change|stream|position)_?token
  (start|end|stop|pad|eos|bos|unk|sep|cls|mask|null|per)_token`);
const PUBLIC_KEY = words(`
  (primary|partition|sort|foreign|join|merge|unique|natural|business|surrogate|composite|cache|idempotency|object)_?key
  (s3|public|dedup|dedupe|group|row|record|shard|cluster|lookup|dist|distribution|hash|range|run|job|asset|kms)_?key`);

/** A stand-in such as `***`, `${DB_PASSWORD}` or `vault:db/main`. */
const PLACEHOLDER =
  /^(\*+|x{3,}|[<[]?(redacted|hidden|masked)[>\]]?|none|null|true|false|\$\{[\w.:-]+\}|\$[A-Z_][A-Z_0-9]*|\{\{.*\}\}|<[\w -]+>|(env|vault|ssm|secretsmanager|arn):\S+|lin:[0-9a-f]{64})$/i;
const AUTH_METHOD = /^(basic|oauth2?|iam|kerberos|ldap|sso|default|anonymous|password|token|key|gssapi|omit|include)$/i;

// Every repetition is bounded or cannot overlap the next, so that a long value takes linear time.
const KNOWN_SHAPES = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
    /\b(AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\b(gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|glpat-[\w-]{20}|xox[abprs]-[\w-]{10}|AIza[\w-]{35})/,
    /\b[sr]k[-_](live|test|proj|ant)[-_][\w-]{6}|\bsk-[A-Za-z0-9]{20}/,
    /\beyJ[\w-]{8,500}\.eyJ[\w-]{8}/,
    /\bBearer [\w.~+/-]{8}|\bBasic [A-Za-z0-9+/]{8,200}=/,
    /:\/\/[A-Za-z0-9_-]{32,200}@/,
    /hooks\.slack\.com\/services\/\w/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const URL_PASSWORD = /:\/\/[^\s/:?#]{0,256}:(?!\d{1,5}[/?#])([^\s@]{1,256})@|jdbc:oracle:\w+:\w+\/([^\s@]{1,256})@/g;
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,64})(?: ?= ?|["']: ?)["']?([^\s;&"',]{1,256})/g;
/** The right side of `a.token = b.token` or `password = $1`. */
const SQL_OPERAND = /^([a-z_]+\.[a-z_]+|\?|\$\d+|[:@][a-z_]+|%(\(\w+\))?s)\)*$/i;
const FLAG = /(?<!\S)--([\w-]{1,64}) +([^\s-]\S{0,256})/g;

/** `parcel_id` and `exports/2026/zones.csv` are made of words and numbers; a key is not. */
function looksRandom(value: string): boolean {
  const isMixed = (part: string): boolean => /\d/.test(part) && /[a-z]/i.test(part) && part.length > 5;
  const isTime = (part: string): boolean => /^\d+T\d+Z?$/.test(part);
  if (/^(sha256:)?[0-9a-f]{64}$/.test(value)) return false;
  return /secret|passw/i.test(value) || value.split(/[^a-z0-9]+/i).some((part) => isMixed(part) && !isTime(part));
}

function namesASecret(key: string): boolean {
  return (PASSWORD.test(key) && !ABOUT_A_SECRET.test(key)) || PRIVATE_KEY.test(key);
}

function isSecretPair(key: string, value: string): boolean {
  if (value.trim() === '' || PLACEHOLDER.test(value)) return false;
  if (/(^|_)(auth|authorization|credentials)$/.test(key) && AUTH_METHOD.test(value)) return false;
  if (/(^|_)pass$/.test(key) && /^\d{1,2}$/.test(value)) return false;
  if (namesASecret(key)) return true;
  if (TOKEN.test(key)) return !PUBLIC_TOKEN.test(key) && !/^[\d.]{1,7}$/.test(value);
  if (/^(x_amz_|x_goog_)signature$|^sig$/.test(key)) return value.length >= 16;
  return /(^|_)key$/.test(key) && !PUBLIC_KEY.test(key) && looksRandom(value);
}

/** Whether the text holds a secret whatever its key: a URL with a password, a connection string, a private key. */
export function holdsSecret(text: string): boolean {
  if (text.length < 5) return false;
  const isPair = ([, key, value]: string[]): boolean => !SQL_OPERAND.test(value) && isSecretPair(snakeCase(key), value);
  return (
    KNOWN_SHAPES.test(text) ||
    (text.includes('@') && [...text.matchAll(URL_PASSWORD)].some(([, url, jdbc]) => !PLACEHOLDER.test(url ?? jdbc))) ||
    (/[="']/.test(text) && [...text.matchAll(ASSIGNMENT)].some(isPair)) ||
    (text.includes('--') && [...text.matchAll(FLAG)].some(isPair))
  );
}

function search(value: ParsedJson, key: string, path: string): string | undefined {
  if (value === null || typeof value === 'boolean') return undefined;
  if (Array.isArray(value)) {
    for (const [at, item] of value.entries()) {
      const before = value[at - 1];
      const flag = typeof before === 'string' && /^--[\w-]+$/.test(before) && !String(item).startsWith('-');
      const found = search(item, flag ? snakeCase(before) : key, `${path}[${at}]`);
      if (found !== undefined) return found;
    }
    return undefined;
  }
  if (!isObject(value)) {
    const text = String(value instanceof PythonFloat ? value.value : value);
    return isSecretPair(key, text) || holdsSecret(text) ? path : undefined;
  }
  // {"name": "DB_PASSWORD", "value": …}, as environments are often written.
  const pairName = value.has('value') || value.has('Value') ? firstText(value, ['name', 'key']) : undefined;
  for (const [name, member] of value) {
    if (holdsSecret(name)) return `${path}${path && '.'}(a key)`;
    const own = snakeCase(name);
    const isWrapped = (namesASecret(key) || TOKEN.test(key)) && !ABOUT_A_SECRET.test(own);
    const isPairName = pairName !== undefined && member === pairName;
    const meaning = isPairName ? '' : own === 'value' && pairName ? snakeCase(pairName) : isWrapped ? key : own;
    const found = search(member, meaning, `${path}${path && '.'}${name}`);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The path of the first key that seems to hold a secret: `parameters.db_password`. */
export function findSecret(value: ParsedJson): string | undefined {
  return search(value, '', '');
}

export function secretError(key: string, where: Pick<ErrorPlace, 'file' | 'place'> = {}): TieoutError {
  return new TieoutError('secret', `${quoted(key)} seems to hold a secret, so nothing was stored.`, {
    ...where,
    remedy: 'Take it out, or put a reference such as ${NAME} in its place; what is in a ledger can never be removed.',
  });
}
