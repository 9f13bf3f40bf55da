import type { Rect } from './pages/paged-document.js';
import type { MarkStyle } from './viewer-parts.js';
import './viewers.css';

export interface DrawnExcerpt {
  readonly canvas: HTMLCanvasElement;
  readonly caption: string;
}

/** Paints a mark on a canvas as the viewer's style sheet draws it on screen. */
export function paintMark(
  context: CanvasRenderingContext2D,
  { left, top, width, height }: Rect,
  look: MarkStyle,
): void {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.className = 'viewer-swatch';
  probe.dataset.look = look;
  const style = getComputedStyle(probe);
  const [ink, fill, line] = ['ink', 'fill', 'line'].map((part) => style.getPropertyValue(`--mark-${part}`));
  probe.remove();
  context.save();
  Object.assign(context, { globalCompositeOperation: 'multiply', fillStyle: fill, strokeStyle: ink, lineWidth: 3 });
  context.setLineDash(line === 'dashed' ? [8, 5] : []);
  context.fillRect(left, top, width, height);
  context.strokeRect(left - 2, top - 2, width + 4, height + 4);
  context.restore();
}
