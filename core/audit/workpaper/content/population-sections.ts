// The parts of the report about the population: what it is, how much is verified, and whether it is whole.
import { STATUSES, STATUS_LABELS, type StatusCounts } from '../../../format/portable/status.js';
import { plural } from '../../../platform/portable/text.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import type { KindResult } from '../../../verifier/kinds/kind.js';
import { REVIEW_STATE_LABELS } from '../../../verifier/portable/conclusions.js';
import type { Completeness } from '../../../verifier/records/views.js';
import type { ReviewState } from '../../../verifier/review/views.js';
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
import { STATE_TONES, STATUS_TONES, columnsText, firstRows, placeText, type Basis } from './basis.js';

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

const hasEvidence = (result: KindResult): boolean => result.counts.total > (result.housekeeping ?? 0);
const housekeeping = ({ housekeeping: count }: KindResult): string =>
  count ? `, of which ${plural(count, 'is', 'are')} Tieout's own and not counted among the items checked` : '';

export async function scopeSection(basis: Basis, work: Work): Promise<Block[]> {
  const { examination, summary } = basis;
  const fields = [...(await countByField(basis, work))].map(([name, count]) => `${plural(count, 'record')} of ${name}`);
  if (fields.length > MOST_FIELDS) fields.push(`and ${plural(fields.splice(MOST_FIELDS).length, 'more field')}`);
  const documents = [...examination.sources.values()].filter(({ role }) => role === 'document').length;
  const others = examination.results.filter(({ kind, result }) => kind.name in summary.kinds && hasEvidence(result));
  const { records } = examination;
  return present([
    heading('Scope'),
    facts(
      [
        'Objective',
        'To test that each stored value follows from its enclosed source and mapping, and that no id in a source was left out.',
      ],
      ['Population', fields.join('\n') || 'No records'],
      ...others.map(
        ({ kind, result }) => [kind.title, plural(result.counts.total, ...kind.noun) + housekeeping(result)] as const,
      ),
      [
        'Evidence',
        `${plural(documents, 'source document')}, ${plural(records.mappings().length, 'mapping version')}, ${plural(records.tokens().length, 'lineage token')}`,
      ],
    ),
    summary.notes.length > 0 && bullets(summary.notes),
  ]);
}

function statusChart(counts: StatusCounts, withZeros: boolean): Block {
  const bars = STATUSES.map((status) => ({
    label: STATUS_LABELS[status],
    count: counts[status],
    tone: STATUS_TONES[status],
  }));
  return { type: 'chart', total: counts.total, bars: bars.filter(({ count }) => withZeros || count > 0) };
}

export function coverageSection({ examination, settlement }: Basis): Block[] {
  const blocks = examination.results.flatMap(({ kind, result }) => {
    const { counts } = result;
    if (!hasEvidence(result)) return [];
    const states: Record<ReviewState, number> = { 'signed-off': 0, accepted: 0, exception: 0, unreviewed: 0 };
    let singly = 0;
    result.forEachItem((seq) => {
      states[settlement.stateOf(seq)]++;
      if (settlement.isSignedOffItself(seq)) singly++;
    });
    const grouped = states['signed-off'] - singly;
    const bars = (Object.keys(states) as ReviewState[]).map((state) => ({
      label: REVIEW_STATE_LABELS[state],
      count: states[state],
      tone: STATE_TONES[state],
    }));
    const all = plural(counts.total, ...kind.noun);
    const isReviewed = states.unreviewed < counts.total;
    return present<Block>([
      subheading(`${all}, as checked by Tieout`),
      statusChart(counts, kind.name === 'records'),
      isReviewed &&
        subheading(`The same ${counts.total === 1 ? kind.noun[0] : kind.noun[1]}, as concluded by reviewers`),
      isReviewed && { type: 'chart', total: counts.total, bars },
      grouped > 0 &&
        note(
          `Of those signed off, ${plural(grouped, 'is', 'are')} covered only by a sign-off of a whole ${kind.name === 'records' ? 'token' : 'group'}.`,
        ),
    ]);
  });
  const meaning =
    'Verified: the enclosed source gives the raw value for that record, and the enclosed mapping turns it into the stored value. ' +
    'Needs review: a machine cannot decide. Failed: the evidence contradicts it. The other three are gaps, with no evidence to test.';
  return [
    heading('Coverage'),
    ...(blocks.length > 0 ? [...blocks, note(meaning)] : [paragraph('There is nothing to check.')]),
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
      'Each source listed here was read whole, to find ids that it has and the ledger lacks. The five parts add up to its rows. Stamped rows include those that a later source has superseded.',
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
