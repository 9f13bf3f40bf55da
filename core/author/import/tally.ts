import type { IngestResult, Refusal } from './importer.js';

const REFUSALS_KEPT = 100;

/** Counts rows as a stamp or an import goes. Each row read is accepted, a repeat, or refused. */
export class Tally {
  read = 0;
  accepted = 0;
  repeats = 0;
  quarantined = 0;
  private readonly refusals: Refusal[] = [];
  private readonly warnings = new Set<string>();

  /** Counts a quarantined row, also if an earlier run refused it: it is still in need of mending. */
  refuse(refusal: Refusal): void {
    this.quarantined++;
    if (this.refusals.length < REFUSALS_KEPT) this.refusals.push(refusal);
  }

  warn(...warnings: readonly string[]): void {
    for (const warning of warnings) this.warnings.add(warning);
  }

  result(inputs: IngestResult['inputs'], outputs: readonly string[]): IngestResult {
    const { read, accepted, repeats, quarantined, refusals } = this;
    return { read, accepted, repeats, quarantined, refusals, warnings: [...this.warnings], inputs, outputs };
  }
}
