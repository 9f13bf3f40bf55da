// The `is_good_run` column, by which a pipeline's own table says which runs may serve as baselines.
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { instantMicros, parseInstant } from '../../platform/portable/time.js';
import { runOf } from '../../verifier/provenance/columns.js';
import type { ProvenanceRecorder } from './recorder.js';

export const GOOD_COLUMN = 'is_good_run';

interface Said {
  good: boolean;
  notGood: boolean;
  time: number;
}

export class GoodRuns {
  private readonly said = new Map<string, Said>();

  /** Notes an accepted row's cell. A run's time is that of its first row. */
  see(runCell: string, cell: string, timeCell: string, locate: () => { file: string; place: string }): void {
    if (cell === '') return;
    const [run, word] = [runOf(runCell), runOf(cell).trim()];
    if (run === '' || word === '') return;
    const isGood = /^(t|true|y|yes|1|1\.0)$/i.test(word);
    if (!isGood && !/^(f|false|n|no|0|0\.0)$/i.test(word)) {
      const remedy = 'Write true or false, or leave it blank.';
      throw new TieoutError('bad-row', `${GOOD_COLUMN} is ${quoted(cell)}.`, { ...locate(), remedy });
    }
    if (!this.said.has(run))
      this.said.set(run, { good: false, notGood: false, time: instantMicros(parseInstant(timeCell) ?? '') || 0 });
    this.said.get(run)![isGood ? 'good' : 'notGood'] = true;
  }

  /** Oldest first, as the run last marked is the baseline. A mark that the ledger has is a person's, and stands. */
  mark(recorder: ProvenanceRecorder): void {
    for (const [run, { good, notGood }] of [...this.said].sort(([, one], [, other]) => one.time - other.time)) {
      const marked = recorder.markOf(run);
      if (good && notGood) {
        recorder.tally.warn(`${GOOD_COLUMN} is both true and false for run ${quoted(run)}, so it was not taken.`);
      } else if (marked === undefined) {
        if (good) recorder.mark(run, true, `From ${GOOD_COLUMN}`);
      } else if (marked !== good) {
        recorder.tally.warn(
          `${GOOD_COLUMN} is ${good} for run ${quoted(run)}, but the ledger's mark says otherwise, and stands. Change it with "mark-good".`,
        );
      }
    }
  }
}
