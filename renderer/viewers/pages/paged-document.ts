// What the page viewer needs of a document, be it a PDF or an image. Pages count from 1.
import type { PdfBox } from '../../../core/sources/pdf/reading.js';

export interface Pose {
  /** CSS pixels for each unit of the page. */
  readonly scale: number;
  /** Degrees clockwise, on top of the page's own rotation. */
  readonly rotation: number;
}

export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export type Point = readonly [x: number, y: number];

export interface PageGeometry {
  readonly width: number;
  readonly height: number;
  /** From the page's own space to pixels from its top left corner. */
  readonly matrix: DOMMatrix;
}

export interface TextRun {
  readonly text: string;
  readonly endsLine: boolean;
  readonly origin: Point;
}

export interface DocumentPage {
  geometry(pose: Pose): PageGeometry;
  /** Draws part of the page on a new canvas, with `density` canvas pixels to each pixel of `area`. */
  draw(pose: Pose, area: Rect, density: number, signal?: AbortSignal): Promise<HTMLCanvasElement>;
  text(): Promise<readonly TextRun[]>;
  /** Lays selectable text over the page, and gives one element for each run. */
  layText(container: HTMLElement, pose: Pose, signal: AbortSignal): Promise<readonly HTMLElement[]>;
  /** Frees what drawing needed. */
  release(): void;
}

export interface PagedDocument {
  readonly pageCount: number;
  page(number: number): Promise<DocumentPage>;
  close(): void;
}

export function toScreen({ matrix }: PageGeometry, [x, y]: Point): Point {
  const point = matrix.transformPoint({ x, y });
  return [point.x, point.y];
}

export function toPage({ matrix }: PageGeometry, [x, y]: Point): Point {
  const point = matrix.inverse().transformPoint({ x, y });
  return [point.x, point.y];
}

export function rectBetween([x1, y1]: Point, [x2, y2]: Point): Rect {
  return { left: Math.min(x1, x2), top: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
}

export function boxToRect(geometry: PageGeometry, [left, bottom, right, top]: PdfBox): Rect {
  return rectBetween(toScreen(geometry, [left, bottom]), toScreen(geometry, [right, top]));
}

export function rectToBox(geometry: PageGeometry, { left, top, width, height }: Rect): PdfBox {
  const box = rectBetween(toPage(geometry, [left, top]), toPage(geometry, [left + width, top + height]));
  const round = (value: number): number => Math.round(value * 100) / 100;
  return [round(box.left), round(box.top), round(box.left + box.width), round(box.top + box.height)];
}

export function unionOf(boxes: readonly PdfBox[]): PdfBox {
  const side = (at: number): number[] => boxes.map((box) => box[at]);
  return [Math.min(...side(0)), Math.min(...side(1)), Math.max(...side(2)), Math.max(...side(3))];
}

/** The part of `rect` that lies on a page. */
export function clipTo({ width, height }: PageGeometry, rect: Rect): Rect {
  const clamp = (x: number, y: number): Point => [Math.min(width, Math.max(0, x)), Math.min(height, Math.max(0, y))];
  return rectBetween(clamp(rect.left, rect.top), clamp(rect.left + rect.width, rect.top + rect.height));
}

export function canvasFor({ width, height }: Rect, density: number): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width * density));
  canvas.height = Math.max(1, Math.round(height * density));
  return canvas;
}
