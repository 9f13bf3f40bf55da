// Appends enrichment rows to a ledger, each once. A row is known by its tenant and its LineageId.
import {
  ENTRY,
  SIDES,
  batchBody,
  foldId,
  hashOf,
  rowBody,
  textBody,
  toBatchBody,
  toRow,
  toRowBody,
  type BatchBody,
  type Side,
} from '../../format/enrichments/entries.js';
import { MAX_TEXT_BYTES, bytesWithHash } from '../../format/enrichments/hashes.js';
import { describePersonalData } from '../../format/enrichments/personal-data.js';
import type { EnrichmentRow } from '../../format/enrichments/views.js';
import { addressHex } from '../../format/hashing/address.js';
import { parseBody } from '../../format/log/body.js';
import { rowDigest } from '../../format/refusal.js';
import { IntColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { plural } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import { RefusalWriter, type RowOrigin } from '../import/refusal-writer.js';
import { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { parseRow, type Cells } from './parse-row.js';

/** Finds the bytes of a text by its hash. */
export type TextFinder = (hash: string) => Uint8Array | undefined;

interface TextSupply {
  readonly find?: TextFinder;
  readonly origin?: string;
}

const identityOf = (row: EnrichmentRow): string => rowDigest(`${foldId(row.TenantId)}\0${foldId(row.LineageId)}`);

/** The same for two exports of a row that differ only in a GUID's case or a fraction's trailing zeros. */
function contentOf(row: EnrichmentRow): string {
  const time = row.ProcessedAt.replace(/(?:\.0*|(\.\d*[1-9])0*)Z$/, '$1Z');
  const values = Object.values({ ...row, ProcessedAt: time });
  return rowDigest(JSON.stringify(values.map((value) => (typeof value === 'string' ? foldId(value) : value))));
}

/** Encloses a text under a name that says nothing of it. */
export function encloseText(writer: LedgerWriter, bytes: Uint8Array, origin?: string): string {
  const blob = writer.stageBytes('text', bytes);
  writer.enclose(
    { ...blob, name: `text-${addressHex(blob.address).slice(0, 12)}.txt` },
    { role: 'attachment', origin },
  );
  return blob.address;
}

export class EnrichmentRecorder {
  readonly tally = new Tally();
  private readonly identities = new StringTable();
  /** Numbered like `identities`, which is each one's scope. */
  private readonly contents = new StringTable();
  private readonly seqs = new IntColumn();
  private readonly texts = new StringTable();
  private readonly batches = new Map<string, number>();
  private readonly refusals: RefusalWriter;
  private personal?: { rows: number; readonly first: string };

  private constructor(
    private readonly writer: LedgerWriter,
    private readonly supply: TextSupply,
  ) {
    this.refusals = new RefusalWriter(writer, ENTRY.refusal, this.tally);
  }

  static async open(writer: LedgerWriter, supply: TextSupply = {}): Promise<EnrichmentRecorder> {
    const recorder = new EnrichmentRecorder(writer, supply);
    const batches = new Map<number, BatchBody>();
    for (const chunk of writer.log.chunks({ kinds: [ENTRY.batch, ENTRY.row, ENTRY.text] })) {
      for (const { seq, kind, body } of chunk) {
        if (kind === ENTRY.batch) batches.set(seq, parseBody(body, batchBody));
        else if (kind === ENTRY.text) recorder.isNewText(...parseBody(body, textBody));
        else {
          const parsed = parseBody(body, rowBody);
          const batch = batches.get(parsed[0]);
          if (batch) recorder.remember(toRow(batch, parsed), () => seq);
        }
      }
      await checkpoint(writer.work, 'Reading the ledger', chunk.at(-1)?.seq ?? 0, writer.log.size);
    }
    return recorder;
  }

  /** Any InputText and OutputText among the cells are enclosed. */
  add(cells: Cells, locate: () => Omit<RowOrigin, 'cells'>): void {
    this.tally.read++;
    const row = parseRow(cells);
    const problem = typeof row === 'string' ? row : this.store(row, cells, locate);
    if (!problem) return;
    const { InputText, OutputText, ...columns } = cells;
    this.refusals.refuse({ ...locate(), cells: Object.values(columns) }, cells.TenantId, cells.LineageId, problem);
  }

  /** Call after the last row. */
  warnOfPersonalData(): void {
    if (!this.personal) return;
    const { rows, first } = this.personal;
    this.tally.warn(
      `${plural(rows, 'row')} may put personal data into the ledger, for good. The first is at ${first}.`,
    );
  }

  /** The row's number. `position` is asked for only if the row is new. */
  private remember(row: EnrichmentRow, position: () => number): number {
    const item = this.identities.intern(identityOf(row));
    if (item === this.seqs.length) {
      this.contents.intern(contentOf(row), item);
      this.seqs.push(position());
    }
    return item;
  }

  private isNewText(seq: number, side: Side, address: string): boolean {
    return this.texts.addNew(rowDigest(side + address), seq);
  }

  private appendRow(row: EnrichmentRow): number {
    const batch = JSON.stringify(toBatchBody(row, this.writer.now));
    if (!this.batches.has(batch)) this.batches.set(batch, this.writer.append(ENTRY.batch, batch));
    return this.writer.append(ENTRY.row, toRowBody(row, this.batches.get(batch)!));
  }

  /** Gives the reason if the row cannot be stored. */
  private store(row: EnrichmentRow, cells: Cells, locate: () => { place: string }): string | undefined {
    const texts = { input: cells.InputText, output: cells.OutputText };
    if (SIDES.some((side) => Buffer.byteLength(texts[side]) > MAX_TEXT_BYTES)) return 'Its text is over 16 MB.';
    const known = this.seqs.length;
    const item = this.remember(row, () => this.appendRow(row));
    if (item === known) {
      this.tally.accepted++;
      const sign = describePersonalData(row);
      if (sign) (this.personal ??= { rows: 0, first: `${locate().place}: ${sign}` }).rows++;
    } else if (this.contents.equals(item, contentOf(row), item)) this.tally.repeats++;
    else
      return 'An earlier row has this LineageId and other values. Lineage is never edited: a new result is a new row.';
    for (const side of SIDES) this.addText(this.seqs.get(item), side, hashOf(row, side), texts[side]);
    return undefined;
  }

  /** A text that does not give the row's hash is stored as claimed, for verification to fail. */
  private addText(seq: number, side: Side, hash: string | null, text: string): void {
    if (hash === null) return;
    const bytes = text === '' ? this.supply.find?.(hash) : (bytesWithHash(text, hash) ?? Buffer.from(text));
    if (!bytes) return;
    const address = encloseText(this.writer, bytes, this.supply.origin);
    if (this.isNewText(seq, side, address)) this.writer.append(ENTRY.text, [seq, side, address]);
  }
}
