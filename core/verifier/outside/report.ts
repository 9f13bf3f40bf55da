import type { Contribution } from '../report-types.js';
import type { OutsideReport } from './views.js';

export function outsideReport(contributions: readonly Contribution[]): OutsideReport {
  return {
    own_copies: contributions.flatMap(({ outside }) => outside?.own_copies ?? []),
    signed_pdfs: contributions.flatMap(({ outside }) => outside?.signed_pdfs ?? []),
    timestamps: contributions.flatMap(({ outside }) => outside?.timestamps ?? []),
  };
}
