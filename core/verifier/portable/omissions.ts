import type { Completeness, OmittedId } from '../records/views.js';

/** The readings that an omitted id may be from: more than one if sources share a name. */
export function readingsOmitting(
  { sourceName, dataset, field }: OmittedId,
  readings: readonly Completeness[],
): Completeness[] {
  return readings.filter(
    (each) => each.omitted > 0 && each.source.name === sourceName && each.dataset === dataset && each.field === field,
  );
}
