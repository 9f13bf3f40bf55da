// Ties a value that is no change of zone, such as a fee or a status, to an id in the same statement.
import type { Flow } from './flow.js';
import type { Span } from './portable/document.js';
import { overlapping } from './portable/places.js';
import type { Mention } from './ties.js';
import { endingWith } from './vocabulary/phrases.js';
import { OLD_ZONE, REZONES } from './vocabulary/zones.js';

const OLD = endingWith(
  `from(?: the| an?)?, (?:formerly|previously|was|were)(?: \\w+)?, not(?: \\w+)?, instead of, rather than, (?:old|former|previous|prior)(?: \\w+)?`,
);

/** The id's own row or item; and in that, as far as the next id and no further back than the last. */
function reachOf(flow: Flow, { list, reading: { statement, roles } }: Mention): Span {
  const [line] = overlapping(flow.blocks, list);
  const shape = list.ids[0].id.replace(/\d+/g, '\\d+').replace(/[^\w\\+]/g, '\\W');
  const isAlone = line.kind === 'paragraph' && roles.size === 1;
  const scope = isAlone
    ? statement
    : { start: Math.max(line.start, statement.start), end: Math.min(line.end, statement.end) };
  const alike = /^(?:\\d\+)?$/.test(shape)
    ? []
    : Array.from(
        flow.slice(scope).matchAll(new RegExp(`(?<![\\w-])${shape}(?![\\w-])`, 'g')),
        ({ index }) => scope.start + index,
      );
  const others = [...alike, ...overlapping([...roles.keys()], scope).map(({ start }) => start)].filter(
    (at) => at < list.start || at >= list.end,
  );
  return {
    start: others.some((at) => at < list.start) ? list.start : scope.start,
    end: Math.min(scope.end, ...others.filter((at) => at >= list.end)),
  };
}

function patternOf(value: string): string {
  return value
    .trim()
    .split(/[\s‐-―−-]+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
    .join('[\\s-]+');
}

/** Whether the document rezones some land from this zone, though no parcel could be tied to that. */
export function isLeftBehind({ text }: Flow, value: string): boolean {
  return (
    REZONES.test(text) &&
    new RegExp(`\\b${OLD_ZONE}[^.\\n]{0,120}?(?<![\\w-])${patternOf(value)}(?![\\w-])`, 'i').test(text)
  );
}

export function valueBeside(flow: Flow, mention: Mention, value: string): { at: Span; isOld: boolean } | undefined {
  if (value.trim() === '') return undefined;
  const reach = reachOf(flow, mention);
  const text = flow.slice(reach);
  const pattern = new RegExp(
    `(?<![\\p{L}\\d]|[\\p{L}\\d][-./]|\\d,)${patternOf(value)}(?![\\p{L}\\d]|[-./][\\p{L}\\d]|,\\d)`,
    /[a-z]{3}/i.test(value) ? 'giu' : 'gu',
  );
  const found = Array.from(text.matchAll(pattern), ({ 0: written, index }) => ({
    at: { start: reach.start + index, end: reach.start + index + written.length },
    isOld: OLD.test(text.slice(Math.max(0, index - 40), index)),
  })).filter(({ at }) => at.end <= mention.list.start || at.start >= mention.list.end);
  return found.find(({ isOld }) => !isOld) ?? found[0];
}
