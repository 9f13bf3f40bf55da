import { IntColumn } from './column.js';

const PAGE_TEXTS = 1024;

/** A list of texts in a third of an array's memory: each page of them is joined into one string. */
export class TextList {
  length = 0;
  private readonly pages: string[] = [];
  private readonly unjoined: string[] = [];
  /** Where each text ends in its page. */
  private readonly ends = new IntColumn();

  push(text: string): number {
    this.ends.set(this.length, this.startOf(this.length) + text.length);
    if (this.unjoined.push(text) === PAGE_TEXTS) this.pages.push(this.unjoined.splice(0).join(''));
    return ++this.length;
  }

  at(index: number): string | undefined {
    if (index >= this.length) return undefined;
    const page = this.pages[Math.floor(index / PAGE_TEXTS)];
    return page?.slice(this.startOf(index), this.ends.get(index)) ?? this.unjoined[index % PAGE_TEXTS];
  }

  private startOf(index: number): number {
    return index % PAGE_TEXTS === 0 ? 0 : this.ends.get(index - 1);
  }
}
