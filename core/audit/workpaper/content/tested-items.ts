// Every record that a reviewer tested by itself, and every exception, each with a picture of its evidence.
import { formatCount, quoted } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { Work } from '../../../platform/work.js';
import { rowOf } from '../../../verifier/compare/carry.js';
import type { Examination } from '../../../verifier/examination.js';
import { EXCEPTION_STATE_LABELS, isTestedSingly, verdictText } from '../../../verifier/portable/conclusions.js';
import type { RecordRow } from '../../../verifier/records/views.js';
import type { ReviewSettlement } from '../../../verifier/review/settle.js';
import type { RegisteredException } from '../../../verifier/review/views.js';
import { facts, heading, note, present, subheading, type Block } from '../blocks.js';
import { picturesOf } from '../evidence/pictures.js';
import { spotOfMatter, spotOfRecord, type Spot } from '../evidence/spot.js';
import { passageFacts, statusLabel, type Basis } from './basis.js';
import { RECORD_EVIDENCE, fillSlot } from './slots.js';

export const MOST_SHOWN = 1000;
/** In points: a heading, its facts and a picture of five rows. */
const USUAL_HEIGHT = 190;

export interface ShownItem {
  readonly label: string;
  readonly record: RecordRow | undefined;
  readonly exceptions: RegisteredException[];
}

/** The positions of the items that count as tested one by one, in the order tested. */
export function testedEntries(settlement: ReviewSettlement): number[] {
  const singly = settlement.details
    .flatMap(({ conclusions }) => conclusions)
    .flatMap((each) =>
      each.standing && isTestedSingly(each) && each.subject.type === 'entry' ? each.subject.seq : [],
    );
  return [...new Set(singly)].filter((seq) => settlement.mannerOf(seq).startsWith('tested'));
}

/** Exceptions first. A record is shown once. */
export function itemsToShow({ records }: Examination, settlement: ReviewSettlement): ShownItem[] {
  const items = new Map<number | string, ShownItem>();
  const itemOf = (record: RecordRow | undefined, key: string, label: string): ShownItem => {
    if (!items.has(record?.index ?? key))
      items.set(record?.index ?? key, { label: record ? records.label(record.index) : label, record, exceptions: [] });
    return items.get(record?.index ?? key)!;
  };
  for (const each of settlement.register) {
    itemOf(
      (each.record && rowOf(records, each.record, each.entries[0]?.[0])) ?? undefined,
      each.id,
      each.label,
    ).exceptions.push(each);
  }
  for (const index of testedEntries(settlement).flatMap((seq) => records.recordAt(seq) ?? []))
    itemOf(records.row(index), '', '');
  return [...items.values()];
}

export function spotOf(
  { examination, settlement }: Basis,
  { record, exceptions: [exception] }: Omit<ShownItem, 'label'>,
): Spot | undefined {
  if (!record) return exception.group ? spotOfMatter(examination, exception.group) : undefined;
  const concluded = settlement.conclusionsOn({ type: 'entry', seq: record.seq });
  return spotOfRecord(
    examination,
    record,
    concluded.flatMap(({ standing, box }) => (standing && box) || []),
  );
}

function recordFacts({ examination, settlement }: Basis, record: RecordRow): Parameters<typeof facts> {
  const row = examination.records.current(record);
  const mapped = row?.mapping_row?.line
    ? `; line ${row.mapping_row.line} of the mapping gives ${quoted(row.mapping_row.target)}`
    : '';
  const says = row?.source_says ? `. The source says ${quoted(row.source_says)}${mapped}` : '';
  const isIn = ({ draw }: ReviewSettlement['samples'][number]): boolean =>
    [...draw.entries, ...(draw.design?.keyEntries ?? [])].includes(record.seq);
  const samples = settlement.samples
    .filter(isIn)
    .map(({ number, draw }) => `sample ${number}${draw.entries.includes(record.seq) ? '' : ', as a key item'}`);
  const concluded = settlement
    .conclusionsOn({ type: 'entry', seq: record.seq })
    .filter((each) => each.standing && each.subject.type === 'entry' && each.verdict !== 'exception')
    .map(
      (each) => `${verdictText(each)} by ${each.reviewer}, ${formatInstant(each.at)}${each.note && `: ${each.note}`}`,
    );
  return [
    ['Stored value', `${record.value === null ? 'None' : quoted(record.value)}${says}.`],
    ...passageFacts(record),
    ['By machine', present([statusLabel(record.status), record.reason]).join(': ')],
    samples.length > 0 && ['Picked in', samples.join('; ')],
    concluded.length > 0 && ['Conclusion', concluded.join('\n')],
  ];
}

export async function testedItemsSection(basis: Basis, work: Work): Promise<Block[]> {
  const { examination, settlement, excerpts } = basis;
  const all = itemsToShow(examination, settlement);
  if (all.length === 0) return [];
  const items = all
    .slice(0, MOST_SHOWN)
    .map((item) => ({ ...item, given: item.record && excerpts.get(item.record.seq), spot: spotOf(basis, item) }));
  const pictures = await picturesOf(
    examination,
    items.flatMap(({ given, spot }) => (given ? [] : (spot ?? []))),
    work,
  );
  const blocks = [heading('Evidence for each exception and each tested record')];
  if (all.length > MOST_SHOWN)
    blocks.push(
      note(
        `The first ${formatCount(MOST_SHOWN)} of ${formatCount(all.length)} are shown. Each of the others has a sheet of its own, saved from its record.`,
      ),
    );
  for (const { label, record, exceptions, given, spot } of items) {
    const picture: Block[] | undefined = given
      ? [{ type: 'picture', ...given }, note(given.caption)]
      : spot && pictures.get(spot);
    const further = record ? await fillSlot(RECORD_EVIDENCE, basis, examination.records.detail(record.index)) : [];
    const raised = exceptions.map(({ number, state, reviewer, note: text, resolution }) => {
      const said = present([`${EXCEPTION_STATE_LABELS[state]}. Raised by ${reviewer}: ${text}`, resolution]).join('\n');
      return [`Exception ${number}`, said] as const;
    });
    const height = picture?.[0].type === 'grid' || !picture ? USUAL_HEIGHT : 2 * USUAL_HEIGHT;
    blocks.push(
      { type: 'turn', unless: height },
      subheading(label),
      facts(...raised, ...(record ? recordFacts(basis, record) : [])),
      ...(picture ?? [note(whyNoPicture(spot, record))]),
      ...further,
    );
  }
  return blocks;
}

function whyNoPicture(spot: Spot | undefined, record: RecordRow | undefined): string {
  if (record?.quote) return `The quotation is from ${spot?.source.name}, which is in the bundle.`;
  if (spot) return `No picture: Tieout could not draw its place in ${spot.source.name}, which is in the bundle.`;
  return record
    ? 'No picture: the bundle encloses no source for it.'
    : 'No picture: it is about no one place in a source.';
}
