import { RETIREMENT_KIND } from '../../format/records/entries.js';
import { unknownOptions } from '../../platform/options.js';
import { instantMicros } from '../../platform/portable/time.js';
import { checkpoint } from '../../platform/work.js';
import { describeContinuation } from '../../sources/portable/reader-words.js';
import { isBlank } from '../../sources/table/cells.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { RECORDS_READING_OPTIONS, STAMP_OPTIONS, keyOf } from '../portable/options.js';
import { refusal } from '../refusal.js';
import { ChangeCount, type ChangeList, type Changes } from './changes.js';
import { forecastOf, type Forecast } from './forecast.js';
import { InputFile } from './input-file.js';
import { preview, type Preview } from './preview.js';
import { USUAL } from './readings/plan.js';
import { notText, optionalText } from './scope.js';
import type { RowSample } from './source-sample.js';
import { stampTables, type StampOptions } from './stamp-table.js';
import { Stamper, type StampSettings } from './stamper.js';

export type { StampOptions };

const ROWS_PER_CHECKPOINT = 4096;
const STAMP_KEYS = STAMP_OPTIONS.map(keyOf);
const ONLY_FOR_FILES = [
  'sources',
  'sheet',
  'idColumns',
  'rawColumn',
  'valueColumn',
  ...RECORDS_READING_OPTIONS.map(keyOf),
];
const ROWS_KEYS = STAMP_KEYS.filter((key) => !ONLY_FOR_FILES.includes(key));

export interface StampResult extends Ingested {
  readonly tokens: string[];
  readonly changes: Changes;
  readonly changeList: ChangeList;
  /** How many vanished records were retired, under `retireVanished`. */
  readonly retired: number;
  /** How many of earlier editions' quarantined rows with a blank id went with them. */
  readonly retiredRows: number;
  readonly forecast: Forecast;
  /** With `dryRun`: the first rows of the source as they will be read, if it is a table. */
  readonly sample?: RowSample;
  /** With `dryRun`. */
  readonly preview?: Preview;
}

interface Feed {
  readonly expectsFew: boolean;
  rows(stamper: Stamper): Promise<void>;
}

/** Only a whole table can show that a record is no more. */
function listsAll({ fields, records }: Stamper): boolean {
  const recipes = Array.from(records.batches.values(), (batch) => batch.fields.recipe);
  return fields.partial === null && recipes.every((recipe) => recipe?.read === 'table' || recipe?.read === 'overlay');
}

async function runStamp(
  writer: LedgerWriter,
  settings: StampSettings,
  warnings: readonly string[],
  feed: Feed,
): Promise<StampResult> {
  const appendedBefore = writer.appended;
  const reason = optionalText('retireVanished', settings.retireVanished);
  if (reason !== null && settings.partial !== undefined)
    throw refusal('bad-option', { code: 'options-clash', option: 'retireVanished', other: 'partial' });
  const stamper = await Stamper.start(writer, settings, feed.expectsFew);
  const { records, fields } = stamper;
  const { tally, scope } = records;
  tally.warn(...warnings);
  await feed.rows(stamper);
  for (const { name, version } of stamper.allInputs()) {
    const source = writer.source(version);
    if (!source || !writer.isWithheld(source)) continue;
    tally.warn(`${name} is withheld from bundles, and stays so until it is restored.`);
    stamper.isSelfEvident = false;
  }

  const count = await ChangeCount.of(writer, records);
  const { counts: changes, list: changeList } = count;
  const valued = changes.new + changes.changed + changes.unchanged + changes.outranked;
  const isMixed =
    changes.changed + changes.outranked > 0 ||
    (tally.repeats > 0 && tally.accepted > 0) ||
    (!stamper.isSelfEvident && changes.unchanged > 0);
  const { forecast, omittedIds, lacksPages } = await forecastOf(writer, stamper, valued, isMixed);
  for (const page of lacksPages ? [] : stamper.pages) tally.retract(describeContinuation(page));
  const isEdition = listsAll(stamper) && !lacksPages;
  const time = instantMicros(fields.as_of ?? writer.now);
  const vanished = isEdition ? count.findVanished(fields.transform_id, time, omittedIds) : [];
  const retires = isEdition && reason !== null;
  const retiring = retires ? vanished.map((id) => ({ id, entry: null })) : [];
  const stale = retires ? count.findStaleRows(fields.transform_id, time).map((entry) => ({ id: null, entry })) : [];
  for (const subject of [...retiring, ...stale])
    writer.append(RETIREMENT_KIND, { ...scope, ...subject, reason, as_of: fields.as_of, recorded_at: writer.now });
  if (reason !== null && !isEdition) tally.warn('Nothing was retired: only a whole table can show what has vanished.');
  tally.warn(...count.notices(), ...forecast.mends.map((mend) => ({ code: 'mend' as const, ...mend })));

  const result = tally.result(stamper.allInputs(), [`${scope.dataset}.${scope.field}`]);
  const { sample } = stamper;
  const run = recordedRun(writer, 'stamp', settings, result, appendedBefore);
  return {
    ...run,
    tokens: [...records.tokens],
    changes,
    changeList,
    retired: retiring.length,
    retiredRows: stale.length,
    forecast,
    ...(sample && { sample }),
  };
}

/** One stamp of a transaction, which may hold several. */
export function stampInto(
  writer: LedgerWriter,
  records: string | readonly string[],
  options: StampOptions,
): Promise<StampResult> {
  const rows = (stamper: Stamper): Promise<void> => stampTables(writer, stamper, [records].flat(), options);
  return runStamp(writer, options, unknownOptions('stamp', options, STAMP_KEYS), { expectsFew: false, rows });
}

function transact(
  ledger: string,
  run: WriteOptions,
  job: (writer: LedgerWriter) => Promise<StampResult>,
): Promise<StampResult> {
  const withPreview = async (writer: LedgerWriter): Promise<StampResult> => ({
    ...(await job(writer)),
    preview: await preview(writer),
  });
  return writeLedger(ledger, run.dryRun ? withPreview : job, run);
}

/**
 * Stamps a table of records, or the pages of one download, in one transaction. The ledger is created if need be; a
 * repeat appends nothing.
 */
export function stamp(
  ledger: string,
  records: string | readonly string[],
  options: StampOptions,
  run: WriteOptions = {},
): Promise<StampResult> {
  return transact(ledger, run, (writer) => stampInto(writer, records, options));
}

/** Give `raw` for the mapping to turn into a value, `value` for the pipeline's own result, or both. */
export interface StampRow {
  readonly id: string;
  readonly raw?: string | null;
  readonly value?: string | null;
  /** One for each of `keyColumns`. */
  readonly keys?: readonly string[];
  readonly page?: number;
}

export interface StampRowsOptions extends StampSettings {
  /** A file, or bytes in hand; for a structured payload, pass what `payloadBytes` gives. */
  readonly source: string | { readonly name: string; readonly bytes: Uint8Array };
}

/** Stamps rows as a pipeline makes them. If `rows` throws, nothing is stored. */
export function stampRows(
  ledger: string,
  rows: Iterable<StampRow> | AsyncIterable<StampRow>,
  { source, ...settings }: StampRowsOptions,
  run: WriteOptions = {},
): Promise<StampResult> {
  const feed = async (writer: LedgerWriter, stamper: Stamper): Promise<void> => {
    if (!source) throw refusal('bad-option', { code: 'option-blank', option: 'source' });
    const file =
      typeof source === 'string'
        ? await InputFile.stage(writer, source)
        : new InputFile(writer, writer.stageBytes(source.name, source.bytes));
    const { sourceIdColumns: idColumns = [USUAL.id], sourceRawColumn = USUAL.raw } = settings;
    const batch = await stamper.citeSeparate(stamper.request(file, { idColumns, rawColumns: [sourceRawColumn] }));
    let line = 0;
    for await (const { id, raw = null, value = null, keys, page } of rows) {
      line++;
      if (typeof id !== 'string') throw notText('id', id, line);
      if (raw !== null && typeof raw !== 'string') throw notText('raw value', raw, line);
      if (value !== null && typeof value !== 'string') throw notText('value', value, line);
      const hint = Number.isSafeInteger(page) && page! > 0 ? page! : null;
      stamper.add(batch, { id: isBlank(id, stamper.rules.nulls) ? '' : id, raw, value, keys, hint, line });
      if (line % ROWS_PER_CHECKPOINT === 0) await checkpoint(writer.work, 'Stamping', line, 0);
    }
    stamper.finish();
  };
  const warnings = unknownOptions('stampRows', settings, ROWS_KEYS);
  return transact(ledger, run, (writer) =>
    runStamp(writer, settings, warnings, { expectsFew: true, rows: (stamper) => feed(writer, stamper) }),
  );
}
