// Release 1 wrote no batch for a stamp that had no rows, yet enclosed its source. The run's own parameters say how that
// source would have been read, so it can be tested all the same.
import { IDENTITY_MAPPING, defaultMappingVersion } from '../../format/hashing/token.js';
import type { Source } from '../../format/log/shared-entries.js';
import type { OwnRunBody } from '../../format/manifests/entries.js';
import { DEFAULT_DATASET, DEFAULT_FIELD, type BatchBody } from '../../format/records/entries.js';
import { asBatch, type EntryLoader } from './entry-loader.js';
import type { Batch, RowStore } from './row-store.js';

function bodyOf(run: OwnRunBody, source: Source, sources: ReadonlyMap<string, Source>): BatchBody {
  const all = (name: string): string[] => run.parameters.flatMap(([key, value]) => (key === name ? [value] : []));
  const one = (...names: string[]): string | undefined => names.flatMap(all)[0];
  const table = run.inputs.find(({ version }) => sources.get(version)?.role === 'mapping');
  const asOf = new Date(one('asOf') ?? NaN);
  return {
    token: '',
    source_address: source.address,
    transform_id: one('transform') ?? '',
    mapping_version:
      one('mappingVersion') ?? (table ? defaultMappingVersion(table.name, table.version) : IDENTITY_MAPPING),
    dataset: one('dataset') ?? DEFAULT_DATASET,
    field: one('field') ?? DEFAULT_FIELD,
    read: {
      id_columns: [all('sourceIdColumns'), all('idColumns')].find(({ length }) => length > 0) ?? ['parcel_id'],
      raw_column: one('sourceRawColumn', 'rawColumn') ?? 'raw_value',
      sheet: one('sourceSheet') ?? null,
      nulls: all('nulls'),
    },
    partial: one('partial') ?? null,
    via: 'stamp',
    as_of: asOf.getUTCFullYear() >= 1000 && asOf.getUTCFullYear() <= 9999 ? asOf.toISOString() : null,
    recorded_at: run.recorded_at,
  };
}

/** They have no rows and no number, and are in no token. */
export function impliedBatches(
  { runs, voids }: EntryLoader,
  store: RowStore,
  sources: ReadonlyMap<string, Source>,
): Batch[] {
  const accounted = new Set([...store.batches, ...voids].map(({ run }) => run));
  return [...runs].flatMap(([seq, run]) => {
    if (run.command !== 'stamp' || run.read > 0 || accounted.has(seq)) return [];
    const enclosed = run.inputs.flatMap(({ version }) => sources.get(version) ?? []);
    return enclosed
      .filter(({ role }) => role === 'document')
      .map((source) => Object.assign(asBatch(bodyOf(run, source, sources), seq, 0, store), { run: seq }));
  });
}
