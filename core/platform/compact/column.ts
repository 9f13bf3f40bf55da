// Arrays of numbers for ten million rows. They grow by pages, so nothing is ever copied whole, and an unset item is 0.

const PAGE_BITS = 14;
const PAGE_SIZE = 1 << PAGE_BITS;
const IN_PAGE = PAGE_SIZE - 1;
const LARGEST = 0x7fffffff;

/** Whole numbers from 0 to 2^31 - 1. A page takes 0, 1, 2 or 4 bytes an item, as its largest value needs. */
export class IntColumn {
  private readonly pages: (Uint8Array | Uint16Array | Int32Array | undefined)[] = [];
  private readonly largest: number[] = [];
  /** One more than the highest index that was set. */
  length = 0;

  get(index: number): number {
    const number = index >>> PAGE_BITS;
    const page = number < this.pages.length ? this.pages[number] : undefined;
    return page === undefined ? 0 : page[index & IN_PAGE];
  }

  set(index: number, value: number): void {
    const number = index >>> PAGE_BITS;
    if (index >= this.length) this.length = index + 1;
    while (number >= this.pages.length) {
      this.pages.push(undefined);
      this.largest.push(0);
    }
    if (value > this.largest[number]) this.widen(number, value);
    const page = this.pages[number];
    if (page !== undefined) page[index & IN_PAGE] = value;
  }

  /** Appends a value and gives its index. */
  push(value: number): number {
    this.set(this.length, value);
    return this.length - 1;
  }

  private widen(number: number, value: number): void {
    if (value > LARGEST) throw new RangeError(`${value} does not fit a column.`);
    const wider = new (value > 0xffff ? Int32Array : value > 0xff ? Uint16Array : Uint8Array)(PAGE_SIZE);
    const narrower = this.pages[number];
    if (narrower) wider.set(narrower);
    this.pages[number] = wider;
    this.largest[number] = value > 0xffff ? LARGEST : value > 0xff ? 0xffff : 0xff;
  }
}

/** How far a value may lag behind its index and still be small. */
const LAG = 16;

/** Holds what an IntColumn does, as distances from the index: a quarter of the memory for values that rise with it. */
export class RisingColumn {
  private readonly distances = new IntColumn();

  get length(): number {
    return this.distances.length;
  }

  set length(length: number) {
    this.distances.length = length;
  }

  get(index: number): number {
    const distance = this.distances.get(index);
    return distance === 0 ? 0 : wrapped(distance + index - LAG);
  }

  set(index: number, value: number): void {
    if (value > LARGEST) throw new RangeError(`${value} does not fit a column.`);
    this.distances.set(index, value === 0 ? 0 : wrapped(value - index + LAG));
  }

  push(value: number): number {
    this.set(this.length, value);
    return this.length - 1;
  }
}

/** Into 1 to LARGEST, as on a clock. */
function wrapped(value: number): number {
  return (value < 1 ? value + LARGEST : value > LARGEST ? value - LARGEST : value) | 0;
}

export class FloatColumn {
  private readonly pages: (Float64Array | undefined)[] = [];

  get(index: number): number {
    const number = index >>> PAGE_BITS;
    const page = number < this.pages.length ? this.pages[number] : undefined;
    return page === undefined ? 0 : page[index & IN_PAGE];
  }

  set(index: number, value: number): void {
    const number = index >>> PAGE_BITS;
    while (number >= this.pages.length) this.pages.push(undefined);
    (this.pages[number] ??= new Float64Array(PAGE_SIZE))[index & IN_PAGE] = value;
  }
}
