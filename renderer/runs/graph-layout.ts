// A layered drawing of the runs and datasets, top to bottom.
import { graphlib, layout, type Point } from '@dagrejs/dagre';

export const NODE_HEIGHT = 38;
const SPACING = { ranksep: 32, nodesep: 14, edgesep: 10, marginx: 16, marginy: 16 };

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly { readonly left: number; readonly top: number; readonly width: number }[];
  /** An SVG path for each edge, from its start to its end. */
  readonly paths: readonly string[];
}

type Edge = readonly [from: number, to: number];

/** Rounds each corner of the line. */
function pathThrough([first, ...rest]: readonly Point[]): string {
  const curves = rest
    .slice(0, -1)
    .map(({ x, y }, at) => `Q${x} ${y} ${(x + rest[at + 1].x) / 2} ${(y + rest[at + 1].y) / 2}`);
  return `M${first.x} ${first.y}${curves.join('')}L${rest.at(-1)!.x} ${rest.at(-1)!.y}`;
}

export function layOut(widths: readonly number[], edges: readonly Edge[]): Layout {
  const graph = new graphlib.Graph().setGraph({ ...SPACING });
  for (const [at, width] of widths.entries()) graph.setNode(`${at}`, { width, height: NODE_HEIGHT });
  for (const [from, to] of edges) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  const { width, height } = graph.graph();
  return {
    width: Math.max(0, width),
    height: Math.max(0, height),
    boxes: widths.map((width, at) => {
      const { x, y } = graph.node(`${at}`);
      return { left: x - width / 2, top: y - NODE_HEIGHT / 2, width };
    }),
    paths: edges.map(([from, to]) => pathThrough(graph.edge(`${from}`, `${to}`).points)),
  };
}
