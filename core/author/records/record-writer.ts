// Appends values and quarantined rows, leaving out whatever the ledger already has.
import { parseBody } from '../../format/log/body.js';
import { voidOf } from '../../format/records/corrections.js';
import * as format from '../../format/records/entries.js';
import { RECIPE_KIND, recipeBody, type Recipe } from '../../format/records/recipe.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { checkpoint } from '../../platform/work.js';
import { Tally } from '../import/tally.js';
import { CurrentRows, voidedIn } from '../ledger/current-rows.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { recipeOfBatch } from './enclosed.js';
import { RunRows } from './run-rows.js';
import type { RecordScope } from './scope.js';

export type BatchFields = Omit<format.BatchBody, 'dataset' | 'field' | 'recorded_at'> & {
  readonly recipe: Recipe | null;
};

/** A batch that is written when its first new row is. */
export interface PendingBatch {
  readonly fields: BatchFields;
  /** The same for batches whose rows are interchangeable. */
  readonly identity: number;
  /** Whether an earlier run cited its source. If none did, no row of it is in the ledger. */
  readonly mayRepeat: boolean;
  seq?: number;
}

export interface EarlierBatch extends BatchFields {
  readonly seq: number;
  readonly identity: number;
}

export interface Rejected {
  readonly id: string;
  readonly reason: string;
  readonly file: string;
  readonly place: string;
  readonly batch?: PendingBatch;
  readonly token?: string | null;
  readonly value?: string | null;
  readonly raw?: string | null;
  readonly time?: string | null;
}

/** All that a row has besides its id and its place. */
interface Variant {
  readonly identity: number;
  readonly value: string;
  readonly raw: string | null;
  readonly number: number;
  /** As it stands between the id and the place. */
  readonly json: string;
}

const VARIANTS_KEPT = 10_000;
/** A NUL is in no stored text, so it can stand for null in a key. */
const NONE = '\0';
/** Past this many rows, reading the earlier ones is quicker than asking about each id. */
const MOST_LOOKUPS = 5000;

/** Text that cannot be stored as it is, spelt out for a quarantine entry. */
function spelt(text: string | null | undefined): string | null {
  return text?.toWellFormed().replaceAll('\0', '\\0') ?? null;
}

export class RecordWriter {
  readonly tally = new Tally();
  readonly tokens = new Set<string>();
  readonly rows = new RunRows();
  readonly batches = new Map<number, PendingBatch>();
  readonly sizeAtStart: number;
  private readonly identities = new StringTable();
  private readonly bySource = new Map<string, EarlierBatch[]>();
  /** The identities, and the positions of the batches, whose earlier rows have been read. */
  private readonly loaded = new Set<number>();
  private readonly loadedBatches = new Set<number>();
  // A row's key is built in three steps, so that what many rows share is kept once.
  private readonly values = new StringTable();
  private readonly raws = new StringTable();
  private readonly earlierRows = new StringTable();
  /** Imported rows, which are told apart by their own times too. */
  private readonly timedRows = new StringTable();
  private lastVariant?: Variant;
  private readonly variantsByRaw = new Map<string, Variant>();
  private readonly quarantined = new StringTable();
  private earlierQuarantine?: StringTable;
  private current?: CurrentRows;
  private lookups = 0;

  /** With `expectsFew`, earlier rows are read only once an id turns out to be in the ledger. */
  constructor(
    private readonly writer: LedgerWriter,
    readonly scope: RecordScope,
    private readonly expectsFew = false,
  ) {
    this.sizeAtStart = writer.log.size;
  }

  /** Reads earlier rows only if an earlier batch was like this one, so new evidence costs the same in any ledger. */
  async batch(fields: BatchFields): Promise<PendingBatch> {
    const identity = this.identityOf(fields);
    const known = this.batches.get(identity);
    if (known) return known;
    const { index, work } = this.writer;
    const mayRepeat =
      this.sizeAtStart > 1 &&
      index.find('batches_of_source', fields.source_address, 'first').some(({ seq }) => seq < this.sizeAtStart);
    const batch = { fields, identity, mayRepeat };
    if (mayRepeat && this.expectsFew) this.current ??= await CurrentRows.at(this.writer, this.sizeAtStart, this.scope);
    else if (mayRepeat)
      for (const seq of this.loadValues(batch))
        await checkpoint(work, 'Looking for rows that are already stamped', seq, this.sizeAtStart);
    this.tokens.add(fields.token);
    this.batches.set(identity, batch);
    return batch;
  }

  /** The batches of this dataset and field that earlier runs wrote from a source, but for those that were voided. */
  earlierBatches(address: string): readonly EarlierBatch[] {
    if (!this.bySource.has(address)) {
      const voided = voidedIn(this.writer);
      const entries = this.sizeAtStart > 1 ? this.writer.index.find('batches_of_source', address) : [];
      const batches = entries.flatMap(({ seq, body }) => {
        const batch = parseBody(body, format.batchBody);
        if (seq >= this.sizeAtStart || !this.isInScope(batch) || voidOf(voided, seq)) return [];
        const fields = { ...batch, recipe: recipeOfBatch(this.writer, seq) };
        return { ...fields, seq, identity: this.identityOf(fields) };
      });
      this.bySource.set(address, batches);
    }
    return this.bySource.get(address)!;
  }

  /** The texts must be storable. `time` is an imported row's own. */
  value(
    batch: PendingBatch,
    id: string,
    value: string,
    raw: string | null,
    place: number | null,
    time: string | null,
  ): void {
    this.tally.read++;
    if (batch.mayRepeat && !this.loaded.has(batch.identity) && (++this.lookups > MOST_LOOKUPS || this.current!.get(id)))
      Array.from(this.loadValues(batch));
    const { number: variant, json } = this.variantOf(batch.identity, value, raw);
    const key = time === null ? id : `${id}${NONE}${time}`;
    if (!(time === null ? this.rows.add(id, variant) : this.timedRows.addNew(key, variant)))
      return void this.tally.repeats++;
    if (batch.mayRepeat && this.earlierRows.find(key, variant) >= 0) {
      if (time === null) this.rows.markRepeat();
      return void this.tally.repeats++;
    }
    this.tally.accepted++;
    const end = time === null ? place : `${place},"${time}"`;
    this.writer.append(format.VALUE_KIND, `[${this.seqOf(batch)},${format.quote(id)}${json}${end}]`);
  }

  /** The value and the batch of an id among `rows`; undefined if it was quarantined. */
  stamped(item: number): { readonly value: string; readonly batch: PendingBatch } | undefined {
    const variant = this.rows.variantOf(item);
    if (variant < 0) return undefined;
    const value = this.raws.scope(variant);
    return { value: this.values.text(value), batch: this.batches.get(this.values.scope(value))! };
  }

  quarantine({ id, reason, file, place, batch, token, value, raw, time }: Rejected): void {
    const body = {
      id: spelt(id || null),
      reason: spelt(reason)!,
      token: spelt(token),
      value: spelt(value),
      raw: spelt(raw),
    };
    const entry = {
      ...this.scope,
      ...body,
      batch: null,
      file,
      place,
      as_of: time ?? null,
      recorded_at: this.writer.now,
    };
    const key = this.quarantineKey(entry, batch?.identity);
    this.tally.read++;
    if (!this.quarantined.addNew(key)) return void this.tally.repeats++;
    this.tally.refuse({ place, id: body.id, reason });
    if (body.id !== null) this.rows.addQuarantined(body.id);
    if ((batch?.mayRepeat ?? true) && (this.earlierQuarantine ??= this.loadQuarantine()).find(key) >= 0) return;
    this.writer.append(format.QUARANTINE_KIND, { ...entry, batch: batch ? this.seqOf(batch) : null });
  }

  /** Writes the batches that got no row, so that their sources are tested all the same. */
  sealEmptyBatches(): void {
    for (const batch of this.batches.values())
      if (batch.seq === undefined && this.alike(batch).length === 0) this.seqOf(batch);
  }

  private alike({ mayRepeat, fields, identity }: PendingBatch): EarlierBatch[] {
    return mayRepeat ? this.earlierBatches(fields.source_address).filter((other) => other.identity === identity) : [];
  }

  private isInScope({ dataset, field }: RecordScope): boolean {
    return dataset === this.scope.dataset && field === this.scope.field;
  }

  private seqOf(batch: PendingBatch): number {
    if (batch.seq !== undefined) return batch.seq;
    const { recipe, ...fields } = batch.fields;
    const body = format.batchBody({ ...fields, ...this.scope, recorded_at: this.writer.now }, 'the batch');
    batch.seq = this.writer.append(format.BATCH_KIND, body);
    if (recipe) this.writer.append(RECIPE_KIND, recipeBody(recipe, 'the recipe'));
    return batch.seq;
  }

  /** Where a batch names its columns, its recipe only spells out what release 1 would do, so it tells nothing apart. */
  private identityOf({
    token,
    source_address,
    transform_id,
    mapping_version,
    read,
    recipe,
    partial,
    as_of,
  }: BatchFields): number {
    const reading = read
      ? [read.id_columns, read.raw_column, read.sheet, read.nulls]
      : recipe && recipeBody(recipe, 'the recipe');
    return this.identities.intern(
      JSON.stringify([token, source_address, transform_id, mapping_version, reading, partial, as_of]),
    );
  }

  private variantOf(identity: number, value: string, raw: string | null): Variant {
    const last = this.lastVariant;
    const known = last?.raw === raw && last.value === value ? last : this.variantsByRaw.get(raw ?? value);
    if (known?.identity === identity && known.value === value && known.raw === raw) return (this.lastVariant = known);
    const valueNumber = this.values.intern(value, identity);
    const number = this.raws.intern(raw ?? NONE, valueNumber);
    const isKept = this.variantsByRaw.size < VARIANTS_KEPT;
    // A cell may be a slice that keeps its whole chunk of the file alive.
    if (isKept) [value, raw] = [this.values.text(valueNumber), raw === null ? null : this.raws.text(number)];
    const json = ['', format.quote(value), format.quote(raw), ''].join();
    this.lastVariant = { identity, value, raw, number, json };
    if (isKept) this.variantsByRaw.set(raw ?? value, this.lastVariant);
    return this.lastVariant;
  }

  /** Yields how far it has read. All the batches of a run are taken at once, since their rows may be interleaved. */
  private *loadValues(batch: PendingBatch): Iterable<number> {
    const { log, index } = this.writer;
    this.loaded.add(batch.identity);
    for (const { seq } of this.alike(batch)) {
      if (this.loadedBatches.has(seq)) continue;
      const to = Math.min(index.endOfRun(seq), this.sizeAtStart);
      const identities = new Map<number, number>();
      for (const entry of index.ofKind(format.BATCH_KIND, seq, to)) {
        const body = parseBody(entry.body, format.batchBody);
        if (this.isInScope(body) && !this.loadedBatches.has(entry.seq))
          identities.set(entry.seq, this.identityOf({ ...body, recipe: recipeOfBatch(this.writer, entry.seq) }));
        this.loadedBatches.add(entry.seq);
      }
      for (const chunk of log.chunks({ kinds: [format.VALUE_KIND], from: seq, to })) {
        for (const { body } of chunk) {
          const [ofBatch, id, value, raw, , time] = format.parseValueBody(body);
          const identity = identities.get(ofBatch);
          if (identity !== undefined)
            this.earlierRows.intern(
              time === null ? id : `${id}${NONE}${time}`,
              this.variantOf(identity, value, raw).number,
            );
        }
        yield chunk[0]?.seq ?? seq;
      }
    }
  }

  /** Rows with a blank id are told apart by where they stand. */
  private quarantineKey(entry: format.QuarantineBody, identity: number | undefined): string {
    const { id, place, reason, token, value, raw, as_of } = entry;
    return JSON.stringify([id ?? [place], identity, reason, token, value, raw, as_of]);
  }

  private loadQuarantine(): StringTable {
    const { index, log } = this.writer;
    const keys = new StringTable();
    const voided = voidedIn(this.writer);
    const identities = new Map<number | null, number | undefined>([[null, undefined]]);
    for (const { seq, body } of index.ofKind(format.QUARANTINE_KIND, 0, this.sizeAtStart)) {
      const entry = parseBody(body, format.quarantineBody);
      if (!this.isInScope(entry) || voidOf(voided, seq)) continue;
      if (!identities.has(entry.batch)) {
        const batch = parseBody(log.entry(entry.batch!)!.body, format.batchBody);
        identities.set(entry.batch, this.identityOf({ ...batch, recipe: recipeOfBatch(this.writer, entry.batch!) }));
      }
      keys.intern(this.quarantineKey(entry, identities.get(entry.batch)));
    }
    return keys;
  }
}
