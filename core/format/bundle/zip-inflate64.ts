// Deflate64, with which Windows packs a large folder and which zlib does not read. It is RFC 1951 with a window of
// 64 KiB, two more distance codes, and 16 extra bits for the last length code.
import { zipDamage } from './zip-format.js';

const WINDOW = 1 << 16;
const PIECE = 1 << 18;
const LONGEST_MATCH = 3 + 0xffff;
const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

const corrupt = (): Error => zipDamage('its compressed data is corrupt');

/** A canonical Huffman code: how many codes have each length, and the symbols in the order of their codes. */
interface Code {
  readonly counts: Uint16Array;
  readonly symbols: Uint16Array;
}

function codeOf(lengths: readonly number[]): Code {
  const counts = new Uint16Array(LONGEST_CODE + 1);
  const used = [...lengths.keys()].filter((symbol) => lengths[symbol] > 0);
  for (const symbol of used) counts[lengths[symbol]]++;
  if (counts.reduce((room, count, length) => room - count / 2 ** length, 1) < 0) throw corrupt();
  return { counts, symbols: Uint16Array.from(used.sort((one, other) => lengths[one] - lengths[other])) };
}

const FIXED = [
  codeOf(Array.from({ length: 288 }, (_, symbol) => (symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8))),
  codeOf(new Array<number>(32).fill(5)),
];

class BitReader {
  private bytes: Uint8Array = new Uint8Array();
  private at = 0;
  private held = 0;
  private count = 0;

  constructor(private readonly pieces: Iterator<Uint8Array>) {}

  /** Whether a byte is left. */
  fill(): boolean {
    while (this.at >= this.bytes.length) {
      const next = this.pieces.next();
      if (next.done) return false;
      [this.bytes, this.at] = [next.value, 0];
    }
    return true;
  }

  bits(count: number): number {
    for (; this.count < count; this.count += 8) {
      if (!this.fill()) throw corrupt();
      this.held |= this.bytes[this.at++] << this.count;
    }
    const value = this.held & ((1 << count) - 1);
    this.held >>>= count;
    this.count -= count;
    return value;
  }

  toByte(): void {
    this.bits(this.count);
  }

  symbol({ counts, symbols }: Code): number {
    // `place` is the code read so far, less the first code of its length.
    for (let length = 1, place = 0, shorter = 0; length <= LONGEST_CODE; length++) {
      place = place * 2 + this.bits(1);
      if (place < counts[length]) return symbols[shorter + place];
      place -= counts[length];
      shorter += counts[length];
    }
    throw corrupt();
  }

  /** The length or distance of a code, where each `2 ** step` codes take one more extra bit. From 0. */
  ranged(code: number, step: number): number {
    const extra = (code >> step) - 1;
    return extra <= 0 ? code : ((code - (extra << step)) << extra) + this.bits(extra);
  }
}

function readCodes(input: BitReader): Code[] {
  const [literals, distances, given] = [input.bits(5) + 257, input.bits(5) + 1, input.bits(4) + 4];
  const ofLengths = LENGTH_ORDER.map(() => 0);
  for (const symbol of LENGTH_ORDER.slice(0, given)) ofLengths[symbol] = input.bits(3);
  const code = codeOf(ofLengths);
  const lengths: number[] = [];
  while (lengths.length < literals + distances) {
    const symbol = input.symbol(code);
    const length = symbol < 16 ? symbol : symbol === 16 ? lengths.at(-1) : 0;
    const times = symbol < 16 ? 1 : symbol === 18 ? 11 + input.bits(7) : 3 + input.bits(symbol - 14);
    if (length === undefined || lengths.length + times > literals + distances) throw corrupt();
    lengths.push(...new Array<number>(times).fill(length));
  }
  return [codeOf(lengths.slice(0, literals)), codeOf(lengths.slice(literals))];
}

/** Throws Unreadable unless `packed` is exactly one stream. */
export function* inflate64(packed: Iterable<Uint8Array>): Generator<Buffer> {
  const input = new BitReader(packed[Symbol.iterator]());
  const output = Buffer.allocUnsafe(WINDOW + PIECE + LONGEST_MATCH);
  let [given, end] = [0, 0];
  const take = (): Buffer => {
    const piece = Buffer.from(output.subarray(given, end));
    given = end = output.copy(output, 0, Math.max(0, end - WINDOW), end);
    return piece;
  };
  for (let isLast = false; !isLast;) {
    isLast = input.bits(1) === 1;
    const type = input.bits(2);
    if (type === 3) throw corrupt();
    if (type === 0) {
      input.toByte();
      const length = input.bits(16);
      if ((length ^ input.bits(16)) !== 0xffff) throw corrupt();
      for (let left = length; left > 0; left--) output[end++] = input.bits(8);
      if (end >= WINDOW + PIECE) yield take();
      continue;
    }
    const [literals, distances] = type === 1 ? FIXED : readCodes(input);
    for (let symbol = input.symbol(literals); symbol !== END_OF_BLOCK; symbol = input.symbol(literals)) {
      if (symbol < END_OF_BLOCK) output[end++] = symbol;
      else {
        const length = 3 + (symbol === 285 ? input.bits(16) : input.ranged(symbol - 257, 2));
        const distance = 1 + input.ranged(input.symbol(distances), 1);
        if (symbol > 285 || distance > end) throw corrupt();
        for (const stop = end + length; end < stop; end++) output[end] = output[end - distance];
      }
      if (end >= WINDOW + PIECE) yield take();
    }
  }
  if (input.fill()) throw zipDamage('other bytes are hidden after its compressed data');
  yield take();
}
