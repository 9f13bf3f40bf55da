// A reader's failure that a reading option would mend.
import { TieoutError, type ErrorPlace } from '../platform/errors.js';

const FLAGS = {
  encoding: '--encoding',
  separator: '--separator',
  noQuotes: '--no-quotes',
  headerRow: '--header-row',
  member: '--member',
  layout: '--layout',
} as const;

/** A remedy in parts, since the option's name depends on the file's role, and a window has its own labels. */
export type Mend = readonly [before: string, option: keyof typeof FLAGS, after: string];

/** Readers know no roles, so its message spells the option as the source's flag. */
export class Misread extends TieoutError {
  constructor(
    code: string,
    problem: string,
    readonly mend: Mend,
    place: Omit<ErrorPlace, 'remedy'>,
  ) {
    const [before, option, after] = mend;
    super(code, problem, { ...place, remedy: before + FLAGS[option] + after });
  }
}
