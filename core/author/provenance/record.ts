// Row provenance from a TypeScript pipeline, straight into a ledger.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqlFingerprint } from '../../format/hashing/sql.js';
import { eventSetDigest, keyText, type EventId, type EventOrder } from '../../format/provenance/hashes.js';
import { isName } from '../../format/refusal.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { unknownOptions } from '../../platform/options.js';
import { makeScratch } from '../../platform/scratch.js';
import { checkpoint } from '../../platform/work.js';
import { EVENT_COLUMNS } from '../../verifier/provenance/columns.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { notText } from '../records/scope.js';
import { ProvenanceRecorder } from './recorder.js';

export interface OutputRow {
  /** From `outputRowId`, or any text. */
  readonly id: string;
  /** The ids of the input rows that made it. */
  readonly events: Iterable<EventId>;
}

export interface ProvenanceOptions {
  /** The SQL that made the rows. It is enclosed. */
  readonly sql: string;
  readonly sqlName?: string;
  readonly run?: string;
  /** By default now. Give it, and a retry appends nothing. */
  readonly producedAt?: Date | string;
  readonly order?: EventOrder;
  /** With false the event ids stay out of the ledger, and the rows are only claimed. */
  readonly encloseEvents?: boolean;
  readonly origin?: string;
}

const OPTION_NAMES = ['sql', 'sqlName', 'run', 'producedAt', 'order', 'encloseEvents', 'origin'];
const SPOOL_CHARS = 1 << 20;

const csvCell = (text: string): string => (/^[\w.:-]+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`);

async function record(
  writer: LedgerWriter,
  rows: Iterable<OutputRow> | AsyncIterable<OutputRow>,
  options: ProvenanceOptions,
  eventsPath: string,
): Promise<Ingested> {
  const { sql, sqlName = 'query.sql', run = '', producedAt = writer.now, encloseEvents = true, origin } = options;
  const recorder = await ProvenanceRecorder.open(writer);
  recorder.tally.warn(...unknownOptions('recordProvenance', options, OPTION_NAMES));
  const fingerprint = sqlFingerprint(sql);
  const time = producedAt instanceof Date ? producedAt.toISOString() : producedAt;
  const seen = new StringTable();
  const locate = (): { file: string; place: string } => ({ file: sqlName, place: `row ${recorder.tally.read}` });
  let order: EventOrder | undefined;
  let spool = `${EVENT_COLUMNS.required.join()}\n`;
  for await (const { id, events } of rows) {
    if (typeof id !== 'string') throw notText('id', id, recorder.tally.read + 1);
    const given = [...events];
    const eventIds = given.map(keyText);
    const refuse = (problem: string): TieoutError =>
      new TieoutError('bad-row', `The output row ${quoted(id)} ${problem}.`, { remedy: 'Nothing was recorded.' });
    if (!eventIds.every(isName)) throw refuse('has an event id that is blank or holds a NUL');
    const digest = eventSetDigest(given, options.order);
    const cells = [id, fingerprint, digest.setHash, String(digest.count), digest.checksum, time, run];
    if (!recorder.addRow(cells, locate)) continue;
    if (!seen.addNew(id)) throw refuse('is given twice');
    order ??= digest.order;
    if (encloseEvents) for (const eventId of eventIds) spool += `${csvCell(id)},${csvCell(eventId)}\n`;
    if (spool.length > SPOOL_CHARS) {
      appendFileSync(eventsPath, spool);
      spool = '';
    }
    if (seen.size % 4096 === 0) await checkpoint(writer.work, 'Recording row provenance', seen.size, 0);
  }

  const blob = writer.stageBytes(sqlName, Buffer.from(sql));
  if (order) recorder.addSql(blob, fingerprint, origin);
  if (order && encloseEvents) {
    appendFileSync(eventsPath, spool);
    recorder.addEvents(await writer.stageFile(eventsPath), { sheet: null, order, origin });
  }
  const result = recorder.tally.result([{ name: sqlName, version: blob.address }], ['row-provenance']);
  return recordedRun(writer, 'record row-provenance', { run, producedAt: time, order }, result);
}

/** Hashes each row's events and stores the rows, the SQL and the event ids in one transaction. */
export async function recordProvenance(
  ledger: string,
  rows: Iterable<OutputRow> | AsyncIterable<OutputRow>,
  options: ProvenanceOptions,
  work: WriteOptions = {},
): Promise<Ingested> {
  const scratch = makeScratch();
  try {
    return await writeLedger(ledger, (writer) => record(writer, rows, options, join(scratch.path, 'events.csv')), work);
  } finally {
    scratch.remove();
  }
}

/** Marks a run good, or withdraws the mark. Gives false if it was already so. */
export function markRunGood(
  ledger: string,
  run: string,
  options: { readonly note?: string; readonly withdraw?: boolean } = {},
  work: WriteOptions = {},
): Promise<boolean> {
  const { note, withdraw = false } = options;
  unknownOptions('markRunGood', options, ['note', 'withdraw']);
  const job = async (writer: LedgerWriter): Promise<boolean> =>
    (await ProvenanceRecorder.open(writer)).mark(run, !withdraw, note);
  return writeLedger(ledger, job, { ...work, create: false });
}
