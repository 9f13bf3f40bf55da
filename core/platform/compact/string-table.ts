// Numbers texts 0, 1, 2… in about a quarter of a Map's memory and time.
import { IntColumn } from './column.js';

/** Random, so that nobody can prepare ids that all collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** A UTF-16 unit below this takes one byte; any other takes this byte and two more. */
const WIDE = 0xff;

const startHash = (scope: number): number => Math.imul(SEED ^ scope, 0x9e3779b1);

function mixed(hash: number, unit: number): number {
  const product = Math.imul(hash ^ unit, 0x5bd1e995);
  return product ^ (product >>> 15);
}

function hashOf(text: string, scope: number): number {
  let hash = startHash(scope);
  for (let at = 0; at < text.length; at++) hash = mixed(hash, text.charCodeAt(at));
  return hash;
}

function grown(array: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}

/** The same text in another `scope` (any whole number) is another item. */
export class StringTable {
  private bytes = Buffer.allocUnsafeSlow(256);
  /** Item n's bytes run from `starts[n]` to `starts[n + 1]`. */
  private starts: Int32Array = new Int32Array(33);
  private hashes: Int32Array = new Int32Array(40);
  /** Open addressing. A slot's low bits are an item's number plus one; the rest, from its hash, spare a cache miss. */
  private slots = new Int32Array(64);
  private readonly scopes = new IntColumn();
  private readonly unlisted = new Set<number>();
  /** Items from this one on are not in `slots` yet. */
  private indexed = 0;
  private greatest = '';
  size = 0;

  /** The text's number, which is `size - 1` if it was new. */
  intern(text: string, scope = 0): number {
    // Ids often come sorted. One that is greater than all before it is new, and need not be indexed until a look-up.
    if (text > this.greatest) return this.append((this.greatest = text), scope);
    this.index(1);
    const hash = hashOf(text, scope);
    const slot = this.slotOf(text, scope, hash);
    const mask = this.slots.length - 1;
    if (this.slots[slot] !== 0) return (this.slots[slot] & mask) - 1;
    this.hashes[this.indexed++] = hash;
    this.slots[slot] = (hash & ~mask) | this.indexed;
    return this.append(text, scope);
  }

  /** Interns the text, and says whether it was new. */
  addNew(text: string, scope = 0): boolean {
    const before = this.size;
    return this.intern(text, scope) === before;
  }

  /** A new item that `find` and `intern` never give. */
  addUnlisted(text: string, scope = 0): number {
    this.unlisted.add(this.size);
    return this.append(text, scope);
  }

  /** -1 if absent. */
  find(text: string, scope = 0): number {
    this.index(0);
    return (this.slots[this.slotOf(text, scope, hashOf(text, scope))] & (this.slots.length - 1)) - 1;
  }

  equals(item: number, text: string, scope = 0): boolean {
    const { bytes } = this;
    const end = this.starts[item + 1];
    let at = this.starts[item];
    for (let index = 0; index < text.length; index++) {
      if (at >= end) return false;
      let unit = bytes[at++];
      if (unit === WIDE) unit = (bytes[at++] << 8) | bytes[at++];
      if (unit !== text.charCodeAt(index)) return false;
    }
    return at === end && this.scopes.get(item) === scope;
  }

  text(item: number): string {
    const narrow = this.bytes.toString('latin1', this.starts[item], this.starts[item + 1]);
    if (!narrow.includes('\xff')) return narrow;
    return narrow.replace(/\xff(.)(.)/gs, (_, high: string, low: string) =>
      String.fromCharCode((high.charCodeAt(0) << 8) | low.charCodeAt(0)),
    );
  }

  scope(item: number): number {
    return this.scopes.get(item);
  }

  /** For scanning every item without making strings: an ASCII text is its own bytes, any other has a byte above 127. */
  storage(): { readonly bytes: Uint8Array; readonly starts: Int32Array } {
    return { bytes: this.bytes, starts: this.starts };
  }

  private slotOf(text: string, scope: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (((slots[slot] ^ hash) & ~mask) === 0 && this.equals((slots[slot] & mask) - 1, text, scope)) break;
    }
    return slot;
  }

  private append(text: string, scope: number): number {
    const item = this.size++;
    let end = this.starts[item];
    if (end + text.length * 3 > this.bytes.length) this.growBytes(end, end + text.length * 3);
    if (item + 1 === this.starts.length) this.starts = grown(this.starts, item * 2 + 1);
    const { bytes } = this;
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      if (unit >= WIDE) {
        bytes[end++] = WIDE;
        bytes[end++] = unit >>> 8;
      }
      bytes[end++] = unit;
    }
    this.starts[item + 1] = end;
    if (scope !== 0) this.scopes.set(item, scope);
    return item;
  }

  private growBytes(used: number, needed: number): void {
    if (needed > 0x7fffffff) throw new RangeError('More than 2 GB of distinct ids or values.');
    const larger = Buffer.allocUnsafeSlow(Math.min(needed * 2, 0x7fffffff));
    this.bytes.copy(larger, 0, 0, used);
    this.bytes = larger;
  }

  /** Brings `slots` up to date, with room for so many more items. */
  private index(more: number): void {
    const needed = this.size + more;
    const isFull = needed * 8 > this.slots.length * 5;
    if (!isFull && this.indexed === this.size) return;
    if (isFull) {
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2((needed * 8) / 5)));
      this.hashes = grown(this.hashes, (this.slots.length * 5) / 8);
    }
    const { slots, hashes, indexed } = this;
    const mask = slots.length - 1;
    for (let item = indexed; item < this.size; item++) hashes[item] = this.hashOfItem(item);
    for (let item = isFull ? 0 : indexed; item < this.size; item++) {
      if (this.unlisted.size > 0 && this.unlisted.has(item)) continue;
      let slot = hashes[item] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hashes[item] & ~mask) | (item + 1);
    }
    this.indexed = this.size;
  }

  private hashOfItem(item: number): number {
    const { bytes } = this;
    let hash = startHash(this.scopes.get(item));
    for (let at = this.starts[item], end = this.starts[item + 1]; at < end;) {
      const unit = bytes[at++];
      hash = mixed(hash, unit === WIDE ? (bytes[at++] << 8) | bytes[at++] : unit);
    }
    return hash;
  }
}
