import { plural } from '../../platform/portable/text.js';
import { QuarantineGroups } from '../portable/quarantine-groups.js';
import { describeTrouble, type Trouble } from '../portable/trouble-words.js';
import type { IngestResult, Refusal } from './importer.js';

const REFUSALS_KEPT = 100;
/** A folder of sources can draw a warning for each file. */
const SENTENCES_KEPT = 100;

/** Counts rows as a stamp or an import goes. Each row read is accepted, a repeat, or refused. */
export class Tally {
  read = 0;
  accepted = 0;
  repeats = 0;
  quarantined = 0;
  private readonly refusals: Refusal[] = [];
  private readonly groups = new QuarantineGroups();
  private readonly warnings = new Map<string, Trouble>();

  /** Counts a quarantined row, also if an earlier run refused it: it is still in need of mending. */
  refuse(refusal: Refusal): void {
    this.quarantined++;
    this.groups.add(refusal.reason, refusal.id);
    if (this.refusals.length < REFUSALS_KEPT) this.refusals.push(refusal);
  }

  warn(...warnings: readonly (string | Trouble)[]): void {
    for (const warning of warnings) {
      const notice: Trouble = typeof warning === 'string' ? { code: 'said', problem: warning } : warning;
      this.warnings.set(describeTrouble(notice), notice);
    }
  }

  /** Drops the warnings that hold this sentence. */
  retract(sentence: string): void {
    for (const warning of this.warnings.keys()) if (warning.includes(sentence)) this.warnings.delete(warning);
  }

  private notices(): Trouble[] {
    let said = 0;
    const kept = [...this.warnings.values()].filter(({ code }) => code !== 'said' || ++said <= SENTENCES_KEPT);
    const left = this.warnings.size - kept.length;
    return left === 0 ? kept : [...kept, { code: 'said', problem: `${plural(left, 'more warning')} not listed.` }];
  }

  result(inputs: IngestResult['inputs'], outputs: readonly string[]): IngestResult {
    const { read, accepted, repeats, quarantined, refusals } = this;
    const notices = this.notices();
    const warnings = notices.map((notice) => describeTrouble(notice));
    const quarantine = this.groups.list();
    return { read, accepted, repeats, quarantined, refusals, quarantine, warnings, notices, inputs, outputs };
  }
}
