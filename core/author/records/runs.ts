import { isLedger, noLedger } from '../../format/ledger/database.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf, type LogReader } from '../../format/log/log.js';
import { OWN_RUN_KIND, ownRunBody } from '../../format/manifests/entries.js';
import { voidedRuns } from '../../format/records/corrections.js';
import type { Work } from '../../platform/work.js';
import { openLedger } from '../../verifier/open/open-ledger.js';

/** A void takes back entries about records, and no other kind of evidence. */
const RECORD_COMMANDS = [
  'stamp',
  'backfill',
  'reconcile',
  'retire',
  'irrecoverable',
  'import audit-rows',
  'import live-values',
];

export interface LedgerRun {
  /** Its position in the log, by which it is voided. */
  readonly run: number;
  readonly command: string;
  readonly recordedAt: string;
  readonly asOf: string | null;
  /** The names of the files that it read, and of the fields that it wrote. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly read: number;
  readonly accepted: number;
  readonly quarantined: number;
  /** It is about records, and has not been voided. */
  readonly voidable: boolean;
  readonly voided: { readonly reason: string; readonly recordedAt: string } | null;
}

export function runsIn(log: LogReader): LedgerRun[] {
  const voids = new Map(
    voidedRuns(log).map(({ run, reason, recorded_at }) => [run, { reason, recordedAt: recorded_at }]),
  );
  return Array.from(entriesOf(log, { kinds: [OWN_RUN_KIND] }), ({ seq, body }) => {
    const { command, recorded_at, parameters, inputs, outputs, read, accepted, quarantined } = parseBody(
      body,
      ownRunBody,
    );
    return {
      run: seq,
      command,
      recordedAt: recorded_at,
      asOf: parameters.find(([name]) => name === 'asOf')?.[1] ?? null,
      inputs: inputs.map(({ name }) => name),
      outputs,
      read,
      accepted,
      quarantined,
      voidable: RECORD_COMMANDS.includes(command) && !voids.has(seq),
      voided: voids.get(seq) ?? null,
    };
  });
}

/** Reads a ledger's log without verifying it. */
export async function fromLedger<T>(ledger: string, read: (log: LogReader) => T, work: Work): Promise<T> {
  if (!isLedger(ledger)) throw noLedger(ledger);
  const { log, close } = await openLedger(ledger, work);
  try {
    return read(log);
  } finally {
    await close();
  }
}

/** Tieout's own runs on a ledger, oldest first. */
export function ledgerRuns(ledger: string, work: Work = {}): Promise<LedgerRun[]> {
  return fromLedger(ledger, runsIn, work);
}
