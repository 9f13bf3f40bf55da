// The parts of the report about the population: what it is, how much is verified, and whether it is whole.
import { STATUSES, STATUS_LABELS } from '../../../format/portable/status.js';
import { plural } from '../../../platform/portable/text.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import { reconciliation } from '../../../verifier/portable/reconciliation.js';
import type { Completeness } from '../../../verifier/records/views.js';
import {
  bullets,
  facts,
  heading,
  note,
  paragraph,
  present,
  subheading,
  table,
  type Block,
  type TableRow,
} from '../blocks.js';
import { STATUS_TONES, columnsText, firstRows, placeText, type Basis } from './basis.js';

const MOST_ROWS = 200;
const MOST_OMITTED = 50;
const MOST_FIELDS = 20;

async function countByField({ examination: { records } }: Basis, work: Work): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const all = records.select();
  for (let at = 0; at < all.length; at++) {
    const { dataset, field } = records.row(all[at]);
    const name = `${dataset}.${field}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    if (at % 10_000 === 0) await checkpoint(work, 'Counting records', at, all.length);
  }
  return counts;
}

/** Adds up to the items of the headline. */
export async function populationLines(basis: Basis, work: Work): Promise<string[]> {
  const fields = [...(await countByField(basis, work))].map(([name, count]) => `${plural(count, 'record')} of ${name}`);
  if (fields.length > MOST_FIELDS) fields.push(`and ${plural(fields.splice(MOST_FIELDS).length, 'more field')}`);
  const others = basis.examination.results.flatMap(({ kind }) => {
    const items = basis.summary.basis.rows.reduce((sum, row) => sum + (row.kind === kind.name ? row.items : 0), 0);
    return kind.name !== 'records' && items > 0 ? `${kind.title}: ${plural(items, ...kind.noun)}` : [];
  });
  return [...fields, ...others];
}

export function scopeSection({ examination, summary }: Basis, population: readonly string[]): Block[] {
  const { records, sources } = examination;
  const documents = [...sources.values()].filter(({ role }) => role === 'document').length;
  const retired = records.retired().length;
  return present([
    heading('Scope'),
    facts(
      ['Population', population.join('\n') || 'No records'],
      retired > 0 && ['Not counted', plural(retired, 'retired record')],
      [
        'Evidence',
        `${plural(documents, 'source document')}, ${plural(records.mappings().length, 'mapping version')}, ${plural(records.tokens().length, 'lineage token')}`,
      ],
    ),
    summary.notes.length > 0 && bullets(summary.notes),
  ]);
}

export function coverageSection({ summary: { basis } }: Basis): Block[] {
  if (basis.items === 0) return [heading('Work done'), paragraph('There is nothing to check.')];
  const { columns, rows } = reconciliation(basis);
  const bars = STATUSES.map((status) => ({
    label: STATUS_LABELS[status],
    count: basis.rows.reduce((sum, row) => sum + (row.status === status ? row.items : 0), 0),
    tone: STATUS_TONES[status],
  }));
  return [
    heading('Work done'),
    subheading(`${plural(basis.items, 'item')}, as the machine found them`),
    { type: 'chart', total: basis.items, bars },
    note(
      'Verified: the enclosed source gives the raw value for that record, and the enclosed mapping turns it into the stored value. ' +
        'Needs review: a machine cannot decide. Failed: the evidence contradicts it. The other three are gaps, with no evidence to test.',
    ),
    subheading('The same items, as reviewers concluded on them'),
    table(
      columns,
      rows.map((cells) => ({ cells })),
    ),
    note(
      'Each item is counted once, so every row and column adds up. Signed off in bulk: with its whole token, or with others at once, and not tested by itself.',
    ),
  ];
}

function completenessRow(item: Completeness): TableRow {
  const { source, sourceRows, stamped, repeats, quarantined, elsewhere, omitted, partial } = item;
  const read = `${item.dataset}.${item.field}, from ${columnsText(item.columns)}.`;
  return {
    cells: [source.name, sourceRows, stamped, repeats, quarantined, elsewhere, omitted],
    detail: partial === null ? read : `${read} Declared partial: ${partial}`,
  };
}

export function completenessSection({ examination: { records }, summary }: Basis): Block[] {
  const sources = [...records.completeness()].sort((one, other) => other.omitted - one.omitted);
  if (sources.length === 0) {
    const why = summary.type === 'proof' ? 'A proof holds one record' : 'No source could be read as a table';
    return [heading('Completeness'), paragraph(`${why}, so completeness was not tested.`)];
  }
  const omitted: TableRow[] = [];
  for (const { id, sourceName, place, declared } of records.omitted()) {
    if (!declared && omitted.push({ cells: [id, sourceName, placeText(place)] }) === MOST_OMITTED) break;
  }
  const untested = records.untestedSources();
  const columns = ['Source', 'Rows', 'Stamped', 'Repeats', 'Quarantined', 'Elsewhere', 'Omitted'];
  const shown = summary.omitted > omitted.length ? `; the first ${omitted.length} are shown` : '';
  return present([
    heading('Completeness'),
    paragraph(
      'Each source listed here was read whole, to find ids that it has and the ledger lacks. The five parts add up to its rows. These are rows of sources, not items: a record that two sources list is under both, and stamped rows include those since superseded.',
    ),
    ...firstRows(columns, sources, MOST_ROWS, completenessRow),
    note(
      'Repeats: further rows for one id. Elsewhere: the ledger holds the id from other evidence, which is later or agrees.',
    ),
    untested > 0 &&
      paragraph(`Completeness was not tested for ${plural(untested, 'source')} that could not be read as a table.`),
    omitted.length > 0 && subheading(`${plural(summary.omitted, 'id')} omitted without a declared reason${shown}`),
    omitted.length > 0 && table(['Id', 'Source', 'Place'], omitted),
  ]);
}
