// Turns rows into stamped values or quarantine entries, for one transform and one mapping.
import { lineageToken } from '../../format/hashing/token.js';
import { lacksVersion } from '../../format/hashing/transform-id.js';
import { unstorable, type BatchBody } from '../../format/records/entries.js';
import { quoted } from '../../platform/portable/text.js';
import type { MappingTable } from '../../sources/mapping/mapping-table.js';
import { isBlank } from '../../sources/table/cells.js';
import type { IngestResult } from '../import/importer.js';
import type { LedgerWriter, StagedBlob } from '../ledger/writer.js';
import { chooseMapping, type ChosenMapping, type MappingOptions } from './enclose-mapping.js';
import { RecordWriter, type PendingBatch } from './record-writer.js';
import { optionalDate, optionalText, requireText, scopeOf, type RecordScope } from './scope.js';

export interface SourceOptions {
  /** Where the source came from: a URL, an office, a request number. */
  readonly origin?: string;
  /** When and by whom it was fetched; by default now, and the user's login name. */
  readonly retrievedAt?: string;
  readonly retrievedBy?: string;
}

export interface StampSettings extends MappingOptions, SourceOptions, Partial<RecordScope> {
  /** `package@version/step`. */
  readonly transform: string;
  /** The date from which the values hold; by default, the time of stamping. */
  readonly asOf?: string;
  /** Why only some of the source's ids are stamped. */
  readonly partial?: string;
  /** Texts that count as blank, such as NA. */
  readonly nulls?: readonly string[];
  readonly sourceSheet?: string;
  readonly sourceIdColumns?: readonly string[];
  readonly sourceRawColumn?: string;
}

export function encloseSource(writer: LedgerWriter, blob: StagedBlob, options: SourceOptions): void {
  writer.enclose(blob, {
    role: 'document',
    origin: optionalText('--origin', options.origin || undefined) ?? undefined,
    retrievedAt: optionalDate('--retrieved-at', options.retrievedAt) ?? undefined,
    retrievedBy: optionalText('--retrieved-by', options.retrievedBy) ?? undefined,
  });
}

/** A row as its pipeline gave it. Null is a column that the pipeline does not have. */
export interface Claim {
  /** '' if it is blank. */
  readonly id: string;
  readonly raw: string | null;
  readonly value: string | null;
  /** Where it is in its source, if known. */
  readonly hint: number | null;
  /** Where it is in the file of records. */
  readonly line: number;
}

function whyUnmapped(table: MappingTable, raw: string): string {
  const alike = table.lookAlike(raw);
  if (alike) return ` It has ${quoted(alike)}, but codes match to the letter, spaces and accents included.`;
  if (raw === table.rawColumn) return ' Its first line is taken as its header.';
  if (!table.isTarget(raw)) return '';
  return ` That is one of its results, in ${quoted(table.targetColumn)}: check which of its columns holds the raw codes.`;
}

/** The value to stamp for a claim, or why it has none. */
export function valueOf(
  { id, raw, value }: Omit<Claim, 'hint' | 'line'>,
  { version, mapper }: ChosenMapping,
  nulls: readonly string[],
): string | { readonly refused: string } {
  if (id === '') return { refused: 'Its id is blank.' };
  if (unstorable(id) || unstorable(raw) || unstorable(value))
    return { refused: 'It holds a NUL or a broken character.' };
  if (raw !== null && isBlank(raw, nulls)) return { refused: 'Its code is blank.' };
  let mapped = mapper === 'identity' ? raw : null;
  if (raw !== null && typeof mapper === 'object') {
    const lines = mapper.lookUp(raw);
    if (lines.length === 0)
      return { refused: `Mapping ${version} has no value for the code ${quoted(raw)}.${whyUnmapped(mapper, raw)}` };
    if (lines.length > 1) {
      const ways = lines.map(({ target, line }) => `${quoted(target)} (line ${line})`).join(' and ');
      return { refused: `Mapping ${version} maps the code ${quoted(raw)} in more than one way: ${ways}.` };
    }
    mapped = lines[0].target;
    if (unstorable(mapped)) return { refused: `Mapping ${version} gives a value that holds a NUL.` };
  }
  if (value !== null) return isBlank(value, nulls) ? { refused: 'Its value is blank.' } : value;
  return mapped ?? { refused: 'It has no value, and no mapping table gives one.' };
}

export class Stamper {
  readonly nulls: readonly string[];
  /** Names the file of records in quarantine entries, and what its lines are called. */
  file = { name: 'rows', unit: 'row' };
  private readonly inputs = new Map<string, string>();
  private last?: { readonly claim: Claim; readonly value: string };

  static async start(writer: LedgerWriter, settings: StampSettings): Promise<Stamper> {
    const fields = {
      transform_id: requireText('--transform', settings.transform),
      partial: optionalText('--partial', settings.partial),
      as_of: optionalDate('--as-of', settings.asOf),
    };
    const records = new RecordWriter(writer, scopeOf(settings));
    if (lacksVersion(settings.transform))
      records.tally.warn(
        `Transform ${settings.transform} names no released version; write it as package@version/step.`,
      );
    return new Stamper(writer, settings, fields, records, await chooseMapping(writer, settings, records.tally));
  }

  private constructor(
    private readonly writer: LedgerWriter,
    private readonly settings: StampSettings,
    private readonly fields: Pick<BatchBody, 'transform_id' | 'partial' | 'as_of'>,
    readonly records: RecordWriter,
    readonly mapping: ChosenMapping,
  ) {
    this.nulls = [...new Set(settings.nulls)].sort();
  }

  /** Notes a file that the run read. */
  input({ name, address }: StagedBlob): void {
    this.inputs.set(address, name);
  }

  /** Encloses a source, and gives the batch for the rows that cite it. */
  cite(blob: StagedBlob, read: BatchBody['read']): Promise<PendingBatch> {
    encloseSource(this.writer, blob, this.settings);
    this.input(blob);
    const { version } = this.mapping;
    const token = lineageToken(blob.address, this.fields.transform_id, version);
    return this.records.batch({
      ...this.fields,
      token,
      source_address: blob.address,
      mapping_version: version,
      read,
      via: 'stamp',
    });
  }

  /** `batch` is a sentence where the row has no source. */
  add(batch: PendingBatch | string, claim: Claim): void {
    const value = typeof batch === 'string' ? { refused: batch } : this.valueFor(claim);
    if (typeof value === 'string')
      return this.records.value(batch as PendingBatch, claim.id, value, claim.raw, claim.hint, null);
    this.records.quarantine({
      ...claim,
      reason: value.refused,
      file: this.file.name,
      place: `${this.file.unit} ${claim.line}`,
      ...(typeof batch === 'string' ? { time: this.fields.as_of } : { batch }),
    });
  }

  /** A row often has the same code as the one above it. */
  private valueFor(claim: Claim): ReturnType<typeof valueOf> {
    const { last } = this;
    if (claim.raw === last?.claim.raw && claim.value === last.claim.value && claim.id !== '' && !unstorable(claim.id))
      return last.value;
    const value = valueOf(claim, this.mapping, this.nulls);
    if (typeof value === 'string') this.last = { claim, value };
    return value;
  }

  result(): IngestResult {
    const { tally, scope } = this.records;
    const inputs = [...this.inputs].map(([version, name]) => ({ name, version }));
    return tally.result([...inputs, ...this.mapping.inputs], [`${scope.dataset}.${scope.field}`]);
  }
}
