import { useMemo, type ReactElement } from 'react';
import { quoted, visible } from '../../../core/platform/portable/text.js';
import type { PassageSpan, ProseDocument } from '../../../core/sources/passages/portable/document.js';
import { overlapping } from '../../../core/sources/passages/portable/places.js';
import type { SourceTarget } from '../source-target.js';
import { looseMarks } from '../text-marks.js';
import type { MarkStyle } from '../viewer-parts.js';
import { describePassage } from './passage-words.js';
import { NOT_EVIDENCE } from './prose-blocks.js';
import { ProseView } from './prose-view.js';

interface Props {
  readonly document: ProseDocument;
  readonly target: SourceTarget;
  readonly onSettled: (isDrawn: boolean) => void;
}

/** The verifier's passage; or, for a record that it did not grade, wherever the id can be seen. */
function markingOf(
  document: ProseDocument,
  target: SourceTarget,
): { spans?: readonly PassageSpan[]; legend?: [MarkStyle, string] } {
  const { id, raw, citation } = target;
  const legend = describePassage(target);
  if (legend || !id) return { spans: citation?.spans, legend };
  const spans = looseMarks(document.text, id, raw ?? '').filter((span) =>
    overlapping(document.marks, span).every(({ kind }) => !NOT_EVIDENCE[kind]),
  );
  return spans.some(({ role }) => role === 'id')
    ? { spans, legend: ['loose', 'A loose match. It guides the eye and proves nothing.'] }
    : { legend: ['none', `${visible(quoted(id))} was not found, so nothing is marked.`] };
}

export function RecordProse({ document, target, onSettled }: Props): ReactElement {
  const marking = useMemo(() => markingOf(document, target), [document, target]);
  return <ProseView document={document} {...marking} onSettled={onSettled} />;
}
