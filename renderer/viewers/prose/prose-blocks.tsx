// A document's blocks, drawn from its plain text. None of the document's own markup reaches the page.
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { visibleLines } from '../../../core/platform/portable/text.js';
import type {
  Block,
  MarkKind,
  PassageSpan,
  ProseDocument,
  Span,
} from '../../../core/sources/passages/portable/document.js';
import { runsOf, type Run } from '../../../core/sources/passages/portable/places.js';

export interface Markup {
  readonly document: ProseDocument;
  readonly spans: readonly PassageSpan[];
  /** The match of the reader's own search. */
  readonly hit: Span | undefined;
  readonly showsHidden: boolean;
}

export const NOT_EVIDENCE: Readonly<Partial<Record<MarkKind, string>>> = {
  hidden: 'Hidden in the document: not evidence',
  struck: 'Struck out: not evidence',
  deleted: 'Deleted as a tracked change: not evidence',
};
const DOUBTFUL: Readonly<Partial<Record<MarkKind, string>>> = {
  inserted: 'Inserted as a tracked change: it never verifies',
  unclear: 'It may not be visible in the document: it never verifies',
};
/** Where highlights overlap, the first of these is drawn. */
const ROLES = ['id', 'value', 'doubt', 'decision', 'passage'] as const;

function drawRun({ text, mark, roles }: Run, showsHidden: boolean): ReactNode {
  const words = text.split('\t').map(visibleLines).join('\t');
  if (mark === 'hidden' && !showsHidden)
    return text.trim() && <span className="prose-gap" role="img" aria-label="Hidden text is left out here" />;
  if (mark && NOT_EVIDENCE[mark])
    return (
      <del data-mark={mark} title={NOT_EVIDENCE[mark]}>
        {words}
      </del>
    );
  const role = ROLES.find((each) => roles.includes(each));
  const marked = role ? <mark data-role={role}>{words}</mark> : words;
  if (!mark) return marked;
  return (
    <span data-mark={mark} title={DOUBTFUL[mark]}>
      {marked}
    </span>
  );
}

function drawStretch({ document, spans, hit, showsHidden }: Markup, { start, end }: Span): ReactNode {
  const runs = (start: number, end: number): ReactNode =>
    runsOf(document, { kind: 'paragraph', start, end }, spans).map((run, at) => (
      <Fragment key={at}>{drawRun(run, showsHidden)}</Fragment>
    ));
  if (!hit || hit.end <= start || hit.start >= end) return runs(start, end);
  const [from, to] = [Math.max(start, hit.start), Math.min(end, hit.end)];
  return (
    <>
      {runs(start, from)}
      <span className="prose-hit">{runs(from, to)}</span>
      {runs(to, end)}
    </>
  );
}

function cellsOf(text: string, row: Block): Span[] {
  let start = row.start;
  return text
    .slice(row.start, row.end)
    .split('\t')
    .map(({ length }) => ({ start, end: (start += length + 1) - 1 }));
}

export function ProseBlocks({ blocks, markup }: { blocks: readonly Block[]; markup: Markup }): ReactElement {
  return (
    <>
      {blocks.map((block) => (
        <p key={block.start} data-kind={block.kind} data-start={block.start} dir="auto">
          {block.kind === 'row'
            ? cellsOf(markup.document.text, block).map((cell) => (
                <span key={cell.start}>{drawStretch(markup, cell)}</span>
              ))
            : drawStretch(markup, block)}
        </p>
      ))}
    </>
  );
}
