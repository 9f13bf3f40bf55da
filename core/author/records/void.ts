// Takes back a mistaken run in the open: its entries stay in the log, and stop counting.
import { VOID_KIND } from '../../format/records/corrections.js';
import { TieoutError } from '../../platform/errors.js';
import { unknownOptions } from '../../platform/options.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { RecordBook } from '../../verifier/records/views.js';
import { voidedIn } from '../ledger/current-rows.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { ChangedRecord } from './changes.js';
import { examineLedger } from './examine-ledger.js';
import { runsIn, type LedgerRun } from './runs.js';
import { requireText, type RecordScope } from './scope.js';

const LISTED = 1000;

export interface Voided {
  /** Those that this call voided; a run that was void already is not among them. */
  readonly runs: readonly number[];
  /** How many rows stopped counting. */
  readonly rows: number;
  /** Records that went back to an earlier value, or came back from retirement. */
  readonly restored: number;
  /** Records that left the population, since only these runs had put them there. */
  readonly removed: number;
  /** The first thousand of those two. */
  readonly changeList: readonly (ChangedRecord & RecordScope)[];
  readonly warnings: readonly string[];
}

function findRun(runs: readonly LedgerRun[], number: number, ledger: string): LedgerRun {
  const found = runs.find(({ run }) => run === number);
  if (found && (found.voidable || found.voided)) return found;
  if (found)
    throw new TieoutError('bad-option', `Run ${number} (${found.command}) holds no records, so it cannot be voided.`, {
      file: ledger,
      remedy: 'Import a correction instead.',
    });
  const latest = runs.filter(({ voidable }) => voidable).slice(-5);
  const named = latest.map(({ run, command, inputs }) => `${run} (${[command, ...inputs.slice(0, 1)].join(' of ')})`);
  throw new TieoutError('no-such-run', `The ledger has no run ${String(number)}.`, {
    file: ledger,
    remedy:
      named.length > 0 ? `The latest that can be voided: ${named.join(', ')}.` : 'It has none that can be voided.',
  });
}

/** A log only grows, so a record has the same handle in both books. */
function differences(old: RecordBook, now: RecordBook): Pick<Voided, 'restored' | 'removed' | 'changeList'> {
  const counts = { restored: 0, removed: 0 };
  const changeList: Voided['changeList'][number][] = [];
  const [were, are] = [new Set(old.select()), new Set(now.select())];
  for (const handle of new Set([...were, ...are])) {
    const [was, is] = [were.has(handle) ? old.row(handle) : undefined, are.has(handle) ? now.row(handle) : undefined];
    if (was && is && was.value === is.value && (was.status === 'quarantined') === (is.status === 'quarantined'))
      continue;
    counts[is ? 'restored' : 'removed']++;
    const { dataset, field, id } = (is ?? was)!;
    if (changeList.length < LISTED)
      changeList.push({ dataset, field, id, before: was?.value ?? null, after: is?.value ?? null });
  }
  return { ...counts, changeList };
}

/** A later run, such as a correction, may have taken values from a file that came with the voided one. */
function stillCited(writer: LedgerWriter, book: RecordBook, runs: readonly number[]): string[] {
  const voided = voidedIn(writer).filter(({ run }) => runs.includes(run));
  const isTheirs = (address: string): boolean =>
    writer.index
      .find('batches_of_source', address, 'first')
      .some(({ seq }) => voided.some(({ from, run }) => seq >= from && seq < run));
  return book
    .tokens()
    .filter(({ source, counts }) => source && counts.total > 0 && isTheirs(source.address))
    .map(
      ({ source, counts }) =>
        `${plural(counts.total, 'current record')} of another run still ${counts.total === 1 ? 'rests' : 'rest'} on ${source!.name}. If that file is the mistake, void that run too.`,
    );
}

/** The auditor sees the reason, and the verdict is `incomplete` until a reviewer accepts it. */
export async function voidRun(
  ledger: string,
  run: number | readonly number[],
  options: { readonly reason: string },
  write: WriteOptions = {},
): Promise<Voided> {
  const reason = requireText('reason', options?.reason);
  const warnings = unknownOptions('voidRun', options, ['reason']);
  const job = async (writer: LedgerWriter): Promise<Voided> => {
    const known = runsIn(writer.log);
    const chosen = [...new Set([run].flat())].map((number) => findRun(known, number, ledger));
    for (const { run, voided } of chosen)
      if (voided) warnings.push(`Run ${run} was voided already, for the reason ${quoted(voided.reason)}.`);
    const runs = chosen.flatMap(({ run, voided }) => (voided ? [] : run));
    if (runs.length === 0) return { runs, rows: 0, restored: 0, removed: 0, changeList: [], warnings };
    const old = (await examineLedger(writer)).records;
    for (const each of runs) writer.append(VOID_KIND, { run: each, reason, recorded_at: writer.now });
    const now = (await examineLedger(writer)).records;
    const rows = now.voids().reduce((sum, each) => sum + (runs.includes(each.run) ? each.rows : 0), 0);
    return { runs, rows, ...differences(old, now), warnings: [...warnings, ...stillCited(writer, now, runs)] };
  };
  return writeLedger(ledger, job, { ...write, create: false });
}
