// The checks between manifests: retries, replays, corrections and forward repairs.
import { groupBy } from '../../platform/portable/group-by.js';
import { quoted } from '../../platform/portable/text.js';
import { refText, runTitle, shortDigests } from '../portable/run-words.js';
import { algorithmOf } from './checksums.js';
import type { ManifestRun } from './manifest.js';
import { report } from './report.js';

/** Runs with one digest are one manifest: a link to it reaches them all. */
interface Node {
  readonly attempts: ManifestRun[];
  readonly supersedes: Set<Node>;
  readonly supersededBy: Set<Node>;
}

function checkRetries(attempts: readonly ManifestRun[]): void {
  const claims = attempts.flatMap((attempt) => attempt.checksums.map((claim) => ({ ...claim, run: attempt.run })));
  const isLabelled = new Set(
    attempts.filter(({ declared }) => declared.includes('forward-repair')).map(({ run }) => run),
  );
  for (const ofOutput of groupBy(claims, ({ output }) => output).values()) {
    const runs = [...new Set(ofOutput.map(({ run }) => run))];
    if (runs.length < 2) continue;
    const byAlgorithm = [...groupBy(ofOutput, ({ checksum }) => algorithmOf(checksum)).values()];
    const differing = byAlgorithm
      .map((some) => [...new Set(some.map(({ checksum }) => checksum))])
      .find((set) => set.length > 1);
    // Runs that all claim the same set of checksums agree, as when several files share one nameless claim.
    const sets = new Set(
      [...groupBy(ofOutput, ({ run }) => run).values()].map((own) =>
        own
          .map(({ checksum }) => checksum)
          .sort()
          .join(),
      ),
    );
    for (const [at, run] of runs.entries()) {
      if (sets.size === 1) {
        if (at > 0 && run.label === 'run' && !isLabelled.has(run)) run.label = 'identical-replay';
      } else if (differing) {
        run.label = 'failed-retry';
        const checksums = differing
          .slice(0, 2)
          .map((checksum) => quoted(checksum))
          .join(' and ');
        report(
          run,
          'error',
          'failed-retry',
          `a failed retry: the same manifest gave the output checksums ${checksums}.`,
        );
      } else {
        run.doubts.push(
          'Another attempt at this manifest claims a checksum of another kind, so they cannot be compared.',
        );
      }
    }
  }
}

/** A link names a digest or a run's id. An id that several runs share means the nearest earlier one. */
class Directory {
  private readonly exact = new Map<string, ManifestRun>();
  private readonly named = new Map<string, ManifestRun>();

  constructor(manifests: readonly ManifestRun[]) {
    for (const manifest of manifests.toReversed()) {
      this.exact.set(manifest.digest, manifest);
      this.pass(manifest);
    }
  }

  /** Call for each manifest in the log's order, once its own links have been followed. */
  pass(manifest: ManifestRun): void {
    for (const name of [manifest.attemptKey, manifest.run.claimedDigest, manifest.run.id]) {
      if (name !== null) this.named.set(name, manifest);
    }
  }

  find(link: string): ManifestRun | undefined {
    return this.exact.get(link) ?? this.named.get(link);
  }
}

function reportMissing({ run }: ManifestRun, verb: string, link: string): void {
  report(run, 'error', 'manifest-link-missing', `it ${verb} ${quoted(link)}, but that manifest is missing.`);
}

function followLinks(manifest: ManifestRun, directory: Directory, nodes: Map<string, Node>): void {
  const { run, declared, attemptKey } = manifest;
  const isRepair = declared.includes('forward-repair');
  const claimsReplay = declared.includes('replay') || manifest.replays.length > 0;
  let unlike: ManifestRun | undefined;

  for (const link of manifest.replays) {
    const earlier = directory.find(link);
    if (!earlier) reportMissing(manifest, 'says that it replays', link);
    else if (earlier.attemptKey !== attemptKey) unlike = earlier;
  }
  for (const link of manifest.supersedes) {
    const earlier = directory.find(link);
    if (!earlier) reportMissing(manifest, 'supersedes', link);
    if (!earlier || (claimsReplay && !isRepair && earlier.attemptKey === attemptKey)) continue;
    if (earlier.attemptKey !== attemptKey) unlike = earlier;
    const [from, to] = [nodes.get(manifest.digest)!, nodes.get(earlier.digest)!];
    from.supersedes.add(to);
    to.supersededBy.add(from);
    run.supersedes.push(earlier.run.id);
    if (run.label === 'run') run.label = 'correction';
  }

  if (declared.includes('correction') && manifest.supersedes.length === 0) {
    report(run, 'error', 'manifest-link-missing', 'it is a correction, but does not say which manifest it supersedes.');
  }
  if (claimsReplay && (unlike || isRepair)) {
    const reason = unlike ? `differs from that of ${runTitle(unlike.run)}` : 'is also labelled a forward repair';
    const problem = `it is labelled an identical replay, but its manifest ${reason}. It is a correction or a forward repair.`;
    report(run, 'error', 'replay-not-identical', problem);
  } else if (claimsReplay && run.label === 'run') {
    run.doubts.push('It is labelled a replay, but no earlier run of this manifest has a checksum to compare.');
  }
  if (isRepair) {
    if (run.label !== 'failed-retry') run.label = 'forward-repair';
    report(
      run,
      'warning',
      'forward-repair',
      'it is a forward repair: it makes a new result, and does not reproduce the old.',
    );
  }
}

/** Peels off every node that nothing leads to or that leads nowhere. What is left is on a cycle, or between two. */
function inCycles(nodes: readonly Node[]): Set<Node> {
  const left = new Set(nodes);
  for (const [behind, ahead] of [
    ['supersededBy', 'supersedes'],
    ['supersedes', 'supersededBy'],
  ] as const) {
    const waiting = new Map(
      [...left].map((node) => [node, [...node[behind]].filter((other) => left.has(other)).length]),
    );
    const free = [...left].filter((node) => waiting.get(node) === 0);
    for (const node of free) {
      left.delete(node);
      for (const next of node[ahead]) {
        if (waiting.has(next) && waiting.set(next, waiting.get(next)! - 1).get(next) === 0) free.push(next);
      }
    }
  }
  return left;
}

/** Two manifests that wrote one version of an output, neither superseding the other, leave it open which one holds. */
function checkRivals(manifests: readonly ManifestRun[]): void {
  const standing = manifests.filter(({ run }) => run.supersededBy.length === 0);
  const writes = standing.flatMap((manifest) =>
    manifest.run.outputs.filter(({ version }) => version !== null).map((output) => ({ manifest, output })),
  );
  for (const rivals of groupBy(writes, ({ output }) => JSON.stringify([output.namespace, refText(output)])).values()) {
    const first = rivals[0].manifest;
    const others = rivals.filter(({ manifest }) => manifest.attemptKey !== first.attemptKey);
    for (const { manifest, output } of others) {
      const fact = `it writes ${quoted(shortDigests(refText(output)))}, as ${runTitle(first.run)} did`;
      report(
        manifest.run,
        'warning',
        'manifest-unlinked',
        `${fact}, but does not say that it supersedes that manifest.`,
      );
    }
    for (const { manifest } of others.length > 0 ? rivals : []) {
      manifest.run.doubts.push('Another manifest wrote the same output, and neither supersedes the other.');
    }
  }
}

export function checkHistory(manifests: readonly ManifestRun[]): void {
  for (const attempts of groupBy(manifests, ({ attemptKey }) => attemptKey).values()) checkRetries(attempts);

  const nodes = new Map<string, Node>();
  for (const [digest, attempts] of groupBy(manifests, ({ digest }) => digest)) {
    nodes.set(digest, { attempts, supersedes: new Set(), supersededBy: new Set() });
  }
  const directory = new Directory(manifests);
  for (const manifest of manifests) {
    followLinks(manifest, directory, nodes);
    directory.pass(manifest);
  }

  const cyclic = inCycles([...nodes.values()]);
  for (const node of nodes.values()) {
    const successors = [...node.supersededBy].filter((other) => !cyclic.has(other)).slice(0, 10);
    for (const { run } of node.attempts) {
      if (cyclic.has(node))
        report(run, 'error', 'manifest-cycle', 'its supersedes links form a cycle, so no manifest is the last.');
      run.supersededBy.push(
        ...successors.map(({ attempts }) => attempts.find(({ supersedes }) => supersedes.length > 0)!.run.id),
      );
    }
  }
  checkRivals(manifests);
}
