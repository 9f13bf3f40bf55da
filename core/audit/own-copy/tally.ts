import { DIFFERENCES_SIGNED, type CopyComparison, type CopyDifference } from '../../format/outside/own-copy.js';
import { toRanges } from '../../platform/portable/ranges.js';

/** A comparison that is not signed yet, with every difference: a review holds only the first. */
export type UnsignedComparison = Omit<CopyComparison, 'origin'>;
export type Compared = Omit<UnsignedComparison, 'copy'>;
type Subject = Pick<Compared, 'of' | 'subject' | 'field' | 'label' | 'method'>;

const rangesOf = (seqs: readonly number[]): CopyDifference['entries'] =>
  toRanges(Float64Array.from(seqs).sort()) as CopyDifference['entries'];

/** Collects what one comparison finds. `seqs` are the current entries of the records concerned. */
export class Tally {
  private compared = 0;
  private readonly agreeing: number[] = [];
  private readonly differing = new Set<number>();
  private readonly differences: CopyDifference[] = [];
  private readonly undecided: CopyDifference[] = [];

  agree(seqs: Iterable<number>): void {
    this.compared++;
    for (const seq of seqs) this.agreeing.push(seq);
  }

  differ(
    type: CopyDifference['type'],
    key: string,
    sealed: string | null,
    own: string | null,
    seqs: readonly number[] = [],
  ): void {
    this.compared++;
    const difference = { type, key, sealed, own, records: seqs.length, entries: rangesOf(seqs) };
    if (type === 'undecided') return void this.undecided.push(difference);
    this.differences.push(difference);
    for (const seq of seqs) this.differing.add(seq);
  }

  hasDifference(seq: number): boolean {
    return this.differing.has(seq);
  }

  finish(subject: Subject, isSameFile: boolean): Compared {
    const { compared, differences, differing, undecided } = this;
    const whenNoneDiffers = isSameFile ? 'identical' : undecided.length > 0 || compared === 0 ? 'undecided' : 'agrees';
    return {
      ...subject,
      result: differences.length > 0 ? 'differs' : whenNoneDiffers,
      compared,
      differing: differences.length,
      undecided: undecided.length,
      differences: differences.concat(undecided),
      agreeing_entries: rangesOf(this.agreeing.filter((seq) => !differing.has(seq))),
      differing_entries: rangesOf([...differing]),
    };
  }
}

export const asSigned = (comparison: UnsignedComparison, origin: string): CopyComparison => ({
  ...comparison,
  origin,
  differences: comparison.differences.slice(0, DIFFERENCES_SIGNED),
});

/** A cell of the auditor's, without padding and with its accents composed, unless the bundle has it just so. */
export function tidied(cell: string, isSealed: (cell: string) => boolean): string {
  const tidy = cell.trim().normalize();
  return tidy === cell || isSealed(cell) ? cell : tidy;
}
