// The words that the command line, the window and the workpaper share for AI enrichment.
import type { TextMatch, Usage, UsageRow } from '../../format/enrichments/views.js';
import { formatCount } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';

export const USAGE_COLUMNS = [
  'Model',
  'Type',
  'Count',
  'Total tokens',
  'Mean tokens',
  'First run',
  'Last run',
] as const;

export function usageCells(row: UsageRow): string[] {
  const [whole, tenths] = row.MeanTokens?.toFixed(1).split('.') ?? [];
  return [
    row.ModelId,
    row.EnrichmentType,
    formatCount(row.Count),
    row.TotalTokens === null ? '' : formatCount(row.TotalTokens),
    row.MeanTokens === null ? '' : `${formatCount(Number(whole))}.${tenths}`,
    formatInstant(row.FirstRun),
    formatInstant(row.LastRun),
  ];
}

export function describeWindow({ from, to }: Usage): string {
  return `Successful enrichments from ${formatInstant(from)} to ${formatInstant(to)}`;
}

export function describeMatch({ Side, Encoding, Exact }: Pick<TextMatch, 'Side' | 'Encoding' | 'Exact'>): string {
  const encoding = Encoding === 'utf-16le' ? ', hashed as UTF-16' : '';
  return `Matches the ${Side} hash${encoding}${Exact ? '' : ', but only with other line endings'}`;
}
