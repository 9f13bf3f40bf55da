import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import type { Database } from 'better-sqlite3';
import { listBlobs, locateBlob } from '../../format/ledger/blob-folder.js';
import { MalformedBody, parseBody, parseStrictJson } from '../../format/log/body.js';
import { ENTRIES_TABLE, GUARDS_AND_VIEW, LEDGER_INDEX, markFormat } from '../../format/log/schema.js';
import { LEDGER_KIND, SOURCE_KIND, sourceBody, type Source, type SourceBody } from '../../format/log/shared-entries.js';
import { WITHHELD_KIND, withheldBody } from '../../format/records/corrections.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { folderBlobs } from '../../verifier/bag/folder-blobs.js';
import { Appender } from './appender.js';
import { LedgerIndex } from './ledger-index.js';
import { Staging } from './staging.js';
import type { LedgerWriter, SourceDetails, StagedBlob } from './writer.js';

export function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    return 'unknown';
  }
}

/** Nothing can be taken out of a log, so what every verifier would refuse must never get in. */
function serialise(kind: string, body: object): string {
  const text = JSON.stringify(body);
  try {
    if (text.includes('\\ud')) parseStrictJson(text);
  } catch (error) {
    if (!(error instanceof MalformedBody)) throw error;
    throw new TieoutError('bad-text', `An entry of kind ${kind} cannot be stored: ${error.message}.`);
  }
  return text;
}

/** The writer's side of a database on which BEGIN has been run. */
export class Transaction implements LedgerWriter {
  readonly now = new Date().toISOString();
  readonly log: Appender;
  readonly index: LedgerIndex;
  readonly blobs: ReturnType<typeof folderBlobs>;
  private readonly staging: Staging;
  private readonly sizeAtStart: number;
  private readonly user = loginName();
  private readonly sources = new Map<string, Source>();
  private withheld?: Map<string, number>;

  constructor(
    private readonly db: Database,
    folder: string,
    isNew: boolean,
    readonly work: Work,
    readonly isRehearsal = false,
  ) {
    if (isNew) {
      markFormat(db);
      for (const statement of [ENTRIES_TABLE, ...GUARDS_AND_VIEW, LEDGER_INDEX]) db.exec(statement);
    }
    this.log = new Appender(db);
    this.index = new LedgerIndex(db, this.log);
    if (isNew) this.append(LEDGER_KIND, { id: randomUUID(), created_at: this.now });
    this.sizeAtStart = this.log.size;
    this.staging = new Staging(folder, work);
    this.blobs = folderBlobs(
      (address) => this.staging.locate(address) ?? locateBlob(folder, address),
      () => new Set([...listBlobs(folder), ...this.staging.addresses()]),
    );
  }

  get appended(): number {
    return this.log.size - this.sizeAtStart;
  }

  append(kind: string, body: object | string): number {
    return this.log.append(kind, typeof body === 'string' ? body : serialise(kind, body));
  }

  stageFile(path: string): Promise<StagedBlob> {
    return this.staging.addFile(path);
  }

  stageBytes(name: string, bytes: Uint8Array | Iterable<Uint8Array>): StagedBlob {
    return this.staging.addBytes(name, bytes instanceof Uint8Array ? [bytes] : bytes);
  }

  enclose(blob: StagedBlob, details: SourceDetails): Source {
    this.staging.keep(blob.address);
    const known = this.source(blob.address);
    const origin = details.origin?.trim() ? details.origin : (known?.origin ?? null);
    const role = known && details.role !== 'document' ? known.role : details.role;
    // A further entry would end a withholding, which nobody must do by accident.
    if (known && ((known.origin === origin && known.role === role) || this.isWithheld(known))) return known;
    const body: SourceBody = {
      address: blob.address,
      size: blob.size,
      // The name is a hint to the format, so the same bytes keep the first one.
      name: known?.name ?? blob.name,
      role,
      origin,
      retrieved_at: details.retrievedAt ?? known?.retrieved_at ?? this.now,
      retrieved_by: details.retrievedBy ?? known?.retrieved_by ?? this.user,
    };
    const source = { ...body, seq: this.append(SOURCE_KIND, sourceBody(body, 'the source')) };
    this.sources.set(blob.address, source);
    return source;
  }

  source(address: string): Source | undefined {
    if (!this.sources.has(address) && this.sizeAtStart > 1) {
      const [entry] = this.index.find('sources', address, 'last');
      if (entry) this.sources.set(address, { ...parseBody(entry.body, sourceBody), seq: entry.seq });
    }
    return this.sources.get(address);
  }

  isWithheld({ address, seq }: Source): boolean {
    this.withheld ??= new Map(
      this.index.ofKind(WITHHELD_KIND).map((entry) => [parseBody(entry.body, withheldBody).address, entry.seq]),
    );
    return (this.withheld.get(address) ?? -1) > seq;
  }

  /** Blobs first: an entry must never name a blob that a crash could still lose. */
  async commit(): Promise<void> {
    this.log.finish();
    await this.staging.commit();
    this.db.exec('COMMIT');
  }

  /** Rolls back, unless it has been committed. */
  end(): void {
    this.blobs.close();
    this.staging.discard();
    if (this.db.inTransaction) this.db.exec('ROLLBACK');
  }
}
