// Which change goes with which list of ids, within one statement.
import type { Change } from './changes.js';
import { compareZones } from './compare-zones.js';
import type { Flow } from './flow.js';
import type { IdList } from './id-lists.js';
import type { Span } from './portable/document.js';
import { overlapping } from './portable/places.js';
import { ANOTHER_ACTION, NAMES_LAND, NEW_CLAUSE, VERB } from './vocabulary/parcels.js';
import { allOf } from './vocabulary/phrases.js';
import { REZONES } from './vocabulary/zones.js';

export interface Pair {
  readonly change: Change;
  /** The sentence can be read in no other way. */
  readonly isCertain: boolean;
}

/** Lists with no change between them. */
interface Run extends Span {
  readonly lists: IdList[];
  readonly before?: Change;
  readonly after?: Change;
}

function runsOf(lists: readonly IdList[], changes: readonly Change[]): Run[] {
  const runs: (Run & { end: number })[] = [];
  let next = 0;
  for (const list of lists) {
    while (next < changes.length && changes[next].start < list.start) next++;
    const last = runs.at(-1);
    if (last && last.after === changes[next]) {
      last.lists.push(list);
      last.end = list.end;
    } else
      runs.push({
        start: list.labelStart,
        end: list.end,
        lists: [list],
        before: changes[next - 1],
        after: changes[next],
      });
  }
  return runs;
}

const outsideBrackets = (text: string): string => text.replace(/\([^()]*\)/g, '');

/** Whether the words between a run and its change keep to one piece of business. */
function isOneClause(flow: Flow, span: Span, run: Run, change: Change): boolean {
  if (change.start >= run.end) {
    const lead = flow.text.slice(Math.max(run.before?.end ?? span.start, run.start - 400), run.start);
    const gap = flow.text.slice(run.end, change.start);
    const [action, rezoning] = [ANOTHER_ACTION, REZONES].map((each) => allOf(each, lead).at(-1)?.index ?? -1);
    const clause = NEW_CLAUSE.exec(gap);
    return (
      action <= rezoning && !(clause && VERB.test(gap.slice(0, clause.index)) && VERB.test(gap.slice(clause.index)))
    );
  }
  const gap = outsideBrackets(flow.text.slice(change.end, run.start)).replace(
    /^,? is (?:hereby )?(?:granted|approved) (?=for\b)/i,
    '',
  );
  return NAMES_LAND.test(gap)
    ? !NEW_CLAUSE.test(gap) || !VERB.test(gap.replace(/(?<!\b(?:and|but) )\b(?:that|which) [^,;]*/gi, ''))
    : !ANOTHER_ACTION.test(gap) && !VERB.test(gap);
}

function pairWithin(
  flow: Flow,
  span: Span,
  lists: readonly IdList[],
  changes: readonly Change[],
  pairs: Map<IdList, Pair>,
): void {
  const runs = runsOf(lists, changes);
  const isOneZone = changes.every((change) => compareZones(change.to, changes[0].to) === 'same');
  const listsLead = runs[0].before === undefined;
  const alternates = runs.length === changes.length && (runs.at(-1)!.after !== undefined) === listsLead;
  for (const run of runs) {
    const change = (listsLead ? (run.after ?? run.before) : run.before)!;
    const isBefore = change === run.after;
    const gap = isBefore
      ? flow.text.slice(run.end, (change.from[0] ?? change).start)
      : flow.text.slice(change.end, run.start);
    const isPlaced = isOneZone ? isBefore === listsLead : alternates && !/;|\band\b/i.test(gap);
    let isCertain = isPlaced && isOneClause(flow, span, run, change);
    // Going away from the change, a verb between two lists begins another clause.
    const outward = isBefore ? run.lists.toReversed() : run.lists;
    outward.forEach((list, at) => {
      const [first, second] = isBefore ? [list, outward[at - 1]] : [outward[at - 1], list];
      const between = at === 0 ? '' : outsideBrackets(flow.text.slice(first.end, second.labelStart));
      if (
        VERB.test(between) ||
        /\bfollowing\b/i.test(between) ||
        ANOTHER_ACTION.test(between) ||
        REZONES.test(between) ||
        /\bor\b/i.test(between)
      )
        isCertain = false;
      const isOwnClause =
        !isBefore &&
        /^,? (?:is|are|was|were|shall|will)\b/i.test(flow.text.slice(list.end, list.end + 9)) &&
        /\b(?:and|but)\b|;/i.test(gap + between);
      pairs.set(list, { change, isCertain: isCertain && !isOwnClause });
    });
  }
}

export function pairLists(
  flow: Flow,
  statement: Span,
  lists: readonly IdList[],
  changes: readonly Change[],
): Map<IdList, Pair> {
  const pairs = new Map<IdList, Pair>();
  const inProse = changes.filter((change) => !change.idCell);
  for (const change of changes) {
    for (const list of change.idCell ? overlapping(lists, change.idCell) : [])
      pairs.set(list, { change, isCertain: !change.hasRemark });
  }
  const hasTable = inProse.length < changes.length;
  const lines = overlapping(flow.blocks, statement);
  // In a list whose items each have their own change, an item with none takes no other's.
  const own = lines.filter(
    (line) => lines.length > 1 && overlapping(lists, line).length > 0 && overlapping(inProse, line).length > 0,
  );
  const isItemized = own.length > 1 || (own.length === 1 && own[0] !== lines[0] && own[0].kind !== 'paragraph');
  for (const span of isItemized ? own : hasTable ? lines.slice(0, 1) : [statement]) {
    const [some, itsChanges] = [
      overlapping(lists, span).filter((list) => !pairs.has(list)),
      overlapping(inProse, span),
    ];
    if (some.length > 0 && itsChanges.length > 0) pairWithin(flow, span, some, itsChanges, pairs);
  }
  return pairs;
}
