// One record on a page or two: its value, its evidence, its history and who concluded on it.
import { quoted } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { Work } from '../../../platform/work.js';
import { MANNER_LABELS } from '../../../verifier/portable/conclusions.js';
import type { HistoryRow, RecordDetail } from '../../../verifier/records/views.js';
import { describeRecord } from '../../trace/narrative.js';
import { facts, heading, note, paragraph, present, table, type Block, type Paper } from '../blocks.js';
import { picturesOf } from '../evidence/pictures.js';
import * as words from './basis.js';
import type { Basis } from './basis.js';
import { recipeOfRecord } from './recipes.js';
import { notProvenSection, sealSection } from './seal-sections.js';
import { RECORD_EVIDENCE, fillSlot } from './slots.js';
import { spotOf } from './tested-items.js';

function banner({ examination, settlement, summary }: Basis, record: RecordDetail): Block {
  if (!examination.isSound) {
    const text =
      'The evidence is not as it was sealed, or its seal is not valid. Nothing on this sheet can be relied on.';
    return { type: 'banner', tone: 'bad', title: 'The bundle fails', text };
  }
  const status = record.retired ? 'retired' : record.status;
  const state = settlement.stateOf(record.seq);
  const { status: signature } = summary.seal;
  const isDoubted = state === 'exception' || signature === 'untrusted';
  const tone = isDoubted
    ? 'bad'
    : status === 'verified' && signature !== 'trusted'
      ? 'warn'
      : words.STATUS_TONES[status];
  const text = present([
    describeRecord(record)[0],
    record.reason,
    signature !== 'trusted' && `The seal's signature is ${words.SEAL_WORDS[signature].text.toLowerCase()}.`,
    summary.verdict === 'fail' && 'The bundle as a whole fails: see its workpaper.',
  ]);
  return {
    type: 'banner',
    tone,
    title: `${words.statusLabel(status)}; ${state === 'exception' ? 'a reviewer raised an exception' : MANNER_LABELS[settlement.mannerOf(record.seq)].toLowerCase()}`,
    text: text.join('\n'),
  };
}

function evidenceFacts(row: HistoryRow, record: RecordDetail): Block {
  const { live, value } = record;
  const { source, place, columns, mapping_row: mapped } = row;
  const applied = mapped?.line ? `; line ${mapped.line} turns ${quoted(mapped.raw)} into ${quoted(mapped.target)}` : '';
  return facts(
    value !== null && ['Stored value', value],
    row.source_says !== null && ['The source says', row.source_says],
    ...words.passageFacts(record),
    row.raw_value !== null && row.raw_value !== row.source_says && ['Raw value claimed', row.raw_value],
    ['Source', source ? present([source.name, place && words.placeText(place)]).join(', ') : 'None is enclosed.'],
    columns && ['Read from', words.columnsText(columns)],
    source && ['Origin, as stated', source.origin ?? 'None stated'],
    row.source_address && ['Source address', row.source_address],
    row.transform_id && ['Transform', row.transform_id],
    row.mapping_version && ['Mapping', row.mapping_version + applied],
    row.lineage_id && ['Lineage token', row.lineage_id],
    live && ['In the live table', live.value],
  );
}

function historySection({ history }: RecordDetail): Block[] {
  const rows = history.map((row) => ({
    cells: [
      formatInstant(row.as_of ?? row.recorded_at),
      row.target_value ?? '',
      row.source?.name ?? '',
      row.changed.join(', '),
      words.statusCell(row.status),
    ],
    detail: `${row.current ? 'Current' : 'Not current'}. Entry ${row.seq}, recorded ${formatInstant(row.recorded_at)}. ${row.reason ?? ''}`,
  }));
  return rows.length > 0 ? [heading('History'), table(['As of', 'Value', 'Source', 'Changed', 'Status'], rows)] : [];
}

function conclusionsSection(basis: Basis, { seq }: RecordDetail): Block[] {
  const covering = new Set(basis.settlement.conclusionsOn({ type: 'entry', seq }));
  const concluded = words.allConclusions(basis).filter(({ conclusion }) => covering.has(conclusion));
  if (concluded.length === 0)
    return [heading('Conclusions'), paragraph('Nobody has concluded on this record or its token.')];
  const heads = [...new Set(concluded.map(({ review }) => review))].map((review) => {
    const countersigned = review.countersignedBy.map(
      ({ reviewer, at, current }) =>
        `\nCountersigned by ${reviewer}, ${formatInstant(at)}${current ? '' : '; it has grown since'}.`,
    );
    return note(`Review of ${words.reviewerName(review)}: last line ${review.summary.head}${countersigned.join('')}`);
  });
  return [heading('Conclusions'), table(words.CONCLUSION_COLUMNS, concluded.map(words.conclusionRow)), ...heads];
}

export async function recordPaper(basis: Basis, index: number, work: Work, excerpt?: words.Excerpt): Promise<Paper> {
  const record = basis.examination.records.detail(index);
  const current = record.history.find((row) => row.current);
  const spot = excerpt ? undefined : spotOf(basis, { record, exceptions: [] });
  const drawn = spot && (await picturesOf(basis.examination, [spot], work)).get(spot);
  return {
    title: `Record ${record.id || 'with a blank id'}`,
    subtitle: present([`${record.dataset}.${record.field}`, basis.reference, `made ${words.madeLine(basis)}`]).join(
      '  ·  ',
    ),
    footer: words.footerOf(basis),
    madeAt: basis.madeAt,
    blocks: present<Block>([
      banner(basis, record),
      current && heading('Evidence'),
      current && evidenceFacts(current, record),
      excerpt && { type: 'picture', ...excerpt },
      excerpt && note(excerpt.caption),
      ...(drawn ?? []),
      ...recipeOfRecord(basis, record),
      ...(await fillSlot(RECORD_EVIDENCE, basis, record)),
      ...conclusionsSection(basis, record),
      ...historySection(record),
      ...sealSection(basis),
      ...notProvenSection(basis),
    ]),
  };
}
