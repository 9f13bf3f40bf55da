// Finds an id in text whatever its case, spaces and punctuation. A loose match raises doubt or guides the eye; it
// never verifies.

export interface Word<Source> {
  readonly source: Source;
  /** Its place in the source's text. */
  readonly start: number;
  readonly end: number;
}

const WORD = /[\p{L}\p{N}]+/gu;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** Texts that are searched as if they were one, so that a match can run from one into the next. */
export class LooseText<Source> {
  private letters = '';
  private readonly words: Word<Source>[] = [];
  /** The word that starts at each position of `letters`; one past the last word, at the end. */
  private readonly wordAt = new Map<number, number>([[0, 0]]);
  /** For each length that has been sought, the runs of whole words that are so long. */
  private readonly runs = new Map<number, Map<string, number[]>>();

  add(source: Source, text: string): void {
    for (const { 0: word, index } of text.matchAll(WORD)) {
      this.words.push({ source, start: index, end: index + word.length });
      this.letters += word.toLowerCase();
      this.wordAt.set(this.letters.length, this.words.length);
    }
  }

  /** Keeps a match from running on into what is added next. */
  separate(): void {
    this.letters += ' ';
    this.wordAt.set(this.letters.length, this.words.length);
  }

  /** The words of each of the first `most` matches. Add nothing after the first search. */
  find(text: string, most: number): Word<Source>[][] {
    const key = wordsOf(text).join('');
    if (key === '') return [];
    const starts = this.runsOfLength(key.length).get(key) ?? [];
    return starts
      .slice(0, most)
      .map((start) => this.words.slice(this.wordAt.get(start), this.wordAt.get(start + key.length)));
  }

  private runsOfLength(length: number): Map<string, number[]> {
    let runs = this.runs.get(length);
    if (runs) return runs;
    this.runs.set(length, (runs = new Map()));
    for (const start of this.wordAt.keys()) {
      if (!this.wordAt.has(start + length)) continue;
      const key = this.letters.slice(start, start + length);
      const known = runs.get(key);
      if (known) known.push(start);
      else runs.set(key, [start]);
    }
    return runs;
  }
}
