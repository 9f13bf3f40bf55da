import { lineageToken } from '../../format/hashing/token.js';
import { plural } from '../../platform/portable/text.js';
import type { RecordBook, RecordRow, StoredRow } from '../../verifier/records/views.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { appendIrrecoverable, rowsIn } from './declarations.js';
import { chooseMapping, sealedMapping, type MappingOptions } from './enclose-mapping.js';
import { examineLedger } from './examine-ledger.js';
import { preview, type Preview } from './preview.js';
import { RecordWriter } from './record-writer.js';
import { restamp } from './restamp.js';
import { optionalText, requireText, scopeOf, type RecordScope } from './scope.js';

/** With no mapping named, each record keeps its own. */
export interface BackfillOptions extends MappingOptions, Partial<RecordScope> {
  /** The new transform. */
  readonly transform: string;
  /** Only records whose current row has this transform. */
  readonly fromTransform?: string;
  /** The column to read, if the old transform read the wrong one. */
  readonly sourceRawColumn?: string;
  /** Declares records whose source is gone irrecoverable, for this reason. */
  readonly irrecoverable?: string;
}

export interface Backfilled extends Ingested {
  /** With `dryRun`. */
  readonly preview?: Preview;
}

function* handlesOf(book: RecordBook, token: string): Iterable<number> {
  for (const [first, last] of book.entriesOfToken(token)) {
    for (let seq = first; seq <= last; seq++) yield book.recordAt(seq)!;
  }
}

interface Stamp extends Pick<StoredRow, 'columns' | 'partial' | 'as_of'> {
  readonly handles: number[];
}

/** One token can cover several stamps, each with columns and a date of its own. */
function groupByStamp(book: RecordBook, rows: Iterable<RecordRow>): Stamp[] {
  const stamps = new Map<string, Stamp>();
  for (const row of rows) {
    const { columns, partial, as_of } = book.current(row)!;
    const key = JSON.stringify([columns, partial, as_of]);
    if (!stamps.has(key)) stamps.set(key, { columns, partial, as_of, handles: [] });
    stamps.get(key)!.handles.push(row.index);
  }
  return [...stamps.values()];
}

async function run(writer: LedgerWriter, options: BackfillOptions, { dryRun }: WriteOptions): Promise<Backfilled> {
  const scope = scopeOf(options);
  const transform_id = requireText('--transform', options.transform);
  const lossReason = optionalText('--irrecoverable', options.irrecoverable);
  const records = new RecordWriter(writer, scope);
  const { tally } = records;
  const isNamed = options.mapping !== undefined || options.mappingVersion !== undefined || options.identityMapping;
  const named = isNamed ? await chooseMapping(writer, options, tally) : undefined;
  const book = (await examineLedger(writer)).records;
  const inputs = [...(named?.inputs ?? [])];
  let lost = 0;

  for (const old of book.tokens()) {
    if ((options.fromTransform ?? old.transformId) !== old.transformId) continue;
    const rows = rowsIn(book, handlesOf(book, old.token), scope);
    if (!old.source) {
      for (const row of rows) {
        if (lossReason) appendIrrecoverable(writer, row, lossReason);
        lost++;
      }
      continue;
    }
    const mapping = named ?? (await sealedMapping(writer, old.mappingVersion));
    const token = lineageToken(old.sourceAddress, transform_id, mapping.version);
    const stamps = token === old.token ? [] : groupByStamp(book, rows);
    if (stamps.length === 0) continue;
    const shared = { token, source_address: old.sourceAddress, transform_id, mapping_version: mapping.version };
    for (const { columns, partial, as_of, handles } of stamps) {
      const read = columns && {
        ...columns,
        id_columns: [...columns.id_columns],
        nulls: [...columns.nulls],
        raw_column: options.sourceRawColumn ?? columns.raw_column,
      };
      await restamp(writer, records, book, {
        fields: { ...shared, read, partial, as_of, via: 'backfill' },
        mapping,
        handles,
        fallback: (handle) => {
          const { raw_value: raw, target_value, place } = book.current(book.row(handle))!;
          return { raw, value: raw !== null && mapping.mapper ? null : target_value, hint: place?.number ?? null };
        },
      });
    }
    inputs.push({ name: old.source.name, version: old.sourceAddress });
  }
  if (lost > 0) {
    const outcome = lossReason ? 'They were declared irrecoverable.' : 'Declare that with --irrecoverable REASON.';
    tally.warn(`The source is gone for ${plural(lost, 'record')}. ${outcome}`);
  }
  const result = recordedRun(writer, 'backfill', options, tally.result(inputs, [`${scope.dataset}.${scope.field}`]));
  return dryRun ? { ...result, preview: await preview(writer, book) } : result;
}

/** Derives current records again from their archived sources, under a new transform. Old rows stay untouched. */
export function backfill(ledger: string, options: BackfillOptions, work: WriteOptions = {}): Promise<Backfilled> {
  return writeLedger(ledger, (writer) => run(writer, options, work), { ...work, create: false });
}
