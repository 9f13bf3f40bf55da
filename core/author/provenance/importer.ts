import { readFileSync } from 'node:fs';
import { nameProblem } from '../../format/refusal.js';
import { bytesSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { plural } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import { openTable } from '../../sources/open-table.js';
import { findColumn } from '../../sources/table/columns.js';
import { IdDamageWatch } from '../../sources/table/damaged-ids.js';
import { forEachNamedRow, type NamedColumns } from '../../sources/table/named-rows.js';
import type { Table } from '../../sources/table/table.js';
import {
  EVENT_COLUMNS,
  ID_COLUMN,
  MEMBER_COLUMNS,
  ROW_COLUMNS,
  RUN_COLUMN,
} from '../../verifier/provenance/columns.js';
import { MAX_SQL_BYTES, readSql } from '../../verifier/provenance/sql-text.js';
import { filesUnder } from '../import/folder-files.js';
import type { Importer, ImportOptions, IngestResult } from '../import/importer.js';
import { listOption, textOption } from '../import/options.js';
import type { LedgerWriter, StagedBlob } from '../ledger/writer.js';
import { GOOD_COLUMN, GoodRuns } from './good-runs.js';
import { ProvenanceRecorder } from './recorder.js';

interface Input {
  readonly blob: StagedBlob;
  readonly table: Table;
}

const withGoodColumn = ({ required, optional = [] }: NamedColumns): NamedColumns => ({
  required,
  optional: [...optional, GOOD_COLUMN],
});

class ProvenanceImport {
  readonly inputs: { name: string; version: string }[] = [];
  readonly goodRuns = new GoodRuns();

  constructor(
    private readonly writer: LedgerWriter,
    private readonly recorder: ProvenanceRecorder,
    private readonly origin: string | undefined,
  ) {}

  async open(path: string, { required }: NamedColumns, sheet?: string): Promise<Input> {
    const blob = await this.writer.stageFile(path);
    this.inputs.push({ name: blob.name, version: blob.address });
    return { blob, table: openTable(blob.open(), { sheet, expectColumns: [...required, RUN_COLUMN] }) };
  }

  async addRows(input: Input): Promise<void> {
    await this.read(input, withGoodColumn(ROW_COLUMNS), 0, (cells, locate) => {
      // A refusal is known by its cells, which must not depend on a column that is no part of the row.
      if (this.recorder.addRow(cells.slice(0, -1), locate)) this.goodRuns.see(cells[6], cells[7], cells[5], locate);
    });
  }

  async addMembers(input: Input): Promise<void> {
    await this.read(input, withGoodColumn(MEMBER_COLUMNS), 0, ([id, run, usedAt, producedAt, good], locate) => {
      const time = usedAt || producedAt;
      if (this.recorder.addMember(id, run, time, locate)) this.goodRuns.see(run, good, time, locate);
    });
  }

  /** The file is enclosed as it is; it is read here so that one that verification could not read never gets in. */
  async addEvents(input: Input): Promise<void> {
    await this.read(input, EVENT_COLUMNS, 1, (cells, locate) => {
      const problem = nameProblem(ID_COLUMN, cells[0]);
      if (problem) this.recorder.refuseEvent({ ...locate(), cells }, problem);
    });
    this.recorder.addEvents(input.blob, { sheet: input.table.sheet, order: null, origin: this.origin });
  }

  /** A file that was named is enclosed even if no row has its fingerprint yet. */
  async addSqlFile(path: string): Promise<void> {
    const blob = await this.writer.stageFile(path);
    if (blob.size > MAX_SQL_BYTES) {
      throw new TieoutError('too-large', 'This file is over 16 MB.', { file: path, remedy: 'Name the SQL file.' });
    }
    const { fingerprints } = readSql(blob.open());
    const used = fingerprints.filter((fingerprint) => this.recorder.fingerprints.has(fingerprint));
    if (used.length === 0) this.recorder.tally.warn(`No row has the fingerprint of ${blob.name}, ${fingerprints[0]}.`);
    for (const fingerprint of used.length > 0 ? used : [fingerprints[0]]) {
      this.recorder.addSql(blob, fingerprint, this.origin);
    }
    this.inputs.push({ name: blob.name, version: blob.address });
  }

  async addSqlFolder(folder: string): Promise<void> {
    const files = filesUnder(folder, MAX_SQL_BYTES);
    const isWanted = (fingerprint: string): boolean =>
      this.recorder.fingerprints.has(fingerprint) && !this.recorder.enclosedSql.has(fingerprint);
    for (const [done, path] of files.entries()) {
      if (fingerprintsOf(path).some(isWanted)) await this.addSqlFile(path);
      await checkpoint(this.writer.work, 'Looking for SQL', done, files.length);
    }
  }

  private async read(
    { blob, table }: Input,
    columns: NamedColumns,
    idAt: number,
    visit: (cells: readonly string[], locate: () => { file: string; place: string }) => void,
  ): Promise<void> {
    const watch = new IdDamageWatch();
    let line = 0;
    const locate = (): { file: string; place: string } => ({ file: blob.name, place: `${table.lineUnit} ${line}` });
    await forEachNamedRow(table, columns, this.writer.work, (cells, at) => {
      watch.see(cells[idAt], (line = at));
      visit(cells, locate);
    });
    this.recorder.tally.warn(...table.warnings, ...watch.warnings(blob.name, table.lineUnit));
  }
}

/** None for a file that is not text. */
function fingerprintsOf(path: string): readonly string[] {
  try {
    return readSql(bytesSource(path, readFileSync(path))).fingerprints;
  } catch (error) {
    if (error instanceof TieoutError) return [];
    throw error;
  }
}

async function run(writer: LedgerWriter, path: string, options: ImportOptions): Promise<IngestResult> {
  const recorder = await ProvenanceRecorder.open(writer);
  const job = new ProvenanceImport(writer, recorder, textOption(options, 'origin'));

  const main = await job.open(path, ROW_COLUMNS, textOption(options, 'sheet'));
  const has = (column: string): boolean => findColumn(main.table, column) !== undefined;
  const hasClaims = ROW_COLUMNS.required.slice(1, -1).some(has);
  if (!hasClaims && EVENT_COLUMNS.required.every(has)) await job.addEvents(main);
  else if (!hasClaims && MEMBER_COLUMNS.required.every(has)) await job.addMembers(main);
  else await job.addRows(main);

  for (const file of listOption(options, 'members')) await job.addMembers(await job.open(file, MEMBER_COLUMNS));
  for (const file of listOption(options, 'events')) await job.addEvents(await job.open(file, EVENT_COLUMNS));
  for (const file of listOption(options, 'source')) await job.addSqlFile(file);
  for (const folder of listOption(options, 'sources')) await job.addSqlFolder(folder);
  job.goodRuns.mark(recorder);
  for (const name of listOption(options, 'good')) recorder.mark(name, true);

  const lacking = [...recorder.fingerprints].filter((fingerprint) => !recorder.enclosedSql.has(fingerprint));
  if (lacking.length > 0) {
    recorder.tally.warn({
      code: 'use-option',
      problem: `The SQL of ${plural(lacking.length, 'fingerprint')} is not enclosed (the first is ${lacking[0]}), so those rows stay claimed.`,
      advice: 'Give it with',
      options: ['source', 'sources'],
    });
  }
  return recorder.tally.result(job.inputs, ['row-provenance']);
}

export const provenanceImporter: Importer = {
  name: 'row-provenance',
  title: 'Row provenance',
  help:
    `A table with the columns ${ROW_COLUMNS.required.join(', ')} and optionally ${RUN_COLUMN} and ${GOOD_COLUMN}. ` +
    'A table of run members or of event ids can also be imported by itself.',
  options: [
    { name: 'source', type: 'file', label: 'SQL file', help: 'the SQL text, matched to rows by its fingerprint' },
    { name: 'sources', type: 'folder', label: 'SQL folder', help: 'a folder in which to find the SQL by fingerprint' },
    {
      name: 'events',
      type: 'file',
      label: 'Event ids',
      help: `the rows' event ids: ${ID_COLUMN}, event_id and optionally ${RUN_COLUMN}`,
    },
    {
      name: 'members',
      type: 'file',
      label: 'Run membership',
      help: `which rows each run used: ${RUN_COLUMN}, ${ID_COLUMN} and optionally used_at_utc`,
    },
    { name: 'good', type: 'text', repeatable: true, label: 'Good run', help: 'mark this run good, as a baseline' },
    { name: 'origin', type: 'text', label: 'Origin', help: 'where the SQL and the event ids came from' },
    { name: 'sheet', type: 'text', label: 'Sheet', help: 'the sheet to read, in a workbook' },
  ],
  run,
};
