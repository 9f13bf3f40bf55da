// A source's records, re-performed on the auditor's copy. The verifier is simply run again with the copy standing where
// the source did, so every reading is covered, by the sealed recipe and by the very code that judged the bundle.
import type { Source } from '../../format/log/shared-entries.js';
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { HEAD_BYTES, contentKindOf } from '../../sources/format.js';
import type { BlobReader } from '../../verifier/blobs.js';
import { Examination } from '../../verifier/examination.js';
import type { OmittedId, RecordRow, StoredRow } from '../../verifier/records/views.js';
import { Tally, type Compared } from './tally.js';

const RECORDS_PER_CHECKPOINT = 4096;
/** The recipe does not fit the copy at all, which says nothing of any one record. */
const UNREAD = new Set(['columns-not-in-source', 'source-unreadable', 'source-not-a-table']);

function withCopy(blobs: BlobReader, { address }: Source, path: string): BlobReader {
  const file = fileSource(path);
  const checked = { state: 'intact', size: file.size, contentKind: contentKindOf(file.read(0, HEAD_BYTES)) } as const;
  file.close();
  return {
    addresses: () => blobs.addresses(),
    check: async (wanted) => (wanted === address ? checked : blobs.check(wanted)),
    open: async (wanted, name, work) =>
      wanted === address ? { state: 'intact', bytes: fileSource(path, name) } : blobs.open(wanted, name, work),
  };
}

async function examineWithCopy(
  { evidence }: Examination,
  source: Source,
  path: string,
  work: Work,
): Promise<Examination> {
  const { type, seal, log, blobs } = evidence;
  const borrowed = { type, path: evidence.path, seal, log, checkIntact: async () => [], close: async () => {} };
  const examination = Examination.of({ ...borrowed, blobs: withCopy(blobs, source, path) });
  await examination.verify(work);
  return examination;
}

interface Reading {
  readonly record: RecordRow;
  readonly row: StoredRow;
}

function judge(tally: Tally, sealed: Reading, own: Reading): void {
  const { id, seq, value } = sealed.record;
  const [said, says] = [sealed.row.source_says, own.row.source_says];
  const claimed = said ?? sealed.row.raw_value ?? value;
  const isAbsent = ({ record }: Reading): boolean => record.code === 'id-not-in-source';
  if (own.record.status === 'verified' || (says !== null && says === said)) tally.agree([seq]);
  else if (isAbsent(own)) tally.differ('not-in-copy', id, claimed, null, [seq]);
  else if (says !== null && says !== claimed) tally.differ('value', id, claimed, says, [seq]);
  else if (says !== null) tally.agree([seq]);
  else if (own.record.status === 'failed' && sealed.record.status !== 'failed' && !UNREAD.has(own.record.code!)) {
    tally.differ('value', id, claimed, null, [seq]);
  } else if (sealed.row.type === 'value') tally.differ('undecided', id, claimed, own.record.reason, [seq]);
}

/** Ids that the copy lists and the ledger lacks, beyond those that the sealed source already shows to be omitted. */
function tallyNewIds(tally: Tally, sealed: Examination, own: Examination): void {
  const keyOf = ({ dataset, field, id, sourceName }: OmittedId): string =>
    JSON.stringify([dataset, field, id, sourceName]);
  const known = new Set(Array.from(sealed.records.omitted(), keyOf));
  for (const omitted of own.records.omitted()) {
    if (omitted.id === '' || known.has(keyOf(omitted))) continue;
    tally.differ('only-in-copy', omitted.id, null, `${omitted.place.unit} ${omitted.place.number}`);
  }
}

async function eachRecordOf(
  { records }: Examination,
  source: Source,
  work: Work,
  visit: (reading: Reading) => void,
): Promise<void> {
  const handles = records.select();
  for (const [at, handle] of handles.entries()) {
    if (at % RECORDS_PER_CHECKPOINT === 0) await checkpoint(work, 'Comparing with your copy', at, handles.length);
    const record = records.row(handle);
    const row = records.current(record);
    if (row?.source_address === source.address) visit({ record, row });
  }
}

export async function compareSource(
  examination: Examination,
  source: Source,
  copy: { readonly path: string; readonly address: string },
  work: Work,
): Promise<Compared> {
  const tally = new Tally();
  const subject = { of: 'source', subject: source.address, field: null, label: source.name } as const;
  if (copy.address === source.address) {
    await eachRecordOf(examination, source, work, ({ record }) => tally.agree([record.seq]));
    return tally.finish({ ...subject, method: 'The SHA-256 of the two files.' }, true);
  }
  const own = await examineWithCopy(examination, source, copy.path, work);
  let [wasRead, whyUnread]: [boolean, string | null] = [false, null];
  await eachRecordOf(examination, source, work, (sealed) => {
    const record = own.records.row(own.records.recordAt(sealed.record.seq)!);
    if (UNREAD.has(record.code!) && record.code !== sealed.record.code) whyUnread ??= record.reason;
    else if (sealed.row.type === 'value') wasRead = true;
    judge(tally, sealed, { record, row: own.records.current(record)! });
  });
  if (whyUnread !== null && !wasRead) {
    throw new TieoutError(
      'copy-unreadable',
      `Read in place of ${source.name}, this file does not fit the sealed recipe. ${whyUnread}`,
      {
        file: copy.path,
        remedy: 'Get the same export, in the same format and with the same columns, and do not save it again.',
      },
    );
  }
  tallyNewIds(tally, examination, own);
  return tally.finish(
    { ...subject, method: 'Each current record was re-performed on the copy, by its sealed recipe.' },
    false,
  );
}
