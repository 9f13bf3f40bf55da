import { useEffect, useMemo, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { quoted, visible, visibleLines } from '../../core/platform/portable/text.js';
import type { TextContent } from './load-content.js';
import type { SourceTarget } from './source-target.js';
import { looseMarks } from './text-marks.js';
import { Legend, Stepper } from './viewer-parts.js';

interface Props {
  readonly content: TextContent;
  readonly target: SourceTarget;
  readonly onSettled: (isDrawn: boolean) => void;
}

export function TextView({ content: { text, isCut, problem }, target: { id, raw }, onSettled }: Props): ReactElement {
  const body = useRef<HTMLPreElement>(null);
  const [step, setStep] = useState({ at: 0 });
  const marks = useMemo(() => looseMarks(text, id ?? '', raw ?? ''), [text, id, raw]);
  const count = marks.filter(({ role }) => role === 'id').length;

  useEffect(() => {
    body.current!.querySelectorAll('[data-role=id]')[step.at]?.scrollIntoView({ block: 'center' });
    onSettled(true);
  }, [step, marks, onSettled]);

  const pieces: ReactNode[] = marks.flatMap(({ start, end, role }, at) => [
    visibleLines(text.slice(marks[at - 1]?.end ?? 0, start)),
    <mark key={start} data-look="loose" data-role={role}>
      {visibleLines(text.slice(start, end))}
    </mark>,
  ]);

  return (
    <div className="viewer-view">
      {problem && (
        <Legend look="none">Shown as text, since it cannot be read in its own format. {visible(problem)}</Legend>
      )}
      {isCut && <Legend look="none">Only the start of this file is shown. Save a copy to read the rest.</Legend>}
      {id && count === 0 && <Legend look="none">{visible(quoted(id))} was not found, so nothing is marked.</Legend>}
      {count > 0 && (
        <Legend
          look="loose"
          controls={<Stepper noun="place" at={step.at} count={count} onStep={(at) => setStep({ at })} />}
        >
          A loose match. It guides the eye and proves nothing.
        </Legend>
      )}
      <pre ref={body} className="viewer-text" role="group" aria-label="Text of the source" tabIndex={0}>
        {pieces}
        {visibleLines(text.slice(marks.at(-1)?.end ?? 0))}
      </pre>
    </div>
  );
}
