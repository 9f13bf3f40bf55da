// The graph of some runs, for drawing: what each read, and what it wrote for whom.
import { groupBy } from '../../platform/portable/group-by.js';
import { plural } from '../../platform/portable/text.js';
import type { DataRef, Run } from '../../verifier/manifests/run.js';
import { RUN_LABELS, intervalText, refText, shortDigests } from '../../verifier/portable/run-words.js';
import { outputChannels, readsOn } from './channels.js';
import type { Graph, GraphNode } from './views.js';
import type { Reach } from './walk.js';

/** With more runs than this, the runs of a job and the versions of its data are each drawn as one. */
const MOST_RUNS = 40;
const MOST_NODES = 200;

function runNode(runs: readonly Run[]): GraphNode {
  const worst = ['failed', 'needs-review'].flatMap((status) => runs.find((run) => run.status === status) ?? [])[0];
  const { job, id, interval, label, supersededBy, seq, status } = worst ?? runs[0];
  const remark = supersededBy.length > 0 ? 'Superseded' : label === 'run' ? '' : RUN_LABELS[label];
  const when = interval ? intervalText(interval).replace(/:\d\d UTC/g, '') : shortDigests(id);
  const detail = runs.length > 1 ? plural(runs.length, 'run') : [remark, when].filter(Boolean).join(', ');
  return { type: 'run', label: shortDigests(job), detail, name: runs.length > 1 ? job : id, run: { seq, status } };
}

class GraphBuilder {
  private readonly nodes = new Map<string, GraphNode>();
  private readonly edges = new Map<string, [from: string, to: string]>();

  constructor(private readonly byJob: boolean) {}

  get isFull(): boolean {
    return this.nodes.size >= MOST_NODES;
  }

  add(key: string, node: GraphNode): string {
    if (!this.nodes.has(key)) this.nodes.set(key, node);
    return key;
  }

  addData(run: Run, ref: DataRef, records?: number): string {
    const isSnapshot = ref.version === ref.name;
    if (this.byJob && isSnapshot && ref.role !== null) {
      const node = { type: 'data', label: ref.role, detail: `of ${run.job}`, name: null, run: null } as const;
      return this.add(JSON.stringify([run.job, ref.role]), node);
    }
    const shown = this.byJob ? { ...ref, version: null } : ref;
    const about = (isSnapshot ? ref.role : shown.version) ?? ref.namespace ?? '';
    const detail = records === undefined ? shortDigests(about) : `${plural(records, 'record')} affected`;
    const node = { type: 'data', label: shortDigests(ref.name), detail, name: refText(shown), run: null } as const;
    return this.add(JSON.stringify([ref.namespace, ref.name, shown.version]), node);
  }

  link(from: string, to: string): void {
    this.edges.set(JSON.stringify([from, to]), [from, to]);
  }

  finish(runsLeftOut: number): Graph {
    const positions = new Map([...this.nodes.keys()].map((key, at) => [key, at]));
    const edges = [...this.edges.values()].map(([from, to]) => [positions.get(from)!, positions.get(to)!] as const);
    return { nodes: [...this.nodes.values()], edges, byJob: this.byJob, runsLeftOut };
  }
}

/** With a cause, only what is downstream of it is drawn; without, each run's other inputs are drawn too. */
export function drawRuns(runs: readonly Run[], cause?: { readonly name: string; readonly reach: Reach }): Graph {
  const connected = runs.filter((run) => cause || run.inputs.length + run.outputs.length > 0);
  const byJob = connected.length > MOST_RUNS;
  const graph = new GraphBuilder(byJob);
  const start =
    cause &&
    graph.add('cause', { type: 'cause', label: shortDigests(cause.name), detail: 'Suspect', name: null, run: null });
  const drawn: [key: string, run: Run][] = [];
  const writers = new Map<string, Set<string>>();

  for (const [key, group] of groupBy(connected, (run) =>
    byJob ? `job ${run.namespace} ${run.job}` : `run ${run.seq}`,
  )) {
    if (graph.isFull) break;
    graph.add(key, runNode(group));
    for (const run of group) {
      drawn.push([key, run]);
      const outputs = run.outputs.flatMap((output) => {
        if (graph.isFull) return [];
        const data = graph.addData(
          run,
          output,
          run.origin === 'tieout' ? cause?.reach.datasets.get(output.name) : undefined,
        );
        graph.link(key, data);
        for (const channel of outputChannels(run, output))
          writers.set(channel, (writers.get(channel) ?? new Set()).add(data));
        return data;
      });
      for (const label of run.consumers.slice(0, MOST_RUNS)) {
        const consumer = graph.add(`consumer ${label}`, {
          type: 'consumer',
          label,
          detail: 'Consumer',
          name: null,
          run: null,
        });
        graph.link(outputs.length === 1 ? outputs[0] : key, consumer);
      }
    }
  }

  for (const [key, run] of drawn) {
    if (start && cause.reach.direct.has(run)) graph.link(start, key);
    for (const input of run.inputs) {
      const written = readsOn(input).flatMap((channel) => [...(writers.get(channel) ?? [])]);
      for (const data of written) graph.link(data, key);
      if (written.length === 0 && !cause && !graph.isFull) graph.link(graph.addData(run, input), key);
    }
  }
  return graph.finish(runs.length - drawn.length);
}
