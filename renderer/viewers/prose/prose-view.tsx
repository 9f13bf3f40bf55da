// A web page, Word document or text file as prose, opened on a passage. It asks nothing of the engine.
import { useEffectEvent, useLayoutEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { PassageSpan, ProseDocument, Span } from '../../../core/sources/passages/portable/document.js';
import { overlapping } from '../../../core/sources/passages/portable/places.js';
import { Checkbox } from '../../ui/index.js';
import { typedPattern } from '../text-patterns.js';
import { useElementSize } from '../use-element-size.js';
import { Legend, Stepper, type MarkStyle } from '../viewer-parts.js';
import { NOT_EVIDENCE } from './prose-blocks.js';
import { ProseSection, sectionsOf } from './prose-section.js';
import '../viewers.css';
import './prose.css';

const MOST_HITS = 1000;
/** Sections this near the place in view are drawn with it, so that it does not move when they are. */
const AROUND_CHARS = 3000;
const NO_SPANS: readonly PassageSpan[] = [];

interface Props {
  readonly document: ProseDocument;
  /** It opens on the first id among these, whenever they change. */
  readonly spans?: readonly PassageSpan[];
  /** How the spans are drawn, and the sentence that says what they are. */
  readonly legend?: readonly [MarkStyle, string];
  readonly onSettled?: (isDrawn: boolean) => void;
}

function search({ text, marks }: ProseDocument, query: string, showsHidden: boolean): Span[] {
  const pattern = typedPattern(query);
  const hits: Span[] = [];
  for (const { index: start, 0: found } of pattern ? text.matchAll(pattern) : []) {
    const hit = { start, end: start + found.length };
    if (showsHidden || overlapping(marks, hit).every(({ kind }) => kind !== 'hidden')) hits.push(hit);
    if (hits.length === MOST_HITS) break;
  }
  return hits;
}

/** The ids, and then each other sentence that bears on them. */
function placesOf(spans: readonly PassageSpan[]): PassageSpan[] {
  const ids = spans.filter(({ role }) => role === 'id');
  const holdsAnId = ({ start, end }: Span): boolean => ids.some((id) => id.start >= start && id.start < end);
  return [...ids, ...spans.filter((span) => span.role !== 'value' && !holdsAnId(span))];
}

export function ProseView({ document, spans = NO_SPANS, legend, onSettled }: Props): ReactElement {
  const body = useRef<HTMLDivElement>(null);
  const size = useElementSize(body);
  const [showsHidden, setShowsHidden] = useState(false);
  const sections = useMemo(() => sectionsOf(document.blocks), [document]);
  const kinds = useMemo(() => new Set(document.marks.map(({ kind }) => kind)), [document]);

  const fresh = { key: JSON.stringify(spans), place: 0, query: '', hit: 0 };
  const [stored, setVisit] = useState(fresh);
  const visit = stored.key === fresh.key ? stored : fresh;
  if (visit !== stored) setVisit(visit);
  const places = placesOf(spans);
  const hits = useMemo(() => search(document, visit.query, showsHidden), [document, visit.query, showsHidden]);
  const hit = hits.at(visit.hit);
  const place = places.at(visit.place);
  const offset = (hit ?? place)?.start ?? 0;
  const [block] = overlapping(document.blocks, { start: offset, end: offset + 1 });

  const isLaidOut = size.height > 0;
  const reveal = useEffectEvent(() => {
    const paragraph = body.current!.querySelector(`[data-start="${block?.start}"]`);
    const marked = paragraph?.querySelector(hit ? '.prose-hit' : `mark[data-role=${place?.role}]`);
    (marked ?? paragraph)?.scrollIntoView({ block: 'center' });
  });
  useLayoutEffect(() => void (isLaidOut && reveal()), [visit, document, isLaidOut, hit]);
  useLayoutEffect(() => void (isLaidOut && onSettled?.(true)), [isLaidOut, onSettled]);

  const markup = { document, spans, hit, showsHidden };
  const stepHits = (at: number): void => setVisit({ ...visit, hit: (at + hits.length) % hits.length });
  return (
    <div className="viewer-view">
      <div className="viewer-toolbar" role="search" aria-label="Document">
        <input
          className="viewer-input grow"
          aria-label="Find in the document"
          placeholder="Find in the document"
          maxLength={200}
          value={visit.query}
          onChange={(event) => setVisit({ ...visit, query: event.target.value, hit: 0 })}
          onKeyDown={({ key, shiftKey, currentTarget }) => {
            if (key === 'Escape') currentTarget.blur();
            if (key === 'Enter' && hit) stepHits(visit.hit + (shiftKey ? -1 : 1));
          }}
        />
        <span className="viewer-tools muted" role="status">
          {visit.query.trim() && hits.length < 2 && (hit ? '1 match' : 'No matches')}
          {hits.length > 1 && <Stepper noun="match" at={visit.hit} count={hits.length} onStep={stepHits} />}
          {hits.length === MOST_HITS && 'or more'}
        </span>
        {document.format !== 'text' && (
          <span className="viewer-tools muted" title="Pictures and layout are left out. Save a copy to see them.">
            Text only
          </span>
        )}
      </div>
      {legend && (
        <Legend
          look={legend[0]}
          controls={
            <Stepper
              noun="passage"
              at={visit.place}
              count={places.length}
              onStep={(at) => setVisit({ ...fresh, place: at })}
            />
          }
        >
          {legend[1]}
        </Legend>
      )}
      {[...kinds].some((kind) => NOT_EVIDENCE[kind]) && (
        <Legend
          look="none"
          controls={
            kinds.has('hidden') && (
              <span className="viewer-tools">
                <Checkbox label="Show hidden text" checked={showsHidden} onChange={setShowsHidden} />
              </span>
            )
          }
        >
          Hidden or struck-out text is not evidence.
        </Legend>
      )}
      {document.isIncomplete && <Legend look="none">Some of this document could not be read as text.</Legend>}
      <div
        ref={body}
        className="prose"
        data-look={legend?.[0] ?? 'cell'}
        role="group"
        aria-label="Text of the source"
        tabIndex={0}
      >
        {sections.map((section) => (
          <ProseSection
            key={section.start}
            section={section}
            markup={markup}
            isWanted={section.start < offset + AROUND_CHARS && section.end > offset - AROUND_CHARS}
          />
        ))}
      </div>
    </div>
  );
}
