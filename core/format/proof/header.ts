// A proof file, format 1:
//
//   tieout-proof 1 LF
//   <header: one line of UTF-8 JSON> LF
//   <the bytes of each blob that the header lists, in its order, with nothing between or after>
//
// The header is {"seal", "signature", "entries": [{"seq", "kind", "salt", "body", "path"}], "blobs": [{"address", "size"}]}.
// `seal` and `signature` are the text of the bundle's seal.json and seal.json.sig. `salt` is hex, and `path` is the
// entry's RFC 6962 inclusion path in hex. Entries ascend from position 0, and blobs by address. The header has one spelling:
// these keys in this order, no spaces, and only the escapes that JSON requires. It is at most 64 MiB.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { MalformedBody, address, count, listOf, object, parseBody, text, when } from '../log/body.js';
import type { Shape, ShapeOf } from '../log/body.js';

export const PROOF_EXTENSION = '.tieout-proof';
export const MAGIC = 'tieout-proof ';
const FIRST_LINE = `${MAGIC}1\n`;
const MAX_HEADER_BYTES = 64 << 20;
const CHUNK = 1 << 18;

function hex(bytes: number): Shape<string> {
  const pattern = new RegExp(`^[0-9a-f]{${bytes * 2}}$`);
  return when(`${bytes} bytes in hex`, (value) => typeof value === 'string' && pattern.test(value));
}

const header = object({
  seal: text,
  signature: text,
  entries: listOf(object({ seq: count, kind: text, salt: hex(16), body: text, path: listOf(hex(32)) })),
  blobs: listOf(object({ address, size: count })),
});
export type ProofHeader = ShapeOf<typeof header>;

/** All that comes before the blobs. */
export function encodeHeader(content: ProofHeader): Buffer {
  return Buffer.from(`${FIRST_LINE}${JSON.stringify(header(content, 'the header'))}\n`);
}

function headerLength(file: ByteSource): number {
  for (let at = FIRST_LINE.length; at < Math.min(file.size, MAX_HEADER_BYTES); at += CHUNK) {
    const end = file.read(at, CHUNK).indexOf(10);
    if (end >= 0) return at + end + 1;
  }
  throw new MalformedBody('its header is cut short or too large');
}

const ascends = <T>(values: readonly T[]): boolean => values.every((value, at) => at === 0 || values[at - 1] < value);

/** Throws MalformedBody for a damaged proof. The blobs begin at `length`. */
export function readHeader(file: ByteSource): { content: ProofHeader; length: number } {
  const start = file.read(0, 32).toString('latin1');
  const format = Number(/^tieout-proof (\d+)\n/.exec(start)?.[1]);
  if (format > 1) {
    throw new TieoutError('proof-format', `This proof is in format ${format}, which this version cannot read.`, {
      file: file.name,
      remedy: 'Update Tieout.',
    });
  }
  if (start.startsWith(`${MAGIC}1\r\n`)) throw new MalformedBody('its line endings were changed to CRLF');
  if (!start.startsWith(FIRST_LINE)) throw new MalformedBody('it does not begin as a proof does');
  const length = headerLength(file);
  const bytes = file.read(0, length);
  const content = parseBody(bytes.toString('utf8', FIRST_LINE.length), header);
  if (!encodeHeader(content).equals(bytes)) throw new MalformedBody('its header was respelt');
  if (content.entries[0]?.seq !== 0) throw new MalformedBody("it lacks the log's first entry, which names the ledger");
  if (!ascends(content.entries.map(({ seq }) => seq)) || !ascends(content.blobs.map((blob) => blob.address))) {
    throw new MalformedBody('its entries or files are repeated or out of order');
  }
  const extra = content.blobs.reduce((left, { size }) => left - size, file.size - length);
  if (extra !== 0) throw new MalformedBody(`it is ${extra < 0 ? 'shorter' : 'longer'} than its header says`);
  return { content, length };
}
