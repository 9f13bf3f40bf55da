// The header again among the rows, as where files were joined or a report has pages.
import { TieoutError } from '../../platform/errors.js';

const MARK = 0xfeff;

export class RepeatedHeader {
  private readonly names: readonly string[];
  private readonly known: ReadonlySet<string>;
  private readonly lengths = new Uint8Array(256);

  constructor(
    private readonly file: string,
    header: readonly string[],
  ) {
    this.names = RepeatedHeader.tidy(header);
    this.known = new Set(this.names.length > 0 ? [...header, ...this.names] : []);
    for (const name of this.known) this.lengths[name.length & 255] = 1;
  }

  private static tidy(cells: readonly (string | undefined)[]): string[] {
    const names = Array.from(cells, (cell = '') => cell.trim());
    return names.slice(0, names.findLastIndex(Boolean) + 1);
  }

  /** A quick test of a row's first cell, which nearly every row fails. */
  mayBegin(first: string): boolean {
    return (this.lengths[first.length & 255] === 1 && this.known.has(first)) || first.charCodeAt(0) === MARK;
  }

  /** Throws if the row has the same names in another order, since the rows under it would be misread. */
  is(row: readonly (string | undefined)[], place: string): boolean {
    const cells = RepeatedHeader.tidy(row);
    if (cells.length !== this.names.length) return false;
    if (cells.every((cell, at) => cell === this.names[at])) return true;
    if (cells.toSorted().join('\n') !== this.names.toSorted().join('\n')) return false;
    throw new TieoutError('malformed-table', 'The header is repeated here with its columns in another order.', {
      file: this.file,
      place,
      remedy: 'Save each table as a file of its own.',
    });
  }
}
