// A review file, format 1. Each line is one link of a chain:
//
//   <body: one line of strict UTF-8 JSON> TAB <signature> LF
//
// The signature is an SSHSIG of the body's bytes under the namespace `tieout-review`, in base64 without its armour or
// line breaks. One key signs every link. A link's digest is the hex SHA-256 of its body, and the next link names it as
// `previous`. Every body also has `format`, `type`, the `seal` digest, `reviewer`, `at`, `note` and `late_reason`;
// the shapes below and statements.ts give the rest. docs/reviews.md is the full specification.
import { isUtf8 } from 'node:buffer';
import { TieoutError } from '../../platform/errors.js';
import { sha256Hex } from '../hashing/address.js';
import {
  MalformedBody,
  address,
  count,
  filledText,
  flag,
  instant,
  listOf,
  nullable,
  object,
  oneOf,
  parseStrictJson,
  text,
  tuple,
  type Shape,
  type ShapeOf,
} from '../log/body.js';
import type { Signer } from '../signing/keys.js';
import { checkSignature } from '../signing/sshsig.js';
import { digest, number, plan, ranges } from './fields.js';
import { STATEMENTS } from './statements.js';

export const REVIEW_NAMESPACE = 'tieout-review';
export const REVIEW_EXTENSION = '.tieout-review';

const typeOf = (value: unknown): unknown => (value as { type?: unknown } | null)?.type;

const entrySubject = object({ type: oneOf('entry'), seq: count, leaf: digest });
const group = { type: oneOf('group'), kind: filledText, key: text, entries: ranges };
const groupSubject = object(group);
const narrowedGroup = object({ ...group, only: oneOf('verified') });
export type SignedSubject =
  ShapeOf<typeof entrySubject> | (ShapeOf<typeof groupSubject> & { readonly only?: 'verified' });
const subject: Shape<SignedSubject> = (value, name) =>
  typeOf(value) === 'entry' ? entrySubject(value, name) : groupSubject(value, name);
const laterSubject: Shape<SignedSubject> = (value, name) =>
  (value as { only?: unknown } | null)?.only === undefined ? subject(value, name) : narrowedGroup(value, name);

const common = {
  format: oneOf(1),
  seal: digest,
  previous: nullable(digest),
  reviewer: filledText,
  at: instant,
  note: text,
  late_reason: nullable(filledText),
};

const conclusion = {
  ...common,
  verdict: oneOf('sign-off', 'accept', 'exception', 'withdraw'),
  bulk: flag,
  box: nullable(object({ source: address, page: count, box: tuple(number, number, number, number) })),
};

export type StatementType = keyof typeof STATEMENTS;
type Fields<Shapes> = { [Key in keyof Shapes]: ShapeOf<Shapes[Key]> };
/** What is particular to a line of one of the types in statements.ts. */
export type StatementContent<Type extends StatementType = StatementType> = {
  [Each in Type]: { type: Each } & Fields<(typeof STATEMENTS)[Each]>;
}[Type];

const statementShapes = Object.fromEntries(
  Object.entries(STATEMENTS).map(([type, fields]) => [type, object({ ...common, type: oneOf(type), ...fields })]),
) as unknown as { [Type in StatementType]: Shape<Fields<typeof common> & StatementContent<Type>> };

const SHAPES = {
  ...statementShapes,
  conclusion: object({ ...conclusion, type: oneOf('conclusion'), subjects: listOf(subject) }),
  /** The same, on subjects that release 1 does not know: a matter, or only the verified members of a group. */
  'conclusion/2': object({ ...conclusion, type: oneOf('conclusion/2'), subjects: listOf(laterSubject) }),
  draw: object({
    ...common,
    type: oneOf('draw'),
    seed: filledText,
    dataset: nullable(text),
    field: nullable(text),
    population: count,
    plan,
    entries: listOf(count),
  }),
  countersignature: object({
    ...common,
    type: oneOf('countersignature'),
    of: object({ reviewer: filledText, fingerprint: filledText, first: digest, head: digest, links: count }),
  }),
  /** Of a review that has samples. Release 1 could not abandon one, so its `completion` sets them aside; this does not. */
  'completion/2': object({ ...common, type: oneOf('completion/2') }),
  completion: object({ ...common, type: oneOf('completion') }),
};

export type LinkOf<Type extends keyof typeof SHAPES> = ShapeOf<(typeof SHAPES)[Type]>;
export type Link = LinkOf<keyof typeof SHAPES>;
/** What is particular to a link of one type. */
export type LinkContent<Each = Link> = Each extends Link ? Omit<Each, keyof typeof common> : never;

export interface SignedLink {
  readonly link: Link;
  readonly digest: string;
  readonly publicKey: string;
  readonly fingerprint: string;
}

function newerFormat(file: string): TieoutError {
  return new TieoutError('review-format', 'This review was written by a newer version of Tieout.', {
    file,
    remedy: 'Update Tieout to read it.',
  });
}

/** A later format may lay its lines out differently, so this looks at nothing but the first bytes. */
export function refuseNewerFormat(bytes: Buffer, file: string): void {
  if (Number(/^\{"format":(\d+),/.exec(bytes.toString('latin1', 0, 32))?.[1]) > 1) throw newerFormat(file);
}

/** Throws MalformedBody if the line is not a well-signed link. `line` has no LF. */
export function readLink(line: Buffer, file: string): SignedLink {
  const tab = line.indexOf('\t');
  if (tab < 0) throw new MalformedBody('it is not a signed link');
  const [body, base64] = [line.subarray(0, tab), line.toString('latin1', tab + 1)];
  if (base64.endsWith('\r')) throw new MalformedBody('its line ending was changed to CRLF, perhaps by a text editor');
  const armoured = `-----BEGIN SSH SIGNATURE-----\n${base64.replace(/.{1,70}/g, '$&\n')}-----END SSH SIGNATURE-----\n`;
  const isCanonical = Buffer.from(base64, 'base64').toString('base64') === base64;
  const key = isCanonical ? checkSignature(armoured, REVIEW_NAMESPACE, body) : undefined;
  if (!key) throw new MalformedBody('its signature does not match its text');
  if (!isUtf8(body)) throw new MalformedBody('it is not UTF-8');
  const value = parseStrictJson(body.toString());
  const type = text(typeOf(value), 'type');
  if (!Object.hasOwn(SHAPES, type)) throw newerFormat(file);
  return { link: SHAPES[type as keyof typeof SHAPES](value, 'the link'), digest: sha256Hex(body), ...key };
}

/** The line, with its LF. */
export function writeLink(link: Link, signer: Signer): Buffer {
  const body = Buffer.from(JSON.stringify(link));
  const base64 = signer.sign(REVIEW_NAMESPACE, body).replace(/-----[A-Z ]+-----|\s/g, '');
  return Buffer.concat([body, Buffer.from(`\t${base64}\n`)]);
}
