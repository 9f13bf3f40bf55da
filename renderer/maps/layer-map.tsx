import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactElement,
} from 'react';
import {
  boundsOf,
  countShapes,
  roundLength,
  shapesMeeting,
  type Bounds,
  type Outlines,
} from '../../core/audit/portable/map-outlines.js';
import { useElementSize } from '../viewers/use-element-size.js';
import { MapSurface } from './map-surface.js';
import type { Painting, View } from './paint.js';
import { ZoomButtons } from './zoom-buttons.js';

interface LayerMapProps {
  readonly painting: Painting;
  readonly isToScale: boolean;
  readonly onPoint: (shape: number | undefined) => void;
  readonly onOpen: (shape: number) => void;
}

/** A press that moves further than this is a drag, and no click. */
const CLICK_PIXELS = 4;
const KEY_PIXELS = 60;
const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Leaves out strays far from the rest, such as a parcel at 0, 0, beside which a town would be a dot. */
function mainBounds(outlines: Outlines): Bounds {
  const count = countShapes(outlines);
  const stride = Math.ceil(count / 2000);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const sample = Float32Array.from(
      { length: Math.ceil(count / stride) },
      (_, at) => outlines.boxes[4 * at * stride + axis],
    ).sort();
    const skipped = Math.floor(sample.length / 50);
    return [sample[skipped], sample[sample.length - 1 - skipped]];
  });
  const reach = 2 * Math.max(right - left, bottom - top);
  return boundsOf(outlines, shapesMeeting(outlines, [left - reach, top - reach, right + reach, bottom + reach]));
}

function fitted([left, top, right, bottom]: Bounds, width: number, height: number): View {
  const scale = 0.94 * Math.min(width / (right - left || 1), height / (bottom - top || 1));
  return { x: (left + right - width / scale) / 2, y: (top + bottom - height / scale) / 2, scale };
}

export function LayerMap({ painting, isToScale, onPoint, onOpen }: LayerMapProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useRef<MapSurface>(null);
  const press = useRef<{ x: number; y: number; view: View; isDrag: boolean }>(null);
  const { width, height } = useElementSize(frame);
  const bounds = useMemo(() => mainBounds(painting.parcels), [painting.parcels]);
  const whole = useMemo(() => fitted(bounds, width, height), [bounds, width, height]);
  const [moved, setMoved] = useState<View>();
  const view = moved ?? whole;

  useEffect(() => {
    const own = (surface.current ??= new MapSurface(canvas.current!));
    if (width > 0) own.show(painting, view, width, height);
    return () => own.stop();
  }, [painting, view, width, height]);

  const slide = (from: View, dx: number, dy: number): void =>
    setMoved({ ...from, x: from.x - dx / from.scale, y: from.y - dy / from.scale });
  const zoom = (factor: number, x = width / 2, y = height / 2): void =>
    setMoved((old = whole) => {
      const scale = Math.max(whole.scale / 16, Math.min(whole.scale * 8192, old.scale * factor));
      return { x: old.x + x / old.scale - x / scale, y: old.y + y / old.scale - y / scale, scale };
    });
  // The bare wheel scrolls the page, until the map has been dragged or given the focus.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== canvas.current) return;
    event.preventDefault();
    zoom(2 ** (-event.deltaY / 240), event.offsetX, event.offsetY);
  });
  useEffect(() => {
    const element = canvas.current!;
    const listener = (event: WheelEvent): void => onWheel(event);
    element.addEventListener('wheel', listener, { passive: false });
    return () => element.removeEventListener('wheel', listener);
  }, []);

  const under = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): number | undefined =>
    surface.current?.parcelAt(view.x + offsetX / view.scale, view.y + offsetY / view.scale);
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    press.current = { x: event.clientX, y: event.clientY, view, isDrag: false };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const start = press.current;
    if (!start) return onPoint(under(event));
    const [dx, dy] = [event.clientX - start.x, event.clientY - start.y];
    start.isDrag ||= Math.hypot(dx, dy) > CLICK_PIXELS;
    if (start.isDrag) slide(start.view, dx, dy);
  };
  const onPointerUp = (event: PointerEvent): void => {
    const shape = press.current?.isDrag === false ? under(event) : undefined;
    press.current = null;
    if (shape !== undefined) onOpen(shape);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) slide(view, arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
    else if (['+', '=', '-'].includes(event.key)) zoom(event.key === '-' ? 0.5 : 2);
    else return;
    event.preventDefault();
  };

  const bar = isToScale && width > 0 && roundLength(100 / view.scale);
  return (
    <div className="map-frame layer-map" ref={frame}>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="Map of the parcels. The arrow keys move it, and plus and minus zoom. The legend's buttons list its records."
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
        onPointerCancel={() => (press.current = null)}
        onPointerLeave={() => onPoint(undefined)}
      />
      <ZoomButtons onZoom={(step) => zoom(2 ** step)} onFit={() => setMoved(undefined)} />
      {bar && (
        <div className="map-bar">
          <span style={{ width: bar.metres * view.scale }} /> {bar.label}
        </div>
      )}
    </div>
  );
}
