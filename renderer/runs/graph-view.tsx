import { useId, useLayoutEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Graph, GraphNode } from '../../core/audit/impact/views.js';
import { plural, visible } from '../../core/platform/portable/text.js';
import { Icon, IconButton, StatusMark, Text, classes, type IconName } from '../ui/index.js';
import { NODE_HEIGHT, layOut } from './graph-layout.js';

const ICONS: Readonly<Record<GraphNode['type'], IconName>> = {
  cause: 'warning',
  data: 'table',
  run: 'refresh',
  consumer: 'user',
};
const WORDS: Readonly<Record<GraphNode['type'], string>> = {
  cause: 'Suspect',
  data: 'Data',
  run: 'Run',
  consumer: 'Consumer',
};
const WIDEST_NODE = 270;
/** Below this the labels cannot be read, so a large graph scrolls instead, unless the user zooms out. */
const SMALLEST_FIT = 0.8;
const ZOOM_STEP = 1.25;

function nodeWidths(nodes: Graph['nodes']): number[] {
  const context = document.createElement('canvas').getContext('2d')!;
  const measure = (text: string, font: string): number => {
    context.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    return context.measureText(visible(text)).width;
  };
  return nodes.map(({ label, detail }) =>
    Math.min(WIDEST_NODE, Math.ceil(Math.max(measure(label, '500 12px'), measure(detail, '11px'))) + 46),
  );
}

interface GraphViewProps {
  readonly graph: Graph;
  readonly onOpenRun: (seq: number) => void;
  readonly onTrace: (name: string) => void;
}

export function GraphView({ graph, onOpenRun, onTrace }: GraphViewProps): ReactElement {
  const arrow = useId();
  const viewport = useRef<HTMLDivElement>(null);
  const layout = useMemo(() => layOut(nodeWidths(graph.nodes), graph.edges), [graph]);
  const [zoom, setZoom] = useState(1);
  const [focused, setFocused] = useState<number | null>(null);

  const fitted = (): number => {
    const { clientWidth, clientHeight } = viewport.current!;
    return Math.min(1, clientWidth / layout.width, clientHeight / layout.height);
  };
  useLayoutEffect(() => {
    const { clientWidth } = viewport.current!;
    setZoom(Math.max(SMALLEST_FIT, Math.min(1, (clientWidth - 16) / layout.width)));
    setFocused(null);
  }, [layout]);

  const inReadingOrder = [...graph.nodes.keys()].sort(
    (a, b) => layout.boxes[a].top - layout.boxes[b].top || layout.boxes[a].left - layout.boxes[b].left,
  );
  const nodeAt = (at: number): ReactElement => {
    const { type, label, detail, name, run } = graph.nodes[at];
    const next = graph.edges.filter(([from]) => from === at).map(([, to]) => graph.nodes[to].label);
    const act = run ? () => onOpenRun(run.seq) : name === null ? undefined : () => onTrace(name);
    const Box = act ? 'button' : 'div';
    return (
      <Box
        key={at}
        className={`graph-node graph-${type}`}
        style={{ ...layout.boxes[at], height: NODE_HEIGHT }}
        title={visible(`${label} (${detail})`)}
        onClick={act}
        onPointerEnter={() => setFocused(at)}
        onPointerLeave={() => setFocused(null)}
        onFocus={() => setFocused(at)}
        onBlur={() => setFocused(null)}
      >
        {run ? <StatusMark status={run.status} /> : <Icon name={ICONS[type]} size={14} />}
        <span className="graph-words">
          <span className="sr-only">{WORDS[type]} </span>
          <span className="graph-label ellipsis">
            <Text>{label}</Text>
          </span>
          <span className="graph-detail ellipsis">
            <Text>{detail}</Text>
          </span>
          {next.length > 0 && <span className="sr-only">, leads to {visible(next.join(', '))}</span>}
        </span>
      </Box>
    );
  };

  return (
    <div className="pane">
      <div
        ref={viewport}
        className="graph-viewport"
        role="group"
        aria-label="Graph of runs and their data"
        tabIndex={0}
      >
        <div className="graph-sheet" style={{ width: layout.width, height: layout.height, zoom }}>
          <svg width={layout.width} height={layout.height} aria-hidden="true">
            <marker
              id={arrow}
              viewBox="0 0 8 8"
              refX="8"
              refY="4"
              markerUnits="userSpaceOnUse"
              markerWidth="7"
              markerHeight="7"
              orient="auto"
            >
              <path d="M0 0 8 4 0 8Z" fill="context-stroke" />
            </marker>
            {graph.edges.map((edge, at) => (
              <path
                key={at}
                className={classes('graph-edge', focused !== null && edge.includes(focused) && 'graph-lit')}
                d={layout.paths[at]}
                markerEnd={`url(#${arrow})`}
              />
            ))}
          </svg>
          {inReadingOrder.map(nodeAt)}
        </div>
      </div>
      <div className="graph-footer small muted">
        <span className="graph-key graph-run">Run</span>
        <span className="graph-key graph-data">Data</span>
        <span className="graph-key graph-consumer">Consumer</span>
        <span className="grow">
          Choose data to trace it, or a run to open it.
          {graph.byJob && ' The runs of a job are drawn as one.'}
          {graph.runsLeftOut > 0 && ` Left out, for want of data or of room: ${plural(graph.runsLeftOut, 'run')}.`}
        </span>
        <IconButton small icon="dash" label="Zoom out" onClick={() => setZoom(Math.max(0.1, zoom / ZOOM_STEP))} />
        <IconButton small icon="plus" label="Zoom in" onClick={() => setZoom(Math.min(2, zoom * ZOOM_STEP))} />
        <IconButton small icon="frame" label="Fit the whole graph" onClick={() => setZoom(fitted())} />
      </div>
    </div>
  );
}
