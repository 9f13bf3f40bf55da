import { useState, type PointerEvent, type ReactElement } from 'react';
import type { PdfBox } from '../../../core/sources/pdf/reading.js';
import { clipTo, rectBetween, rectToBox, type PageGeometry, type Point, type Rect } from './paged-document.js';

const SMALLEST_PX = 6;

interface Props {
  readonly geometry: PageGeometry;
  readonly onBox: (box: PdfBox) => void;
}

/** Covers a page while the reviewer drags a box on it. */
export function RegionTool({ geometry, onBox }: Props): ReactElement {
  const [drag, setDrag] = useState<{ from: Point; rect: Rect } | null>(null);
  const pointOf = ({ currentTarget, clientX, clientY }: PointerEvent): Point => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const dragged = (from: Point, event: PointerEvent): Rect => clipTo(geometry, rectBetween(from, pointOf(event)));

  return (
    <div
      className="pdf-region-tool"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ from: pointOf(event), rect: dragged(pointOf(event), event) });
      }}
      onPointerMove={(event) => drag && setDrag({ from: drag.from, rect: dragged(drag.from, event) })}
      onPointerCancel={() => setDrag(null)}
      onPointerUp={(event) => {
        const rect = drag && dragged(drag.from, event);
        setDrag(null);
        if (rect && Math.min(rect.width, rect.height) >= SMALLEST_PX) onBox(rectToBox(geometry, rect));
      }}
    >
      {drag && <div className="pdf-region" data-draft style={drag.rect} />}
    </div>
  );
}
