// Keeps a source that was enclosed by mistake out of bundles. Its address stays, and the ledger keeps its bytes.
import { statSync } from 'node:fs';
import { addressHex } from '../../format/hashing/address.js';
import { fileAddress } from '../../format/hashing/file-address.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf, type LogReader } from '../../format/log/log.js';
import { SOURCE_KIND, sourceBody, type SourceBody } from '../../format/log/shared-entries.js';
import { WITHHELD_KIND, withheldBody } from '../../format/records/corrections.js';
import { BATCH_KIND, batchBody } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { unknownOptions } from '../../platform/options.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { recipeOfBatch } from './enclosed.js';
import { examineLedger } from './examine-ledger.js';
import { fromLedger } from './runs.js';
import { requireText } from './scope.js';

export interface LedgerSource extends SourceBody {
  /** The reason for which it is left out of bundles. */
  readonly withheld: string | null;
}

export interface Withholding {
  /** The source and its other files, such as a shapefile's; empty if there was nothing to do. */
  readonly sources: readonly { readonly address: string; readonly name: string }[];
  /** How many current records now need review because a source is withheld. */
  readonly records: number;
  readonly warnings: readonly string[];
}

export function enclosedSources(log: LogReader): LedgerSource[] {
  const sources = new Map<string, LedgerSource>();
  for (const { kind, body } of entriesOf(log, { kinds: [SOURCE_KIND, WITHHELD_KIND] })) {
    if (kind === SOURCE_KIND) {
      const source = parseBody(body, sourceBody);
      sources.set(source.address, { ...source, withheld: null });
    } else {
      const { address, reason } = parseBody(body, withheldBody);
      if (sources.has(address)) sources.set(address, { ...sources.get(address)!, withheld: reason });
    }
  }
  return [...sources.values()];
}

/** The files that a ledger encloses, oldest first. */
export function ledgerSources(ledger: string, work: Work = {}): Promise<LedgerSource[]> {
  return fromLedger(ledger, enclosedSources, work);
}

async function findSource(sources: readonly LedgerSource[], given: string, work: Work): Promise<LedgerSource> {
  const hex = /^(?:sha256:)?([0-9a-f]{8,64})$/.exec(given)?.[1];
  let found = sources.filter(
    ({ name, address }) => name.normalize() === given.normalize() || (hex && addressHex(address).startsWith(hex)),
  );
  if (found.length === 0 && statSync(given, { throwIfNoEntry: false })?.isFile()) {
    const wanted = await fileAddress(given, work);
    found = sources.filter(({ address }) => address === wanted);
  }
  if (found.length === 1) return found[0];
  const listed = (found.length > 0 ? found : sources)
    .slice(-10)
    .map(({ name, address, retrieved_at }) => `${addressHex(address).slice(0, 12)} (${name}, ${retrieved_at})`);
  throw new TieoutError(
    'no-such-source',
    `The ledger has ${found.length > 0 ? plural(found.length, 'source') : 'no source'} called ${quoted(given)}.`,
    { remedy: listed.length > 0 ? `Name one by the start of its address: ${listed.join(', ')}.` : undefined },
  );
}

/** The source, with those of its files that no other source shares. Empty if no records rest on it. */
function withParts(writer: LedgerWriter, { address, role }: LedgerSource): string[] {
  const [own, others] = [new Set(role === 'mapping' ? [address] : []), new Set<string>()];
  for (const { seq, body } of writer.index.ofKind(BATCH_KIND)) {
    const recipe = recipeOfBatch(writer, seq);
    const main = { address: parseBody(body, batchBody).source_address, reader: recipe?.reader };
    for (const file of [main, recipe?.overlay ?? [], recipe?.mappings ?? []].flat())
      for (const each of [file.address, ...Object.values(file.reader?.parts ?? {})])
        (file.address === address || each === address ? own : others).add(each);
  }
  return [...own].filter((each) => each === address || !others.has(each));
}

function change(
  ledger: string,
  given: string,
  reason: string | null,
  warnings: string[],
  run: WriteOptions,
): Promise<Withholding> {
  const job = async (writer: LedgerWriter): Promise<Withholding> => {
    const all = enclosedSources(writer.log);
    const source = await findSource(all, requireText('source', given), writer.work);
    const addresses = withParts(writer, source);
    if (addresses.length === 0)
      throw new TieoutError('bad-option', `${source.name} is not a source of records, and only those can be withheld.`);
    const chosen = all.filter(({ address, withheld }) => addresses.includes(address) && !withheld !== !reason);
    for (const { withheld: _, ...body } of chosen) {
      if (reason === null) writer.append(SOURCE_KIND, body);
      else writer.append(WITHHELD_KIND, { address: body.address, reason, recorded_at: writer.now });
    }
    if (chosen.length === 0) warnings.push(`${source.name} is ${reason ? 'withheld already' : 'not withheld'}.`);
    else if (reason)
      warnings.push(
        `The name of ${source.name}, and the ids and values stamped from it, stay in the log and so in every bundle. Bundles that were sealed earlier still hold the file.`,
      );
    const book = (await examineLedger(writer)).records;
    const waiting = book.select({ statuses: ['needs-review'] });
    const records = waiting.filter((handle) => book.row(handle).code === 'source-withheld').length;
    return { sources: chosen.map(({ address, name }) => ({ address, name })), records, warnings };
  };
  return writeLedger(ledger, job, { ...run, create: false });
}

/** `source` is its name, its address or the start of that, or the path of a copy. Nothing that rests on it verifies. */
export async function withholdSource(
  ledger: string,
  source: string,
  options: { readonly reason: string },
  run: WriteOptions = {},
): Promise<Withholding> {
  const reason = requireText('reason', options?.reason);
  return change(ledger, source, reason, unknownOptions('withholdSource', options, ['reason']), run);
}

/** Lets a withheld source into bundles again. */
export function restoreSource(ledger: string, source: string, run: WriteOptions = {}): Promise<Withholding> {
  return change(ledger, source, null, [], run);
}
