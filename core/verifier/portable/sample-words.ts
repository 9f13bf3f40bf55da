import { STATUS_LABELS } from '../../format/portable/status.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import type { LoggedDraw } from '../review/views.js';
import type { SampleEvaluation } from '../sampling/views.js';

/** "the 912 records of parcels.zoning_code whose status is needs review". */
export function populationText({ population, dataset, field, design }: LoggedDraw): string {
  const within = [dataset, field].filter(Boolean).join('.');
  return [
    plural(population, 'record'),
    within && `of ${within}`,
    design?.source && `from ${design.source.name}`,
    design?.status && `with the status "${STATUS_LABELS[design.status].toLowerCase()}"`,
    design?.changedSince && 'added or changed in value since the earlier bundle',
  ]
    .filter(Boolean)
    .join(' ');
}

/** What was picked, and how. */
export function selectionText(draw: LoggedDraw): string {
  const { entries, design } = draw;
  const strata = design?.stratify
    ? `, in ${plural(design.strata.length, 'stratum', 'strata')} by ${design.stratify}`
    : '';
  const keys = design?.keyEntries.length ? `, and ${plural(design.keyEntries.length, 'key item')} taken whole` : '';
  return `${formatCount(entries.length)} drawn at random from ${populationText(draw)}${strata}${keys}`;
}

/** They are outside the limit, so a sample can be within its tolerance and still have found these. */
export const deviantKeyItems = ({ items }: SampleEvaluation): number =>
  items.filter(({ isKey, outcome }) => isKey && outcome === 'deviation').length;

export function outcomeText(evaluation: SampleEvaluation): string {
  const { clean, inBulk, deviations, unreviewed } = evaluation;
  const inKeys = deviantKeyItems(evaluation);
  const keys = inKeys > 0 ? ` (${formatCount(inKeys)} in key items, which the limit leaves out)` : '';
  const bulk = inBulk > 0 ? ` (${formatCount(inBulk)} of them signed off together)` : '';
  return `${formatCount(clean)} clean${bulk}, ${plural(deviations, 'deviation')}${keys}, ${formatCount(unreviewed)} not reviewed`;
}
