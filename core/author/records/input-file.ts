// A file that a run reads: staged, together with such files beside it as its reader asks for.
import { basename } from 'node:path';
import type { SealedReader } from '../../format/records/reader.js';
import { fileBeside } from '../../platform/beside.js';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { Misread } from '../../sources/misread.js';
import { guessTable } from '../../sources/registry.js';
import { findColumn, listNames } from '../../sources/table/columns.js';
import type { Siblings } from '../../sources/table/table-reader.js';
import type { RowChunk, Table, TableChoices } from '../../sources/table/table.js';
import { unconvertedFormat } from '../../sources/unconverted.js';
import type { LedgerWriter, SourceDetails, StagedBlob } from '../ledger/writer.js';
import { READING_OPTIONS, flagOf, prefixed, type FileRole } from '../portable/options.js';
import { quoted } from '../../platform/portable/text.js';
import { Refusal, refusal } from '../refusal.js';

const PIECE = 1 << 20;

/** Stages what `bytes` holds, and closes it. */
export function stageSource(writer: LedgerWriter, name: string, bytes: ByteSource): StagedBlob {
  function* pieces(): Iterable<Uint8Array> {
    for (let at = 0; at < bytes.size; at += PIECE) yield bytes.read(at, PIECE);
  }
  try {
    return writer.stageBytes(name, pieces());
  } finally {
    bytes.close();
  }
}

/** `option` is the one with which the analyst can name another column. '' is a first column that has no header. */
export function columnOf(table: Table, name: string, option: string): number {
  const index = name === '' && /^(|Column 1|Unnamed: 0)$/.test(table.columns[0]) ? 0 : findColumn(table, name);
  if (index !== undefined) return index;
  const present = table.columns.length > 0 ? `The columns are ${listNames(table.columns)}.` : 'It has no columns.';
  const isAligned = table.columns.length === 1 && /\S {2,}\S/.test(table.columns[0]);
  const hint = isAligned ? ' If they lie at fixed positions, give their layout (--layout).' : '';
  const problem = `There is no column ${quoted(name)}. ${present}${hint}`;
  throw refusal(
    'missing-column',
    { code: 'unreadable', problem, option },
    { file: table.name, place: table.headerPlace ?? undefined },
  );
}

/** A reader's error, with the option that settles it in the spelling for this file. */
function inRole(
  error: unknown,
  role: FileRole,
  sheetOption = role === 'records' ? 'sheet' : `${role || 'source'}Sheet`,
): unknown {
  if (!(error instanceof TieoutError) || error instanceof Refusal) return error;
  const { code, problem } = error;
  if (code === 'several-sheets' || code === 'missing-sheet')
    return refusal(code, { code: 'unreadable', problem, option: sheetOption }, error);
  if (!(error instanceof Misread)) return error;
  const [before, name, after] = error.mend;
  return refusal(code, { code: 'misread', problem, before, option: prefixed(role, name), after }, error);
}

export function* rowsInRole(table: Table, columns: readonly number[], role: FileRole): Iterable<RowChunk> {
  try {
    yield* table.rows(columns);
  } catch (error) {
    throw inRole(error, role);
  }
}

/** Readers know no roles, and name an option as the source spells it. */
export function warningsInRole(warnings: readonly string[], role: FileRole): string[] {
  return warnings.map((warning) =>
    READING_OPTIONS.reduce((text, { name }) => text.replaceAll(flagOf(name), flagOf(prefixed(role, name))), warning),
  );
}

export class InputFile {
  /** By extension. */
  readonly parts = new Map<string, StagedBlob>();
  private readonly opened: ByteSource[] = [];

  static async stage(writer: LedgerWriter, path: string): Promise<InputFile> {
    if (/\.gdb[/\\]?$/i.test(path)) throw unconvertedFormat(path);
    return new InputFile(writer, await writer.stageFile(path), path);
  }

  constructor(
    private readonly writer: LedgerWriter,
    readonly blob: StagedBlob,
    private readonly path?: string,
  ) {}

  readonly siblings: Siblings = (extension) => {
    if (!this.parts.has(extension)) {
      const path = this.path && fileBeside(this.path, extension);
      if (!path) return undefined;
      this.parts.set(extension, stageSource(this.writer, basename(path), fileSource(path)));
    }
    return this.open(this.parts.get(extension));
  };

  /** Stays open until `close`, or the end of the transaction. */
  open(blob = this.blob): ByteSource {
    this.opened.push(blob.open());
    return this.opened.at(-1)!;
  }

  close(): void {
    for (const bytes of this.opened.splice(0)) bytes.close();
  }

  async table(choices: TableChoices, role: FileRole, sheetOption?: string): Promise<Table> {
    try {
      return await guessTable(this.open(), choices, this.siblings);
    } catch (error) {
      throw inRole(error, role, sheetOption);
    }
  }

  /** The reader, with the address of each file beside this one that was asked for. */
  sealed(reader: SealedReader): SealedReader {
    if (this.parts.size === 0) return reader;
    return {
      ...reader,
      parts: Object.fromEntries([...this.parts].sort().map(([extension, { address }]) => [extension, address])),
    };
  }

  /** Gives what it enclosed, as a run's inputs. */
  enclose(details: SourceDetails): { name: string; version: string }[] {
    const blobs = [this.blob, ...this.parts.values()];
    for (const blob of blobs) this.writer.enclose(blob, details);
    return blobs.map(({ name, address }) => ({ name, version: address }));
  }
}
