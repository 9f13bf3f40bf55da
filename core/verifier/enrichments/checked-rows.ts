import { SIDES, hashOf, type Side } from '../../format/enrichments/entries.js';
import type { CheckedEnrichment, EnrichmentRow } from '../../format/enrichments/views.js';
import { addressHex } from '../../format/hashing/address.js';
import type { Status } from '../../format/portable/status.js';
import { formatInstant } from '../../platform/portable/time.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { BlobReader, BlobState } from '../blobs.js';
import type { ItemList } from '../kinds/grouped-items.js';
import { REPEATED_ID, type EnrichmentLog } from './enrichment-log.js';

interface Judgement {
  readonly status: Status;
  /** The finding's code, for a failed row. */
  readonly code?: string;
  readonly reason: string;
}

/** `replaced`: it recomputes, but an earlier text for the same side did not. */
type TextState = 'absent' | 'recomputed' | 'replaced' | 'differs' | Exclude<BlobState, 'intact'>;

const CLAIMED: Judgement = {
  status: 'needs-review',
  reason: 'Its text is not enclosed, so the row is only claimed.',
};
const REPEATED: Judgement = {
  status: 'failed',
  code: 'enrichment-repeated-id',
  reason: 'An earlier row of this tenant has the same LineageId.',
};

function judge(row: EnrichmentRow, states: Readonly<Record<Side, TextState>>): Judgement {
  const holds = (side: Side): boolean => states[side] === 'recomputed' || states[side] === 'replaced';
  const wrong = SIDES.find((side) => states[side] !== 'absent' && !holds(side));
  if (wrong) {
    const problem = states[wrong] === 'differs' ? `does not give its ${wrong} hash` : `is ${states[wrong]}`;
    return { status: 'failed', code: 'enrichment-text-mismatch', reason: `The enclosed ${wrong} text ${problem}.` };
  }
  const hasNoOutput = !row.IsSuccess && row.OutputHash === null;
  if (holds('input') && (holds('output') || hasNoOutput)) {
    const reason = hasNoOutput ? 'its input hash; the call gave no output' : 'its input and output hashes';
    return { status: 'verified', reason: `The enclosed text gives ${reason}.` };
  }
  const [held, lacking] = holds('input') ? SIDES : SIDES.toReversed();
  return {
    status: 'needs-review',
    reason: `The enclosed text gives its ${held} hash; the ${lacking} is only claimed.`,
  };
}

/** Each row's status: verified only if enclosed texts give its hashes. The latest text for a side counts. */
export class CheckedRows implements ItemList {
  /** Rows whose text recomputes only since an earlier one, which did not, was replaced. */
  readonly replaced: number[] = [];
  private readonly judgements = new Map<number, Judgement>();

  constructor(readonly log: EnrichmentLog) {}

  get length(): number {
    return this.log.length;
  }

  async checkTexts(blobs: BlobReader, work: Work): Promise<void> {
    for (const [row, texts] of this.log.texts) {
      const values = this.log.read(row);
      const states: Record<Side, TextState> = { input: 'absent', output: 'absent' };
      for (const { side, address } of texts) {
        const { state } = await blobs.check(address);
        const isFirstOrGood = states[side] === 'absent' || states[side] === 'recomputed';
        if (state !== 'intact') states[side] = state;
        else if (addressHex(address) !== hashOf(values, side)) states[side] = 'differs';
        else states[side] = isFirstOrGood ? 'recomputed' : 'replaced';
      }
      if (Object.values(states).includes('replaced')) this.replaced.push(row);
      this.judgements.set(row, judge(values, states));
      await checkpoint(work, 'Recomputing enrichment hashes', this.judgements.size, this.log.texts.size);
    }
  }

  seq(row: number): number {
    return this.log.seq(row);
  }

  judgement(row: number): Judgement {
    return this.log.has(row, REPEATED_ID) ? REPEATED : (this.judgements.get(row) ?? CLAIMED);
  }

  status(row: number): Status {
    return this.judgement(row).status;
  }

  label(row: number): string {
    const { EnrichmentType, SourceRecordId, ModelId, ProcessedAt } = this.log.read(row);
    return `${EnrichmentType} of ${SourceRecordId} by ${ModelId}, ${formatInstant(ProcessedAt)}`;
  }

  view(row: number): CheckedEnrichment {
    const { status, reason } = this.judgement(row);
    return { ...this.log.read(row), Status: status, Reason: reason, Seq: this.seq(row) };
  }
}
