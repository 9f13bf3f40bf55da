import { lineageToken } from '../../format/hashing/token.js';
import { parseBody } from '../../format/log/body.js';
import {
  QUARANTINE_KIND,
  VALUE_KIND,
  batchBody,
  parseValueBody,
  quarantineBody,
} from '../../format/records/entries.js';
import { unknownOptions } from '../../platform/options.js';
import { plural } from '../../platform/portable/text.js';
import { entriesOf } from '../../format/log/log.js';
import type { RecordBook, RecordRow } from '../../verifier/records/views.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { BACKFILL_OPTIONS, keyOf } from '../portable/options.js';
import { backfillUnstamped } from './backfill-unstamped.js';
import { appendIrrecoverable, rowsIn } from './declarations.js';
import { chooseMapping, sealedMapping, type ChosenMapping, type MappingOptions } from './enclose-mapping.js';
import { recipeOfBatch } from './enclosed.js';
import { examineLedger } from './examine-ledger.js';
import { preview, type Preview } from './preview.js';
import { amendedReading } from './readings/amend.js';
import { rulesOf } from './readings/plan-source.js';
import type { RecipeOptions } from './recipe-options.js';
import { RecordWriter } from './record-writer.js';
import { restamp } from './restamp.js';
import { optionalText, requireText, scopeOf, type RecordScope } from './scope.js';
import type { SourceOptions } from './stamper.js';

/** With no mapping named, each record keeps its own; so it does each part of its recipe that is not given. */
export interface BackfillOptions extends MappingOptions, RecipeOptions, SourceOptions, Partial<RecordScope> {
  /** The new transform. */
  readonly transform: string;
  /** Only records whose current row has this transform. */
  readonly fromTransform?: string;
  /** Declares records whose source is gone irrecoverable, for this reason. */
  readonly irrecoverable?: string;
  /** Stamps only the live values that never were, from this file, or from this folder, whose later files win. */
  readonly source?: string;
  readonly sources?: string;
  /** Why such a source has ids that the live table has not. */
  readonly partial?: string;
}

export interface Backfilled extends Ingested {
  /** With `dryRun`. */
  readonly preview?: Preview;
}

/** The records whose current row is a value or a quarantined row of some batch, by that batch's position. */
function byBatch({ log }: LedgerWriter, book: RecordBook, scope: RecordScope): Map<number, number[]> {
  const batches = new Map<number, number[]>();
  const rows = [...rowsIn(book, book.select(), scope)].filter(({ id }) => id !== '');
  const current = new Map(rows.map(({ seq, index }) => [seq, index]));
  for (const { seq, kind, body } of entriesOf(log, { kinds: [VALUE_KIND, QUARANTINE_KIND] })) {
    const handle = current.get(seq);
    if (handle === undefined) continue;
    const batch = kind === VALUE_KIND ? parseValueBody(body)[0] : parseBody(body, quarantineBody).batch;
    if (batch !== null && !batches.get(batch)?.push(handle)) batches.set(batch, [handle]);
  }
  return batches;
}

async function run(writer: LedgerWriter, options: BackfillOptions, { dryRun }: WriteOptions): Promise<Backfilled> {
  const scope = scopeOf(options);
  const transform_id = requireText('transform', options.transform);
  const lossReason = optionalText('irrecoverable', options.irrecoverable);
  rulesOf(options);
  const records = new RecordWriter(writer, scope);
  const { tally } = records;
  tally.warn(...unknownOptions('backfill', options, BACKFILL_OPTIONS.map(keyOf)));
  const isNamed =
    [options.mapping, options.mappingVersion, options.districts].some((given) => given !== undefined) ||
    options.identityMapping;
  const named = isNamed ? await chooseMapping(writer, options, tally) : undefined;
  const book = (await examineLedger(writer)).records;
  const inputs = new Map(named?.inputs.map(({ name, version }) => [version, name]));
  const mappings = new Map<string, ChosenMapping>();
  const lost: RecordRow[] = [];

  // The reading options describe a source that is given, and must not be laid over the recipes of other sources.
  const hasSource = options.source !== undefined || options.sources !== undefined;
  for (const [seq, handles] of hasSource ? [] : byBatch(writer, book, scope)) {
    const old = { ...parseBody(writer.log.entry(seq)!.body, batchBody), recipe: recipeOfBatch(writer, seq) };
    if ((options.fromTransform ?? old.transform_id) !== old.transform_id) continue;
    const source = writer.source(old.source_address);
    if (!source) {
      for (const row of handles.map((handle) => book.row(handle))) if (row.status !== 'quarantined') lost.push(row);
      continue;
    }
    if (!named && !mappings.has(old.mapping_version))
      mappings.set(old.mapping_version, await sealedMapping(writer, old.mapping_version));
    const mapping = named ?? mappings.get(old.mapping_version)!;
    const token = lineageToken(old.source_address, transform_id, mapping.version);
    const { reading, isAmended } = await amendedReading(writer, old, options, mapping, tally);
    if (token === old.token && !isAmended) continue;
    const { source_address, partial, as_of } = old;
    await restamp(writer, records, {
      fields: {
        token,
        source_address,
        transform_id,
        mapping_version: mapping.version,
        ...reading,
        partial,
        as_of,
        via: 'backfill',
      },
      mapping,
      ids: handles.map((handle) => book.row(handle).id),
      fallback: (at) => {
        const { raw_value: raw, target_value, place } = book.current(book.row(handles[at]))!;
        return { raw, value: raw !== null && mapping.tables ? null : target_value, hint: place?.number ?? null };
      },
    });
    inputs.set(source_address, source.name);
  }
  if (lossReason) for (const row of lost) appendIrrecoverable(writer, row, lossReason);
  if (lost.length > 0)
    tally.warn(
      lossReason
        ? `The source is gone for ${plural(lost.length, 'record')}. They were declared irrecoverable.`
        : { code: 'source-gone', count: lost.length },
    );
  if (hasSource || options.fromTransform === undefined)
    for (const { name, version } of await backfillUnstamped(writer, records, book, options, named))
      inputs.set(version, name);

  const read = Array.from(inputs, ([version, name]) => ({ name, version }));
  const result = recordedRun(writer, 'backfill', options, tally.result(read, [`${scope.dataset}.${scope.field}`]));
  return dryRun ? { ...result, preview: await preview(writer, book) } : result;
}

/**
 * Derives current records again from their archived sources, quarantined ones too, and stamps live values that never
 * were. Old rows stay untouched.
 */
export function backfill(ledger: string, options: BackfillOptions, work: WriteOptions = {}): Promise<Backfilled> {
  return writeLedger(ledger, (writer) => run(writer, options, work), { ...work, create: false });
}
