// A layered drawing of the runs and datasets, top to bottom.
import { graphlib, layout, type Point } from '@dagrejs/dagre';

export const NODE_HEIGHT = 38;
const SPACING = { ranksep: 48, nodesep: 14, edgesep: 10, marginx: 16, marginy: 16 };

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly { readonly left: number; readonly top: number; readonly width: number }[];
  /** An SVG path for each edge, from its start to its end. */
  readonly paths: readonly string[];
}

type Edge = readonly [from: number, to: number];

/**
 * Runs sideways only between rows. Dagre's own ends aim at a node's centre, so a long edge would pass behind the node's
 * neighbour, and seem to come from it.
 */
function pathThrough(from: Point, to: Point, points: readonly Point[]): string {
  const half = (Math.sign(to.y - from.y) * NODE_HEIGHT) / 2;
  // Dagre's points lie by turns between two rows and in a row that the edge crosses.
  const crossed = points.slice(1, -1).filter((_, at) => at % 2 === 1);
  const stops = [from, ...crossed, to];
  const legs = stops.slice(1).map(({ x, y }, at) => {
    const { x: lastX, y: lastY } = stops[at];
    const middle = (lastY + y) / 2;
    return `${at === 0 ? 'M' : 'L'}${lastX} ${lastY + half}C${lastX} ${middle} ${x} ${middle} ${x} ${y - half}`;
  });
  return legs.join('');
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
    paths: edges.map(([from, to]) =>
      pathThrough(graph.node(`${from}`), graph.node(`${to}`), graph.edge(`${from}`, `${to}`).points),
    ),
  };
}
