// A manifest is `verified` when the digest that it claims recomputes, every output is enclosed and has the checksum
// that is claimed, and its stages balance. That the run really read those inputs is beyond any machine.
import { MalformedBody, parseBody } from '../../format/log/body.js';
import type { LogEntry } from '../../format/log/log.js';
import * as entries from '../../format/manifests/entries.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { CheckContext, KindCheck } from '../kinds/kind.js';
import { Quarantine } from '../kinds/refused-rows.js';
import { DatasetAliases } from './aliases.js';
import { OutputChecker, checkDigest, checkInputs, checkStages, namesText } from './check-claims.js';
import { checkHistory } from './check-history.js';
import { readStoredManifest, type ManifestRun } from './manifest.js';
import { eventId, mergeEvents } from './openlineage.js';
import { readOwnRun } from './own-run.js';
import { report } from './report.js';
import { RunsResult } from './result.js';
import type { Run } from './run.js';

const ENDINGS: Readonly<Record<string, string>> = { FAIL: 'failed', ABORT: 'was aborted' };

function checkEventRuns(runs: readonly Run[]): void {
  for (const run of runs) {
    run.doubts.push('OpenLineage events are what a pipeline said; they hold no digest or checksum to recompute.');
    const ending = run.events.findLast(({ type }) => type === 'COMPLETE' || type in ENDINGS)?.type;
    if (ending === 'COMPLETE') continue;
    const fact = ending === undefined ? 'no event says that it ended' : `it ${ENDINGS[ending]}`;
    report(run, 'warning', 'run-unfinished', `${fact}, so its outputs may be partly written.`);
  }
  // Few producers report versions, so this is said once for a job and not for each of its runs.
  for (const ofJob of groupBy(runs, ({ namespace, job }) => `${namespace}\0${job}`).values()) {
    const unversioned = (run: Run): string[] => run.inputs.filter(({ version }) => !version).map(({ name }) => name);
    const last = ofJob.findLast((run) => unversioned(run).length > 0);
    const names = namesText([...new Set(ofJob.flatMap(unversioned))]);
    if (last)
      report(
        last,
        'warning',
        'input-unversioned',
        `its job reads ${names} without a version, so a replay may read other data.`,
      );
  }
}

/** A correction does not hide what was wrong: the errors stay as warnings, for a person to accept. */
function settle(run: Run): void {
  const hasErrors = run.findings.some(({ severity }) => severity === 'error');
  const isCorrected = hasErrors && run.supersededBy.length > 0;
  if (isCorrected) {
    run.doubts.unshift('It has faults, and was superseded by a correction.');
    run.findings.forEach((finding, at) => {
      if (finding.severity !== 'error') return;
      run.findings[at] = { ...finding, severity: 'warning', message: `${finding.message} It has been superseded.` };
    });
  }
  run.status = hasErrors && !isCorrected ? 'failed' : run.doubts.length > 0 ? 'needs-review' : 'verified';
}

export class RunsCheck implements KindCheck<RunsResult> {
  private readonly manifests = new Map<number, ManifestRun>();
  private readonly outputs: entries.OutputBody[] = [];
  private readonly events = new Map<string, { seq: number; bodies: entries.EventBody[] }>();
  private readonly aliases = new DatasetAliases();
  private readonly ownRuns: Run[] = [];
  private readonly quarantine: Quarantine;

  constructor(private readonly context: CheckContext) {
    this.quarantine = new Quarantine(context.log);
  }

  accept(entry: LogEntry): void {
    const { seq, kind, body } = entry;
    if (kind === entries.MANIFEST_KIND) this.acceptManifest(parseBody(body, entries.manifestBody), seq);
    else if (kind === entries.OUTPUT_KIND) this.acceptOutput(parseBody(body, entries.outputBody));
    else if (kind === entries.EVENT_KIND) this.acceptEvent(parseBody(body, entries.eventBody), seq);
    else if (kind === entries.ALIAS_KIND) this.aliases.add(parseBody(body, entries.aliasBody));
    else if (kind === entries.OWN_RUN_KIND) this.acceptOwnRun(readOwnRun(entries.parseOwnRun(entry), seq));
    else this.quarantine.accept(entry);
  }

  async finish(work: Work): Promise<RunsResult> {
    const manifests = [...this.manifests.values()];
    const links = groupBy(this.outputs, ({ run }) => run);
    const outputs = new OutputChecker(this.context, work);
    for (const [at, manifest] of manifests.entries()) {
      checkDigest(manifest);
      await outputs.check(manifest, links.get(manifest.run.seq) ?? []);
      checkStages(manifest.run);
      checkInputs(manifest.run, this.context.asOf);
      await checkpoint(work, 'Checking manifests', at, manifests.length);
    }
    checkHistory(manifests);

    const eventRuns = [...this.events.values()].map(({ seq, bodies }) =>
      this.aliases.applyTo(mergeEvents(seq, bodies)),
    );
    checkEventRuns(eventRuns);
    const runs = [...manifests.map(({ run }) => run), ...eventRuns, ...this.ownRuns].sort((a, b) => a.seq - b.seq);
    runs.forEach(settle);
    return new RunsResult(runs, [...this.quarantine.standing()]);
  }

  private acceptManifest(body: entries.ManifestBody, seq: number): void {
    const manifest = readStoredManifest(body, seq);
    this.manifests.set(seq, manifest);
    this.quarantine.see(null, manifest.digest, seq, body.recorded_at);
  }

  private acceptOutput(body: entries.OutputBody): void {
    if (!this.manifests.get(body.run)?.checksums.some(({ checksum }) => checksum === body.checksum)) {
      throw new MalformedBody('it does not point to an earlier manifest that claims this checksum');
    }
    this.outputs.push(body);
  }

  private acceptEvent(body: entries.EventBody, seq: number): void {
    if (!this.events.has(body.run_id)) this.events.set(body.run_id, { seq, bodies: [] });
    this.events.get(body.run_id)!.bodies.push(body);
    this.quarantine.see(null, eventId(body.run_id, body.type), seq, body.time);
  }

  private acceptOwnRun(run: Run): void {
    const room = run.seq - (this.ownRuns.at(-1)?.seq ?? 0) - 1;
    if (run.appended < 1 || run.appended > room) {
      report(
        run,
        'error',
        'own-run-false',
        "it is labelled as Tieout's own, but the entries that it counts are not before it.",
      );
    }
    checkStages(run);
    this.ownRuns.push(run);
  }
}
