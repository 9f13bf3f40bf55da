// After a crash between a pipeline's two writes, a live row has a token and no audit row. A token cannot be reversed,
// but it can be reproduced: every known source, transform and mapping version is tried against it.
import { IDENTITY_MAPPING, lineageToken } from '../../format/hashing/token.js';
import type { BatchBody } from '../../format/records/entries.js';
import { unknownOptions } from '../../platform/options.js';
import { plural } from '../../platform/portable/text.js';
import type { RecordBook } from '../../verifier/records/views.js';
import type { ImportOptions } from '../import/importer.js';
import { listOption, textOption } from '../import/options.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { SCOPE_OPTIONS } from '../portable/options.js';
import { MAPPING_OPTIONS, SOURCE_OPTIONS } from './import-options.js';
import { rowsIn } from './declarations.js';
import { sealedMappings } from './enclose-mapping.js';
import { examineLedger } from './examine-ledger.js';
import { preview, type Preview } from './preview.js';
import { RecordWriter } from './record-writer.js';
import { restamp } from './restamp.js';
import { optionalText, scopeOf, type RecordScope } from './scope.js';
import { USUAL } from './readings/plan.js';
import { SuppliedSources, encloseMappings } from './supplied.js';

export interface Reconciled extends Ingested {
  /** Live rows whose token could not be reproduced. They still fail. */
  readonly unreproduced: number;
  /** With `dryRun`. */
  readonly preview?: Preview;
}

const OPTION_NAMES = [
  'transform',
  'partial',
  'null',
  ...[...SCOPE_OPTIONS, ...SOURCE_OPTIONS, ...MAPPING_OPTIONS].map(({ name }) => name),
];

type TokenInputs = Pick<BatchBody, 'token' | 'source_address' | 'transform_id' | 'mapping_version'>;

function orphansByToken(book: RecordBook, scope: RecordScope): Map<string, number[]> {
  const orphans = new Map<string, number[]>();
  for (const { index, code } of rowsIn(book, book.select({ statuses: ['failed'] }), scope)) {
    const token = code === 'live-token-unknown' && book.detail(index).live?.token;
    if (!token) continue;
    if (orphans.has(token)) orphans.get(token)!.push(index);
    else orphans.set(token, [index]);
  }
  return orphans;
}

function* candidates(addresses: Set<string>, transforms: Set<string>, versions: Set<string>): Iterable<TokenInputs> {
  for (const source_address of addresses) {
    for (const transform_id of transforms) {
      for (const mapping_version of versions) {
        yield {
          token: lineageToken(source_address, transform_id, mapping_version),
          source_address,
          transform_id,
          mapping_version,
        };
      }
    }
  }
}

async function run(writer: LedgerWriter, options: ImportOptions, { dryRun }: WriteOptions): Promise<Reconciled> {
  const scope = scopeOf({ dataset: textOption(options, 'dataset'), field: textOption(options, 'field') });
  const records = new RecordWriter(writer, scope);
  const { tally } = records;
  tally.warn(...unknownOptions('reconcile', options, OPTION_NAMES));
  const mappings = await encloseMappings(writer, options, tally);
  const book = (await examineLedger(writer)).records;
  if (book.snapshots().length === 0) tally.warn('The ledger has no live values to reconcile with. Import them first.');
  const orphans = orphansByToken(book, scope);
  const known = book.tokens();
  const sources = new SuppliedSources(writer, options, records, [USUAL.id], mappings);
  const transforms = new Set([...known.map(({ transformId }) => transformId), ...listOption(options, 'transform')]);
  const versions = new Set([
    IDENTITY_MAPPING,
    ...known.map(({ mappingVersion }) => mappingVersion),
    ...sealedMappings(writer).keys(),
    ...mappings.map(({ version }) => version),
    ...listOption(options, 'mappingVersion'),
  ]);

  for (const inputs of orphans.size > 0 ? candidates(await sources.archive.addresses(), transforms, versions) : []) {
    const handles = orphans.get(inputs.token);
    const source = handles && (await sources.enclose(inputs.source_address, inputs.mapping_version));
    if (!handles || !source) continue;
    const sibling = known.find(({ token }) => token === inputs.token);

    const partial = optionalText('partial', textOption(options, 'partial')) ?? sibling?.partial ?? null;
    await restamp(writer, records, {
      fields: { ...inputs, ...source, partial, as_of: null, via: 'reconcile' },
      mapping: await sources.mapping(inputs.mapping_version),
      ids: handles.map((handle) => book.row(handle).id),
      fallback: (at) => ({ raw: null, value: book.detail(handles[at]).live!.value, hint: null }),
    });
    orphans.delete(inputs.token);
  }

  const unreproduced = [...orphans.values()].reduce((sum, { length }) => sum + length, 0);
  if (unreproduced > 0) {
    const problem = `No known source, transform and mapping gives the token of ${plural(unreproduced, 'live row')}, such as ${[...orphans.keys()][0]}.`;
    tally.warn({
      code: 'use-option',
      problem,
      advice: 'Supply what is missing with',
      options: ['sources', 'transform', 'mapping'],
    });
  }
  const result = tally.result(sources.inputs(), [`${scope.dataset}.${scope.field}`]);
  const reconciled = { ...recordedRun(writer, 'reconcile', options, result), unreproduced };
  return dryRun ? { ...reconciled, preview: await preview(writer, book) } : reconciled;
}

/** Takes the source and mapping options of `import audit-rows`, and `transform`, a list of further ids to try. */
export function reconcile(ledger: string, options: ImportOptions = {}, work: WriteOptions = {}): Promise<Reconciled> {
  return writeLedger(ledger, (writer) => run(writer, options, work), { ...work, create: false });
}
