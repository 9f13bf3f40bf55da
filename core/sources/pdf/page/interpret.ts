// Runs a page's operators as a viewer would, but records what is painted instead of painting it.
import type { Flaw } from '../content.js';
import { WHITE } from './colour.js';
import type { LayerState, OpenPdf, PageSource } from './document.js';
import type { Colour, Drawing, Mark, Paint } from './drawing.js';
import { IDENTITY, boundsOf, filledShape, flatten, multiply, thickness, transformedBox } from './geometry.js';
import type { Clip, Matrix, Polyline, Shape } from './geometry.js';
import type { GlyphReader } from './glyphs.js';
import { OPS, type Untyped } from './pdfjs-core.js';
import { THICKEST_RULE } from './rules.js';
import { TextWriter, type TextState } from './text-writer.js';

interface State extends TextState {
  ctm: Matrix;
  clip: Clip | null;
  fill: readonly Colour[] | null;
  stroke: readonly Colour[] | null;
  fillAlpha: number;
  strokeAlpha: number;
  lineWidth: number;
  blend: string;
  softMask: boolean;
  transfer: boolean;
  /** Earlier text has become the clipping path. */
  clippedByText: boolean;
  /** What the enclosing transparency groups do to all that is in them. */
  group: { readonly alpha: number; readonly blend: string; readonly softMask: boolean };
}

const NORMAL = 'source-over';
const BLACK = [0x000000];

const initialState = (): State => ({
  ctm: IDENTITY,
  clip: null,
  fill: BLACK,
  stroke: BLACK,
  fillAlpha: 1,
  strokeAlpha: 1,
  lineWidth: 1,
  blend: NORMAL,
  softMask: false,
  transfer: false,
  clippedByText: false,
  group: { alpha: 1, blend: NORMAL, softMask: false },
  font: undefined,
  fontSize: 0,
  charSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
  renderMode: 0,
  lineMatrix: IDENTITY,
  advance: 0,
});

const operators = (...names: string[]): Set<number> => new Set(names.map((name) => OPS[name]));
const FILLS = operators('fill', 'eoFill', 'fillStroke', 'eoFillStroke', 'closeFillStroke', 'closeEOFillStroke');
const EVEN_ODD_FILLS = operators('eoFill', 'eoFillStroke', 'closeEOFillStroke');
const UNSTROKED = operators('fill', 'eoFill', 'endPath');

const parseColour = (hex: string): Colour => parseInt(hex.slice(1), 16);

export function interpret(pdf: OpenPdf, source: PageSource, glyphs: GlyphReader): Drawing {
  const marks: Mark[] = [];
  const writer = new TextWriter(glyphs);
  const saved: State[] = [];
  const layers: LayerState[] = ['on'];
  let state = initialState();
  let pendingClip: { evenOdd: boolean } | undefined;
  let lastPaint: Paint = { colours: BLACK, alpha: 1, darkens: false };
  let inAnnotation = false;
  let openMasks = 0;
  let damaged = false;

  function paintOf(given: readonly Colour[] | null, ownAlpha: number): Paint {
    const { group } = state;
    const blend = state.blend === NORMAL ? group.blend : state.blend;
    const darkens = blend === 'multiply' || blend === 'darken';
    const isKnown = (darkens || blend === NORMAL) && !state.softMask && !group.softMask && !state.transfer;
    const [colours, alpha] = [isKnown ? given : null, ownAlpha * group.alpha];
    if (colours !== lastPaint.colours || alpha !== lastPaint.alpha || darkens !== lastPaint.darkens) {
      lastPaint = { colours, alpha, darkens };
    }
    return lastPaint;
  }

  function mark(shape: Shape, colours: readonly Colour[] | null, alpha: number, picture?: Mark['picture']): void {
    if (layers.at(-1) === 'off' || openMasks > 0 || alpha * state.group.alpha <= 0) return;
    // What may or may not be drawn can hide text, but cannot be counted on as its background.
    const isCertain = layers.at(-1) === 'on' && !state.clippedByText;
    const paint = paintOf(isCertain ? colours : null, alpha);
    marks.push({ shape, paint, clip: state.clip, order: marks.length, picture: paint.colours ? picture : undefined });
  }

  function drawPath(verb: number, lines: Polyline[]): void {
    if (FILLS.has(verb) && lines.length > 0) {
      const areRules = lines.length > 1 && lines.every((line) => thickness(boundsOf([line])) <= THICKEST_RULE);
      for (const part of areRules ? lines.map((line) => [line]) : [lines]) {
        mark(filledShape(part, EVEN_ODD_FILLS.has(verb)), state.fill, state.fillAlpha);
      }
    }
    if (!UNSTROKED.has(verb)) {
      const [a, b, c, d] = state.ctm;
      const pen = Math.max(0.05, (state.lineWidth * Math.max(Math.hypot(a, b), Math.hypot(c, d))) / 2);
      for (const line of lines) {
        mark({ box: boundsOf([line], pen), outlines: [line], pen }, state.stroke, state.strokeAlpha);
      }
    }
    if (pendingClip) clipTo(filledShape(lines, pendingClip.evenOdd));
    pendingClip = undefined;
  }

  function showText(items: Untyped): void {
    if (openMasks > 0) return;
    if (!state.font || state.font.error) return void (damaged = true);
    const mode = state.renderMode & 3;
    const paint = mode === 1 ? paintOf(state.stroke, state.strokeAlpha) : paintOf(state.fill, state.fillAlpha);
    let hidden: Flaw | null = null;
    if (mode === 3) hidden = 'invisible';
    else if (layers.at(-1) !== 'on') hidden = 'layer';
    else if (inAnnotation) hidden = 'annotation';
    else if (state.clippedByText) hidden = 'clipped';
    else if (mode !== 0 && outlineHidesGlyphs()) hidden = 'covered';
    writer.show(items, state, state.ctm, { paint, clip: state.clip, marksBefore: marks.length }, hidden);
    if (state.renderMode & 4) state.clippedByText = true;
  }

  function outlineHidesGlyphs(): boolean {
    const share = state.lineWidth / Math.abs(state.fontSize * Math.hypot(state.lineMatrix[2], state.lineMatrix[3]));
    return share > (state.stroke?.[0] === state.fill?.[0] || (state.renderMode & 3) === 1 ? 0.13 : 0.04);
  }

  const save = (): void => void saved.push({ ...state });
  const restore = (): void => void (state = saved.pop() ?? state);
  const transform = (matrix: ArrayLike<number> | null): void =>
    void (state.ctm = multiply(state.ctm, matrix ?? IDENTITY));
  const clipTo = (shape: Shape): void => void (state.clip = { shape, outer: state.clip });
  // The paper shows beyond the ends of a gradient that is not extended.
  const gradient = (id: string): Colour[] | null =>
    pdf.gradients.get(id)?.map((stop) => (stop === 'transparent' ? WHITE : parseColour(stop))) ?? null;
  const solid = (hex: string, current: readonly Colour[] | null): readonly Colour[] =>
    current?.length === 1 && current[0] === parseColour(hex) ? current : [parseColour(hex)];

  function startLine(matrix: Matrix): void {
    state.lineMatrix = matrix;
    state.advance = 0;
  }
  const moveText = (x: number, y: number): void => startLine(multiply(state.lineMatrix, [1, 0, 0, 1, x, y]));

  function setFont(name: string, size: number): void {
    state.font = pdf.fonts.get(name);
    state.fontSize = size;
  }

  function setParameter(key: string, value: Untyped): void {
    if (key === 'LW') state.lineWidth = value;
    else if (key === 'ca') state.fillAlpha = Math.min(1, Number(value) || 0);
    else if (key === 'CA') state.strokeAlpha = Math.min(1, Number(value) || 0);
    else if (key === 'BM') state.blend = value;
    else if (key === 'SMask') state.softMask = value;
    else if (key === 'TR') state.transfer = value !== null;
    else if (key === 'Font') setFont(value[0], value[1]);
  }

  function beginGroup({ smask, bbox, matrix }: Untyped): void {
    save();
    if (smask) openMasks++;
    if (bbox) clipTo(transformedBox(bbox, multiply(state.ctm, matrix ?? IDENTITY)));
    const { group, fillAlpha, blend, softMask } = state;
    state.group = {
      alpha: group.alpha * fillAlpha,
      blend: blend === NORMAL ? group.blend : blend,
      softMask: group.softMask || softMask,
    };
    Object.assign(state, { fillAlpha: 1, strokeAlpha: 1, blend: NORMAL, softMask: false });
  }

  function beginLayer(own: LayerState): void {
    const outer = layers.at(-1)!;
    layers.push(outer === 'off' || own === 'on' ? outer : own);
  }

  const actions: Record<string, (args: Untyped) => unknown> = {
    save,
    restore,
    transform,
    setLineWidth: ([width]) => (state.lineWidth = width),
    setGState: ([entries]) => entries.forEach(([key, value]: Untyped) => setParameter(key, value)),
    setFillRGBColor: ([hex]) => (state.fill = solid(hex, state.fill)),
    setStrokeRGBColor: ([hex]) => (state.stroke = solid(hex, state.stroke)),
    setFillColorN: ([kind, id]) => (state.fill = kind === 'Shading' ? gradient(id) : null),
    setStrokeColorN: () => (state.stroke = null),
    setFillTransparent: () => (state.fill = null),
    setStrokeTransparent: () => (state.stroke = null),
    clip: () => (pendingClip = { evenOdd: false }),
    eoClip: () => (pendingClip = { evenOdd: true }),
    constructPath: ([verb, [path]]) => drawPath(verb, path ? flatten(path, state.ctm) : []),
    shadingFill: ([id]) =>
      mark(state.clip?.shape ?? { box: source.view, outlines: null }, gradient(id), state.fillAlpha),
    paintImageXObject: ([image]) =>
      mark(transformedBox([0, 0, 1, 1], state.ctm), BLACK, state.fillAlpha, { image, matrix: state.ctm }),
    beginText: () => startLine(IDENTITY),
    setTextMatrix: ([m]) => startLine([m[0], m[1], m[2], m[3], m[4], m[5]]),
    moveText: ([x, y]) => moveText(x, y),
    setLeadingMoveText: ([x, y]) => moveText(x, -(state.leading = -y)),
    nextLine: () => moveText(0, -state.leading),
    setLeading: ([leading]) => (state.leading = leading),
    setCharSpacing: ([spacing]) => (state.charSpacing = spacing),
    setWordSpacing: ([spacing]) => (state.wordSpacing = spacing),
    setHScale: ([percent]) => (state.stretch = percent / 100),
    setTextRise: ([rise]) => (state.rise = rise),
    setTextRenderingMode: ([mode]) => (state.renderMode = mode),
    setFont: ([name, size]) => setFont(name, size),
    showText: ([items]) => showText(items),
    paintFormXObjectBegin: ([matrix, bbox]) => {
      save();
      transform(matrix);
      if (bbox) clipTo(transformedBox(bbox, state.ctm));
    },
    paintFormXObjectEnd: restore,
    beginGroup: ([group]) => beginGroup(group),
    endGroup: ([{ smask }]) => {
      if (smask) openMasks--;
      restore();
    },
    beginAnnotation: ([, rect, placement, matrix]) => {
      saved.length = 0;
      state = initialState();
      inAnnotation = true;
      clipTo(transformedBox(rect, IDENTITY));
      transform(multiply(placement, matrix));
    },
    beginMarkedContent: () => beginLayer('on'),
    beginMarkedContentProps: ([tag, layer]) => beginLayer(tag === 'OC' ? pdf.layerState(layer) : 'on'),
    endMarkedContent: () => layers.length > 1 && layers.pop(),
  };
  const byCode: ((args: Untyped) => unknown)[] = [];
  for (const [name, action] of Object.entries(actions)) byCode[OPS[name]] = action;

  for (const { fnArray, argsArray } of source.operators) {
    for (let at = 0; at < fnArray.length; at++) byCode[fnArray[at]]?.(argsArray[at]);
  }
  // An operand that is not a number puts text nowhere, and viewers differ on what they then draw.
  const spans = writer.spans.filter(({ left, right, y, style }) => Number.isFinite(left + right + y + style.size));
  return { marks, spans, spacedFonts: writer.spacedFonts, damaged: damaged || spans.length < writer.spans.length };
}
