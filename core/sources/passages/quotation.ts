// The words that are shown beside a record, and where they stand.
import type { Flow } from './flow.js';
import type { PassageSpan, Span } from './portable/document.js';
import { overlapping, pageAt } from './portable/places.js';

export interface Quotation {
  readonly quote: string;
  /** That of the id. */
  readonly page: number | null;
  /** In the document's text. */
  readonly spans: readonly PassageSpan[];
}

/** A longer statement is cut down to its opening and the words round the id and the value. */
const WHOLE_CHARS = 700;
const CONTEXT = 160;

function excerptsOf(flow: Flow, statement: Span, points: readonly Span[]): Span[] {
  if (statement.end - statement.start <= WHOLE_CHARS) return [statement];
  return [
    { start: statement.start, end: statement.start + 1 },
    ...points.filter((point) => point.start >= statement.start && point.start < statement.end),
  ].map((point) => {
    const lines = overlapping(flow.blocks, point);
    const start = Math.max(statement.start, lines[0].start, flow.text.lastIndexOf(' ', point.start - CONTEXT) + 1);
    const space = flow.text.indexOf(' ', point.end + CONTEXT);
    return { start, end: Math.min(statement.end, lines.at(-1)!.end, space < 0 ? Infinity : space) };
  });
}

function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start <= last.end + 1)
      result[result.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
    else result.push(span);
  }
  return result;
}

/** `parts` are spans of the flow, and the first is the id. */
export function quotationOf(flow: Flow, parts: readonly PassageSpan[]): Quotation {
  const points = parts.filter(({ role }) => role === 'id' || role === 'value');
  const cut = parts.flatMap((part) =>
    points.includes(part) ? [part] : excerptsOf(flow, part, points).map((span) => ({ ...span, role: part.role })),
  );
  const asWritten = ({ start, end }: Span): string =>
    Array.from({ length: end - start }, (_, at) => flow.written(start + at))
      .join('')
      .replace(/\s+/g, ' ')
      .trim();
  const spans = cut.map((part) => ({ ...flow.inDocument(part), role: part.role }));
  return { quote: merged(cut).map(asWritten).join(' … '), page: pageAt(flow.document, spans[0].start), spans };
}
