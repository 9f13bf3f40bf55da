// Turns rows into stamped values or quarantine entries, for one transform and one mapping.
import { lineageToken } from '../../format/hashing/token.js';
import { lacksVersion } from '../../format/hashing/transform-id.js';
import { unstorable, type BatchBody } from '../../format/records/entries.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { instantMicros } from '../../platform/portable/time.js';
import type { RowRules } from '../../sources/recipe/row-recipe.js';
import type { Continuation } from '../../sources/table/table.js';
import type { IngestResult } from '../import/importer.js';
import type { LedgerWriter, SourceDetails } from '../ledger/writer.js';
import { BROKEN_TEXT, ClaimSettler, type Claim, type Settled } from './claims.js';
import { chooseMapping, type ChosenMapping, type MappingOptions } from './enclose-mapping.js';
import type { InputFile } from './input-file.js';
import { planSource, rulesOf, sealReading } from './readings/plan-source.js';
import type { Plan, PlanRequest } from './readings/plan.js';
import type { RecipeOptions } from './recipe-options.js';
import { RecordWriter, type PendingBatch } from './record-writer.js';
import { optionalDate, optionalText, requireText, scopeOf, type RecordScope } from './scope.js';
import { readThrough, sampleRows, type RowSample } from './source-sample.js';

export interface SourceOptions {
  /** Where the source came from: a URL, an office, a request number. */
  readonly origin?: string;
  /** When and by whom it was fetched; by default now, and the user's login name. */
  readonly retrievedAt?: string;
  readonly retrievedBy?: string;
}

export interface StampSettings extends MappingOptions, RecipeOptions, SourceOptions, Partial<RecordScope> {
  /** `package@version/step`. */
  readonly transform: string;
  /** The date from which the values hold; by default, the time of stamping. */
  readonly asOf?: string;
  /** Why only some of the source's ids are stamped. */
  readonly partial?: string;
  /** Retires the records that have vanished from the source, for this reason. */
  readonly retireVanished?: string;
}

export function sourceDetails(options: SourceOptions): SourceDetails {
  return {
    role: 'document',
    origin: optionalText('origin', options.origin || undefined) ?? undefined,
    retrievedAt: optionalDate('retrievedAt', options.retrievedAt) ?? undefined,
    retrievedBy: optionalText('retrievedBy', options.retrievedBy) ?? undefined,
  };
}

export interface PlacedClaim extends Claim {
  /** '' if it is blank. */
  readonly id: string;
  /** Where it is in its source, if known. */
  readonly hint: number | null;
  /** Where it is in the file of records. */
  readonly line: number;
}

const BLANK_ID = { refused: 'Its id is blank.' };
const UNMAPPED_KEPT = 100_000;
/** A date is today's somewhere on earth until this long before its midnight in UTC. */
const FURTHEST_ZONE_MICROS = 14 * 3600e6;

export class Stamper {
  /** Names the file of records in quarantine entries, and what its lines are called. */
  file = { name: 'rows', unit: 'row' };
  /** The records are their own source, and claim nothing that the recipe did not itself work out. */
  isSelfEvident = false;
  /** The first rows of the first source that is a table. */
  sample?: RowSample;
  /** One for each row whose code the mapping lacks. */
  readonly unmapped: string[] = [];
  /** What each source says of itself that is one page of a longer result. */
  readonly pages: Continuation[] = [];
  readonly settler: ClaimSettler;
  private readonly inputs = new Map<string, string>();
  /** The distinct cells of separate sources, where a claimed code may be one of them or what steps made of one. */
  private sourceCells?: StringTable;
  private areOwnCells = false;
  private readonly gathered = new Map<PendingBatch, Map<string, PlacedClaim[]>>();

  static async start(writer: LedgerWriter, settings: StampSettings, expectsFew: boolean): Promise<Stamper> {
    const fields = {
      transform_id: requireText('transform', settings.transform),
      partial: optionalText('partial', settings.partial),
      as_of: optionalDate('asOf', settings.asOf),
    };
    const rules = rulesOf(settings);
    const records = new RecordWriter(writer, scopeOf(settings), expectsFew);
    const { tally } = records;
    if (lacksVersion(settings.transform))
      tally.warn(`Transform ${settings.transform} names no released version; write it as package@version/step.`);
    if (fields.as_of && instantMicros(fields.as_of) > instantMicros(writer.now) + FURTHEST_ZONE_MICROS)
      tally.warn({ code: 'future-date', date: fields.as_of });
    return new Stamper(writer, settings, fields, rules, records, await chooseMapping(writer, settings, tally));
  }

  private constructor(
    private readonly writer: LedgerWriter,
    readonly settings: StampSettings,
    readonly fields: Pick<BatchBody, 'transform_id' | 'partial' | 'as_of'>,
    readonly rules: RowRules,
    readonly records: RecordWriter,
    readonly mapping: ChosenMapping,
  ) {
    this.settler = new ClaimSettler(
      rules,
      mapping,
      (raw) => this.areOwnCells || (this.sourceCells && this.sourceCells.find(raw) >= 0),
    );
  }

  /** Notes files that the run read. */
  input(files: IngestResult['inputs']): void {
    for (const { name, version } of files) this.inputs.set(version, name);
  }

  request(source: InputFile, columns: Pick<PlanRequest, 'idColumns' | 'rawColumns'>): PlanRequest {
    return { source, options: this.settings, ...columns, tally: this.records.tally, work: this.writer.work };
  }

  /** From here on, a claim's raw value is a cell of the source itself. */
  takeCellsAsWritten(): void {
    this.areOwnCells = true;
  }

  /** Decides how a source other than the records is read, and cites it. */
  async citeSeparate(request: PlanRequest): Promise<PendingBatch> {
    const plan = await planSource(request, this.mapping);
    const batch = await this.cite(request.source, plan);
    if (plan.table && (this.rules.raw_steps.length > 0 || this.rules.several_values))
      this.sourceCells ??= new StringTable();
    await readThrough(plan, this.records.tally, this.writer.work, this.sourceCells);
    request.source.close();
    return batch;
  }

  /** Encloses a source, and gives the batch for the rows that cite it. */
  cite(source: InputFile, plan: Plan): Promise<PendingBatch> {
    this.input(source.enclose(sourceDetails(this.settings)));
    const { version: mapping_version } = this.mapping;
    const { address: source_address } = source.blob;
    const token = lineageToken(source_address, this.fields.transform_id, mapping_version);
    const reading = sealReading(plan, this.rules, this.mapping);
    if (plan.table?.continuation?.isPartial) this.pages.push(plan.table.continuation);
    if (plan.table && this.writer.isRehearsal)
      this.sample ??= sampleRows(plan.table, reading.recipe!, this.settler.rows);
    return this.records.batch({ ...this.fields, ...reading, token, source_address, mapping_version, via: 'stamp' });
  }

  add(batch: PendingBatch, claim: PlacedClaim): void {
    const { id } = claim;
    if (id === '' || unstorable(id)) this.store(batch, claim, id === '' ? BLANK_ID : BROKEN_TEXT);
    else if (!this.rules.several_values) this.store(batch, claim, this.settler.settle(claim));
    else {
      if (!this.gathered.has(batch)) this.gathered.set(batch, new Map());
      const byId = this.gathered.get(batch)!;
      if (!byId.get(id)?.push(claim)) byId.set(id, [claim]);
    }
  }

  /** Without a batch, the row has no source. */
  refuse(batch: PendingBatch | undefined, { id, raw, value, line }: PlacedClaim, reason: string): void {
    const where = { file: this.file.name, place: `${this.file.unit} ${line}` };
    this.records.quarantine({ id, raw, value, reason, ...where, ...(batch ? { batch } : { time: this.fields.as_of }) });
  }

  /** Writes what had to wait for the last row. */
  finish(): void {
    const { tally } = this.records;
    for (const [batch, byId] of this.gathered) {
      for (const claims of byId.values()) {
        this.store(batch, claims[0], this.settler.settleAll(claims));
        tally.read += claims.length - 1;
        tally.repeats += claims.length - 1;
      }
    }
    this.gathered.clear();
    this.records.sealEmptyBatches();
  }

  allInputs(): IngestResult['inputs'] {
    return [...Array.from(this.inputs, ([version, name]) => ({ name, version })), ...this.mapping.inputs];
  }

  private store(batch: PendingBatch, claim: PlacedClaim, settled: Settled): void {
    if (settled.refused === undefined)
      return this.records.value(batch, claim.id, settled.value, settled.raw, claim.hint, null);
    if (settled.unmapped !== undefined && this.unmapped.length < UNMAPPED_KEPT) this.unmapped.push(settled.unmapped);
    this.refuse(batch, claim, settled.refused);
  }
}
