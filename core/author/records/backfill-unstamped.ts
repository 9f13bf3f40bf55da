// Live values that were never stamped are derived from the sources that the analyst supplies.
import { lineageToken } from '../../format/hashing/token.js';
import { plural } from '../../platform/portable/text.js';
import type { RecordBook } from '../../verifier/records/views.js';
import { filesUnder } from '../import/folder-files.js';
import type { IngestResult } from '../import/importer.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { refusal } from '../refusal.js';
import type { BackfillOptions } from './backfill.js';
import { appendIrrecoverable, rowsIn } from './declarations.js';
import type { ChosenMapping } from './enclose-mapping.js';
import { InputFile } from './input-file.js';
import { planSource, rulesOf, sealReading } from './readings/plan-source.js';
import { USUAL } from './readings/plan.js';
import type { RecordWriter } from './record-writer.js';
import { restamp } from './restamp.js';
import { optionalText } from './scope.js';
import { requireFolder } from './source-folder.js';
import { sourceDetails } from './stamper.js';

/** Gives the sources that it enclosed. It takes them from the last by name, until no value is left. */
export async function backfillUnstamped(
  writer: LedgerWriter,
  records: RecordWriter,
  book: RecordBook,
  options: BackfillOptions,
  mapping: ChosenMapping | undefined,
): Promise<IngestResult['inputs']> {
  const { tally, scope } = records;
  const { transform: transform_id, irrecoverable } = options;
  // One that has an audit row lacks only its token in the live table.
  let left = [...rowsIn(book, book.select({ statuses: ['unstamped'] }), scope)].filter(({ token }) => token === null);
  const unstamped = left.length;
  if (options.sources !== undefined) requireFolder(options.sources);
  const paths = [
    options.source ?? [],
    options.sources === undefined ? [] : filesUnder(options.sources).reverse(),
  ].flat();
  if (paths.length > 0 && !mapping) throw refusal('bad-option', { code: 'no-mapping' });
  if (paths.length > 0 && unstamped === 0)
    tally.warn('No live value lacks a stamp, so no source was read. Import the live values first.');
  const inputs: IngestResult['inputs'][number][] = [];
  for (const path of paths) {
    if (left.length === 0) break;
    const source = await InputFile.stage(writer, path);
    const idColumns = options.sourceIdColumns?.length ? options.sourceIdColumns : [USUAL.id];
    const rawColumns = options.sourceRawColumn === undefined ? [USUAL.raw, scope.field] : [options.sourceRawColumn];
    const plan = await planSource(
      { source, options, idColumns, rawColumns, tally, work: writer.work },
      mapping,
      path !== options.source,
    );
    const isProse = plan.part?.read === 'passage' || plan.part?.read === 'rezoning';
    if (!plan.part || (isProse && path !== options.source)) continue;
    inputs.push(...source.enclose(sourceDetails(options)));
    source.close();
    const [source_address, mapping_version] = [source.blob.address, mapping!.version];
    const cited = {
      token: lineageToken(source_address, transform_id, mapping_version),
      source_address,
      transform_id,
      mapping_version,
    };
    const wanted = left;
    const done = new Set(
      await restamp(writer, records, {
        fields: {
          ...cited,
          ...sealReading(plan, rulesOf(options), mapping),
          partial: optionalText('partial', options.partial),
          as_of: null,
          via: 'backfill',
        },
        mapping: mapping!,
        ids: wanted.map(({ id }) => id),
        fallback: (at) => ({ raw: null, value: wanted[at].value, hint: null }),
        isSearch: !isProse,
      }),
    );
    left = wanted.filter((_, at) => !done.has(at));
  }
  if (left.length < unstamped)
    tally.warn(
      `${plural(unstamped - left.length, 'live value')} now ${unstamped - left.length === 1 ? 'has' : 'have'} an audit row, and will count as unstamped until the live table has the token too. Write it there, and import the live values again.`,
    );
  if (left.length === 0) return inputs;
  const problem = `${plural(left.length, 'live value was', 'live values were')} never stamped, and no source that was given has ${left.length === 1 ? 'it' : 'them'}: ${left[0].id} is one.`;
  if (irrecoverable === undefined)
    tally.warn({
      code: 'use-option',
      problem,
      advice: 'Give a source, or declare them lost, with',
      options: ['source', 'sources', 'irrecoverable'],
    });
  else {
    for (const row of left) appendIrrecoverable(writer, row, irrecoverable);
    tally.warn(`${problem} They were declared irrecoverable.`);
  }
  return inputs;
}
