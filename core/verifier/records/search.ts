// Finding ids the way people type them: in any case, and with or without punctuation.
import type { StringTable } from '../../platform/compact/string-table.js';

export function looseId(id: string): string {
  return id.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** For each ASCII byte, what it is in a loose id; 0 if it is dropped. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, byte) => looseId(String.fromCharCode(byte)).charCodeAt(0) || 0);

export const MATCH = { none: 0, part: 1, whole: 2 } as const;

const ANY_PAIR = -1;

/** One of 32 bits for each pair of neighbours in a loose id. An id that lacks one of a search's bits cannot hold it. */
function pairsIn(bytes: Uint8Array, from: number, to: number): number {
  let pairs = 0;
  let previous = 0;
  for (let at = from; at < to; at++) {
    if (bytes[at] > 127) return ANY_PAIR;
    const folded = FOLDED[bytes[at]];
    if (folded === 0) continue;
    if (previous !== 0) pairs |= 1 << (Math.imul((previous << 8) | folded, 0x9e3779b1) >>> 27);
    previous = folded;
  }
  return pairs;
}

/** Searches a table of ids, which may still be growing. The first search reads every id, and later ones only a few. */
export class LooseSearch {
  private pairs = new Int32Array(0);

  constructor(private readonly ids: StringTable) {}

  /** The items that may match, in order. */
  candidates(search: string): Uint32Array {
    const needle = Buffer.from(looseId(search));
    const wanted = pairsIn(needle, 0, needle.length);
    const pairs = this.pairsOfAll();
    const found = new Uint32Array(pairs.length);
    let count = 0;
    for (let item = 0; item < pairs.length; item++) if ((pairs[item] & wanted) === wanted) found[count++] = item;
    return found.subarray(0, count);
  }

  private pairsOfAll(): Int32Array {
    const [known, { size }] = [this.pairs.length, this.ids];
    if (known === size) return this.pairs;
    const { bytes, starts } = this.ids.storage();
    const pairs = new Int32Array(size);
    pairs.set(this.pairs);
    for (let item = known; item < size; item++) pairs[item] = pairsIn(bytes, starts[item], starts[item + 1]);
    return (this.pairs = pairs);
  }
}

/** Says how each id matches, reading the table's bytes in place: a string for each of a million ids is too slow. */
export function looseMatcher(ids: StringTable, search: string): (item: number) => number {
  const needle = looseId(search);
  if (needle === '') return (item) => (ids.text(item).includes(search) ? MATCH.part : MATCH.none);
  const wanted = Uint16Array.from({ length: needle.length }, (_, at) => needle.charCodeAt(at));
  const { bytes, starts } = ids.storage();
  const folded = new Uint8Array(256);
  const slowly = (item: number): number => {
    const id = looseId(ids.text(item));
    return id === needle ? MATCH.whole : id.includes(needle) ? MATCH.part : MATCH.none;
  };
  return (item) => {
    const end = starts[item + 1];
    if (end - starts[item] > folded.length) return slowly(item);
    let length = 0;
    for (let at = starts[item]; at < end; at++) {
      if (bytes[at] > 127) return slowly(item);
      if ((folded[length] = FOLDED[bytes[at]]) !== 0) length++;
    }
    for (let start = 0; start + wanted.length <= length; start++) {
      let matched = 0;
      while (matched < wanted.length && folded[start + matched] === wanted[matched]) matched++;
      if (matched === wanted.length) return length === wanted.length ? MATCH.whole : MATCH.part;
    }
    return MATCH.none;
  };
}

function foldedHash(bytes: Uint8Array, from: number, to: number): number | undefined {
  let hash = 0;
  for (let at = from; at < to; at++) {
    if (bytes[at] > 127) return undefined;
    if (FOLDED[bytes[at]] !== 0) hash = (Math.imul(hash, 37) + FOLDED[bytes[at]]) & 0x3fffffff;
  }
  return hash;
}

/** The items whose loose id is one of `wanted`, by that loose id. */
export function findLoosely(ids: StringTable, wanted: ReadonlySet<string>): Map<string, number[]> {
  const found = new Map<string, number[]>();
  if (wanted.size === 0) return found;
  const hashes = new Set([...wanted].map((id) => Buffer.from(id)).map((id) => foldedHash(id, 0, id.length)));
  const { bytes, starts } = ids.storage();
  for (let item = 0; item < ids.size; item++) {
    const hash = foldedHash(bytes, starts[item], starts[item + 1]);
    const id = hash === undefined || hashes.has(hash) ? looseId(ids.text(item)) : '';
    if (id === '' || !wanted.has(id)) continue;
    if (found.has(id)) found.get(id)!.push(item);
    else found.set(id, [item]);
  }
  return found;
}
