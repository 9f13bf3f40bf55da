// The changes of zone that a statement makes: "from R-1 to C-2", in either order, in a form, or in a table's row.
import type { Flow } from './flow.js';
import type { Statement } from './outline.js';
import type { Span } from './portable/document.js';
import { overlapping } from './portable/places.js';
import { NO_REMARK, REMARK_COLUMN } from './vocabulary/forms.js';
import { ID_COLUMN } from './vocabulary/parcels.js';
import { allOf } from './vocabulary/phrases.js';
import * as words from './vocabulary/zones.js';
import { zonesAt, type Zone } from './zones.js';

export interface Change extends Span {
  readonly to: Zone;
  /** Further zones and layers that the same land is given. */
  readonly also: readonly Zone[];
  readonly from: readonly Zone[];
  readonly isOfPlan: boolean;
  /** In a table, the cell that holds the ids that it applies to. */
  readonly idCell?: Span;
  /** Its row has a remark or an outcome that may qualify it. */
  readonly hasRemark?: boolean;
}

const MARKER = new RegExp(`(?<![\\w-])(?:(${words.OLD_ZONE})|${words.NEW_ZONE})(?![a-z])`, 'i');
const LOOK_BACK = 1500;

/** Whether the last thing that was spoken of is a plan, and not zoning. Undefined if neither was. */
function speaksOfPlan(text: string): boolean | undefined {
  const plans = allOf(words.ABOUT_A_PLAN, text).filter(
    ({ index }) => !words.ONLY_CITES_A_PLAN.test(text.slice(Math.max(0, index - 80), index)),
  );
  const [plan, zoning] = [plans, allOf(words.ABOUT_ZONING, text)].map((found) => found.at(-1)?.index ?? -1);
  return plan === zoning ? undefined : plan > zoning;
}

function changeOf(zones: readonly Zone[], from: readonly Zone[], start: number, isOfPlan: boolean): Change {
  const to = zones.find((zone) => !zone.isLayer) ?? zones[0];
  return { start, end: zones.at(-1)!.end, to, also: zones.filter((zone) => zone !== to), from, isOfPlan };
}

function changesInSentence({ text }: Flow, span: Span, statement: Statement): Change[] {
  const changes: Change[] = [];
  const sentence = text.slice(span.start, span.end);
  let [from, readTo]: [Zone[], number] = [[], 0];
  for (const { 0: marker, 1: isOld, index } of allOf(MARKER, sentence)) {
    const at = span.start + index;
    if (at < readTo || words.NOT_A_CHANGE.test(sentence.slice(Math.max(0, index - 14), index))) continue;
    const zones = zonesAt(text, at + marker.length).filter((zone) => zone.end <= span.end);
    if (zones.length === 0) continue;
    readTo = zones.at(-1)!.end;
    if (isOld) {
      from = zones;
      const last = changes.at(-1);
      if (last?.from.length === 0 && at - last.end < 30) changes[changes.length - 1] = { ...last, from };
      continue;
    }
    const lead = text.slice(Math.max(statement.start, at - LOOK_BACK), at + marker.length);
    const opening = text.slice(statement.start, Math.min(at, statement.start + LOOK_BACK));
    if (from.length === 0 && /\w/.test(marker) && !words.CHANGES.test(lead) && !words.CHANGES.test(opening)) continue;
    // "To the BAR" names a zone only where the sentence plainly rezones.
    const isAcronym = /^[A-Z]+$/.test(text.slice(zones[0].start, zones[0].end));
    if (
      isAcronym &&
      from.length === 0 &&
      /^(?:in)?to$/i.test(marker) &&
      !words.REZONES.test(lead.slice(lead.lastIndexOf('\n') + 1)) &&
      !words.REZONES.test(opening.split('\n', 1)[0])
    )
      continue;
    const after = text.slice(zones[0].start, Math.min(span.end, readTo + 40)).split(/[,;.]| and /)[0];
    const isOfPlan =
      (speaksOfPlan(after) === true && (!/\bplan\b/i.test(after) || /\b(?:on|in) the [\w ]*plan\b/i.test(after))) ||
      (speaksOfPlan(lead) ??
        speaksOfPlan(opening) ??
        speaksOfPlan(after) ??
        speaksOfPlan(text.slice(Math.max(statement.matter.start, at - 8 * LOOK_BACK), at)));
    // An arrow between two zones needs no other word; "to" does.
    if (isOfPlan === undefined && from.length === 0 && /\w/.test(marker)) continue;
    changes.push(changeOf(zones, from, at, isOfPlan ?? false));
    from = [];
  }
  return changes;
}

interface Columns {
  readonly count: number;
  readonly id: number;
  readonly to: number;
  readonly from: number;
  readonly remarks: readonly number[];
}

function cellsOf(flow: Flow, row: Span): Span[] {
  let start = row.start;
  return flow
    .slice(row)
    .split('\t')
    .map((cell) => ({ start, end: (start += cell.length + 1) - 1 }));
}

function columnsOf(headers: readonly string[]): Columns | undefined {
  const zoning = headers.flatMap((header, at) =>
    words.ZONE_COLUMN.test(header) && !words.ABOUT_A_PLAN.test(header) && !words.SECOND_LAYER.test(header) ? [at] : [],
  );
  const olds = zoning.filter((at) => words.OLD_COLUMN.test(headers[at]));
  const news = zoning.filter((at) => !olds.includes(at) && (words.NEW_COLUMN.test(headers[at]) || zoning.length === 1));
  const id = headers.findIndex((header) => ID_COLUMN.test(header) && !/\d/.test(header));
  const remarks = headers.flatMap((header, at) => (REMARK_COLUMN.test(header) && at !== news[0] ? [at] : []));
  return id < 0 || news.length !== 1
    ? undefined
    : { count: headers.length, id, to: news[0], from: olds[0] ?? -1, remarks };
}

export function changesIn(flow: Flow, statement: Statement): Change[] {
  const changes: Change[] = [];
  let columns: Columns | undefined;
  let [proseStart, isOfPlan] = [statement.start, false];
  const readProse = (end: number): void => {
    if (end > proseStart)
      for (const change of changesInSentence(flow, { start: proseStart, end }, statement)) changes.push(change);
  };
  for (const row of overlapping(flow.blocks, statement).filter(({ kind }) => kind === 'row')) {
    const cells = cellsOf(flow, row);
    const header = columnsOf(cells.map((cell) => flow.slice(cell)));
    if (!header && !columns) continue;
    readProse(row.start);
    proseStart = row.end;
    if (header) {
      columns = header;
      isOfPlan =
        speaksOfPlan(flow.text.slice(Math.max(statement.matter.start, row.start - LOOK_BACK), cells[header.to].end)) ??
        false;
    } else if (cells.length === columns!.count) {
      const zonesIn = (cell: Span | undefined): Zone[] =>
        cell && cell.end > cell.start ? zonesAt(flow.text, cell.start).filter((zone) => zone.end <= cell.end) : [];
      const zones = zonesIn(cells[columns!.to]);
      if (zones.length > 0)
        changes.push({
          ...changeOf(zones, zonesIn(cells[columns!.from]), zones[0].start, isOfPlan),
          idCell: cells[columns!.id],
          hasRemark:
            /[\w*†]/.test(flow.text.slice(zones.at(-1)!.end, cells[columns!.to].end)) ||
            columns!.remarks.some((at) => !NO_REMARK.test(flow.slice(cells[at]))),
        });
    }
  }
  readProse(statement.end);
  return changes;
}
