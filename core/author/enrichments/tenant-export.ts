// One tenant's enrichments, copied into a new ledger. Nothing is copied unless it is known to be that tenant's: no other
// kind of evidence, no manifest of an import, and no file name, since an imported file holds several tenants.
import { ENTRY, batchBody, foldId, rowBody, textBody } from '../../format/enrichments/entries.js';
import { parseBody } from '../../format/log/body.js';
import type { LogEntry } from '../../format/log/log.js';
import { refusalBody } from '../../format/refusal.js';
import { IntColumn } from '../../platform/compact/column.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { checkpoint } from '../../platform/work.js';
import type { Evidence } from '../../verifier/evidence.js';
import { Quarantine } from '../../verifier/kinds/refused-rows.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { encloseText } from './recorder.js';

const UNNAMED_FILE = 'an imported file';

class TenantCopy {
  copied = 0;
  /** Rows that were refused without a tenant, until a later row says whose they were. */
  private readonly unattributed: Quarantine;
  /** The new position of each entry that was copied. Position 0 is the ledger's own entry, so it means none. */
  private readonly moved = new IntColumn();
  private readonly recordedAt = new Map<number, string>();

  constructor(
    private readonly from: Evidence,
    private readonly tenant: string,
    private readonly to: LedgerWriter,
  ) {
    this.unattributed = new Quarantine(from.log, foldId);
  }

  countUnattributed(): number {
    return [...this.unattributed.standing()].length;
  }

  copyBatch({ seq, body }: LogEntry): void {
    const batch = parseBody(body, batchBody);
    this.recordedAt.set(seq, batch.recorded_at);
    if (foldId(batch.tenant) === this.tenant) this.moved.set(seq, this.to.append(ENTRY.batch, batch));
  }

  copyRow({ seq, body }: LogEntry): void {
    const [batch, ...values] = parseBody(body, rowBody);
    this.unattributed.see(null, values[0], seq, this.recordedAt.get(batch) ?? '');
    if (!this.moved.get(batch)) return;
    this.moved.set(seq, this.to.append(ENTRY.row, [this.moved.get(batch), ...values]));
    this.copied++;
  }

  copyRefusal(entry: LogEntry): void {
    const refusal = parseBody(entry.body, refusalBody);
    if (refusal.scope === null) return this.unattributed.accept(entry);
    if (foldId(refusal.scope) !== this.tenant) return;
    this.to.append(ENTRY.refusal, { ...refusal, file: UNNAMED_FILE });
    this.copied++;
  }

  async copyText({ body }: LogEntry): Promise<void> {
    const [row, side, address] = parseBody(body, textBody);
    if (!this.moved.get(row)) return;
    const blob = await this.from.blobs.open(address, 'text', this.to.work);
    if (blob.state !== 'intact') {
      const details = { file: this.from.path, remedy: 'Import the text again.', damaged: true };
      throw new TieoutError('ledger-damaged', `The enclosed text ${address} is ${blob.state}.`, details);
    }
    try {
      encloseText(this.to, blob.bytes.read(0, blob.bytes.size));
    } finally {
      blob.bytes.close();
    }
    this.to.append(ENTRY.text, [this.moved.get(row), side, address]);
  }
}

export async function copyTenant(from: Evidence, tenant: string, to: LedgerWriter): Promise<void> {
  const copy = new TenantCopy(from, foldId(tenant), to);
  for (const chunk of from.log.chunks({ kinds: Object.values(ENTRY) })) {
    for (const entry of chunk) {
      if (entry.kind === ENTRY.batch) copy.copyBatch(entry);
      else if (entry.kind === ENTRY.row) copy.copyRow(entry);
      else if (entry.kind === ENTRY.refusal) copy.copyRefusal(entry);
      else if (entry.kind === ENTRY.text) await copy.copyText(entry);
    }
    await checkpoint(to.work, "Copying the tenant's rows", chunk.at(-1)?.seq ?? 0, from.log.size);
  }
  if (copy.copied === 0) {
    throw new TieoutError('unknown-tenant', `There are no enrichments of the tenant ${quoted(tenant)}.`, {
      file: from.path,
      remedy: 'Give a TenantId as the imported rows spell it.',
    });
  }
  to.append(ENTRY.extract, { tenant, unattributed: copy.countUnattributed() });
}
