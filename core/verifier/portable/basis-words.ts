import { formatCount, plural } from '../../platform/portable/text.js';
import type { VerdictBasis } from '../report-types.js';

/** The headline's four figures, for where there is room for one line. */
export function shortBasis(basis: VerdictBasis): string {
  return [
    `${formatCount(basis.verified_by_machine)} of ${formatCount(basis.items)} verified by machine`,
    `${formatCount(basis.tested_one_by_one)} tested one by one`,
    `${formatCount(basis.signed_off_in_bulk)} signed off in bulk`,
    ...(basis.relied_on > 0 ? [`${formatCount(basis.relied_on)} in reliance`] : []),
    `${plural(basis.gaps_accepted, 'gap')} accepted`,
  ].join(' · ');
}

/** A pass that rests on items which neither a machine nor a person looked at is not shown in green. */
export const passTone = ({ unverified_untested }: VerdictBasis): 'good' | 'warn' =>
  unverified_untested > 0 ? 'warn' : 'good';
