import type { ReactElement } from 'react';
import { formatCount, visible } from '../../core/platform/portable/text.js';
import type { Match } from '../../core/sources/passages/portable/document.js';
import type { HistoryRow, RecordRow } from '../../core/verifier/records/views.js';
import { Badge, Text, type IconName, type Tone } from '../ui/index.js';
import { MATCH_MEANINGS } from '../viewers/prose/passage-words.js';
import { looseMarks } from '../viewers/text-marks.js';
import './passage.css';

/** `agrees` is not green: a passage can agree in a motion that failed. */
export const MATCH_LOOKS: Readonly<Record<Match, { label: string; tone: Tone; icon: IconName }>> = {
  differs: { label: 'Differs', tone: 'bad', icon: 'warning' },
  'not-found': { label: 'Not found', tone: 'bad', icon: 'search' },
  mentioned: { label: 'Mentioned', tone: 'neutral', icon: 'question' },
  agrees: { label: 'Agrees', tone: 'info', icon: 'document' },
};

/** A reason names its source first, which is needless beside that source's own words. */
export const withoutSource = (reason: string, name: string | undefined): string =>
  reason.startsWith(`${name}: `) ? reason.slice(`${name}: `.length) : reason;

export function MatchBadge({ match, isOcr }: { match: Match; isOcr?: boolean }): ReactElement {
  const { label, ...look } = MATCH_LOOKS[match];
  return <Badge {...look}>{isOcr ? `${label}, by OCR` : label}</Badge>;
}

/** The document's own words, with the id and the value picked out. */
export function Quotation({ quote, id, value }: { quote: string; id: string; value: string | null }): ReactElement {
  const marks = looseMarks(quote, id, value ?? '');
  return (
    <blockquote className="quotation" dir="auto">
      {marks.flatMap(({ start, end }, at) => [
        visible(quote.slice(marks[at - 1]?.end ?? 0, start)),
        <strong key={start}>{visible(quote.slice(start, end))}</strong>,
      ])}
      {visible(quote.slice(marks.at(-1)?.end ?? 0))}
    </blockquote>
  );
}

/** What a document of prose says of a record, and why a person must still read it. */
export function PassageCard({
  record,
  step,
}: {
  record: RecordRow;
  step: HistoryRow | undefined;
}): ReactElement | null {
  const { match, quote, page, id, reason, status } = record;
  if (!match) return null;
  return (
    <section className="passage stack tight" aria-label="Passage">
      <div className="spread">
        <MatchBadge match={match} isOcr={record.ocr} />
        {page !== undefined && <span className="muted small">Found on page {formatCount(page)}</span>}
      </div>
      {quote && <Quotation quote={quote} id={id} value={step?.source_says ?? step?.raw_value ?? record.value} />}
      {match !== 'not-found' && status !== 'verified' && <p className="muted small">{MATCH_MEANINGS[match]}</p>}
      {reason && status === 'needs-review' && (
        <p>
          <strong className="toned tone-warn">Why it needs review:</strong>{' '}
          <Text>{withoutSource(reason, step?.source?.name)}</Text>
        </p>
      )}
    </section>
  );
}
