import { checkpoint, type Work } from '../../core/platform/work.js';

const BLOCK = 5000;
const ITEMS_PER_CHECKPOINT = 2048;

/** Pages through a sequence that may be too long to keep, holding only the block that was last asked for. */
export class LazyList<Item> {
  private block: { readonly start: number; readonly items: Item[] } | undefined;

  constructor(
    private readonly items: () => Iterable<Item>,
    private readonly keep: (item: Item) => boolean = () => true,
  ) {}

  count(work: Work): Promise<number> {
    return this.walk(work, () => true);
  }

  async page(offset: number, limit: number, work: Work): Promise<Item[]> {
    let { block } = this;
    if (!block || offset < block.start || offset + limit > block.start + BLOCK) {
      const start = Math.max(0, offset - BLOCK / 2);
      const items: Item[] = [];
      await this.walk(work, (item, at) => at < start || items.push(item) < BLOCK);
      this.block = block = { start, items };
    }
    return block.items.slice(offset - block.start, offset - block.start + limit);
  }

  /** Stops when `visit` returns false. */
  private async walk(work: Work, visit: (item: Item, at: number) => boolean): Promise<number> {
    let [seen, kept] = [0, 0];
    for (const item of this.items()) {
      if (this.keep(item) && !visit(item, kept++)) break;
      if (++seen % ITEMS_PER_CHECKPOINT === 0) await checkpoint(work, 'Listing', seen, 0);
    }
    return kept;
  }
}
