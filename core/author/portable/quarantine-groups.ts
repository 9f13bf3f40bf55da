// Refused rows, grouped by what must be done about them. The log keeps only each row's sentence, also for release 1, so
// the cause is read from that.
import { plural } from '../../platform/portable/text.js';
import type { Trouble } from './trouble-words.js';

const MEMBERS_KEPT = 1000;
/** Past this many groups, rows are told apart by their cause alone. */
const MOST_GROUPS = 200;

export interface QuarantineGroup {
  readonly cause: (typeof CAUSES)[number]['cause'] | 'other';
  readonly count: number;
  /** To follow "14 rows:", as in `code "PD-9" is not in the mapping`. */
  readonly summary: string;
  readonly remedy: Trouble;
  /** Its first row's reason, in full. */
  readonly reason: string;
  /** Of its first thousand rows: the ids, and the positions in the log of those that have none. */
  readonly ids: readonly string[];
  readonly entries: readonly number[];
}

const advise = (advice: string, ...options: string[]): Trouble =>
  options.length > 0 ? { code: 'use-option', problem: '', advice, options } : { code: 'said', problem: advice };

const AGAIN = 'then stamp again, or correct the ledger with a backfill.';

// prettier-ignore
const CAUSES = [
  { cause: 'unmapped', pattern: /has no value for the code (".*?")\.(?: |$)/s, summary: 'code $ is not in the mapping', others: 'other codes are not in the mapping',
    remedy: advise(`Add the code to the mapping, ${AGAIN}`) },
  { cause: 'ambiguous', pattern: /maps the code (".*") in more than one way/s, summary: 'the mapping gives code $ more than one value', others: 'the mapping gives other codes more than one value',
    remedy: advise('Leave one line for the code in the mapping, or tell its lines apart with', 'keyColumn') },
  { cause: 'step', pattern: /^The step (.*?) cannot take "/s, summary: 'the step $ cannot take the cell', others: 'other steps cannot take the cell',
    remedy: advise('Mend the cells, or change', 'idStep', 'rawStep') },
  { cause: 'blank-id', pattern: /^Its id is blank/, summary: 'the id is blank',
    remedy: advise('Give each row its id and stamp again, or retire the rows that are not records.') },
  { cause: 'blank-value', pattern: /^Its (code|value) is blank/, summary: 'the $ is blank',
    remedy: advise('Fill it in, or retire the record. If a blank is a true value, stamp with', 'keepBlank') },
  { cause: 'no-source', pattern: /^It names no source|is not in the folder of sources/, summary: 'the source is not in the folder',
    remedy: advise('Name each row’s file in the column "source", and put it in the folder given as', 'sources') },
  { cause: 'bad-time', pattern: /is not a time such as/, summary: 'the time cannot be read',
    remedy: advise('Export times as 2026-06-16 09:30:00+00, and import again.') },
  { cause: 'broken-text', pattern: /holds a NUL/, summary: 'a cell holds a NUL or a broken character',
    remedy: advise('Mend the cell, or name the file’s true encoding with', 'encoding') },
] as const;

const MEND = advise('Mend the rows and give them again, or retire those that are not records.');

type Growing = QuarantineGroup & { count: number; ids: string[]; entries: number[] };

export class QuarantineGroups {
  private readonly groups = new Map<string, Growing>();
  private last?: { readonly reason: string; readonly group: Growing };

  add(reason: string, id: string | null, entry?: number): void {
    if (this.last?.reason !== reason) this.last = { reason, group: this.groupOf(reason) };
    const { group } = this.last;
    if (group.count++ >= MEMBERS_KEPT) return;
    if (id) group.ids.push(id);
    else if (entry !== undefined) group.entries.push(entry);
  }

  /** The largest first. */
  list(): QuarantineGroup[] {
    return [...this.groups.values()].sort((one, other) => other.count - one.count);
  }

  private groupOf(reason: string): Growing {
    const known = CAUSES.find(({ pattern }) => pattern.test(reason));
    let summary = known
      ? known.summary.replace('$', () => known.pattern.exec(reason)![1])
      : reason.replace(/^It\b|^Its\b|^The\b/, (word) => word.toLowerCase()).replace(/\.$/, '');
    if (!this.groups.has(summary) && this.groups.size >= MOST_GROUPS)
      summary = !known ? 'other reasons' : 'others' in known ? known.others : summary;
    const { cause, remedy } = known ?? { cause: 'other' as const, remedy: MEND };
    if (!this.groups.has(summary))
      this.groups.set(summary, { cause, count: 0, summary, remedy, reason, ids: [], entries: [] });
    return this.groups.get(summary)!;
  }
}

export const describeGroup = ({ count, summary }: QuarantineGroup): string => `${plural(count, 'row')}: ${summary}`;
