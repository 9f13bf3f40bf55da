// The walk downstream: from data to the runs that read it and on to what they wrote, and from sources to tokens, to
// their records and on to the runs that read those records' dataset.
import { inFlowOrder } from './flow-order.js';
import { groupBy } from '../../platform/portable/group-by.js';
import type { DataRef, Run } from '../../verifier/manifests/run.js';
import type { RecordBook, TokenSummary } from '../../verifier/records/views.js';
import type { Known, Seed } from './causes.js';
import { fieldChannels, outputChannels, readsOn } from './channels.js';

export interface Reach {
  /** Each before the runs that read what it wrote. */
  readonly runs: readonly Run[];
  /** The same runs by job, with the jobs in that order. */
  readonly jobs: readonly (readonly Run[])[];
  /** Those that the cause reaches with no run between. */
  readonly direct: ReadonlySet<Run>;
  readonly tokens: ReadonlySet<string>;
  /** Handles in the record book, in its order. */
  readonly records: Uint32Array;
  /** How many of those records each `dataset.field` has. */
  readonly datasets: ReadonlyMap<string, number>;
}

const channelsOut = (run: Run): string[] => run.outputs.flatMap((output) => outputChannels(run, output));

/** Filing a run's manifest, with its output, makes nothing from that output. */
const dependsOnInputs = ({ origin, job }: Run): boolean => origin !== 'tieout' || job !== 'tieout import manifests';

/** Whether one of Tieout's own runs may have stamped this token, also if its rows have since been superseded. */
function mayHaveStamped({ versions }: Run, token: TokenSummary): boolean {
  const sealed: Record<string, string> = { transform: token.transformId, mappingVersion: token.mappingVersion };
  return versions.every(([key, version]) => (sealed[key] ?? version) === version);
}

export class Walk {
  private readonly readers: Map<string, { run: Run; ref: DataRef }[]>;
  /** By the address of their source, and of their mapping table. */
  private readonly tokensAt: Map<string, { token: TokenSummary }[]>;
  private readonly runs = new Set<Run>();
  private readonly direct = new Set<Run>();
  private readonly channels = new Set<string>();
  private readonly tokens = new Set<string>();
  /** Tokens with all their records; `tokens` also has those that only some affected records carry. */
  private readonly wholeTokens = new Set<string>();
  /** 1 at each position in the log whose row is affected. */
  private readonly marked: Uint8Array;
  private hasNewMarks = false;
  private isFirstStep = true;
  private readonly waiting: string[] = [];

  constructor(
    private readonly known: Known,
    private readonly book: RecordBook,
    logSize: number,
  ) {
    const reads = known.runs
      .filter(dependsOnInputs)
      .flatMap((run) => run.inputs.flatMap((ref) => readsOn(ref).map((on) => ({ on, run, ref }))));
    this.readers = groupBy(reads, ({ on }) => on);
    const tables = new Map(book.mappings().map(({ version, source }) => [version, source?.address]));
    const uses = known.tokens.flatMap((token) =>
      [token.sourceAddress, tables.get(token.mappingVersion) ?? []].flat().map((on) => ({ on, token })),
    );
    this.tokensAt = groupBy(uses, ({ on }) => on);
    this.marked = new Uint8Array(logSize);
  }

  from(seeds: readonly Seed[]): Reach {
    const hasTokens = seeds.some(({ token }) => token);
    for (const { channels = [], run, token } of seeds) {
      for (const channel of channels) this.follow(channel);
      if (token) this.reachToken(token);
      if (run) this.reachRun(run);
      if (run?.origin === 'tieout' && !hasTokens) this.markWorkOf(run);
    }
    let found: Pick<Reach, 'records' | 'datasets'> = { records: new Uint32Array(), datasets: new Map() };
    while (this.waiting.length > 0 || this.hasNewMarks) {
      if (this.hasNewMarks) found = this.collectRecords();
      this.isFirstStep = false;
      for (const channel of this.waiting.splice(0)) this.follow(channel);
    }
    const [runs, jobs] = [this.ordered((run) => run).flat(), this.ordered(({ job }) => job)];
    return { ...found, runs, jobs, direct: this.direct, tokens: this.tokens };
  }

  private follow(channel: string): void {
    if (this.channels.has(channel)) return;
    this.channels.add(channel);
    for (const { token } of this.tokensAt.get(channel) ?? []) this.reachToken(token);
    for (const { run, ref } of this.readers.get(channel) ?? []) {
      this.reachRun(run);
      if (run.origin !== 'tieout') continue;
      // One bad source of a stamp's thousands spoils only its own tokens; a bad records file spoils the whole stamp.
      if (this.tokensAt.has(ref.version!)) this.follow(ref.version!);
      else this.markWorkOf(run);
    }
  }

  private reachRun(run: Run): void {
    if (this.isFirstStep) this.direct.add(run);
    if (this.runs.has(run)) return;
    this.runs.add(run);
    for (const channel of channelsOut(run)) this.waiting.push(channel);
  }

  private reachToken(token: TokenSummary): void {
    if (this.wholeTokens.has(token.token)) return;
    this.wholeTokens.add(token.token);
    this.tokens.add(token.token);
    for (const [first, last] of this.book.entriesOfToken(token.token)) this.mark(first, last + 1);
    for (const { run } of this.readers.get(token.sourceAddress) ?? []) {
      if (run.origin === 'tieout' && mayHaveStamped(run, token)) this.reachRun(run);
    }
  }

  private markWorkOf({ seq, appended }: Run): void {
    if (this.marked[seq]) return;
    this.mark(Math.max(0, seq - appended), seq + 1);
  }

  private mark(from: number, to: number): void {
    this.marked.fill(1, from, to);
    this.hasNewMarks = true;
  }

  private collectRecords(): Pick<Reach, 'records' | 'datasets'> {
    this.hasNewMarks = false;
    for (const run of this.known.runs) {
      if (this.marked.subarray(Math.max(0, run.seq - run.appended), run.seq).includes(1)) this.reachRun(run);
    }
    const records = this.book.select(undefined, (seq) => this.marked[seq] === 1);
    const datasets = new Map<string, number>();
    for (const index of records) {
      const { dataset, field, token } = this.book.row(index);
      const name = `${dataset}.${field}`;
      datasets.set(name, (datasets.get(name) ?? 0) + 1);
      if (token !== null) this.tokens.add(token);
    }
    this.waiting.push(...[...datasets.keys()].flatMap(fieldChannels));
    return { records, datasets };
  }

  /** Puts groups of runs in the order of their data: each before the groups that read what it wrote. */
  private ordered(keyOf: (run: Run) => unknown): Run[][] {
    const groups = groupBy(
      this.known.runs.filter((run) => this.runs.has(run)),
      keyOf,
    );
    const next = (node: Run[] | string): (Run[] | string)[] =>
      typeof node === 'string'
        ? (this.readers.get(node) ?? []).map(({ run }) => groups.get(keyOf(run))!)
        : node.flatMap(channelsOut);
    return inFlowOrder<Run[] | string>([...groups.values()], next).filter((node) => typeof node !== 'string');
  }
}
