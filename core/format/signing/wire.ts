// SSH's binary encoding (RFC 4251, section 5): a uint32 is big-endian, and a string is its uint32 length, then its bytes.

export class MalformedWire extends Error {}

export function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** Each part as an SSH string, one after another. */
export function strings(...parts: (string | Uint8Array)[]): Buffer {
  return Buffer.concat(parts.map((part) => Buffer.from(part)).flatMap((bytes) => [uint32(bytes.length), bytes]));
}

export class WireReader {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  take(length: number): Buffer {
    if (length > this.bytes.length - this.at) throw new MalformedWire();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  uint32(): number {
    return this.take(4).readUInt32BE();
  }

  string(): Buffer {
    return this.take(this.uint32());
  }

  text(): string {
    return this.string().toString();
  }

  expect(bytes: Uint8Array): void {
    if (!this.take(bytes.length).equals(bytes)) throw new MalformedWire();
  }

  rest(): Buffer {
    return this.take(this.bytes.length - this.at);
  }
}

/** Node's decoder skips what it does not understand, so only text that encodes back to itself is accepted. */
export function decodeBase64(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64');
  return bytes.toString('base64') === text ? bytes : undefined;
}

export function armour(label: string, bytes: Buffer): string {
  const lines = bytes.toString('base64').replace(/.{1,70}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

/** Lines may end in LF or CRLF. Nothing may stand before or after the armour. */
export function dearmour(label: string, text: string): Buffer {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  const isFramed = lines.shift() === `-----BEGIN ${label}-----` && lines.pop() === `-----END ${label}-----`;
  const bytes = isFramed ? decodeBase64(lines.join('')) : undefined;
  if (!bytes) throw new MalformedWire();
  return bytes;
}
