import type { Output } from '../bridge/call.js';

export type Ledger = Output<'analyst.open'>;
export type LedgerStatus = Output<'analyst.status'>;

/** Tells the user what has just been added to the ledger. */
export type Announce = (news: string, warnings?: readonly string[]) => void;

export type Step =
  | 'coverage'
  | 'records'
  | 'history'
  | 'stamp'
  | 'extract'
  | 'job'
  | 'import'
  | 'correct'
  | 'gaps'
  | 'exceptions'
  | 'export';

export function isEmpty({ records, retired, kinds }: LedgerStatus): boolean {
  return records.total + retired === 0 && kinds.every(({ counts }) => counts.total === 0);
}

/** An empty field is an option that is not given. */
export const filled = (text: string): string | undefined => text.trim() || undefined;

/** One item a line, exactly as typed. */
export const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim() !== '');
