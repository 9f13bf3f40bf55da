// Stamps chosen records again from a source that is already in the ledger.
import type { ByteSource } from '../../platform/byte-source.js';
import { IntColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { TieoutError } from '../../platform/errors.js';
import { plural } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import { HEAD_BYTES, detectFormat } from '../../sources/format.js';
import { openTable } from '../../sources/open-table.js';
import { idAt } from '../../sources/table/cells.js';
import { requireColumn } from '../../sources/table/columns.js';
import type { RecordBook, SourceColumns } from '../../verifier/records/views.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { ChosenMapping } from './enclose-mapping.js';
import type { BatchFields, RecordWriter } from './record-writer.js';
import { valueOf, type Claim } from './stamper.js';

export interface Restamp {
  readonly fields: BatchFields;
  readonly mapping: ChosenMapping;
  readonly handles: readonly number[];
  /** What to store, as a claim, where no machine can read the source or no table gives the value. */
  fallback(handle: number): Pick<Claim, 'raw' | 'value' | 'hint'>;
}

type Found = (id: string, raw: string, place: number) => void;

async function readTable(writer: LedgerWriter, bytes: ByteSource, read: SourceColumns, found: Found): Promise<void> {
  const names = [...read.id_columns, read.raw_column];
  const table = openTable(bytes, { sheet: read.sheet ?? undefined, expectColumns: names });
  const parts = read.id_columns.length;
  for (const chunk of table.rows(names.map((name) => requireColumn(table, name)))) {
    for (let row = 0; row < chunk.count; row++)
      found(idAt(chunk, row, parts, read.nulls), chunk.cells[parts][row], chunk.lines[row]);
    await checkpoint(writer.work, `Reading ${bytes.name}`, chunk.progress, 1);
  }
}

async function readPdf(
  writer: LedgerWriter,
  bytes: ByteSource,
  read: SourceColumns,
  ids: StringTable,
  found: Found,
): Promise<void> {
  const { parsePdf } = await import('../../sources/pdf/parse.js');
  const reading = (await parsePdf(bytes, writer.work)).read({ idColumns: read.id_columns, rawColumn: read.raw_column });
  for (let item = 0; item < ids.size; item++) {
    const judgement = reading.judge(ids.text(item), () => true);
    if (judgement.status === 'verified') found(ids.text(item), judgement.raw, judgement.page);
  }
}

export async function restamp(
  writer: LedgerWriter,
  records: RecordWriter,
  book: RecordBook,
  job: Restamp,
): Promise<void> {
  const { fields, mapping, handles } = job;
  const { name } = writer.source(fields.source_address)!;
  const opened = await writer.blobs.open(fields.source_address, name, writer.work);
  if (opened.state !== 'intact') {
    const remedy = 'Restore the ledger from a backup.';
    throw new TieoutError('ledger-damaged', `The ledger's copy of ${name} is ${opened.state}.`, {
      remedy,
      damaged: true,
    });
  }
  const batch = await records.batch(fields);
  const ids = new StringTable();
  for (const handle of handles) ids.intern(book.row(handle).id);
  const done = new IntColumn();
  const add = (item: number, claim: Pick<Claim, 'raw' | 'value' | 'hint'>): void => {
    const id = ids.text(item);
    const value = valueOf({ id, ...claim }, mapping, fields.read?.nulls ?? []);
    done.set(item, 1);
    if (typeof value === 'string') records.value(batch, id, value, claim.raw, claim.hint, null);
    else records.quarantine({ id, ...claim, batch, reason: value.refused, file: name, place: `the row of ${id}` });
  };
  const found: Found = (id, raw, hint) => {
    const item = ids.find(id);
    if (item >= 0) add(item, { raw, value: mapping.mapper ? null : job.fallback(handles[item]).value, hint });
  };

  const { bytes } = opened;
  const format = fields.read ? detectFormat(name, bytes.read(0, HEAD_BYTES)) : 'other';
  try {
    if (format === 'pdf') await readPdf(writer, bytes, fields.read!, ids, found);
    else if (format !== 'other') await readTable(writer, bytes, fields.read!, found);
  } finally {
    bytes.close();
  }
  const left = handles.flatMap((_, item) => (done.get(item) ? [] : item));
  if (format === 'pdf' || format === 'other') left.forEach((item) => add(item, job.fallback(handles[item])));
  else if (left.length > 0) {
    records.tally.warn(
      `${name} lacks ${plural(left.length, 'id')}, such as ${ids.text(left[0])}; those were left as they are.`,
    );
  }
}
