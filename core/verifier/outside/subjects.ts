// What an auditor can bring a copy of.
import type { Source } from '../../format/log/shared-entries.js';
import type { Examination } from '../examination.js';

export interface Population {
  readonly dataset: string;
  readonly field: string;
}

export function mappingTables({ records }: Examination): Source[] {
  const tables = records.mappings().flatMap(({ source }) => source ?? []);
  return [...new Map(tables.map((table) => [table.address, table])).values()];
}

/** The files that someone other than the analyst is said to have issued. */
export function publishedSources({ sources, records }: Examination): Source[] {
  const cited = new Set(records.tokens().map(({ sourceAddress }) => sourceAddress));
  return [...sources.values()].filter(({ address, role }) => role === 'document' || cited.has(address));
}

const counted = new WeakMap<Examination, Population[]>();

export function populations(examination: Examination): Population[] {
  if (!counted.has(examination)) {
    const found: Population[] = [];
    for (const handle of examination.records.select()) {
      const { dataset, field } = examination.records.row(handle);
      if (!found.some((each) => each.dataset === dataset && each.field === field)) found.push({ dataset, field });
    }
    counted.set(examination, found);
  }
  return counted.get(examination)!;
}
