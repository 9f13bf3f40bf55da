import { STATUS_LABELS, type StatusCounts } from '../../core/format/portable/status.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { Input, Output } from '../bridge/call.js';

interface Subset {
  /** Also its key in the list. */
  readonly label: string;
  readonly scope: Omit<Input<'sampling.count'>, 'keyIds'>;
}

/** What a sample can be drawn from. The first is everything. */
export function subsetsOf(
  { total, parts, sources }: Output<'sampling.populations'>,
  counts: StatusCounts,
  isCompared: boolean,
): Subset[] {
  const statuses = (['needs-review', 'verified'] as const).filter((each) => counts[each] > 0 && counts[each] < total);
  const isNamesake = (name: string): boolean => sources.filter(([, other]) => other === name).length > 1;
  return [
    { label: `All ${plural(total, 'record')}`, scope: {} },
    ...statuses.map((status) => ({
      label: `${STATUS_LABELS[status]} (${formatCount(counts[status])})`,
      scope: { status },
    })),
    ...(isCompared ? [{ label: 'Added or changed since the earlier bundle', scope: { changed: true } }] : []),
    ...(parts.length > 1 ? parts : []).map(({ dataset, field, size }) => ({
      label: `${dataset}, ${field} (${formatCount(size)})`,
      scope: { dataset, field },
    })),
    ...(sources.length > 1 ? sources : []).map(([source, name]) => ({
      label: `From ${name}${isNamesake(name) ? ` (${source.slice(0, 15)}…)` : ''}`,
      scope: { source },
    })),
  ];
}
